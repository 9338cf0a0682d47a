"""In a MkDocs book, a link to a private file keeps its words and loses the file's name."""

import posixpath
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from site_hooks.reading.stamps import DEAD
from site_hooks.rendering.markdown.targets import split_link


class UnlinkExtension(Extension):
    def __init__(self, left_out: set[str]) -> None:
        super().__init__()
        self.left_out = left_out

    def extendMarkdown(self, md: Markdown) -> None:
        # Before MkDocs resolves links (0 and 1).
        md.treeprocessors.register(Unlink(md, self.left_out), "privacy-links", 2)


class Unlink(Treeprocessor):
    def __init__(self, md: Markdown, left_out: set[str]) -> None:
        super().__init__(md)
        self.left_out = left_out

    def run(self, root: Element) -> None:
        if not self.left_out or "relpath" not in self.md.treeprocessors:
            return
        folder = posixpath.dirname(self.md.treeprocessors["relpath"].file.src_uri)  # type: ignore[attr-defined]
        for element in (*root.iter("a"), *root.iter("img")):
            name = split_link(element.get("href") or element.get("src") or "")[0]
            file = posixpath.normpath(posixpath.join(folder, name)).lstrip("/")
            # `rollbook pack` may yet put a new zip in the old one's place.
            if name and file in self.left_out and not file.endswith(".zip"):
                element.attrib = {DEAD: name} if element.tag == "a" else {}
                element.tag = "span"
