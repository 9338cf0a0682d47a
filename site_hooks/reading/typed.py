"""Rows typed one to a line, such as "3-4: Rain", which Markdown runs together into one paragraph or list item."""

from lxml.html import HtmlElement

from site_hooks.markdown.lines import LINE
from site_hooks.reading.elements import line_of, writable
from site_hooks.reading.keys import LEADING, read_key

FEWEST_ROWS = 3


def row_starts(block: HtmlElement) -> list[int]:
    """Which of its lines start a row. Where lines wrap, a number with no stop after it may be a quantity."""
    leads = [LEADING.match(line.lstrip()) for line in block.text_content().rstrip().split("\n")]
    numbered = [at for at, lead in enumerate(leads) if lead]
    if numbered and all(leads[numbered[0] :]):
        return numbered
    return [at for at, lead in enumerate(leads) if lead and lead["stop"]]


def rows_in_item(item: HtmlElement, number: int) -> list[HtmlElement]:
    """Markdown takes "3-4. Rain" for more of item 2. Other numbers there belong to a table within the result."""
    if "\n" not in (text := item.text_content()) or item.xpath("p | ol | ul | table"):
        return []
    starts = [at for at in row_starts(item) if at]
    lead = starts and LEADING.match(text.split("\n")[starts[0]].lstrip())
    carries_on = lead and any(low == number + 1 < high for low, high in read_key(lead["key"]))
    return cut(item, starts) if carries_on else []


def cut(block: HtmlElement, starts: list[int]) -> list[HtmlElement]:
    """Wrap in a `span` each row, and before them whatever leads up to the first. The page looks the same."""
    first, at, breaks = line_of(block), 0, set(starts)
    nodes = [block.text, *(node for child in block for node in (child, child.tail))]
    spans = [block.makeelement("span", {LINE: str(first)}) for _ in range(1 + (0 in breaks))]
    for node in nodes:
        if isinstance(node, str):
            for index, text in enumerate(writable(node).split("\n")):
                if index:
                    at += 1
                    add_text(spans[-1], "\n")
                    spans += [block.makeelement("span", {LINE: str(first + at)})] if at in breaks else []
                add_text(spans[-1], text)
        elif node is not None:
            node.tail = None
            spans[-1].append(node)
            at += node.text_content().count("\n") if isinstance(node.tag, str) else 0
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


def is_numbered(block: HtmlElement | None) -> bool:
    """A paragraph that starts "3-4:", or with its numbers in bold."""
    if block is None or block.tag != "p" or not (lead := LEADING.match(block.text_content())):
        return False
    return bool(lead["stop"] or not block.text)


def has_rows(block: HtmlElement) -> bool:
    return block.tag == "p" and len(row_starts(block)) >= FEWEST_ROWS
