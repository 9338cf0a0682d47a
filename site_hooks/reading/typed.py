"""Rows that Markdown runs together in one paragraph or list item: typed one to a line, or within a sentence."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, chain, pairwise
from math import inf
from re import Match

from lxml.html import HtmlElement

from site_hooks.reading.coverage import totals
from site_hooks.reading.elements import HEADINGS, content, holds_blocks, line_of
from site_hooks.reading.keys import DIGIT, LEADING, read_key, successors
from site_hooks.reading.languages import ANY_LANGUAGE
from site_hooks.reading.mentions import dice_in
from site_hooks.reading.stamps import LINE, NUMBER

SAME_LINE = "data-rb-same-line"
"""On a `br` while it is taken for the end of a line, which in the source it is not."""
FEWEST_ROWS = 3
LINE_START = re.compile(r"\n\W{0,9}\d")
# It starts with the digit, which makes the search several times as quick.
IN_SENTENCE = re.compile(r"[0-9](?:[-+‒–—−,:]| - | o|(?<=:\s[12])|(?<=:\s\(1))")
RANGE_FIRST = re.compile(r" *\d+ ?[-–] ?\d+[.:)]")
MOST_BETWEEN = 3
HIGHEST_FIRST = 11
"""Where a d66 starts."""
FIRST_IN_SENTENCE = re.compile(r"(?:^|:\s+)(?=\(?[12]\b)")
NEXT_IN_SENTENCE = re.compile(r"[,;.|·]\s+(?=\(?\d)|\s+(?=\(?\d{1,3}[.)]\s)")
ANOTHER_SENTENCE = re.compile(r"[^\d\s][.!?]\s+\S")


def row_starts(text: str) -> list[int]:
    """Where a line starts a row. Where lines wrap, a number with no stop after it may be a quantity."""
    lines = text.rstrip().split("\n")
    leads = [LEADING.match(line.lstrip()) for line in lines]
    if not any(leads):
        return []
    rows = {at: lead for at, lead in zip(line_starts(lines), leads, strict=True) if lead}
    if all(leads[-len(rows) :]):
        return list(rows)
    return max([at for at, lead in rows.items() if lead["stop"]], counting_on(rows), key=len)


def counting_on(leads: dict[int, Match[str]]) -> list[int]:
    """The first of these numbers, and each that follows on from the one before."""
    starts: list[int] = []
    last = 0.0
    for start, lead in leads.items():
        if (key := read_key(lead["key"])) and (not starts or key[0][0] == last + 1):
            starts.append(start)
            last = key[-1][1]
    return starts


def starts_in_sentence(block: HtmlElement) -> list[int]:
    """ "Roll d6: 1-2 fog, 3-6 rain." The numbers follow a colon and count on, and nothing comes after the last row."""
    text = content(block)
    first = FIRST_IN_SENTENCE.search(text)
    if not first or holds_blocks(block) or ANY_LANGUAGE.steps.search(text, 0, first.end()):
        return []
    places = (first.end(), *(gap.end() for gap in NEXT_IN_SENTENCE.finditer(text, first.end())))
    starts = counting_on({at: lead for at in places if (lead := LEADING.match(text, at))})
    if len(starts) < 2 or starts[0] != first.end():
        return []
    *rows, last = [len(ANOTHER_SENTENCE.findall(text[start:end])) for start, end in pairwise([*starts, len(text)])]
    return starts if last <= min(rows) else []


def rows_in_item(item: HtmlElement, number: int) -> list[HtmlElement]:
    """Markdown takes "3-4. Rain" for more of item 2. Other numbers there belong to a table within the result."""
    if "\n" not in (text := content(item)) or item.xpath("p | ol | ul | table"):
        return []
    starts = [at for at in row_starts(text) if at]
    lead = starts and LEADING.match(text[starts[0] :].lstrip())
    carries_on = lead and any(low == number + 1 < high for low, high in read_key(lead["key"]))
    return cut(item, starts) if carries_on else []


def line_starts(lines: list[str]) -> list[int]:
    """Where each starts in the text that they were split from."""
    return list(accumulate((len(line) + 1 for line in lines[:-1]), initial=0))


def cut(block: HtmlElement, starts: list[int]) -> list[HtmlElement]:
    """Wrap in a `span` each row, and before them whatever leads up to the first. The page looks the same."""
    at, line = 0, line_of(block)
    nodes = [block.text, *(node for child in block for node in (child, child.tail))]
    spans = [block.makeelement("span", {LINE: str(line)}) for _ in range(1 + (starts[:1] == [0]))]
    for node in nodes:
        if isinstance(node, str):
            within = starts[bisect_right(starts, at) : bisect_right(starts, at + len(node))]
            for start, end in zip([at, *within], [*within, None], strict=True):
                text = node[start - at : end and end - at]
                add_text(spans[-1], text)
                line += text.count("\n")
                spans += [block.makeelement("span", {LINE: str(line)})] if end else []
            at += len(node)
        elif node is not None:
            node.tail = None
            spans[-1].append(node)
            text = node.text_content() if isinstance(node.tag, str) else ""
            at, line = at + len(text), line + text.count("\n") - bool(node.get(SAME_LINE))
    block.text = None
    block.extend(spans)
    return spans


def uncut(spans: list[HtmlElement]) -> None:
    """Leave the block as it was."""
    for span in spans:
        span.drop_tag()


def add_text(span: HtmlElement, text: str) -> None:
    if len(span):
        span[-1].tail = (span[-1].tail or "") + text
    else:
        span.text = (span.text or "") + text


def set_apart(block: HtmlElement) -> None:
    """Once its rows are known to roll, each gets a line of its own."""
    for span in block.iterchildren("span"):
        span.tag = "div"
    if block.tag == "p":
        block.tag = "div"


def filling(item: HtmlElement) -> HtmlElement:
    """A `div` around all that a list item holds, so that the item itself can stay in its list."""
    inner = item.makeelement("div")
    inner.text, item.text = item.text, None
    inner.extend(item)
    item.append(inner)
    return inner


def may_hold_rows(block: HtmlElement) -> bool:
    """Most prose has no number that starts a line or follows a colon, and is spared every other question here."""
    text = f"\n{content(block)}"
    return bool(
        LINE_START.search(text) or IN_SENTENCE.search(text) or (len(block) > 1 and block.find("br") is not None)
    )


def has_digit(block: HtmlElement) -> bool:
    return bool(DIGIT.search(content(block)))


def is_numbered(block: HtmlElement | None) -> bool:
    """A paragraph that starts "3-4:", or with its numbers in bold."""
    if block is None or block.tag != "p" or not (lead := LEADING.match(content(block))):
        return False
    return bool(lead["stop"] or not block.text)


def has_rows(block: HtmlElement) -> bool:
    """A paragraph whose lines are numbered."""
    starts = row_starts(text) if block.tag == "p" and "\n" in (text := content(block)) else []
    return len(starts) >= FEWEST_ROWS or (len(starts) == 2 and all(RANGE_FIRST.match(text, at) for at in starts))


@contextmanager
def breaks_as_lines(block: HtmlElement) -> Iterator[bool]:
    """Rows may be parted by `<br>` alone. It gives whether there are any such."""
    breaks = [mark for mark in block.iterchildren("br") if not (mark.tail or "").startswith("\n")]
    for mark in breaks:
        mark.tail = f"\n{mark.tail or ''}"
        mark.set(SAME_LINE, "true")
    yield bool(breaks)
    for mark in breaks:
        mark.tail = (mark.tail or "").removeprefix("\n")
        mark.attrib.pop(SAME_LINE)


def counted_paragraphs(first: HtmlElement) -> list[HtmlElement]:
    """ "1 Darts.", "2 Riddles.": the numbers count on from where dice start, with other blocks between or not."""
    rows: list[HtmlElement] = []
    last, between = 0.0, 0
    for block in chain([first], first.itersiblings("*")):
        lead = LEADING.match(content(block)) if block.tag == "p" else None
        nexts = successors(last) if rows else (1, HIGHEST_FIRST, *lowest_totals(first.getprevious()))
        if lead and (key := read_key(lead["key"])) and key[0][0] in nexts:
            rows.append(block)
            last, between = key[-1][1], 0
        elif lead or not rows or block.tag in HEADINGS or (between := between + 1) > MOST_BETWEEN:
            break
    return rows


def lowest_totals(above: HtmlElement | None) -> list[float]:
    """Those of the dice that a title or an instruction names. The dice in another row are a result."""
    text = "" if above is None or not isinstance(above.tag, str) else content(above)
    return [] if LEADING.match(text) else [totals(dice)[0][0] for dice in dice_in(text)]


def line_pieces(first: HtmlElement) -> list[HtmlElement]:
    """A long list of lines is often typed in groups. These are the paragraphs whose numbers rise on from it."""
    pieces, last = list[HtmlElement](), -inf
    for block in chain([first], first.itersiblings("*")):
        starts = row_starts(text) if block.tag == "p" and (text := content(block)) else []
        keys = [key for at in starts if (lead := LEADING.match(text[at:].lstrip())) for key in read_key(lead["key"])]
        if len(keys) < 2 or keys[0][0] <= last or (starts[0] if pieces else keys[0][0] > HIGHEST_FIRST):
            break
        pieces.append(block)
        last = keys[-1][1]
    return pieces


def list_pieces(first: HtmlElement) -> list[HtmlElement]:
    """Markdown ends a numbered list at anything that is not indented. These are the lists that count on from it."""
    pieces, count, between = [first], len(first), 0
    for block in first.itersiblings("*"):
        if block.tag == "ol" and len(block) and (block[0].get(NUMBER) or block.get("start")) == str(count + 1):
            pieces.append(block)
            count, between = count + len(block), 0
        elif block.tag in ("ol", *HEADINGS) or (between := between + 1) > MOST_BETWEEN:
            break
    return pieces
