"""Compiles a step, with the bullets nested in it, into instructions."""

import re
from itertools import takewhile
from typing import Any
from zlib import crc32

from lxml.html import HtmlElement

from pyengine import limits
from pyengine.procedures.program import Alternative, Bullets, Instruction, Item, Options, Say, Words
from site_hooks.reading.elements import quote, text_of
from site_hooks.reading.procedures.clauses import Clauses
from site_hooks.reading.procedures.outcomes import keys_of, read_outcomes
from site_hooks.reading.procedures.pieces import LISTS, Piece, PieceReader, nodes_of
from site_hooks.reading.procedures.scope import MechanicError

GOVERNING = ("if", "else", "for each", "secretly")
UNSAID = (*GOVERNING, "choose", "stop")
"""Play tells what happens, and needs no word of how it came there."""
INLINE_OUTCOME = re.compile(r"\W*\d+(?:[-–]\d+|\+)?: ")
MOST_MECHANICS = 100
LETTER = re.compile(r"[^\W\d]")


def op_of(piece: Piece) -> str:
    return piece.does["op"] if piece.does else ""


def checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):x}"


class ItemCompiler:
    def __init__(self, reader: PieceReader) -> None:
        self.reader = reader
        self.depth = 0
        self.clauses = Clauses()

    def items(self, elements: list[HtmlElement], decided: bool = False) -> list[Item]:
        """Siblings, of which one that opens with `else` belongs to the `if` before it."""
        items = [self.item(element, decided) for element in elements]
        for element, item, before in zip(elements, items, [None, *items], strict=False):
            if opening(item) == "else" and not (before and takes_else(before)):
                remedy = "put it straight after an item with an `if`; under `for each`, make both of them bullets"
                item["code"] = [self.reader.fault(self.reader.lines[element], "this `else` follows no `if`", remedy)]
        return items

    def item(self, element: HtmlElement, decided: bool) -> Item:
        return self._item(element, decided)[0]

    def _item(self, element: HtmlElement, decided: bool) -> tuple[Item, list[Piece]]:
        line, nodes = self.reader.lines[element], list(nodes_of(element, self.reader.results.page.unlinked))
        lists = [node for node in nodes if not isinstance(node, str) and node.tag in LISTS]
        pieces = self.reader.read((node for node in nodes if node not in lists), line)
        pieces = self.reader.with_tables(pieces, element)
        bullets = [bullet for nested in lists for bullet in nested.iterchildren("li")]
        return Item(id=checksum(text_of(element)), code=self.code(pieces, line, bullets, decided)), pieces

    def code(self, pieces: list[Piece], line: int, bullets: list[HtmlElement], decided: bool) -> list[Instruction]:
        """`decided` is whether the item is played only once a branch or a choice has led to it."""
        code: list[Instruction] = []
        for stretch in stretches(self.clauses.gate(pieces)):
            head = stretch[0].does if op_of(stretch[0]) in GOVERNING else None
            code += [head] if head else []
            if has_prose(stretch):
                code.append(Say(op="say", words=narration(stretch)))
            code += [piece.does for piece in stretch[bool(head) :] if piece.does]
        if problem := self._misplaced(pieces, bullets):
            return [self.reader.fault(line, *problem)]
        ops = [each["op"] for each in code]
        # With bullets under it, a `stop` waits until they have been played.
        last: list[Instruction] = [each for each in code if each["op"] == "stop" and bullets]
        code = [each for each in code if each["op"] != "choose" and each not in last]
        if bullets:
            self.depth += 1
            code.append(self._nested(code, "choose" in ops, line, bullets, decided or "if" in ops or "else" in ops))
            self.depth -= 1
        return follow_links(code + last, decided)

    def _misplaced(self, pieces: list[Piece], bullets: list[HtmlElement]) -> tuple[str, str] | None:
        ops = [op_of(piece) for piece in pieces if not isinstance(piece.words, str)]
        if self.depth > limits.TABLES_DEEP or len(ops) > MOST_MECHANICS:
            most = f"{limits.TABLES_DEEP} lists deep, or {MOST_MECHANICS} mechanics in an item"
            return f"this is past the limit of {most}", "move a part of it to a procedure of its own"
        if "else" in ops[1:]:
            return "`else` stands in the middle of an item", "start the next item with it"
        if "choose" in ops and not bullets:
            return "`choose` has no bullets under it", "list the options, indented by four spaces"
        for index, piece in enumerate(pieces):
            after = pieces[index + 1 : index + 2] if op_of(piece) == "roll" else []
            if after and INLINE_OUTCOME.match(str(after[0].words) + " ") and ops:
                return "these outcomes hold mechanics, but run on in one line", "make each a bullet, or use `if`"
        return None

    def _nested(
        self, code: list[Instruction], choose: bool, line: int, bullets: list[HtmlElement], decided: bool
    ) -> Instruction:
        if choose:
            return Options(op="options", options=[self._option(bullet) for bullet in bullets])
        try:
            if keys := keys_of(bullets, code):
                lets, clauses, items = dict(self.reader.scope.lets), self.clauses, []
                for bullet in bullets:
                    # An outcome's own "On a 10+" has been decided.
                    self.clauses = Clauses()
                    items.append(self.item(bullet, decided=True))
                self.clauses = clauses
                return read_outcomes(code, keys, items, self.reader.scope.declared.fields | lets)
        except MechanicError as error:
            return self.reader.fault(line, error.cause, error.remedy)
        return Bullets(op="bullets", items=self.items(bullets, decided))

    def _option(self, bullet: HtmlElement) -> Alternative:
        """ "`if Gold >= 5` Bribe him: `Gold -= 5`" has the label "Bribe him", and the rest as its note."""
        item, pieces = self._item(bullet, decided=True)
        if opening(item) == "else":
            cause = f"the option {quote(text_of(bullet))} opens with `else`"
            item["code"] = [self.reader.fault(self.reader.lines[bullet], cause, "use `if`, or no condition")]
        while pieces and not pieces[0].does and not str(pieces[0].words).strip():
            del pieces[0]
        if item["code"] and item["code"][0]["op"] == "if":
            del pieces[0]
        label = list(takewhile(lambda piece: isinstance(piece.words, str), pieces))
        if not any(str(piece.words).strip(" :,.") for piece in label):
            label = pieces
        note = [piece for piece in pieces[len(label) :] if op_of(piece) not in ("stop", "choose")]
        said = next((each for each in item["code"] if each["op"] == "say"), None)
        if said and not has_prose(note):
            # The journal has just shown the label, and each mechanic speaks for itself.
            said["words"] = []
        return Alternative(label=words_of(label), note=words_of(note), item=item)


