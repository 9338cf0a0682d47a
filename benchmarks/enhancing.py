"""`rollbook enhance` on sites that Hugo, Jekyll and Zensical built, beside `rollbook build` on the same Markdown.

The books are those in ROLLBOOK_CORPUS, or else an invented one. Jekyll must be on PATH.
"""

import os
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.building import PAGES, ROLLBOOK, building, install, invent, run
from benchmarks.measuring import Figure, medians, timed
from site_hooks.book import read_book
from tests.generators import GENERATORS, sure_rollers


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        scratch, corpus = Path(name), os.environ.get("ROLLBOOK_CORPUS")
        install(scratch / "installed")
        books = sorted(filter(Path.is_dir, Path(corpus).iterdir())) if corpus else [invent(scratch / "book", PAGES, 12)]
        for generator, generate in GENERATORS.items():
            sites = [generate(book, scratch / generator / book.name) for book in books]
            yield from beside_build(generator.title(), books, sites, scratch)


def beside_build(generator: str, books: list[Path], sites: list[Path], scratch: Path) -> Iterator[Figure]:
    copies = [scratch / "enhanced" / book.name for book in books]

    def enhancing() -> float:
        shutil.rmtree(scratch / "enhanced", ignore_errors=True)
        for site, copy in zip(sites, copies, strict=True):
            shutil.copytree(site, copy)
        start = time.perf_counter()
        for copy in copies:
            run([*ROLLBOOK, "enhance", str(copy)])
        return (time.perf_counter() - start) * 1000

    ours, theirs = medians(enhancing, timed(lambda: [building(book, scratch)() for book in books]), rounds=3)
    yield Figure(f"`enhance` after {generator}, {len(books)} books", ours, "ms", "`build`", theirs, 1)
    wanted, found = ([Counter(sure_rollers(read_book(each)[0].tables)) for each in side] for side in (books, copies))
    missed = sum((theirs - ours).total() for theirs, ours in zip(wanted, found, strict=True))
    total = sum(each.total() for each in wanted)
    yield Figure(f"Of `build`'s {total} rollers, missed after {generator}", 100 * missed / total, "%", goal=1)
