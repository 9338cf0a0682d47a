"""Changes a Word document before Mammoth reads it. Mammoth would show hidden text, and it drops lists' numbers."""

import io
import re
from zipfile import ZipFile

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VALUE = f"{W}val"
TEXT_PARTS = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
NUMBER = re.compile("\ue000(\\d+)\ue000")
"""Opens each numbered paragraph, with the number that Word shows."""

Element = etree._Element


def prepared(source: ZipFile, notes: list[str]) -> io.BytesIO:
    styles, numbering = Styles(parsed(source, "word/styles.xml")), parsed(source, "word/numbering.xml")
    copy = io.BytesIO()
    with ZipFile(copy, "w") as target:
        for name in source.namelist():
            if not TEXT_PARTS.fullmatch(name):
                target.writestr(name, source.read(name))
                continue
            body = parsed(source, name)
            if body.find(f".//{W}commentReference") is not None:
                notes.append("Left out: comments")
            if remove_hidden_text(body, styles):
                notes.append("Left out: hidden text")
            write_numbers(body, styles, numbering)
            target.writestr(name, etree.tostring(body))
    return copy


def parsed(archive: ZipFile, part: str) -> Element:
    return etree.fromstring(archive.read(part) if part in archive.namelist() else b"<missing/>")


def value(element: Element | None, default: str = "") -> str:
    return default if element is None else element.get(VALUE, "true")


class Styles:
    def __init__(self, root: Element) -> None:
        self.by_id = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}

    def setting(self, path: str, element: Element | None, style_path: str) -> str:
        """An element's own, or else that of its style, or of a style which that is based on. Empty if none has it."""
        seen = set()
        while element is not None and element not in seen:
            if found := value(element.find(path)):
                return found
            seen.add(element)
            element, style_path = self.by_id.get(value(element.find(style_path))), f"{W}basedOn"
        return ""

    def of_paragraph(self, paragraph: Element, path: str) -> str:
        return self.setting(path, paragraph, f"{W}pPr/{W}pStyle")

    def of_run(self, run: Element, path: str) -> str:
        own = self.setting(path, run, f"{W}rPr/{W}rStyle")
        return own or self.of_paragraph(next(run.iterancestors(f"{W}p")), path)


def remove_hidden_text(body: Element, styles: Styles) -> bool:
    """It may be the GM's. Returns whether there was any."""
    hidden = [
        run for run in body.iterfind(f".//{W}p//{W}r") if styles.of_run(run, f"{W}rPr/{W}vanish") in ("1", "true", "on")
    ]
    for run in hidden:
        run.clear()
    return bool(hidden)


def write_numbers(body: Element, styles: Styles, numbering: Element) -> None:
    """A list counts on past other text, and from cell to cell. Lists within lists start at 1, and need no number."""
    upcoming = first_numbers(numbering)
    for paragraph in body.iter(f"{W}p"):
        list_id, level = (styles.of_paragraph(paragraph, f"{W}pPr/{W}numPr/{W}{name}") for name in ("numId", "ilvl"))
        if list_id in upcoming and level in ("", "0"):
            run = etree.Element(f"{W}r")
            etree.SubElement(run, f"{W}t").text = f"\ue000{upcoming[list_id]}\ue000"
            paragraph.insert(1, run)
            upcoming[list_id] += 1


def first_numbers(numbering: Element) -> dict[str, int]:
    """By the id of each list that counts in digits."""
    top_level = f"[@{W}ilvl='0']"
    levels = {
        each.get(f"{W}abstractNumId"): each.find(f"{W}lvl{top_level}") for each in numbering.iter(f"{W}abstractNum")
    }
    starts = {}
    for each in numbering.iter(f"{W}num"):
        level = levels.get(value(each.find(f"{W}abstractNumId")))
        if level is not None and value(level.find(f"{W}numFmt")).startswith("decimal"):
            restart = each.find(f"{W}lvlOverride{top_level}/{W}startOverride")
            starts[each.attrib[f"{W}numId"]] = int(value(restart) or value(level.find(f"{W}start"), "1"))
    return starts
