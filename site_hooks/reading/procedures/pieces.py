"""Cuts the text of a step, a bullet or a cell into prose, rolls, links and mechanics, in the order they are read."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from lxml.html import Element, HtmlElement

from pyengine.data import DicePart, Part
from pyengine.dice import find_dice
from pyengine.procedures.program import Broken, Call, Instruction, Link, Mechanic, Roll
from site_hooks.faults import Fault
from site_hooks.reading.elements import ASIDES, BREAKS, quote, text_of
from site_hooks.reading.grids import Cell
from site_hooks.reading.model import Problem
from site_hooks.reading.procedures import slips
from site_hooks.reading.procedures.marked import MarkedSteps, MechanicSpan
from site_hooks.reading.procedures.mechanics import is_mechanic, read_mechanic, span_text
from site_hooks.reading.procedures.scope import MechanicError, Scope
from site_hooks.reading.results import TEMPLATE, Mention, Results, sole_roller

Node = str | HtmlElement
LISTS = ("ul", "ol")
LAST_OUTCOME = re.compile(r"\d: [^.!?;)]*[.!?]?$")
STEP_LINK = re.compile(r"#step-(\d{1,6})")


class Piece(NamedTuple):
    words: str | Mechanic
    does: Instruction | None = None


def op_of(piece: Piece) -> str:
    return piece.does["op"] if piece.does else ""


def nodes_of(element: HtmlElement, unlinked: Iterable[HtmlElement] = ()) -> Iterator[Node]:
    """Its text, with its links, code spans and lists left whole."""
    yield element.text or ""
    for child in element:
        if child.tag in ("a", "code", *LISTS) or child in unlinked:
            yield from () if child.get("class") in ASIDES else [child]
        elif isinstance(child.tag, str) and child.tag not in ("script", "style", "pre", "table"):
            gap = " " * (child.tag in BREAKS)
            yield from () if child.get("class") in ASIDES else (gap, *nodes_of(child, unlinked), gap)
        yield child.tail or ""


@dataclass
class PieceReader:
    """For one procedure, one row, or one tracker's fourth column."""

    results: Results
    scope: Scope
    game: str
    procedures: dict[tuple[str, str], MarkedSteps]
    """By their page's file and an anchor that leads to them."""
    steps: list[HtmlElement] = field(default_factory=list)
    lines: dict[HtmlElement, int] = field(default_factory=dict)
    roller: str | None = None

    def fault(self, line: int, cause: str, remedy: str, text: str = "") -> Broken:
        fault = Fault(self.results.page.file, line, cause, remedy)
        self.results.page.faults.append(fault)
        return Broken(op="broken", text=text, message=str(fault))

    def read(self, nodes: list[Node], line: int) -> list[Piece]:
        pieces: list[Piece] = []
        self.note_slips(nodes, line)
        marked = [node if isinstance(node, str) else self._special(node, line) or node for node in nodes]
        runs: list[list[Any]] = [list(run) for _, run in groupby(marked, lambda each: isinstance(each, Piece))]
        for run, after in zip(runs, [*runs[1:], None], strict=False):
            special = isinstance(run[0], Piece)
            pieces += run if special else self._prose(run, line, bool(after and not isinstance(after[0].words, str)))
        return pieces

    def with_tables(self, pieces: list[Piece], item: HtmlElement) -> list[Piece]:
        """A table that stands in an item is rolled by the dice that the item names for it, or else at its end."""
        own = [table for table in item.iter("table") if next(table.iterancestors("li")) is item]
        for found in (each for each in self.results.page.tables if each.element in own) if own else ():
            if roller := sole_roller(found):
                dice = found.table["rollers"][0]["dice"]
                parts: list[Any] = [piece.does.get("part", {}) if piece.does else {} for piece in pieces]
                roll = Roll(op="roll", part={"roller": roller, "text": ""})
                named = [at for at, part in enumerate(parts) if part.get("dice", "").startswith(dice)]
                if named and "roller" not in parts[named[-1]]:
                    parts[named[-1]]["roller"] = roller
                elif all(part.get("roller") != roller for part in parts):
                    pieces = [*pieces, Piece("", roll)]
        return pieces

    def called(self, link: HtmlElement) -> MarkedSteps | None:
        href = link.get("href", "")
        if not href or re.match(r"[a-z][a-z0-9+.-]*:|//", href, re.IGNORECASE):
            return None
        page, anchor = self.results.index.follow(href, self.results.page)
        if not page or not (procedure := self.procedures.get((page.file, anchor))):
            return None
        # Under one heading with a table, a list that links to the heading means the table.
        own = self.steps and procedure.element is self.steps[0].getparent()
        return None if (own or self.roller) and anchor in page.targets else procedure

    def note_slips(self, nodes: list[Node], line: int) -> None:
        spans = ["" if isinstance(node, str) or node.tag != "code" else span_text(node) for node in nodes]
        for node, span, next_span in zip(nodes, spans, [*spans[1:], ""], strict=False):
            if isinstance(node, str):
                found = slips.in_prose(node, next_span, self.scope)
            else:
                found = slips.in_span("" if is_mechanic(span) else span, self.scope)
            if self.scope.declared.fields:
                self.results.page.report(*(Problem(line, *slip, note=True) for slip in found))

    def _special(self, element: HtmlElement, line: int) -> Piece | None:
        text, line = text_of(element), self.lines.get(element, line)
        if element.tag == "code":
            return self._mechanic(element, text, line) if is_mechanic(text := span_text(element)) else None
        if element.tag != "a":
            return None
        if self.steps and (target := STEP_LINK.fullmatch(element.get("href", ""))):
            if not 1 <= (number := int(target[1])) <= len(self.steps):
                cause = f"dead reference: {quote(text)} leads to step {number} of {len(self.steps)}"
                self.fault(line, cause, "link to a step in this list")
                return Piece(text)
            # A page may hold several lists of steps, and each link means its own.
            element.set("href", f"#{self.steps[number - 1].get('id')}")
            return Piece(text, Link(op="offer", step=number - 1, text=text))
        if procedure := self.called(element):
            if procedure.game != self.game:
                return Piece(text, self.fault(line, f"{quote(text)} belongs to another game", "give both one game="))
            return Piece(text, Call(op="call", procedure=procedure.id))
        if not self.roller and len(columns := self.results.rollers_linked(element)) > 1:
            return Piece(text, Roll(op="roll", part={"roller": columns[0], "text": text}, columns=columns))
        return None

    def _mechanic(self, element: HtmlElement, text: str, line: int) -> Piece:
        try:
            mechanic = read_mechanic(text, self.scope)
        except MechanicError as error:
            mechanic = self.fault(line, f"`{text[:80]}`: {error.cause}", error.remedy, text)
        else:
            self.results.page.procedures.append(MechanicSpan(element, mechanic))
        return Piece(mechanic, mechanic)

    def _prose(self, nodes: list[Node], line: int, before_mechanic: bool) -> Iterator[Piece]:
        """It is read as a table's result is, from a copy that holds nothing else."""
        holder, unlinked = Element("span"), self.results.page.unlinked
        for node in nodes:
            copy = Element("i") if isinstance(node, str) else deepcopy(node)
            if isinstance(node, str):
                copy.text = re.sub(r"[\s\x00-\x1f\ufffe\uffff]+", " ", node)
            elif node in unlinked:
                unlinked[copy] = unlinked[node]
            copy.tail = None
            holder.append(copy)
        raw, text = holder.text_content(), text_of(holder)
        in_brackets = {self.results.in_brackets(name): name for name in TEMPLATE.findall(text)}
        yield Piece(" " * raw[:1].isspace())
        for part in self._parts(Cell(text, holder, holder, line), before_mechanic) if text else ():
            if isinstance(part, str):
                yield Piece(part)
            else:
                words = part["text"] or part.get("dice") or in_brackets.get(str(part.get("roller")), "…")
                yield Piece(words, Roll(op="roll", part=part))
        yield Piece(" " * raw[-1:].isspace())

    def _parts(self, cell: Cell, before_mechanic: bool) -> list[Part]:
        """ "2d6 + Hit Points" is one roll where the sheet has that name."""
        text, plain = cell.text, find_dice(cell.text)
        named = set(find_dice(text, self.scope.names_in(text))) - set(plain) if plain else ()
        first = [Mention(start, end, [DicePart(dice=dice, text=text[start:end])]) for start, end, dice in named]
        # A mechanic in the last outcome makes them all bullets, where they would be a small table.
        run_on = before_mechanic and bool(LAST_OUTCOME.search(text))
        return self.results.parts(cell, self.roller, first=first, judge_dice=bool(self.roller), inner=run_on)
