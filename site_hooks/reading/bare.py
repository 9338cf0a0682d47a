"""Rows with neither a number nor a bullet. Only their count tells them: there is one for each total of a die above."""

import re
from functools import lru_cache
from itertools import islice, pairwise, takewhile

from lxml.html import HtmlElement

from site_hooks.reading.coverage import totals
from site_hooks.reading.cues import LONGEST_INSTRUCTION, Cues
from site_hooks.reading.elements import content, ends_in_colon, holds_blocks, text_of
from site_hooks.reading.grids import list_grid, mostly
from site_hooks.reading.keys import size
from site_hooks.reading.mentions import MAY_HOLD_DICE, dice_in, is_title
from site_hooks.reading.rollers import Decision, decide
from site_hooks.reading.typed import breaks_as_lines, cut, line_starts, set_apart, uncut
from site_hooks.reading.walk import Walk

FEWEST_LINES = 4
MOST_LINES = 100
SHORTEST_WRAPPED = 55
STAT = re.compile(r"\W*[^\W\d][\w ]{0,15}(?::\W*|(?<=[A-Z]{2}) )[-+]?d?\d")


@lru_cache(maxsize=256)
def counts_in(text: str) -> tuple[int, ...]:
    """How many rows the dice that it names would need."""
    counts = (size(totals(dice)) for dice in dice_in(text))
    return tuple(int(count) for count in counts if FEWEST_LINES <= count <= MOST_LINES)


def are_entries(lines: list[str]) -> bool:
    """Wrapped prose and a creature's stats also come one to a line."""
    wrapped = [
        len(line) >= SHORTEST_WRAPPED and line[-1] not in ".!?" and after[:1].islower()
        for line, after in pairwise(lines)
    ]
    stats = sum(bool(STAT.match(line)) for line in lines)
    return not any(wrapped) and stats * 2 < len(lines) and mostly([line[:1] not in "|{<" for line in lines])


def find_runs(lines: list[str], above: list[int], bold: set[str]) -> list[range]:
    """Each list runs from a title that names its dice to the next title. A lone one may have them `above` the block."""
    if len(lines) in above and not lines[0].endswith(":"):
        return [range(len(lines))]
    runs, end = list[range](), len(lines)
    for at, line in reversed(list(enumerate(lines))):
        marked = line in bold or line.endswith(":")
        if end - at > FEWEST_LINES and (marked or is_title(line)) and end - at - 1 in counts_in(line):
            runs.insert(0, range(at + 1, end))
            end = at
        elif marked:
            end = at
    return runs


def counts_above(walk: Walk, block: HtmlElement) -> list[int]:
    texts = [walk.markers.over_prose.get(block, ""), walk.section.title]
    if walk.lead and walk.lead[-1].tag == "p" and MAY_HOLD_DICE.search(lead := content(walk.lead[-1]).strip()):
        texts += [lead] * bool(is_title(lead) or walk.words.vocabulary.below.search(lead))
    return [count for text in filter(None, texts) for count in counts_in(text)]


def has_many_lines(block: HtmlElement) -> bool:
    """Most paragraphs have not, and are spared the search for lists."""
    if not (children := len(block)):
        return (block.text or "").count("\n") >= FEWEST_LINES - 1
    breaks = len(block.findall("br")) if children >= FEWEST_LINES - 1 else 0
    return content(block).count("\n") + breaks >= FEWEST_LINES - 1


def bare_lines_as_rows(walk: Walk, block: HtmlElement) -> bool:
    """Whether any of its lines surely roll."""
    with breaks_as_lines(block):
        typed = content(block).rstrip().split("\n")
        lines = list(map(str.strip, typed))
        if len(lines) < FEWEST_LINES:
            return False
        runs = find_runs(lines, counts_above(walk, block), set(map(text_of, block.iterchildren("strong", "b"))))
        runs = [run for run in runs if are_entries(lines[run.start : run.stop])]
        if not (runs and all(lines)):
            return False
        _, *spans = whole = cut(block, line_starts(typed))
    # A line that starts within emphasis cannot be cut off.
    decisions = [read_run(walk, spans, run) for run in runs] if len(spans) == len(lines) else []
    if any(decision.rolled for decision in decisions):
        set_apart(block)
    else:
        uncut(whole)
    return any(decision.sure for decision in decisions)


def bare_item_as_rows(walk: Walk, item: HtmlElement) -> bool:
    """The lines that follow an item's own words. Dice above the list are not meant for them."""
    title, *lines = content(item).split("\n")
    plain = len(lines) >= FEWEST_LINES and len(lines) in counts_in(title) and not holds_blocks(item)
    return plain and bare_lines_as_rows(walk, item)


def read_run(walk: Walk, lines: list[HtmlElement], run: range) -> Decision:
    rows, holder = lines[run.start : run.stop], lines[0].makeelement("div")
    if (decision := read_rows(walk, rows, holder, [lines[run.start - 1]] if run.start else walk.lead)).rolled:
        rows[0].addprevious(holder)
        holder.extend(rows)
        set_apart(holder)
    return decision


def bare_paragraphs_as_rows(walk: Walk, first: HtmlElement) -> None:
    """A paragraph for each total, straight under the heading or the colon that names the dice."""
    if (second := first.getnext()) is None or second.tag != "p":
        return
    introduces = not walk.lead or (ends_in_colon(walk.lead[-1]) and len(content(walk.lead[-1])) <= LONGEST_INSTRUCTION)
    if not ((introduces or first in walk.markers.over_prose) and (counts := counts_above(walk, first))):
        return
    paragraphs = takewhile(lambda block: block.tag == "p", first.itersiblings("*"))
    rows = [first, *islice(paragraphs, max(counts))]
    if len(rows) in counts and are_entries(list(map(text_of, rows))) and not any(map(leads_on, rows)):
        place = first.makeelement("div")
        if read_rows(walk, rows, place, walk.lead).rolled:
            first.addprevious(place)


def leads_on(paragraph: HtmlElement) -> bool:
    return not (text := text_of(paragraph)) or text.endswith(":")


def read_rows(walk: Walk, rows: list[HtmlElement], holder: HtmlElement, lead: list[HtmlElement]) -> Decision:
    grid = list_grid(rows, counted=False)
    assert grid
    if grid.kind != "bullets":  # Numbered lines have been weighed already.
        return Decision()
    grid.bare = True
    block = rows[0] if rows[0].tag == "p" else next(rows[0].iterancestors())
    walk.markers.unused.pop(block, None)
    cues = Cues(walk.section, lead, walk.words, walk.markers.over_prose.get(block, ""))
    walk.catalogue.last.add(holder)
    walk.catalogue.add(holder, grid, decision := decide(grid, cues), cues)
    return decision
