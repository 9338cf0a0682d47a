"""Compiles the rows of tables that hold mechanics, or that link to a procedure.

What a row rolls before its first condition is rolled with the row, as in any table. The rest is the row's effect.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from pyengine.data import Part, RollerRow
from pyengine.procedures.program import Item, Mechanic
from pyengine.procedures.wording import Translate, in_english, spelled_out
from site_hooks.reading.elements import text_of
from site_hooks.reading.grids import Cell
from site_hooks.reading.linking import joined
from site_hooks.reading.procedures.blocks import in_one_line, read_block, run_on
from site_hooks.reading.procedures.clauses import has_clause
from site_hooks.reading.procedures.items import GOVERNING, ItemCompiler
from site_hooks.reading.procedures.marked import EffectRow
from site_hooks.reading.procedures.mechanics import WIDE_SIGNS, is_mechanic, span_text
from site_hooks.reading.procedures.pieces import Node, Piece, PieceReader, nodes_of, op_of


def mechanics_in(cells: list[Cell]) -> list[str]:
    spans = (code for cell in cells for code in cell.element.iter("code") if text_of(code) in cell.text)
    return [text for text in map(span_text, spans) if is_mechanic(text)]


def compile_row(row: RollerRow, cells: list[Cell], reader: PieceReader) -> Item:
    nodes = [node for cell in cells if not cell.blank for node in (" · ", *_own_nodes(cell))][1:]
    block = read_block(reader, nodes, " ".join(cell.text for cell in cells), row["line"])
    pieces = block.pieces
    # A roll that decides "On a 1", or among outcomes, is a part of the effect.
    decides = has_clause(pieces) or block.bullets or len(run_on(pieces)) > 1
    head = list(takewhile(lambda piece: not (_belongs_to_effect(piece) or (decides and piece.does)), pieces))
    shown: list[Any] = [*map(_part, head), *(piece.words for piece in islice(in_one_line(block), len(head), None))]
    reader.results.page.procedures.append(EffectRow(row, shown))
    label = "".join(str(piece.words) for piece in takewhile(lambda piece: isinstance(piece.words, str), pieces))
    named_by_text = any(text in row["name"].translate(WIDE_SIGNS) for text in mechanics_in(cells))
    row["apply"] = reader.game
    write_row_text(EffectRow(row, shown), in_english)
    if named_by_text:
        row["name"] = " ".join(label.split()).rstrip(" :,.·(") or row["text"]
    effect = [piece for piece in head if piece.does and op_of(piece) != "roll"]
    [item] = ItemCompiler(reader).items([replace(block, pieces=[*effect, *pieces[len(head) :]])], decided=True)
    for each in takewhile(lambda each: each["op"] not in GOVERNING, item["code"]):
        if each["op"] == "say":
            # The result has shown these words. Only a branch says that it was taken.
            each["words"] = []
    return item


def write_row_text(effect: EffectRow, translate: Translate) -> None:
    """Write the row's text, with its mechanics as words."""
    parts: list[Part] = joined(list(spelled_out(effect.pieces, translate)))
    parts = [re.sub(" +", " ", each) if isinstance(each, str) else each for each in parts if each]
    effect.row["text"] = " ".join("".join(each if isinstance(each, str) else each["text"] for each in parts).split())
    effect.row.pop("parts", None)
    if not all(isinstance(each, str) for each in parts):
        effect.row["parts"] = parts


def _part(piece: Piece) -> Part | Mechanic:
    return piece.does["part"] if piece.does and piece.does["op"] == "roll" else piece.words


def _belongs_to_effect(piece: Piece) -> bool:
    """Dice are thrown from left to right, so whatever follows a mechanic that may throw some waits for it."""
    if piece.does and piece.does["op"] == "change":
        return not piece.does["source"]["text"].isdecimal() and piece.does["source"]["kind"] not in ("text", "switch")
    return op_of(piece) in (*GOVERNING, "call") or (op_of(piece) == "roll" and not isinstance(piece.words, str))


def _own_nodes(cell: Cell) -> Iterator[Node]:
    """In a list, the element also holds the number that leads the row."""
    before = len("".join(text_of(cell.element).partition(cell.text)[0].split()))
    for node in nodes_of(cell.element):
        if not isinstance(node, str):
            yield node
            continue
        while before and node:
            before, node = before - (not node[0].isspace()), node[1:]
        yield node
