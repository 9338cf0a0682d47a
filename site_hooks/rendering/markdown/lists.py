"""Others nest a list by two spaces. Markdown wants four, and would make the sub-items rows of their own."""

import re

from markdown.preprocessors import Preprocessor

ITEM = re.compile(r"(?:[-*+]|\d+\.) +\S")
BRACKET_NUMBER = re.compile(r"^( *\d{1,3})\)(?= +\S)")
TABLE_START = re.compile(r"^(?! {4}|>).*\|.*\n {0,3}(?=.*\|)[|: ]*-[|: -]*$", re.MULTILINE)
RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")


class NestLists(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return nest_lists(lines)


def nest_lists(lines: list[str]) -> list[str]:
    nested: list[str] = []
    in_paragraph = False  # A later paragraph of an item, which would swallow the next item.
    bullets: list[int] = []  # Where the bullet of each open item stands.
    for line in lines:
        text = BRACKET_NUMBER.sub(r"\1.", line).lstrip(" ")
        indent = len(line) - len(line.lstrip(" "))
        while text and bullets and indent < bullets[-1] + 2:
            bullets.pop()
        if ITEM.match(text) and not RULE.match(text) and (bullets or indent < 4):
            line = "    " * len(bullets) + text
            bullets.append(indent)
            nested += [""] * in_paragraph
            in_paragraph = False
        elif text and bullets:
            line = " " * max(indent, 4 * len(bullets)) + text
            if nested[-1].startswith(" ") and nested[-2] and TABLE_START.match(f"{nested[-1].strip()}\n{text}"):
                nested.insert(-1, "")
                in_paragraph = True
            in_paragraph = in_paragraph or not nested[-1]
        else:
            in_paragraph = False
        nested.append(line)
    return nested
