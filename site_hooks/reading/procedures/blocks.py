"""A step, a bullet or a row, with what is nested in it. Bullets may also run on in one line, as they must in a cell."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import dropwhile, groupby

from lxml.html import HtmlElement

from pyengine.procedures.program import Field
from pyengine.procedures.wording import in_english, in_words
from site_hooks.reading import words
from site_hooks.reading.elements import text_of
from site_hooks.reading.outcomes import NUMBERS
from site_hooks.reading.procedures.pieces import LISTS, Node, Piece, PieceReader, nodes_of, op_of
from site_hooks.reading.procedures.scope import MechanicError

OPENS_OUTCOME = rf"(?=(?:{NUMBERS})[:：](?!\d))"
FIRST_OUTCOME = re.compile(rf"(?:^ |[.,:;(–—。] ?){OPENS_OUTCOME}")
NEXT_OUTCOME = re.compile(rf"[.,;。；] ?{OPENS_OUTCOME}")
NEXT_OPTION = re.compile(rf"[;；] ?(?:(?:{words.OR}) )?", re.IGNORECASE)


@dataclass
class Block:
    text: str
    line: int
    pieces: list[Piece]
    lets: dict[str, Field]
    """What `let` has named by the end of its pieces."""
    bullets: list["Block"] = field(default_factory=list)
    element: HtmlElement | None = None

    def part(self, pieces: list[Piece]) -> "Block":
        return Block(in_words([piece.words for piece in pieces], in_english), self.line, pieces, self.lets)


def read_item(reader: PieceReader, item: HtmlElement, line: int = 0) -> Block:
    nodes = nodes_of(item, reader.results.page.unlinked)
    block = read_block(reader, nodes, text_of(item), reader.lines.get(item, line))
    return replace(block, pieces=reader.with_tables(block.pieces, item), element=item)


def read_block(reader: PieceReader, nodes: Iterable[Node], text: str, line: int) -> Block:
    nodes = list(nodes)
    lists = [node for node in nodes if not isinstance(node, str) and node.tag in LISTS]
    pieces = reader.read([node for node in nodes if node not in lists], line)
    lets = dict(reader.scope.lets)
    bullets = [read_item(reader, bullet, line) for nested in lists for bullet in nested.iterchildren("li")]
    return Block(text, line, pieces, lets, bullets)


def in_one_line(block: Block) -> Iterator[Piece]:
    yield from block.pieces
    for index, bullet in enumerate(block.bullets):
        yield Piece("; " if index else " ")
        yield from in_one_line(bullet)


def unfolded(block: Block) -> tuple[Block, Block | None]:
    """The block with the bullets that run on in its line, and what follows an `else` in the middle of it."""
    head, *parts = [block.pieces] if block.bullets else run_on(block.pieces)
    mechanics = [at for at, piece in enumerate(head) if not isinstance(piece.words, str)]
    if at := next((at for at in mechanics[1:] if op_of(head[at]) == "else"), 0):
        pieces = _merged(block.pieces) if parts else head
        return block.part(pieces[:at]), replace(block.part(pieces[at:]), bullets=block.bullets)
    if not parts:
        return block, None
    if str(head[-1].words).endswith("(") and _goes_on_after_bracket(parts[-1]):
        raise MechanicError("the last of these outcomes runs to the end of its item", "start a new item after them")
    # An `else` that has no `if` in the last bullet ends them all.
    last, otherwise = parts[-1], None
    at = next((at for at, piece in enumerate(last) if op_of(piece) in ("if", "else")), 0)
    if op_of(last[at]) == "else" and at:
        parts[-1], otherwise = last[:at], block.part(last[at:])
    return replace(block, pieces=head, bullets=[block.part(part) for part in parts]), otherwise


def run_on(pieces: list[Piece]) -> list[list[Piece]]:
    """The pieces up to a `choose` or a roll, and then those of each of its options or outcomes."""
    merged = _merged(pieces)
    has_mechanics = any(not isinstance(piece.words, str) for piece in pieces)
    for at, piece in enumerate(merged[1:] if has_mechanics else (), 1):
        if op_of(merged[at - 1]) == "choose":
            options = _parted(merged[at:], NEXT_OPTION)
            return [merged[:at], *options] if len(options) > 1 else [pieces]
        prose = "" if piece.does else str(piece.words)
        if (first := FIRST_OUTCOME.search(prose)) and any(map(_is_roll, merged[:at])):
            outcomes = _parted([Piece(prose[first.end() :]), *merged[at + 1 :]], NEXT_OUTCOME)
            return [[*merged[:at], Piece(prose[: first.end()])], *outcomes]
    return [pieces]


def _goes_on_after_bracket(pieces: list[Piece]) -> bool:
    return any(piece.does for piece in dropwhile(lambda piece: piece.does or ")" not in piece.words, pieces))


def _is_roll(piece: Piece) -> bool:
    return op_of(piece) == "roll" or (piece.does is not None and "let" in piece.does)


def _merged(pieces: list[Piece]) -> list[Piece]:
    """With each run of plain prose as one piece."""
    merged: list[Piece] = []
    for plain, run in groupby(pieces, lambda piece: not piece.does):
        members = list(run)
        merged += [Piece("".join(str(piece.words) for piece in members))] if plain else members
    return merged


def _parted(pieces: list[Piece], separator: re.Pattern[str]) -> list[list[Piece]]:
    parts: list[list[Piece]] = [[]]
    for piece in pieces:
        first, *others = [piece] if piece.does else map(Piece, separator.split(str(piece.words)))
        if op_of(piece) == "else" and len(parts) > 1 and _is_blank(parts[-1]):
            # The semicolon stood between an `if` and its `else`.
            parts[-2:] = [[*parts[-2], Piece("; ")]]
        parts[-1].append(first)
        parts += [[other] for other in others]
    return [part for part in parts if not _is_blank(part)]


def _is_blank(pieces: list[Piece]) -> bool:
    return not any(piece.does or re.search(r"\w", str(piece.words)) for piece in pieces)
