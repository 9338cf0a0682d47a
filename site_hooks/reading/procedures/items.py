"""Compiles a step, with the bullets nested in it, into instructions."""

import re
from itertools import takewhile
from typing import Any

from pyengine import limits
from pyengine.checksums import checksum
from pyengine.procedures.program import Alternative, Bullets, Instruction, Item, Options, Say, Words
from site_hooks.reading.elements import quote
from site_hooks.reading.procedures.blocks import Block, run_on, unfolded
from site_hooks.reading.procedures.clauses import Clauses
from site_hooks.reading.procedures.outcomes import keys_of, read_outcomes
from site_hooks.reading.procedures.pieces import Piece, PieceReader, op_of
from site_hooks.reading.procedures.scope import MechanicError

GOVERNING = ("if", "else", "for each", "secretly")
UNSAID = (*GOVERNING, "choose", "stop")
"""Play tells what happens, and needs no word of how it came there."""
MOST_MECHANICS = 100
LETTER = re.compile(r"[^\W\d]")


class ItemCompiler:
    def __init__(self, reader: PieceReader) -> None:
        self.reader = reader
        self.depth = 0
        self.clauses = Clauses()

    def items(self, blocks: list[Block], decided: bool = False) -> list[Item]:
        """Siblings, of which one that opens with `else` belongs to the `if` before it."""
        items = [self.item(block, decided) for block in blocks]
        for block, item, before in zip(blocks, items, [None, *items], strict=False):
            if opening(item) == "else" and not (before and takes_else(before)):
                item["code"] = [self._stray_else(block)]
        return items

    def item(self, block: Block, decided: bool) -> Item:
        """`decided` is whether the item is played only once a branch or a choice has led to it."""
        try:
            code = self._code(block, decided)
        except MechanicError as error:
            code = [self.reader.fault(block.line, error.cause, error.remedy)]
        return Item(id=checksum(block.text), code=code)

    def _code(self, block: Block, decided: bool) -> list[Instruction]:
        mechanics = sum(not isinstance(piece.words, str) for piece in block.pieces)
        if self.depth > limits.TABLES_DEEP or mechanics > MOST_MECHANICS:
            most = f"{limits.TABLES_DEEP} lists deep, or {MOST_MECHANICS} mechanics in an item"
            raise MechanicError(f"this is past the limit of {most}", "move a part of it to a procedure of its own")
        block, otherwise = unfolded(block)
        code: list[Instruction] = []
        for stretch in stretches(self.clauses.gate(block.pieces)):
            head = stretch[0].does if op_of(stretch[0]) in GOVERNING else None
            code += [head] if head else []
            if has_prose(stretch):
                code.append(Say(op="say", words=narration(stretch)))
            code += [piece.does for piece in stretch[bool(head) :] if piece.does]
        ops = [each["op"] for each in code]
        if "choose" in ops and not block.bullets:
            remedy = "list them as bullets, indented by four spaces, or after it with semicolons between them"
            raise MechanicError("`choose` has no options", remedy)
        # With bullets under it, a `stop` waits until they have been played.
        last: list[Instruction] = [each for each in code if each["op"] == "stop" and block.bullets]
        code = [each for each in code if each["op"] != "choose" and each not in last]
        self.depth += 1
        if block.bullets:
            code.append(self._nested(code, "choose" in ops, block, decided or "if" in ops or "else" in ops))
        if otherwise:
            code = self._with_else(code, otherwise)
        self.depth -= 1
        return follow_links(code + last, decided)

    def _with_else(self, code: list[Instruction], otherwise: Block) -> list[Instruction]:
        """An `else` in the middle of an item belongs to the nearest `if` before it."""
        tests = [at for at, each in enumerate(code) if "condition" in each]
        if not tests:
            return code if any(each["op"] == "broken" for each in code) else [self._stray_else(otherwise)]
        test: Any = {**code[tests[-1]], "otherwise": self.item(otherwise, decided=True)}
        return [*code[: tests[-1]], test, *code[tests[-1] + 1 :]]

    def _stray_else(self, block: Block) -> Instruction:
        remedy = "put it in the same item as its `if`, or at the start of the next"
        return self.reader.fault(block.line, "this `else` follows no `if`", remedy)

    def _nested(self, code: list[Instruction], choose: bool, block: Block, decided: bool) -> Instruction:
        if choose:
            return Options(op="options", options=[self._option(bullet) for bullet in block.bullets])
        try:
            if keys := keys_of(block.bullets, code):
                clauses, items = self.clauses, []
                for bullet in block.bullets:
                    # An outcome's own "On a 10+" has been decided.
                    self.clauses = Clauses()
                    items.append(self.item(bullet, decided=True))
                self.clauses = clauses
                return read_outcomes(code, keys, items, self.reader.scope.declared.fields | block.lets)
        except MechanicError as error:
            return self.reader.fault(block.line, error.cause, error.remedy)
        return Bullets(op="bullets", items=self.items(block.bullets, decided))

    def _option(self, bullet: Block) -> Alternative:
        """ "`if Gold >= 5` Bribe him: `Gold -= 5`" has the label "Bribe him", and the rest as its note."""
        item, pieces = self.item(bullet, decided=True), list(run_on(bullet.pieces)[0])
        if opening(item) == "else":
            cause = f"the option {quote(bullet.text)} opens with `else`"
            item["code"] = [self.reader.fault(bullet.line, cause, "use `if`, or no condition")]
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
    words = words_of(said[:end] if closed else said)
    return [*words[:-1], words[-1].rstrip(" ,;(")] if isinstance(words[-1], str) else words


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
    each: Any
    for each in item["code"]:
        if each["op"] == "broken" or "condition" in each:
            return takes_else(each["otherwise"]) if "otherwise" in each else True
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
