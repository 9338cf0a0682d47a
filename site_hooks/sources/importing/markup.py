"""HTML as Markdown, in which every word stays text."""

import re
from typing import Any
from urllib.parse import quote

from bs4 import Tag
from markdownify import MarkdownConverter

from site_hooks.sources.importing.document import escape_line, link, table
from site_hooks.sources.importing.html_tables import rows_of

EMPHASIS = "(?:strong|em|b|i|s)"
BREAK_AT_EDGE = re.compile(rf"((?:<{EMPHASIS}>)+)((?:<br ?/?>\s*)+)|((?:<br ?/?>\s*)++)((?:</{EMPHASIS}>)+)")


def to_markdown(html: str) -> str:
    # Google Docs ends a bold line with a bold line break, which markdownify would trim away.
    html = BREAK_AT_EDGE.sub(r"\2\1\4\3", html)
    return str(Converter(heading_style="atx", bullets="-", bs4_options="lxml").convert(html)).strip()


def in_one_line(markdown: str) -> str:
    return "<br>".join(filter(None, map(str.strip, markdown.split("\n"))))


class Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: Any) -> str:
        return escape_line(text)

    def convert_a(self, el: Tag, text: str, parent_tags: Any) -> str:
        address = str(el.get("href", ""))
        is_web = address.startswith(("http://", "https://", "mailto:"))
        return f"[{text}]({quote(address, safe=':/?#&=%@+')})" if is_web and text.strip() else text

    def convert_img(self, el: Tag, text: str, parent_tags: Any) -> str:
        label = escape_line(" ".join(str(el.get("alt", "")).split()))
        return f"!{link(label, str(el['data-picture']))}" if el.has_attr("data-picture") else label

    def convert_li(self, el: Tag, text: str, parent_tags: Any) -> str:
        """Python-Markdown wants what is nested to be indented by four."""
        numbered = el.parent is not None and el.parent.name == "ol"
        marker = f"{self.number_of(el)}." if numbered else "-"
        return f"{marker} " + text.strip().replace("\n", "\n    ").replace("\n    \n", "\n\n") + "\n"

    def number_of(self, item: Tag) -> int:
        if not str(item.get("value")).isdecimal():
            before = item.find_previous_sibling("li")
            item["value"] = str(int(str(before["value"])) + 1 if before else 1)
        return int(str(item["value"]))

    def convert_table(self, el: Tag, text: str, parent_tags: Any) -> str:
        """A cell that spans rows is repeated in each, so that every row can stand alone."""
        lines = rows_of(el)
        rows: list[dict[int, str]] = [{} for _ in lines]
        for number, line in enumerate(lines):
            at = 0
            for cell in line.find_all(["td", "th"], recursive=False):
                while at in rows[number]:
                    at += 1
                words = in_one_line(to_markdown(cell.decode_contents())).replace(" | ", r" \| ")
                across, down = (min(int(str(cell.get(name, "1"))), 100) for name in ("colspan", "rowspan"))
                for row in rows[number : number + down]:
                    row |= dict.fromkeys(range(at, at + across), "") | {at: words}
        cells = [[row.get(at, "") for at in range(max(row) + 1)] for row in rows if any(row.values())]
        # A row of one cell across the top is the table's title.
        titled = len(cells) > 1 and len(cells[0]) > 1 and not any(cells[0][1:]) and all(cells[1][:2])
        title = cells.pop(0)[0] if titled else ""
        return f"\n\n{title}\n\n{table(cells)}\n\n" if cells else ""
