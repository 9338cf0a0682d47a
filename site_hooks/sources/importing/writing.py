"""Writes an imported document as one page, or as a folder of them. It overwrites nothing."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from markdown.extensions.toc import slugify_unicode

from pyengine.errors import InputError
from site_hooks.sources.importing.document import LINK, Document, Section, escape


def write(document: Document, out: Path) -> list[Path]:
    folder = out.parent if out.suffix.lower() == ".md" else out
    files = {folder / name: content for name, content in as_files(document, out).items()}
    if taken := next((path for path in files if path.exists() or path.is_symlink()), None):
        raise InputError(f"{taken}: this is there already, and an import overwrites nothing; name another with -o")
    folder.mkdir(parents=True, exist_ok=True)
    # All are written before any takes its place, so that a full disk leaves no half of an import.
    with TemporaryDirectory(prefix=".rollbook-", dir=folder) as staged:
        for number, content in enumerate(files.values()):
            Path(staged, str(number)).write_bytes(content)
        for number, path in enumerate(files):
            path.parent.mkdir(exist_ok=True)
            Path(staged, str(number)).rename(path)
    return list(files)


def as_files(document: Document, out: Path) -> dict[str, bytes]:
    if out.suffix.lower() != ".md":
        names = numbered([slug(page.title)[:80] or "page" for page in document.pages], "-")
        pages = {f"{name}.md": page for name, page in zip(names, document.pages, strict=True)}
    elif len(document.pages) == 1:
        pages = {out.name: document.pages[0]}
    else:
        first, *rest = document.pages
        opening = first if first.title == document.title else Section(document.title, sections=[first])
        pages = {out.name: replace(opening, sections=[*opening.sections, *rest])}
    outlines = {file: with_own_titles(list(outline(page))) for file, page in pages.items()}
    targets = {id: f"{slug(out.stem)}-pictures/{id}" for id in document.pictures}
    files = {targets[id]: content for id, content in document.pictures.items()}
    for file, sections in outlines.items():
        targets |= {section.id: f"{file}#{slug(section.title)}" for _, section in sections if section.id}
    for file, sections in outlines.items():
        blocks = [block for level, section in sections for block in (heading(level, section), *section.blocks)]
        files[file] = linked("\n\n".join(filter(None, [*blocks, document.credit])) + "\n", file, targets).encode()
    return files


def outline(section: Section, level: int = 1) -> Iterator[tuple[int, Section]]:
    yield level, section
    for inner in section.sections:
        yield from outline(inner, level + 1)


def with_own_titles(sections: list[tuple[int, Section]]) -> list[tuple[int, Section]]:
    """A link finds a table by its heading, so one that occurs twice takes the heading above it too."""
    uses = Counter(slug(section.title) for _, section in sections)
    above: dict[int, str] = {}
    titles = []
    for level, section in sections:
        shared = uses[slug(section.title)] > 1 and level > 2 and above[level - 1] != section.title
        above[level] = f"{above[level - 1]}: {section.title}" if shared else section.title or "Table"
        titles.append(above[level])
    renamed = zip(sections, numbered(titles, " "), strict=True)
    return [(level, replace(section, title=title)) for (level, section), title in renamed]


def numbered(names: list[str], gap: str) -> list[str]:
    """The same names, with a number after each whose slug has been used."""
    taken: set[str] = set()
    uses = Counter[str]()
    unique = []
    for name in names:
        free = name
        while slug(free) in taken:
            uses[name] += 1
            free = f"{name}{gap}{uses[name] + 1}"
        taken.add(slug(free))
        unique.append(free)
    return unique


def heading(level: int, section: Section) -> str:
    return f"{'#' * min(level, 6)} {escape(section.title)}"


def slug(title: str) -> str:
    return slugify_unicode(title, "-")


def linked(text: str, file: str, targets: dict[str, str]) -> str:
    def resolve(found: re.Match[str]) -> str:
        if not (target := targets.get(found[2])):
            return found[1]
        path, mark, anchor = target.partition("#")
        return f"[{found[1]}]({quote(posixpath.normpath(path)) * (path != file)}{mark}{anchor})"

    return LINK.sub(resolve, text)
