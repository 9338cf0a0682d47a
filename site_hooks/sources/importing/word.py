"""A Word document, or one that Google Docs exported."""

import re
from html import unescape
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import mammoth  # type: ignore[import-untyped]
from bs4 import BeautifulSoup

from site_hooks.sources.importing.document import Document, Section
from site_hooks.sources.importing.html_tables import remove_nesting, tabs_to_tables
from site_hooks.sources.importing.markup import to_markdown
from site_hooks.sources.importing.office import left_out
from site_hooks.sources.importing.word_xml import NUMBER, prepared

LEFT_OUT = {"word/header": "page headers", "word/footer": "page footers", "word/charts/": "charts"}
PICTURES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/webp": "webp", "image/bmp": "bmp"}
STYLES = "p[style-name='Title'] => h1.title:fresh\np[style-name='Subtitle'] => p:fresh\nstrike => s"
STYLE_MESSAGE = re.compile(r" style: |w:\w+Pr(?:Ex)?$")
"""Mammoth's messages that are not about any content."""
HEADING = re.compile(r"<h([1-6])( class=\"title\")?>(.*?)</h\1>", re.DOTALL)


def read(path: Path, title: str) -> Document:
    with ZipFile(path) as archive:
        document = Document(title, notes=left_out(archive, LEFT_OUT))
        copy = prepared(archive, document.notes)

    def keep_picture(picture: Any) -> dict[str, str]:
        if picture.content_type not in PICTURES:
            document.notes.append(f"Left out: a picture of a kind that browsers do not show ({picture.content_type})")
            return {}
        name = f"{len(document.pictures) + 1}.{PICTURES[picture.content_type]}"
        with picture.open() as file:
            document.pictures[name] = file.read()
        return {"data-picture": name}

    converted = mammoth.convert_to_html(
        copy,
        style_map=STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(keep_picture),
    )
    document.notes += [message.message for message in converted.messages if not STYLE_MESSAGE.search(message.message)]
    soup = BeautifulSoup(converted.value, "lxml")
    place_numbers(soup)
    remove_nesting(soup)
    tabs_to_tables(soup)
    add_sections(document, soup.body.decode_contents() if soup.body else "")
    return document


def place_numbers(soup: BeautifulSoup) -> None:
    """Each goes to its list item. A table's cell that holds nothing else shows its number as text."""
    for text in soup.find_all(string=NUMBER):
        before, number, after = NUMBER.split(text, 1)
        item, cell = text.find_parent("li"), text.find_parent(["td", "th"])
        text.replace_with(before + after)
        if cell and not cell.get_text().strip() and not cell.find("img"):
            cell.string = number
        elif item:
            item["value"] = number


def words_of(html: str) -> str:
    return unescape(re.sub("<.*?>", "", html.replace("<br/>", " "))).strip()


def add_sections(document: Document, html: str) -> None:
    """Each of the highest headings starts a page."""
    front = Section(document.title)
    within = [(0, front)]
    start = 0
    for found in HEADING.finditer(html):
        within[-1][1].blocks.append(to_markdown(html[start : found.start()]))
        level, title, start = int(found[1]), words_of(found[3]), found.end()
        if found[2] and not front.sections:
            document.title = front.title = title
        elif title:
            within = [above for above in within if above[0] < level]
            within[-1][1].sections.append(section := Section(title))
            within.append((level, section))
        if "<img" in found[3]:
            within[-1][1].blocks.append(to_markdown("".join(re.findall("<img.*?>", found[3]))))
    within[-1][1].blocks.append(to_markdown(html[start:]))
    document.pages = [Section(front.title, front.blocks)] * any(front.blocks) + front.sections
