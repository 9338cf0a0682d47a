"""All that a book gains once it has been read. The MkDocs plugin and `rollbook enhance` both call this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pyengine.data import BookData
from pyengine.tables import Book
from site_hooks.enhancing import runtime
from site_hooks.enhancing.controls import add_controls, mild_words
from site_hooks.enhancing.fingerprint import fingerprint
from site_hooks.enhancing.first_screens import add_first_screens
from site_hooks.enhancing.words import catalogue, changed_words, engine_words
from site_hooks.reading.model import Reading


@dataclass
class Options:
    id: str
    title: str
    folder: Path
    """Where the book's own Python is."""
    language: str = "en"
    home: str = ""
    words: Mapping[str, str] = field(default_factory=dict)
    serving: bool = False
    packed: bool = False


@dataclass
class Enhanced:
    contents: dict[str, str]
    """Each page's content with its controls, by its file."""
    settings: dict[str, object]
    """What `web/config.ts` reads."""
    runtime: runtime.Runtime


def enhance(reading: Reading, data: BookData, options: Options) -> Enhanced:
    words = catalogue(options.language, options.words)
    data["words"] = engine_words(words)
    book = Book(data)
    if any(page.procedures for page in reading.pages.values()):
        # This imports the compiler, which many books do without.
        from site_hooks.enhancing.procedures import add_procedures

        add_procedures(reading, book)
    prepared = runtime.prepare(data, options.folder)
    settings = {
        "id": options.id,
        "title": options.title,
        "fingerprint": fingerprint(page.root for page in reading.pages.values()),
        "home": options.home,
        "language": options.language,
        "words": changed_words(options.language, options.words),
        "mild": mild_words(reading.pages.values()),
        "serving": options.serving,
        "packed": options.packed,
        "runtime": prepared.config,
    }
    add_first_screens(reading, book, options.folder)
    return Enhanced({file: add_controls(page, book, words) for file, page in reading.pages.items()}, settings, prepared)
