"""The order and nesting of a plain folder's pages, as the folder itself states them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, Protocol
from urllib.parse import unquote

from site_hooks.sources.files import HOME_NAMES, NOTES, reading_order
from site_hooks.sources.front_matter import Fields, text_field, without_front_matter
from site_hooks.sources.private_forms import GAP
from site_hooks.sources.secrets import Redaction

SUMMARY_LINE = re.compile(
    r"""^(?: \#+[ ]+(?P<part>.+?)[ \#]*
    | (?P<indent>[ \t]*)(?P<bullet>(?:[-*+]|\d+\.)[ \t]+)?\[(?P<title>.+?)\]\(<?(?P<link>.*?)>?(?:[ ]+".*")?\)[ \t]*
    | (?P<rule>-{3,})[ ]* )$""",
    re.MULTILINE | re.VERBOSE,
)


class Described(Protocol):
    file: str
    title: str
    fields: Fields


@dataclass(eq=False)
class Entry:
    """A line of the menu: a page, a section, or a section with a page of its own."""

    title: str
    file: str | None = None
    path: str = ""
    """The file or folder that it stands for."""
    fields: Fields = field(default_factory=dict)
    children: list["Entry"] = field(default_factory=list)

    def walk(self) -> Iterator["Entry"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def hidden(self) -> bool:
        return text_field(self.fields, "nav_exclude", "bookHidden").lower() == "true"

    @property
    def names(self) -> set[str]:
        """What `order` may call it."""
        stem = posixpath.splitext(self.path)[0] if self.file else self.path
        folder, name = posixpath.split(stem)
        own_folder = folder and name.lower() in (*HOME_NAMES, posixpath.basename(folder).lower())
        return {name.casefold() for name in (self.path, stem, folder if own_folder else stem, self.title)}


def outline(notes: Sequence[Described], listed: list[Entry], order: Sequence[str], tops: Sequence[str]) -> Entry:
    """`listed` is what a SUMMARY.md has placed already. The pages in `tops` stand as if they were in no folder."""
    placed = {entry.file: entry for top in listed for entry in top.walk() if entry.file}
    root = Tree([note for note in notes if note.file not in placed], placed.values(), tops).root
    while not listed and len(root.children) == 1 and not root.children[0].file:
        root = root.children[0]
    for entry in root.walk():
        entry.children.sort(key=stated_rank)
    root.children[:0] = listed
    ranks = {order_name(name): rank for rank, name in enumerate(order)}
    for entry in root.walk():
        entry.children.sort(key=lambda child: min(ranks.get(name, len(ranks)) for name in child.names))
    homes = {posixpath.join(top, name).casefold() for top in ("", *(() if listed else tops)) for name in HOME_NAMES}
    root.children.sort(key=lambda child: not child.names & homes or bool(child.names & ranks.keys()))
    return root


def order_name(name: str) -> str:
    return name.removeprefix("./").strip("/").casefold()


class Tree:
    """A page lies under the `parent` that it names, as in Just the Docs, or else under its folder."""

    def __init__(self, notes: Sequence[Described], placed: Iterable[Entry], tops: Sequence[str]) -> None:
        self.root = Entry("")
        self.parents: dict[Entry, Entry] = {}
        entries = [Entry(note.title, note.file, note.file, note.fields) for note in notes]
        self.stems = {posixpath.splitext(entry.path)[0].casefold(): entry for entry in (*reversed(entries), *placed)}
        self.folders = dict.fromkeys(("", *tops), self.root)
        self.titled: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self.titled[text_field(entry.fields, "title") or entry.title].append(entry)
        parents = {entry: parent for entry in entries if (parent := self.stated_parent(entry))}
        for entry in entries:
            keys = entry.fields.keys()
            at_top = parents and "parent" not in keys and ("nav_order" in keys or {"title", "layout"} <= keys)
            self.attach(entry, self.root if at_top else parents.get(entry) or self.folder_above(entry))

    def stated_parent(self, entry: Entry) -> Entry | None:
        def fit(other: Entry) -> tuple[bool, int]:
            shared = posixpath.commonpath([posixpath.splitext(other.path)[0], entry.path])
            return text_field(other.fields, "parent") == text_field(entry.fields, "grand_parent"), len(shared)

        named = self.titled.get(text_field(entry.fields, "parent"), [])
        return max((other for other in named if other is not entry), key=fit, default=None)

    def folder_above(self, entry: Entry) -> Entry:
        folder = posixpath.dirname(entry.path)
        if self.own_page(folder) is entry and self.folders.get(folder) is not self.root:
            folder = posixpath.dirname(folder)
        return self.folder(folder)

    def own_page(self, folder: str) -> Entry | None:
        """`npcs/index.md`, `npcs/npcs.md` or `npcs.md`."""
        stems = (*(f"{folder}/{name}" for name in (*HOME_NAMES, posixpath.basename(folder))), folder)
        return next(filter(None, (self.stems.get(stem.casefold()) for stem in stems)), None)

    def folder(self, path: str) -> Entry:
        if path not in self.folders:
            self.folders[path] = self.own_page(path) or Entry(title_from_name(path), path=path)
            if not self.folders[path].file:
                self.attach(self.folders[path], self.folder(posixpath.dirname(path)))
        return self.folders[path]

    def attach(self, entry: Entry, parent: Entry) -> None:
        """Pages that name one another as parents would vanish from the menu."""
        above: Entry | None = parent
        while above and above is not entry:
            above = self.parents.get(above)
        self.parents[entry] = self.root if above else parent
        self.parents[entry].children.append(entry)


def stated_rank(entry: Entry) -> tuple[Any, ...]:
    """Numbers come before words, as in Just the Docs. Then come numbered names, and the rest stay as they were."""
    stated = text_field(entry.fields, "nav_order", "weight", "sidebar_position")
    if re.fullmatch(r"-?\d+(?:\.\d+)?", stated) and (float(stated) or "weight" not in entry.fields):
        return 0, float(stated)
    if stated and "nav_order" in entry.fields:
        return 1, stated
    if "parent" in entry.fields:
        return 3, reading_order(f"{entry.title}.md")[1]
    path = PurePosixPath(entry.path)
    name = path.parent.name if path.stem.lower() in HOME_NAMES else path.name
    return (2, reading_order(name)[1]) if name[:1].isdecimal() else (4,)


def find_summary(files: Sequence[str]) -> str | None:
    return next((file for file in files if re.fullmatch(r"(?:[^/]+/)?SUMMARY\.md", file)), None)


def read_summary(text: str, file: str, notes: Sequence[Described]) -> list[Entry]:
    """The list of mdBook and GitBook. A link to a private or missing page gives no entry, not even its title."""
    waiting = {note.file.casefold(): note for note in notes if note.file != file}
    root = Entry("")
    open_entries = [(-2, root)]
    public = Redaction(without_front_matter(text)).run().text.replace(GAP, "")
    for number, line in enumerate(SUMMARY_LINE.finditer(public)):
        depth = len(line["indent"].expandtabs(4)) if line["bullet"] else -1
        while open_entries[-1][0] >= depth:
            open_entries.pop()
        entry = None
        if line["link"]:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(file), unquote(line["link"].partition("#")[0])))
            if note := waiting.pop(path.casefold(), None):
                note.title = plain_title(line["title"])
                entry = Entry(note.title, note.file, note.file)
        elif line["title"] or (line["part"] and (number or line[0].startswith("##"))):
            entry = Entry(plain_title(line["title"] or line["part"]))
        if entry:
            open_entries[-1][1].children.append(entry)
            if line["bullet"] or line["part"]:
                open_entries.append((depth, entry))
    return with_pages(root.children)


def with_pages(entries: list[Entry]) -> list[Entry]:
    for entry in entries:
        entry.children = with_pages(entry.children)
    return [entry for entry in entries if entry.file or entry.children]


def plain_title(markdown: str) -> str:
    return re.sub(r"\\(.)|[`*]+|<[^<>]*>", r"\1", markdown).strip()


def title_from_name(path: str) -> str:
    name = PurePosixPath(path)
    if name.stem.lower() in HOME_NAMES:
        return title_from_name(name.parent.name) if name.parent.name else "Home"
    words = (name.stem if name.suffix.lower() in NOTES else name.name).replace("_", " ").strip()
    return words.replace("-", " ").capitalize() if words.islower() else words
