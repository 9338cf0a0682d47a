"""Building a book, beside plain Material and beside a book ten times its size.

Each build is a process of its own, of the installed package.
Set ROLLBOOK_CORPUS to a folder of books to build those too.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Figure, medians, timed
from site_hooks.enhancing.runtime import RULEBOOKS

ROLLBOOK = [sys.executable, "-P", "-c", "from site_hooks.commands.cli import main; raise SystemExit(main())"]
MKDOCS = [sys.executable, "-m", "mkdocs"]
ENVIRONMENT = dict(os.environ)
PAGES, ROWS = 40, 1_000


def measure() -> list[Figure]:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        install(scratch / "installed")
        usual = invent(scratch / "usual", PAGES, 12)
        figures = [beside_material(f"Build {PAGES} invented pages", [usual], scratch)]
        if corpus := os.environ.get("ROLLBOOK_CORPUS"):
            books = sorted(filter(Path.is_dir, Path(corpus).resolve().iterdir()))
            figures.append(beside_material(f"Build the corpus, {len(books)} books", books, scratch))
        figures += growth("pages", usual, invent(scratch / "pages", PAGES * 10, 12), scratch)
        figures += growth("rows", invent(scratch / "long", 1, ROWS), invent(scratch / "longer", 1, ROWS * 10), scratch)
        roll = timed(lambda: run([*ROLLBOOK, "roll", "page-0#finds-0", "--book", str(usual)]))
        return [*figures, Figure(f"`rollbook roll ID --book`, {PAGES} pages", medians(roll, rounds=3)[0], "ms")]


def install(folder: Path) -> None:
    """As authors have it, and as MkDocs is. A checkout may have no bytecode, and checks its assets at every build."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder, RULEBOOKS], check=True, capture_output=True)
    ENVIRONMENT["PYTHONPATH"] = str(folder)


def invent(folder: Path, pages: int, rows: int) -> Path:
    folder.mkdir()
    prose = "The road bends under the hill, and the party loses 1d4 hours to the mud. " * 8
    body = "".join(f"| {row} | **Find {row}.** A purse of 2d6 coins, long forgotten |\n" for row in range(1, rows + 1))
    for page in range(pages):
        sections = (f"## Finds {n}\n\n{prose}\n\n| d{rows} | Find |\n|---|---|\n{body}\n" for n in range(3))
        (folder / f"page-{page}.md").write_text(f"# Page {page}\n\n{''.join(sections)}", "utf-8")
    return folder


def run(command: Sequence[str]) -> float:
    """The most memory that it took, in MB."""
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"failed: {' '.join(command)}")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def building(book: Path, scratch: Path) -> Callable[[], float]:
    return lambda: run([*ROLLBOOK, "build", str(book), "-d", str(scratch / "site")])


def beside_material(what: str, books: list[Path], scratch: Path) -> Figure:
    configs = [scratch / f"{book.name}.yml" for book in books]
    for book, config in zip(books, configs, strict=True):
        config.write_text(f"site_name: Plain\ntheme: material\ndocs_dir: {book}\nsite_dir: plain\n", "utf-8")
    ours, theirs = medians(
        timed(lambda: [building(book, scratch)() for book in books]),
        timed(lambda: [run([*MKDOCS, "build", "-f", str(config)]) for config in configs]),
        rounds=3,
    )
    return Figure(what, ours, "ms", "plain Material", theirs, 1.15)


def growth(what: str, usual: Path, large: Path, scratch: Path) -> list[Figure]:
    ours, theirs = building(large, scratch), building(usual, scratch)
    slow, quick = medians(timed(ours), timed(theirs), rounds=3)
    return [
        Figure(f"Build ten times the {what}", slow, "ms", "usual size", quick, 11),
        Figure(f"Build ten times the {what}: memory", ours(), "MB", "usual size", theirs(), 11),
    ]
