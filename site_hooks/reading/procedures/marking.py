"""Reads the markers `play: steps`, `play: trackers`, `play: sheet` and `play: book`, with their settings."""

import re
from collections.abc import Iterable

from lxml.html import HtmlElement

from pyengine.data import Walkthrough
from pyengine.procedures.program import MAIN_GAME
from site_hooks.reading.cues import Section
from site_hooks.reading.elements import line_of, line_within, quote, slug, text_of
from site_hooks.reading.model import Page, Problem
from site_hooks.reading.names import Names
from site_hooks.reading.procedures.marked import MarkedFields, MarkedSteps
from site_hooks.reading.stamps import LINE, MARK

SETTINGS = {"steps": ("id", "game"), "trackers": ("game",), "sheet": ("game",), MAIN_GAME: ("game",)}
SETTING = re.compile(r"""(\w+) ?= ?(?:"([^"]*)"|(\S+))|\S+""")
BOXES = ("blockquote", "div", "details", "aside", "section", "figure")


def is_procedure_marker(value: str) -> bool:
    return value.partition(" ")[0].lower() in SETTINGS


def read_marker(page: Page, names: Names, marker: HtmlElement, value: str, section: Section) -> Iterable[HtmlElement]:
    """Returns the elements that it takes, which are then not read as random tables."""
    kind, _, rest = value.lower().partition(" ")
    line, settings = line_of(marker), {}
    for setting in SETTING.finditer(rest):
        if setting[1] in SETTINGS[kind] and (name := slug(setting[2] or setting[3] or "")):
            settings[setting[1]] = name
        else:
            allowed = " or ".join(f"{each}=NAME" for each in SETTINGS[kind])
            page.report(Problem(line, f"this marker has no setting {quote(setting[0])}", f"write {allowed}"))
    game = f"{MAIN_GAME}:{settings['game']}" if "game" in settings else MAIN_GAME
    about = Walkthrough(name=game, title=section.title, file=page.file, line=line, url=page.url_of(section.slug))
    if kind == MAIN_GAME:
        page.markers.append((marker, about))
        return ()
    if (below := block_below(marker, "ol" if kind == "steps" else "table")) is None:
        wanted = "numbered list" if kind == "steps" else "table"
        page.report(Problem(line, f"this marker has no {wanted} below it", "move it, or remove it"))
        marker.drop_tree()
        return ()
    if kind != "steps":
        rows = [row for row in below.iter("tr") if row.find("td") is not None]
        rows = rows[1:] if below.find(".//th") is None else rows
        page.procedures.append(MarkedFields(below, game, kind == "sheet", lines_of(rows, line)))
        marker.drop_tree()
        return [below]
    id = names.new_id(section, "steps")
    if "id" in settings:
        id = f"{page.path}#{settings['id']}"
        if any(isinstance(other, MarkedSteps) and other.id == id for other in page.procedures):
            page.report(Problem(line, f"two lists have the id {quote(settings['id'])}", "change one"))
            id = names.new_id(section, "steps")
        elif settings["id"] not in page.anchors:
            below.set("id", names.new_anchor(settings["id"]))
    for number, item in enumerate(below.iterchildren("li"), 1):
        item.set("id", item.get("id") or names.new_anchor(f"step-{number}"))
    about["name"], about["title"] = f"{game}/{id}", callout_title(below) or about["title"]
    page.markers.append((marker, about))
    page.procedures.append(MarkedSteps(below, game, id, about, lines_of(below.iter("li", "code", "a"), line)))
    return [below, *below.iter("ul", "ol", "p")]


def declared_names(page: Page) -> list[str]:
    """The names in its tables of trackers and its sheets, for those who need them before they are compiled."""
    rows = (row for each in page.procedures if isinstance(each, MarkedFields) for row in each.lines)
    return [name for row in rows if (name := text_of(row[0]))]


def block_below(marker: HtmlElement, tag: str) -> HtmlElement | None:
    """What a marker stands above, even in a quote or a callout. A caption may come between."""
    parent = marker.getparent()
    if parent is not None and parent.tag == "p" and len(parent) == 1:
        marker = parent
    below = (element for element in marker.itersiblings("*") if not element.get(MARK))
    block = next(below, None)
    if block is not None and block.tag == "p":
        block = next(below, None)
    if block is not None and block.tag in BOXES:
        block = next(block.iter(tag), None)
    return block if block is not None and block.tag == tag and len(block) else None


def callout_title(steps: HtmlElement) -> str:
    """Of the callout that holds the list, unless it only names its kind, as "Note" does."""
    titles = steps.xpath("preceding-sibling::*[self::summary or @class='admonition-title']")
    title = text_of(titles[0]) if titles else ""
    return "" if title.lower() in steps.xpath("string(../@class)").split() else title


def lines_of(elements: Iterable[HtmlElement], line: int) -> dict[HtmlElement, int]:
    """Where a page has no source lines, all of them take the marker's."""
    lines = {}
    for element in elements:
        stamped = any(each.get(LINE) for each in (element, *element.iterancestors("li", "p")))
        line = (line_within(element) if element.tag in ("code", "a") else line_of(element)) if stamped else line
        lines[element] = line
    return lines
