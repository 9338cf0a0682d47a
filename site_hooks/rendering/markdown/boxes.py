"""The boxes that other tools put around Markdown: HTML wrappers, Material's tabs and Hugo's shortcodes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby

from markdown.preprocessors import Preprocessor

from site_hooks.rendering.markdown.fences import outside_code
from site_hooks.rendering.markdown.lines import RULE
from site_hooks.rendering.markdown.lists import nest_lists
from site_hooks.rendering.markdown.pandoc import PIPE

NAMES = "div|details|section|center|figure|aside|article|blockquote"
TAG = re.compile(rf"(?<!`)<(?P<closing>/)?(?:{NAMES})\b[^<>]*>", re.IGNORECASE)
OPENING = re.compile(rf"^ {{0,3}}<(?:{NAMES})\b[^<>]*>", re.IGNORECASE | re.MULTILINE)
HAS_MARKDOWN_ATTRIBUTE = re.compile(r"\smarkdown[=\s>]")
BLANK_LINE_AFTER = re.compile(r"(?:\s*<(summary|p|h\d)\b.*</\1>)? *\n *[\n|]")
RULE_ROW = re.compile(r"^(?=.*\|).*\n(?=.*\|)[|: ]*-[|: -]*$", re.MULTILINE)
TAB = re.compile(r'^( *)===[!+]{0,2} +"(.+)" *$', re.MULTILINE)
SHORTCODE = re.compile(r"\s*\{\{[<%] *(?P<closing>/ *)?(?P<name>[\w-]+)(?P<settings>[^{}]*)\}\}\s*")
TITLE = re.compile(r'(?:^ *|\b(?:title|name|label|summary)=)"([^"]+)"')


class OpenBoxes(Preprocessor):
    """A tab becomes a titled box, which needs no input or script. Markdown is told to read inside HTML wrappers."""

    def run(self, lines: list[str]) -> list[str]:
        text = TAB.sub(r'\1!!! tab "**\2**"', "\n".join(lines))
        pieces, done = [], 0
        while opening := OPENING.search(text, done):
            wrappers = sorted(nested_wrappers(text, opening.start()))
            end = wrappers[0][1]
            pieces += [text[done : opening.start()], with_markdown_attributes(text, opening.start(), end, wrappers)]
            done = end
        return "".join([*pieces, text[done:]]).split("\n")


def nested_wrappers(text: str, start: int) -> Iterator[tuple[int, int]]:
    """Where the content starts and ends, for the wrapper at `start` and each within it."""
    starts = []
    for tag in TAG.finditer(text, start):
        if not tag["closing"]:
            starts.append(tag.end())
        elif starts:
            yield starts.pop(), tag.start()
        if not starts:
            return
    yield from ((start, len(text)) for start in starts)


def with_markdown_attributes(text: str, start: int, end: int, wrappers: list[tuple[int, int]]) -> str:
    """A wrapper holds Markdown if a blank line follows its tag or title, as on GitHub, or if it has a pipe table."""
    rules = [rule.end() for rule in RULE_ROW.finditer(text, start, end)]
    pieces = []
    for first, last in wrappers:
        has_table = bisect_left(rules, first) < bisect_right(rules, last)
        if (has_table or BLANK_LINE_AFTER.match(text, first)) and not HAS_MARKDOWN_ATTRIBUTE.search(
            text, text.rfind("<", 0, first), first
        ):
            pieces += [text[start : first - 1], ' markdown="1">']
            start = first
    whole = "".join([*pieces, text[start:end]])
    whole = outdented(whole) if rules else whole
    return with_nested_lists(whole) if HAS_MARKDOWN_ATTRIBUTE.search(whole) else whole


def with_nested_lists(html: str) -> str:
    """Markdown puts HTML aside before it looks at lists, so those between the tags are seen to here."""
    runs = groupby(html.split("\n"), lambda line: line.lstrip().startswith("<"))
    return "\n".join(line for is_tag, lines in runs for line in (lines if is_tag else nest_lists(list(lines))))


def outdented(html: str) -> str:
    """What is indented under a tag, as HTML often is, is not code."""
    lines, margin, after_tag = [], 0, False
    for line in html.split("\n"):
        if text := line.lstrip(" "):
            indent, is_tag = len(line) - len(text), bool(TAG.match(text) or text.startswith(("<summary", "</summary")))
            margin = indent if after_tag or is_tag else min(margin, indent)
            after_tag = is_tag
        lines.append(line[margin:])
    return "\n".join(lines)


class Shortcodes(Preprocessor):
    """Of a pair of shortcodes, only the title is shown. Rows right under the first need no |---| row."""

    def run(self, lines: list[str]) -> list[str]:
        if not any("{{" in line for line in lines):
            return lines
        lines = list(lines)
        codes = {at: code for at, line in outside_code(lines) if (code := SHORTCODE.fullmatch(line))}
        paired = {code["name"] for code in codes.values() if code["closing"]}
        for at, code in codes.items():
            rows = [row for row in lines[at + 1 : at + 3] if row.startswith("|") and not RULE.fullmatch(row)]
            if code["name"] not in paired:
                continue
            if len(rows) == 2 and not code["closing"]:
                # No line may be added, so the first row moves up into the header, where the reader still finds it.
                lines[at : at + 2] = rows[0], "|" + "-|" * len(PIPE.split(rows[0].strip().strip("|")))
            else:
                lines[at] = title[1] if (title := TITLE.search(code["settings"])) else ""
        return lines
