"""Datasworn, the data of Ironsworn and its kin, in versions 0.0 and 0.1: its oracles and truths, and moves as text."""

import re
from urllib.parse import quote

from site_hooks.sources.importing.document import (
    Document,
    Json,
    Section,
    as_entities,
    escape,
    link,
    objects_in,
    rolled_table,
    span,
)
from site_hooks.sources.importing.markup import in_one_line

TEXTS = ("text", "text2", "text3")
LINK = re.compile(r"\[([^\[\]]*)\]\((?:id:|datasworn:)?([^()\s]*)\)")
EMBEDDED = re.compile(r"\{\{table(?:_columns)?[:>](.*?)\}\}")
LEFT_OUT = ("assets", "atlas", "delve_sites", "npcs", "rarities", "site_domains", "site_themes", "rules")
TIMES = {1: "", 2: "Roll twice on ", 3: "Roll three times on "}


def read(data: Json) -> Document:
    document = Document(data.get("title") or data["_id"], credit=credit(data))
    reader = Reader({each["_id"]: each["name"] for each in objects_in(data) if "rows" in each and "_id" in each})
    groups = (group for kind in ("oracles", "moves") for group in data.get(kind, {}).values())
    document.pages = [reader.section(group) for group in groups]
    if truths := data.get("truths"):
        document.pages.append(Section("Truths", sections=[reader.truth(truth) for truth in truths.values()]))
    if left_out := [kind.replace("_", " ") for kind in LEFT_OUT if data.get(kind)]:
        document.notes.append(f"Left out: {', '.join(left_out)}. Links to them have become plain words")
    document.notes += reader.notes
    return document


def credit(data: Json) -> str:
    """Parts of one file may have other authors, or another licence."""
    lines = []
    for source in (data, *(each["_source"] for each in objects_in(data) if "_source" in each)):
        authors = ", ".join(author["name"] for author in source.get("authors", ()))
        line = f"From {escape(source.get('title', ''))}" + f", by {escape(authors)}" * bool(authors)
        addresses = {"Source": source.get("url"), "Licence": source.get("license")}
        lines.append(line + "." + "".join(f" {name}: {web_link(url)}." for name, url in addresses.items() if url))
    return "\n\n".join(["---", *dict.fromkeys(lines), "Converted from Datasworn."])


def web_link(url: str, label: str = "") -> str:
    label = label or escape(url)
    return f"[{label}]({quote(url, safe=':/?#&=%')})" if url.startswith(("http://", "https://")) else label


def markdown(text: str | None) -> str:
    """Datasworn's text is Markdown, with links by id. Its tables follow it under headings of their own."""
    text = as_entities(EMBEDDED.sub("", (text or "").replace("\0", "")))
    text = LINK.sub(lambda at: web_link(at[2], at[1]) if "://" in at[2] else link(at[1], at[2]), text)
    return re.sub(r"(?m)^( +)(?=[*-] )", lambda indent: " " * (2 * len(indent[1]) - 4), text).strip()


def cell(text: str | None) -> str:
    return in_one_line(markdown(text)).replace("|", r"\|")


def totals(row: Json) -> str:
    """Empty for a row that no roll gives."""
    roll = row.get("roll") or row
    return "" if roll.get("min") is None else span(roll["min"], roll["max"])


class Reader:
    def __init__(self, names: dict[str, str]) -> None:
        self.names = names
        self.notes: list[str] = []

    def section(self, node: Json, title: str = "") -> Section:
        """A collection, a move or an oracle."""
        blocks = [markdown(node.get(key)) for key in ("summary", "description", "text")]
        section = Section(node.get("name", title), list(dict.fromkeys(blocks)), node.get("_id", ""))
        if rows := [row for row in node.get("rows", ()) if totals(row)]:
            keys = [key for key in TEXTS if any(row.get(key) for row in rows)]
            labels = node.get("column_labels") or {}
            headers = [escape(labels.get(key, "Result" if key == "text" else "Detail")) for key in keys]
            cells = [[totals(row), self.result(row), *(cell(row.get(key)) for key in keys[1:])] for row in rows]
            section.blocks.append(rolled_table(node.get("dice", "1d100"), headers, cells))
        if unrolled := len(node.get("rows", ())) - len(rows):
            self.notes.append(f'Left out of "{section.title}": rows that no roll gives ({unrolled})')
        inner = (node.get(key) for key in ("contents", "collections", "oracles"))
        section.sections = [self.section(each) for group in inner if isinstance(group, dict) for each in group.values()]
        return section

    def result(self, row: Json) -> str:
        """Its text, and a link for each further roll that the text does not make."""
        text = cell(row.get("text"))
        written = "".join(cell(row.get(key)) for key in TEXTS)
        for roll in row.get("oracle_rolls") or ():
            oracle, count = roll.get("oracle"), roll.get("number_of_rolls", 1)
            if oracle in self.names and f"\0{oracle}\0" not in written:
                text += f" → {TIMES.get(count, f'Roll {count} times on ')}{link(escape(self.names[oracle]), oracle)}"
            elif oracle and oracle not in self.names:
                self.notes.append(f"Left out: further rolls on {oracle}, which is in another file")
            elif not oracle and "roll" not in written.lower():
                text += " (roll again)" if count == 1 else f" (roll {count} times)"
            text += " (reroll duplicates)" * (count > 1 and roll.get("duplicates") == "reroll")
        return text

    def truth(self, truth: Json) -> Section:
        options = truth["options"]
        rows = [{**option, "text": option.get("summary") or option["description"]} for option in options]
        section = self.section({**truth, "rows": rows})
        for row in rows:
            title = f"{truth['name']} {totals(row)}"
            tables = [*([row["table"]] if row.get("table") else ()), *(row.get("oracles") or {}).values()]
            blocks = [markdown(row.get(key)) for key in ("description", "quest_starter")]
            inner = [self.section(table, f"{title}: details") for table in tables]
            section.sections.append(Section(title, blocks, sections=inner))
        return section
