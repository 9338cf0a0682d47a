"""A Word document, or one that Google Docs exported."""

import io
import re
from html import unescape
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import mammoth  # type: ignore[import-untyped]
from lxml import etree

from site_hooks.sources.importing.document import Document, Section
from site_hooks.sources.importing.markup import to_markdown
from site_hooks.sources.importing.nested_tables import without_nesting

BODY = "word/document.xml"
NAMESPACES = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
HIDDEN = etree.XPath("//w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]]", namespaces=NAMESPACES)
LEFT_OUT = {
    "word/header": "page headers",
    "word/footer": "page footers",
    "word/charts/": "charts",
}
PICTURES = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/webp": "webp", "image/bmp": "bmp"}
STYLES = "p[style-name='Title'] => h1.title:fresh\np[style-name='Subtitle'] => p:fresh\nstrike => s"
ONLY_LOOKS = re.compile(r" style: |w:\w+Pr(?:Ex)?$")
"""Mammoth's messages that are not about any content."""
HEADING = re.compile(r"<h([1-6])( class=\"title\")?>(.*?)</h\1>", re.DOTALL)


def read(path: Path, title: str, parts: list[str]) -> Document:
    document = Document(title)
    document.notes += [f"Left out: {what}" for at, what in LEFT_OUT.items() if any(p.startswith(at) for p in parts)]

    def keep_picture(picture: Any) -> dict[str, str]:
        if picture.content_type not in PICTURES:
            document.notes.append(f"Left out: a picture of a kind that browsers do not show ({picture.content_type})")
            return {}
        name = f"{len(document.pictures) + 1}.{PICTURES[picture.content_type]}"
        with picture.open() as file:
            document.pictures[name] = file.read()
        return {"data-picture": name}

    converted = mammoth.convert_to_html(
        without_hidden_text(path, document.notes),
        style_map=STYLES,
        include_embedded_style_map=False,
        convert_image=mammoth.images.img_element(keep_picture),
    )
    document.notes += [message.message for message in converted.messages if not ONLY_LOOKS.search(message.message)]
    add_sections(document, without_nesting(converted.value))
    return document


def without_hidden_text(path: Path, notes: list[str]) -> io.BytesIO:
    """Mammoth would show it, and it may be the GM's."""
    copy = io.BytesIO()
    with ZipFile(path) as source, ZipFile(copy, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name == BODY and b"commentReference" in content:
                notes.append("Left out: comments")
            if name == BODY and (runs := HIDDEN(body := etree.fromstring(content))):
                notes.append("Left out: hidden text")
                for run in runs:
                    run.clear()
                content = etree.tostring(body)
            target.writestr(name, content)
    return copy


def add_sections(document: Document, html: str) -> None:
    """Each of the highest headings starts a page."""
    front = Section(document.title)
    within = [(0, front)]
    start = 0
    for found in HEADING.finditer(html):
        within[-1][1].blocks.append(to_markdown(html[start : found.start()]))
        level, title, start = int(found[1]), unescape(re.sub("<.*?>", "", found[3])).strip(), found.end()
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