def stretches(pieces: list[Piece]) -> list[list[Piece]]:
    """The pieces, parted before each mechanic that governs what follows."""
    parted: list[list[Piece]] = []
    for piece in pieces:
        if not parted or op_of(piece) in GOVERNING:
            parted.append([])
        parted[-1].append(piece)
    # What stands before an `else`, such as a bold label, is played only with it.
    if len(parted) > 1 and op_of(parted[1][0]) == "else":
        parted[:2] = [[parted[1][0], Piece(" "), *parted[0], *parted[1][1:]]]
    return parted


def has_prose(pieces: list[Piece]) -> bool:
    return any(isinstance(piece.words, str) and LETTER.search(piece.words) for piece in pieces)


def narration(stretch: list[Piece]) -> Words:
    """Mechanics that follow a whole clause are left out, since each tells what it did."""
    said = [piece for piece in stretch if op_of(piece) not in UNSAID]
    end = max(index for index, piece in enumerate(said) if has_prose([piece])) + 1
    while end < len(said) and isinstance(said[end].words, str):
        end += 1
    closed = str(words_of(said[:end])[-1]).rstrip().endswith((".", ":", "!", "?"))
    return words_of(said[:end] if closed else said)


def words_of(pieces: list[Piece]) -> Words:
    words: Words = []
    for piece in pieces:
        if words and isinstance(words[-1], str) and isinstance(piece.words, str):
            words[-1] += piece.words
        elif piece.words:
            words.append(piece.words)
    return words


def opening(item: Item) -> str:
    return item["code"][0]["op"] if item["code"] else ""


def takes_else(item: Item) -> bool:
    for each in item["code"]:
        if each["op"] in ("if", "broken") or (each["op"] == "else" and "condition" in each):
            return True
        if each["op"] == "for each":
            break
    return False


def follow_links(code: list[Instruction], decided: bool) -> list[Instruction]:
    """A branch's only link to a step is followed when the branch ends. Any other link is a button."""
    branches: list[list[Any]] = [[]]
    for each in code:
        if each["op"] in ("if", "else"):
            branches.append([])
        branches[-1].append(each)
    for index, branch in enumerate(branches):
        links = [each for each in branch if each["op"] == "offer"]
        if len(links) == 1 and (decided or index) and not any(each["op"] == "stop" for each in branch):
            links[0]["op"] = "go"
    return code
