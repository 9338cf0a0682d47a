"""Compiles every game of a book, and reports what is wrong with it."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

from lxml.html import HtmlElement

from pyengine.data import Roller, is_sure
from pyengine.dice import name_key
from pyengine.procedures.program import MAIN_GAME, Field, Game, Item, Procedure
from site_hooks.faults import Fault
from site_hooks.reading.elements import quote, text_of
from site_hooks.reading.grids import Cell
from site_hooks.reading.keys import read_key
from site_hooks.reading.linking import all_tables, fill_tables, index_of, needs_parts
from site_hooks.reading.model import Found, Page, Problem, Reading
from site_hooks.reading.procedures.blocks import read_block, read_item
from site_hooks.reading.procedures.declarations import add_names_to_dice, cells_of, circular, declare, read_start
from site_hooks.reading.procedures.items import ItemCompiler
from site_hooks.reading.procedures.loops import endless
from site_hooks.reading.procedures.marked import MarkedFields, MarkedSteps
from site_hooks.reading.procedures.mechanics import changed_name
from site_hooks.reading.procedures.outcomes import KEY
from site_hooks.reading.procedures.pieces import PieceReader, nodes_of
from site_hooks.reading.procedures.rows import compile_row, mechanics_in
from site_hooks.reading.procedures.scope import Declared, MechanicError, Scope
from site_hooks.reading.references import Index
from site_hooks.reading.results import Results

T = TypeVar("T")
PLAIN = {"say", "roll", "offer", "bullets", "when"}
"""The instructions of a list that waits at each step."""


def compile_games(reading: Reading) -> list[Game]:
    pages = list(reading.pages.values())
    index = index_of(pages)
    filled = {roller["id"] for table in reading.tables for roller in table["rollers"] if needs_parts(roller)}
    compiler = Compiler(pages, index)
    compiler.read_fields()
    for table in reading.tables if index.names else ():
        add_names_to_dice(table, index.names)
    compiler.read_procedures()
    # To name a table or a column makes it a random one, whose rows may name further tables.
    while True:
        fill_tables(pages, index, filled)
        if not compiler.read_rows():
            break
    reading.tables[:] = {table["id"]: table for table in (*reading.tables, *all_tables(pages, index))}.values()
    for game in compiler.games.values():
        game["secrets"] = has_secrets(game)
    faults = {*reading.faults, *(fault for page in pages for fault in page.faults)}
    reading.faults = sorted(faults.union(*(compiler.results(page.file).dead for page in pages)))
    return list(compiler.games.values())


class Compiler:
    def __init__(self, pages: list[Page], index: Index) -> None:
        self.pages = pages
        self.read: set[tuple[str, bool]] = set()
        by_file = {page.file: page for page in pages}
        self.results = cache(lambda file: Results(by_file[file], index))
        self.title = cache(lambda file: title_of(by_file[file]))
        names = [each.game for page in pages for each in page.procedures]
        self.games = {name: Game(name=name, fields={}, secrets=False, procedures=[], rows={}) for name in names}
        self.declared = {name: Declared(game["fields"]) for name, game in self.games.items()}
        self.targets: dict[tuple[str, str], MarkedSteps] = {}
        for page, steps in self.marked(MarkedSteps):
            for anchor in (steps.walkthrough["url"].partition("#")[2], steps.id.partition("#")[2]):
                self.targets.setdefault((page.file, anchor), steps)
            if steps.walkthrough["title"] == self.title(page.file):
                self.targets.setdefault((page.file, ""), steps)

    def marked(self, kind: type[T]) -> list[tuple[Page, T]]:
        return [(page, each) for page in self.pages for each in page.procedures if isinstance(each, kind)]

    def table_names(self) -> Iterator[str]:
        for table in (found.table for page in self.pages for found in page.tables):
            yield from filter(None, (table["title"], *(roller["column"] for roller in table["rollers"])))

    def reader(self, page: Page, game: str, **details: Any) -> PieceReader:
        results = self.results(page.file)
        scope = Scope(self.declared[game], results.rollers_named, self.table_names)
        return PieceReader(results, scope, game, self.targets, **details)

    def read_fields(self) -> None:
        rows: dict[tuple[str, str], tuple[Page, HtmlElement, int]] = {}
        for page, table in self.marked(MarkedFields):
            fields = self.games[table.game]["fields"]
            for row, line in table.lines.items():
                try:
                    if any(cells_of(row)):
                        table.names[row] = declare(row, table.on_sheet, fields)["name"]
                        rows[table.game, name_key(table.names[row])] = (page, row, line)
                except MechanicError as error:
                    page.report(Problem(line, error.cause, error.remedy))
        for (game, key), (page, row, line) in rows.items():
            reader, field = self.reader(page, game), self.games[game]["fields"][key]
            try:
                read_start(row, field, reader.scope)
            except MechanicError as error:
                reader.fault(line, error.cause, error.remedy)
                ask_instead(field)
            read_trigger(row, line, field, reader)
        for name, game_data in self.games.items():
            while keys := circular(game_data["fields"]):
                for key in keys:
                    (page, _, line), field = rows[name, key], game_data["fields"][key]
                    cause = f"{quote(field['name'])} is worked out from itself, or through too many others"
                    page.report(Problem(line, cause, "give it a value of its own"))
                    ask_instead(field)

    def read_procedures(self) -> None:
        lines: dict[str, list[int]] = {}
        for page, marked in self.marked(MarkedSteps):
            items, about = list(marked.element.iterchildren("li")), marked.walkthrough
            reader = self.reader(page, marked.game, steps=items, lines=marked.lines)
            lines[marked.id] = [marked.lines[item] for item in items]
            steps = ItemCompiler(reader).items([read_item(reader, item) for item in items])
            waits = all(each["op"] in PLAIN for step in steps for each in instructions(step))
            check_prose(steps, items, reader, strict=not waits and bool(reader.scope.declared.fields))
            self.games[marked.game]["procedures"].append(
                Procedure(
                    id=marked.id,
                    title=about["title"] or self.title(page.file),
                    group=self.title(page.file),
                    file=page.file,
                    line=about["line"],
                    url=about["url"],
                    waits=waits,
                    steps=steps,
                )
            )
        for game in self.games.values():
            for procedure, stuck in endless(game["procedures"]):
                cause = f"from step {stuck + 1}, {quote(procedure['title'])} is a loop with no way out"
                fault = Fault(procedure["file"], lines[procedure["id"]][stuck], cause, "add a branch that leaves it")
                self.results(procedure["file"]).page.faults.append(fault)

    def read_rows(self) -> bool:
        """Whether there were rollers still to be read."""
        before = len(self.read)
        for page in self.pages:
            for found in [each for each in page.tables if not each.embedded]:
                rollers = zip(found.table["rollers"], found.candidates, strict=True)
                unread = [
                    (roller, candidate)
                    for roller, candidate in rollers
                    if (roller["id"], needs_parts(roller)) not in self.read
                ]
                game = self.game_of(page, found) if unread else ""
                for roller, candidate in unread:
                    self.read.add((roller["id"], needs_parts(roller)))
                    if game and not roller.get("sentence"):
                        self.read_roller(page, roller, [entry.results for entry in candidate.entries], game)
        return len(self.read) > before

    def game_of(self, page: Page, found: Found) -> str:
        """The game that declares what the table changes, or else its page's. Other tables may just show code."""
        cells = [cell for row in found.grid.body for cell in row if len(cell.element)]
        changed = {name_key(name) for text in mechanics_in(cells) if (name := changed_name(text))}
        own = [each.game for each in page.procedures if isinstance(each, MarkedSteps | MarkedFields)] if cells else []
        games = [game for game in dict.fromkeys([*own, MAIN_GAME, *self.games]) if game in self.games]
        if declaring := next((game for game in games if changed & self.games[game]["fields"].keys()), ""):
            return declaring
        if changed and not any(game["fields"] for game in self.games.values()):
            return ""
        return games[0] if cells and any(map(is_sure, found.table["rollers"])) else ""

    def read_roller(self, page: Page, roller: Roller, results: list[list[Cell]], game: str) -> None:
        for index, (row, cells) in enumerate(zip(roller["rows"], results, strict=True)):
            reader = self.reader(page, game, roller=roller["id"])
            links = (link for cell in cells for link in cell.element.iter("a"))
            if "apply" not in row and (mechanics_in(cells) or any(map(reader.called, links))):
                self.games[game]["rows"].setdefault(roller["id"], {})[str(index)] = compile_row(row, cells, reader)
            elif any(cell.element.find(".//code") is not None for cell in cells):
                reader.note_slips([node for cell in cells for node in nodes_of(cell.element)], row["line"])


