"""Finds rows in paragraphs: one to a line, one to a paragraph, pasted, or within a sentence."""

import re
from itertools import takewhile

from lxml.html import HtmlElement

from site_hooks.reading.cues import Cues
from site_hooks.reading.elements import (
    content,
    text_of,
)
from site_hooks.reading.grids import list_grid, table_grid
from site_hooks.reading.keys import LEADING
from site_hooks.reading.outcomes import outcome_starts, outcomes_grid
from site_hooks.reading.pasted import as_table, pasted_grid
from site_hooks.reading.rollers import Decision, decide
from site_hooks.reading.typed import (
    FEWEST_ROWS,
    breaks_as_lines,
    counted_paragraphs,
    cut,
    filling,
    has_rows,
    is_numbered,
    line_pieces,
    row_starts,
    set_apart,
    starts_in_sentence,
    uncut,
)
from site_hooks.reading.walk import Walk

LANGUAGE = re.compile(r"language-(?!text|txt|plain)")


def paragraph_as_rows(walk: Walk, paragraph: HtmlElement) -> bool:
    """Whether it is surely a table, and so no longer prose."""
    pasted = pasted_grid(paragraph)
    if pasted and decide(pasted, walk.cues(paragraph)).rolled and (grid := table_grid(as_table(paragraph))):
        return walk.read(paragraph, grid, late=True).rolled
    if has_rows(paragraph) and (decision := lines_as_rows(walk, paragraph)).rolled:
        return bool(decision.sure)
    with breaks_as_lines(paragraph) as broken:
        if broken and has_rows(paragraph) and (decision := lines_as_rows(walk, paragraph, late=True)).rolled:
            return bool(decision.sure)
    if LEADING.match(content(paragraph)):
        counted = counted_paragraphs(paragraph)
        first = is_numbered(paragraph) and not is_numbered(paragraph.getprevious())
        adjacent = [paragraph, *takewhile(is_numbered, paragraph.itersiblings())] if first else []
        rows = max(adjacent, counted, key=len)
        if (decision := blocks_as_rows(walk, rows, late=rows is counted or len(rows) < FEWEST_ROWS)).rolled:
            walk.claimed.update(rows if decision.sure else ())
            return bool(decision.sure)
    sentence_as_rows(walk, paragraph, paragraph)
    return False


def blocks_as_rows(walk: Walk, blocks: list[HtmlElement], late: bool = False) -> Decision:
    """Numbered headings or paragraphs. An empty `div` before them stands for the table."""
    grid = list_grid(blocks, counted=False) if len(blocks) > 1 else None
    # Two rows are too few, unless they are the "10+" and "7-9" of a move.
    if not (
        grid and grid.kind == "keyed" and (len(blocks) >= FEWEST_ROWS or ((7, 9),) in (row[0].key for row in grid.body))
    ):
        return Decision()
    place = blocks[0].makeelement("div")
    if marker := walk.markers.overrides.get(blocks[0]):
        walk.markers.overrides[place] = marker
    if (decision := walk.read(place, grid, late)).rolled:
        blocks[0].addprevious(place)
    return decision


def lines_as_rows(walk: Walk, paragraph: HtmlElement, late: bool = False) -> Decision:
    lead, pieces = walk.lead, line_pieces(paragraph)[1:]
    opening, *rows = spans = cut(paragraph, row_starts(content(paragraph)))
    walk.lead = [*lead, opening] if text_of(opening) else lead
    more = further_rows(walk.cues(paragraph), rows, pieces) if pieces else []
    walk.claimed.update(pieces if more else ())
    grid = list_grid(rows + more, counted=False)
    decision = walk.read(paragraph, grid, late or bool(more) or len(rows) < FEWEST_ROWS) if grid else Decision()
    if decision.rolled:
        for piece in (paragraph, *pieces) if more else (paragraph,):
            set_apart(piece)
    else:
        uncut(spans)
    walk.lead = [] if decision.sure else lead
    return decision


def further_rows(cues: Cues, rows: list[HtmlElement], pieces: list[HtmlElement]) -> list[HtmlElement]:
    """The rows of the paragraphs below, if they are needed to make a table of these."""
    if (alone := list_grid(rows, counted=False)) and decide(alone, cues).sure:
        return []
    cuts = [cut(piece, row_starts(content(piece))) for piece in pieces]
    more = [row for spans in cuts for row in spans[1:]]
    if (whole := list_grid(rows + more, counted=False)) and decide(whole, cues).rolled:
        return more
    for spans in cuts:
        uncut(spans)
    return []


def sentence_as_rows(walk: Walk, block: HtmlElement, holder: HtmlElement) -> None:
    """Such rows are an aside. They stay in their sentence, and take no id, link or cue from a table."""
    marker = walk.markers.overrides.get(holder, "")
    for find_starts, suffix in ((starts_in_sentence, "roll"), (outcome_starts, "outcome")):
        if not (starts := find_starts(block)):
            continue
        opening, *rows = spans = cut(block, starts)
        grid, layouts = outcomes_grid(rows) if suffix == "outcome" else (list_grid(rows, counted=False), None)
        cues = Cues(walk.section, [*walk.lead, opening] if starts[0] else walk.lead, walk.words, marker)
        for row in grid.body if grid else ():
            row[-1].text = row[-1].text.rstrip(" ,;|·")
        if grid and (decision := decide(grid, cues, layouts)).sure and not decision.problems:
            walk.catalogue.add_aside(filling(block) if block.tag == "li" else block, grid, decision, cues, suffix)
            return
        uncut(spans)


def code_as_rows(walk: Walk, block: HtmlElement) -> None:
    """Plain text in a code block. Code in a named language is an example, so it is left alone."""
    code = block.find("code")
    if code is None or len(code) or len(starts := row_starts(content(code))) < FEWEST_ROWS:
        return
    if any(LANGUAGE.search(element.get("class", "")) for element in (code, block, *block.iterancestors("div"))):
        return
    end = content(code).find("\n\n", starts[-1])  # What follows a blank line is no part of the last row.
    spans = cut(code, starts + [end] * (end > 0))
    opening, *rows = spans[: len(starts) + 1]
    cues = walk.cues(block)
    cues.lead = [*walk.lead, opening] if text_of(opening) else walk.lead
    if (grid := list_grid(rows, counted=False)) and (decision := decide(grid, cues)).rolled:
        walk.catalogue.add(block, grid, decision, cues, late=True)
    else:
        uncut(spans)
