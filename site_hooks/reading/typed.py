"""Rows that Markdown runs together in one paragraph or list item: typed one to a line, or within a sentence."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from re import Match

from lxml.html import HtmlElement

from site_hooks.reading import words
from site_hooks.reading.elements import line_of, writable
from site_hooks.reading.keys import DIGIT, LEADING, read_key
from site_hooks.reading.patterns import pattern
from site_hooks.reading.stamps import LINE

FEWEST_ROWS = 3
FIRST_IN_SENTENCE = pattern(r"(?:^|:\s+)(?=[12]\b)")
NEXT_IN_SENTENCE = pattern(r"[,;.|·]\s+(?=\d)")
ANOTHER_SENTENCE = pattern(r"[^\d\s][.!?]\s+\S")


def row_starts(block: HtmlElement) -> list[int]:
    """Where in its text a line starts a row. Where lines wrap, a number with no stop after it may be a quantity."""
    lines = block.text_content().rstrip().split("\n")
    leads = [LEADING.match(line.lstrip()) for line in lines]
    if not any(leads):
        return []
    offsets = accumulate((len(line) + 1 for line in lines), initial=0)
    rows = {at: lead for at, lead in zip(offsets, leads, strict=False) if lead}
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
    text = block.text_content()
    first = FIRST_IN_SENTENCE.search(text)
    if not first or block.xpath("p | ol | ul | table | div") or words.STEPS.search(text, 0, first.end()):
        return []
    places = (first.end(), *(gap.end() for gap in NEXT_IN_SENTENCE.finditer(text, first.end())))
    starts = counting_on({at: lead for at in places if (lead := LEADING.match(text, at))})
    if len(starts) < 2 or starts[0] != first.end():
        return []
    *rows, last = [len(ANOTHER_SENTENCE.findall(text[start:end])) for start, end in pairwise([*starts, len(text)])]
    return starts if last <= min(rows) else []


def rows_in_item(item: HtmlElement, number: int) -> list[HtmlElement]:
    """Markdown takes "3-4. Rain" for more of item 2. Other numbers there belong to a table within the result."""
    if "\n" not in (text := item.text_content()) or item.xpath("p | ol | ul | table"):
        return []
    starts = [at for at in row_starts(item) if at]
    lead = starts and LEADING.match(text[starts[0] :].lstrip())
    carries_on = lead and any(low == number + 1 < high for low, high in read_key(lead["key"]))
    return cut(item, starts) if carries_on else []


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
                add_text(spans[-1], writable(text))
                line += text.count("\n")
                spans += [block.makeelement("span", {LINE: str(line)})] if end else []
            at += len(node)
        elif node is not None:
            node.tail = None
            spans[-1].append(node)
            text = node.text_content() if isinstance(node.tag, str) else ""
            at, line = at + len(text), line + text.count("\n")
    block.text = None
    block.extend(spans)
    return spans


def add_text(span: HtmlElement, text: str) -> None:
    if len(span):
        span[-1].tail = (span[-1].tail or "") + text
    else:
        span.text = (span.text or "") + text


def set_apart(block: HtmlElement) -> None:
    """Once its rows are known to roll, each gets a line of its own."""
    for span in block:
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


def has_digit(block: HtmlElement) -> bool:
    """Most prose has none, and is spared every other question here."""
    return bool(DIGIT.search(block.text_content()))


def is_numbered(block: HtmlElement | None) -> bool:
    """A paragraph that starts "3-4:", or with its numbers in bold."""
    if block is None or block.tag != "p" or not (lead := LEADING.match(block.text_content())):
        return False
    return bool(lead["stop"] or not block.text)


def has_rows(block: HtmlElement) -> bool:
    return block.tag == "p" and len(row_starts(block)) >= FEWEST_ROWS
