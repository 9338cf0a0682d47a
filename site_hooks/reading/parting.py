"""Parts lists that were typed with no blank line between them, so that Markdown made one block of them all."""

from itertools import pairwise

from lxml.html import HtmlElement

from site_hooks.reading.elements import content, holds_blocks
from site_hooks.reading.keys import LEADING, read_key
from site_hooks.reading.mentions import dice_in, is_title
from site_hooks.reading.stamps import NUMBER
from site_hooks.reading.typed import cut, line_starts, uncut


def names_dice(line: str) -> bool:
    return is_title(line) and not LEADING.match(line) and bool(dice_in(line))


def first_number(line: str) -> float | None:
    key = read_key(lead["key"]) if (lead := LEADING.match(line)) else ()
    return key[0][0] if key else None


def part_paragraph(paragraph: HtmlElement) -> list[HtmlElement]:
    """A title that names dice starts a paragraph of its own, if the numbers start again under it. It gives those."""
    lines = content(paragraph).split("\n")
    starts = [
        start
        for at, start in enumerate(line_starts(lines)[2:-2], 2)
        if (above := first_number(lines[at - 1].lstrip()))
        and names_dice(lines[at].strip())
        and (below := first_number(lines[at + 1].lstrip()))
        and below < above
    ]
    if not starts:
        return []
    first, *parts = cut(paragraph, starts)
    for part in reversed(parts):
        part.tag = "p"
        paragraph.addnext(part)
    uncut([first])
    return parts


def part_list(numbered: HtmlElement) -> list[HtmlElement]:
    """Such a title ends up as the last line of an item. It gives the first title, and the list of all that follows."""
    for item, after in pairwise(numbered):
        if after.get(NUMBER) != "1" or item.get(NUMBER) == "1" or holds_blocks(item):
            continue
        above, _, title = content(item).rstrip().rpartition("\n")
        if not (above and names_dice(title.strip())):
            continue
        own, *titles = cut(item, [len(above) + 1])
        uncut([own])
        for paragraph in titles:
            paragraph.tag = "p"
            rest = numbered.makeelement("ol")
            rest.extend(list(item.itersiblings()))
            numbered.addnext(rest)
            numbered.addnext(paragraph)
            return [paragraph, rest]
    return []
