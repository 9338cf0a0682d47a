"""Pipe tables with a blank line between their rows, as copying from a chat or a document leaves them."""

import re

from markdown.preprocessors import Preprocessor

from site_hooks.rendering.markdown.fences import outside_code
from site_hooks.rendering.markdown.pandoc import FILLER, PIPE

PIPED_RULE = re.compile(r"\|[|: ]*+-[|: -]*")


class JoinSpacedRows(Preprocessor):
    """A filler takes the place of each blank line, so that every row stays on its line."""

    def run(self, lines: list[str]) -> list[str]:
        lines = list(lines)
        rows = {at: line.rstrip() for at, line in outside_code(lines) if line.startswith("|")}
        rules = {at for at, line in rows.items() if PIPED_RULE.fullmatch(line)}
        in_table = False
        for at, row in rows.items():
            follows = at - 1 in rows
            spaced = not follows and at - 2 in rows and not lines[at - 1].strip()
            joins = spaced and len(PIPE.findall(row)) == len(PIPE.findall(rows[at - 2]))
            is_header = at + 1 in rules or (at + 2 in rules and at + 1 not in rows)
            if joins and at in rules:
                lines[at - 2 : at] = "", lines[at - 2]
            elif joins := joins and in_table and not is_header:
                lines[at - 1] = f"| {FILLER} |"
            in_table = (follows or joins) and (in_table or at in rules)
        return lines
