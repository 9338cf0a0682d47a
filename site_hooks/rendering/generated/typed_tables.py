"""Tables that a generator left as a paragraph: Pandoc's, with columns under dashes, and some with pipes."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

# Generators turn runs of hyphens into longer dashes.
DASHES = re.compile(r"[-–—]+(?: +[-–—]+)+")
PIPE_RULE = re.compile(r"\|[-–—:| ]+")
OUTSIDE_TAGS = r"(?![^<]*>)"
PIPE, GAP, SPACE = (re.compile(mark + OUTSIDE_TAGS) for mark in (r"\|", r" {2,}", r" +"))


def restore_tables(content: LexborNode) -> None:
    for paragraph in content.css("p"):
        lines = [line.strip().removesuffix("<br>") for line in (paragraph.inner_html or "").strip().split("\n")]
        if len(lines) > 3 and (rows := rows_of(*lines)):
            head, *body = ("".join(f"<td>{cell.strip()}</td>" for cell in row) for row in rows)
            html = f"<table><thead><tr>{head.replace('td>', 'th>')}<tbody><tr>{'<tr>'.join(body)}</table>"
            paragraph.replace_with(LexborHTMLParser(html, is_fragment=True).root or "")


def rows_of(header: str, rule: str, *body: str) -> list[list[str]]:
    if PIPE_RULE.fullmatch(rule):
        return [PIPE.split(line.strip("|")) for line in (header, *body)]
    if not DASHES.fullmatch(rule):
        return []
    rows = [GAP.split(line) for line in (header, *body)]
    if all(len(row) == len(rule.split()) for row in rows):
        return rows
    # The spaces that lined the columns up are gone, so only a table of two can be told with certainty.
    return [SPACE.split(line, maxsplit=1) for line in (header, *body)] if len(rule.split()) == 2 else []