def title_of(page: Page) -> str:
    heading = next(page.root.iter("h1"), None)
    return page.path.rpartition("/")[2] if heading is None else text_of(heading)


def ask_instead(field: Field) -> None:
    field["start"] = None
    field.pop("cap", None)
    field["kind"] = "number" if field["kind"] == "derived" else field["kind"]


def read_trigger(row: HtmlElement, line: int, field: Field, reader: PieceReader) -> None:
    for cell in list(row.iterchildren("td", "th"))[3:4]:
        if not (text := text_of(cell)).strip("-–—"):
            continue
        if field["kind"] not in ("number", "clock"):
            cause = f"{quote(field['name'])} never reaches 0 or fills, so its fourth column is not played"
            reader.results.page.report(Problem(line, cause, "leave that cell blank", note=True))
            continue
        [field["trigger"]] = ItemCompiler(reader).items([read_block(reader, nodes_of(cell), text, line)], decided=True)


def instructions(item: Item) -> Iterator[Any]:
    """All of an item's, with those of its bullets."""
    each: Any
    for each in item["code"]:
        yield each
        branches = each.get("outcomes") or each.get("options") or ([each] if each["op"] == "when" else ())
        for nested in each["items"] if each["op"] == "bullets" else (branch["item"] for branch in branches):
            yield from instructions(nested)
        if "otherwise" in each:
            yield from instructions(each["otherwise"])


def has_secrets(game: Game) -> bool:
    fields = game["fields"].values()
    items = [step for procedure in game["procedures"] for step in procedure["steps"]]
    items += [item for rows in game["rows"].values() for item in rows.values()]
    items += [field["trigger"] for field in fields if "trigger" in field]
    secretly = (each["op"] == "secretly" for item in items for each in instructions(item))
    return any(field["secret"] for field in fields) or any(secretly)


def check_prose(steps: list[Item], items: list[HtmlElement], reader: PieceReader, strict: bool) -> None:
    """A plain list asks for any name in its dice. One that keeps books must have declared it."""
    for step, item, before in zip(steps, items, [None, *items], strict=False):
        if before is not None and is_outcome(item) and is_outcome(before):
            reader.fault(reader.lines[item], "this outcome stands as a step", "indent it by four spaces")
        for each in instructions(step) if strict else ():
            if each["op"] == "roll" and "roller" not in each["part"]:
                try:
                    reader.scope.dice(each["part"]["dice"])
                except MechanicError as error:
                    reader.fault(reader.lines[item], f"{each['part']['dice']}: {error.cause}", error.remedy)


def is_outcome(item: HtmlElement) -> bool:
    return bool((key := KEY.match(text_of(item))) and read_key(key[1]))
