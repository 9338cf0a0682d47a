"""What an author wrote and the page cannot roll: tables that Markdown took for text, and Dataview queries."""

import re

from lxml.html import HtmlElement

from site_hooks.reading.elements import content, line_of, line_within
from site_hooks.reading.languages import ANY_LANGUAGE
from site_hooks.reading.mentions import dice_in
from site_hooks.reading.model import Problem
from site_hooks.reading.pasted import pasted_grid
from site_hooks.reading.stamps import LINE

RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?)?\s*")
SPACED_RULE = re.compile(r"\s*-{2,}( +-{2,})+\s*|\s*\+([-=:]+\+)+\s*")
ITEM = re.compile(r" *\d+\. ")
HINT = re.compile(r"\n(?:.*\||\W*\d)")
NOT_A_TABLE = "Markdown does not read this as a table"


def unparsed(root: HtmlElement, settled: set[HtmlElement]) -> list[Problem]:
    texts = ((paragraph, content(paragraph)) for paragraph in root.iter("p") if paragraph not in settled)
    found = [
        broken_table(paragraph, text.split("\n"))
        for paragraph, text in texts
        # An unclosed tag may swallow the blocks below. Their lines are not this paragraph's.
        if ("  " in text or HINT.search(text)) and next(paragraph.iterdescendants("p", "table"), None) is None
    ]
    for code in root.iter("code"):
        text = code.text_content()
        found += [dataview(code, text), indented_table(code, text.split("\n")) if code.get(LINE) else None]
    return [problem for problem in found if problem]


def broken_table(paragraph: HtmlElement, lines: list[str]) -> Problem | None:
    rows = [index for index, line in enumerate(lines) if line.count("|") > 1 and line.lstrip().startswith("|")]
    rule = next((index for index, line in enumerate(lines) if RULE.fullmatch(line[:2000])), None)
    if rule is not None and rule > 1 and "|" in lines[rule - 1]:
        return Problem(line_of(paragraph) + rule - 1, NOT_A_TABLE, "put a blank line above it")
    if rule:
        remedy = "give the header and the |---| row the same number of cells, and every row its pipes"
        return Problem(line_of(paragraph), NOT_A_TABLE, remedy)
    if len(rows) > 1:
        remedy = "put a |---| row under its header, or remove the blank line that cuts it off"
        return Problem(line_of(paragraph) + rows[0], NOT_A_TABLE, remedy)
    if pasted_grid(paragraph):
        return Problem(line_of(paragraph), NOT_A_TABLE, "if it is one, convert it with `rollbook import`", note=True)
    after = paragraph.getnext()
    cells = re.split(r" {2,}", lines[-1].strip())
    if after is not None and after.tag == "hr" and len(cells) > 1 and len(cells[0]) < 7 and dice_in(cells[0]):
        return Problem(line_of(paragraph) + len(lines) - 1, NOT_A_TABLE, "put | between its columns")
    items = [index for index, line in enumerate(lines) if ITEM.match(line)]
    if len(items) > 2 and dice_in(lead := " ".join(lines[: items[0]])) and ANY_LANGUAGE.roll.search(lead):
        return Problem(
            line_of(paragraph) + items[0], "Markdown does not read this as a list", "put a blank line above it"
        )
    return None


def indented_table(code: HtmlElement, lines: list[str]) -> Problem | None:
    """Indented code may well be an example, so this is only a note."""
    for index, line in enumerate(lines[1:]):
        if RULE.fullmatch(line[:2000]) or (SPACED_RULE.fullmatch(line) and dice_in(lines[index][:12])):
            return Problem(line_of(code) + index, f"{NOT_A_TABLE}, but as code", "if it is one, do not indent it", True)
    return None


def dataview(code: HtmlElement, text: str) -> Problem | None:
    classes = " ".join(element.get("class", "") for element in (code, *code.iterancestors("pre", "div")))
    if "language-dataview" in classes or re.match(r"\$= |= ?(this\.|\[\[)", text):
        return Problem(line_within(code), "Dataview is not supported", "write out what the query gives")
    return None
