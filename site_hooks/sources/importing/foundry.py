"""Foundry VTT's roll tables: exported alone, in a compendium or an adventure, or as a pack's own files."""

import re
from itertools import accumulate, pairwise
from typing import Any

from bs4 import BeautifulSoup

from pyengine.dice import bounds, normalise
from pyengine.errors import InputError, RollbookError
from site_hooks.sources.importing.document import (
    Document,
    Json,
    Section,
    check_rows,
    escape,
    link,
    objects_in,
    rolled_table,
    span,
)
from site_hooks.sources.importing.html_tables import rows_to_lines
from site_hooks.sources.importing.markup import in_one_line, to_markdown
from site_hooks.sources.private_forms import is_hidden

# These are looked for in Markdown, where brackets have been escaped.
REFERENCE = re.compile(r"@(\w+)\\\[(.+?)\\\](?:\\\{(.*?)\\\})?")
INLINE_ROLL = re.compile(r"\\\[\\\[(?:/\w+ +)?(.+?)(?: *\\?#.*?)?\\\]\\\](?:\\\{(.*?)\\\})?")


def read(files: list[Any], title: str) -> Document:
    records = list(objects_in(files, stop_at="results"))
    # A pack's log repeats a table each time that it changes, and a pack's files keep the results apart.
    tables = {each.get("_id") or id(each): each for each in records if "results" in each or "$$deleted" in each}
    results = {each["_key"]: each for each in records if "_key" in each}
    reader = Reader(Document(title), [table for table in tables.values() if "results" in table], results)
    if not reader.tables:
        raise InputError("this holds no Foundry roll table, and is not Datasworn; export a roll table from Foundry")
    reader.document.pages = [reader.section(table) for table in reader.tables]
    return reader.document


def ids_of(table: Json) -> list[str]:
    """A table that is exported alone loses its id, but may say where it came from."""
    flags, stats = table.get("flags") or {}, table.get("_stats") or {}
    sources = (flags.get("core") or {}).get("sourceId"), (stats.get("exportSource") or {}).get("uuid")
    return [name.rpartition(".")[2] for name in (table.get("_id"), *sources, stats.get("compendiumSource")) if name]


class Reader:
    def __init__(self, document: Document, tables: list[Json], results: dict[str, Json]) -> None:
        self.document, self.tables, self.results = document, tables, results
        self.by_id = {name: table for table in tables for name in (*ids_of(table), table.get("name"))}
        self.title = ""

    def note(self, text: str) -> None:
        self.document.notes.append(f'In "{self.title}", {text}')

    def section(self, table: Json) -> Section:
        self.title = table.get("name") or "Table"
        # A copied table's results keep their ids, so only with the table's is one unique.
        key = f"!tables.results!{table.get('_id')}."
        results = [self.results[key + each] if isinstance(each, str) else each for each in table["results"]]
        section = Section(self.title, [self.markdown(table.get("description") or "")], str(id(table)))
        if table.get("replacement") is False:
            self.note("a result could be drawn only once, and can now come up again")
        if not results:
            self.note("there are no results")
            return section
        check_rows(len(results), f'"{self.title}"')
        formula = table.get("formula")
        ranges: list[Any] = [result.get("range") or () for result in results]
        if not formula or not all(len(each) == 2 and None not in each for each in ranges):
            # As Foundry does when it balances a table.
            ends = list(accumulate(int(result.get("weight") or 1) for result in results))
            formula, ranges = f"1d{ends[-1]}", [(low + 1, high) for low, high in pairwise([0, *ends])]
        entries = [(int(low), int(high), self.text(each)) for (low, high), each in zip(ranges, results, strict=True)]
        dice, reach = self.dice(formula)
        section.blocks.append(rolled_table(dice, ["Result"], rows_of(entries, reach)))
        return section

    def dice(self, formula: str) -> tuple[str, tuple[int, ...]]:
        """The formula in our notation, and where its totals start and stop."""
        dice = re.sub(r"@(?:\w+\.)*?(\w+)(?:\.(?:mod|value))?(?![\w.])", r"\1", re.sub(r"\[.*?\]", "", formula))
        dice = "1d1" if dice.strip() == "1" else dice
        try:
            low, high = bounds(dice := normalise(dice))
        except RollbookError:
            self.note(f"the formula {formula} could not be read, so correct it in the page")
            return " ".join(re.sub("[<>]", " ", formula).split()), ()
        return dice, () if low is None or high is None else (int(low), int(high) + 1)

    def text(self, result: Json) -> str:
        """Version 13 gives a name and a description, and earlier ones a text."""
        name = escape(result.get("name") or "")
        words, text = (
            in_one_line(self.markdown(result.get(key) or "", in_cell=True)) for key in ("description", "text")
        )
        label = name or text
        if result.get("type") not in (0, "0", "text", None):
            target = result.get("documentUuid") or result.get("documentId") or result.get("resultId") or ""
            kind = result.get("documentUuid") or result.get("documentCollection") or result.get("collection") or ""
            label = self.reference(label, target, str(kind))
        return ": ".join(filter(None, (label, "" if words == name else words)))

    def reference(self, label: str, target: str, kind: str) -> str:
        named = self.by_id.get(label) if "RollTable" in kind else None
        if table := self.by_id.get(target.rpartition(".")[2]) or named:
            return link(label or escape(table["name"]), str(id(table)))
        self.note("links to what is not in this file have become plain words")
        return label or target

    def markdown(self, html: str, *, in_cell: bool = False) -> str:
        text = to_markdown(self.cleaned(html, in_cell)) if re.search("[<&]", html) else escape(html)
        text = INLINE_ROLL.sub(lambda roll: roll[1] if roll[2] in (None, roll[1]) else f"{roll[2]} ({roll[1]})", text)
        return REFERENCE.sub(lambda found: self.reference(found[3] or "", found[2], found[1] + found[2]), text)

    def cleaned(self, html: str, in_cell: bool) -> str:
        soup = BeautifulSoup(html, "lxml", multi_valued_attributes=None)
        for element in soup.find_all():
            if is_hidden({name: str(value) for name, value in element.attrs.items()}):
                element.extract()
                self.note("secret text was left out")
        if soup.img:
            self.note("pictures were left out")
        for table in soup.find_all("table") if in_cell else ():
            rows_to_lines(table)
        return str(soup)


def rows_of(entries: list[tuple[int, int, str]], reach: tuple[int, ...]) -> list[list[str]]:
    """Foundry gives every result whose range holds the total, and rolls again where none does."""
    starting: dict[int, list[tuple[int, int, str]]] = {}
    for order, (low, high, text) in enumerate(entries):
        starting.setdefault(low, []).append((order, high, text))
    edges = {*starting, *(high + 1 for _, high, _ in entries)}
    edges |= {end for end in reach if not min(edges) < end < max(edges)}
    holding: list[tuple[int, int, str]] = []
    rows = []
    for low, stop in pairwise(sorted(edges)):
        holding = sorted(each for each in (*holding, *starting.get(low, ())) if each[1] >= low)
        if holding or not reach or reach[0] <= low < reach[1]:
            rows.append([span(low, stop - 1), "; ".join(text for _, _, text in holding) if holding else "Roll again"])
    return rows
