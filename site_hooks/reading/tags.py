"""The notes that have a tag, as a table for `dice: #factions|link`."""

import re
from collections import defaultdict
from functools import cached_property
from posixpath import basename

from lxml.html import HtmlElement

from pyengine.data import Roller, RollerRow, Table
from pyengine.errors import InputError
from site_hooks.reading.elements import text_of
from site_hooks.reading.model import Page

FRONT_MATTER_TAGS = "data-rollbook-tags"
INLINE_TAG = re.compile(r"(?<!\S)#([\w/-]*[^\W\d][\w/-]*)")


def tag_holders(page: Page) -> list[HtmlElement]:
    """Rendering leaves the tags of the front matter in an empty element, which is not to be published."""
    return page.root.findall(f".//*[@{FRONT_MATTER_TAGS}]")


class Tags:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        self.tables: dict[str, Table] = {}
        """Those that have been asked for."""

    @cached_property
    def tagged(self) -> dict[str, list[Page]]:
        """As in Obsidian, a note tagged #npc/guild has the tag #npc too."""
        tagged: dict[str, list[Page]] = defaultdict(list)
        for page in sorted(self.pages, key=lambda page: page.file):
            prose = " ".join(map(str, page.root.xpath(".//text()[not(ancestor::code or ancestor::pre)]")))
            declared = " ".join(holder.get(FRONT_MATTER_TAGS, "") for holder in tag_holders(page)).split()
            paths = [tag.casefold().split("/") for tag in (*declared, *INLINE_TAG.findall(prose))]
            for tag in {"/".join(path[: depth + 1]) for path in paths for depth in range(len(path))}:
                tagged[tag].append(page)
        return tagged

    def table(self, tag: str) -> Table:
        if not (pages := self.tagged.get(tag)):
            raise InputError(f"dead reference: no published note has the tag #{tag}")
        if tag not in self.tables:
            titles, name = list(map(title_of, pages)), f"tag#{tag}"
            rows = [
                RollerRow(min=at + 1, max=at + 1, text=title, name=title, line=1, at=at, url=page.url)
                for at, (title, page) in enumerate(zip(titles, pages, strict=True))
            ]
            self.tables[tag] = Table(
                id=name,
                title=f"#{tag}",
                file=pages[0].file,
                line=1,
                url=pages[0].url,
                headers=[""],
                cells=[[title] for title in titles],
                names=titles,
                rollers=[Roller(id=name, dice=f"1d{len(rows)}", column=None, rows=rows, random_row=True)],
            )
        return self.tables[tag]


def title_of(page: Page) -> str:
    heading = page.root.find(".//h1")
    return basename(page.path) if heading is None else text_of(heading)
