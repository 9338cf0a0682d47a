"""Books whose cost once grew faster than they did, each built at one and at ten times the size.

Every build runs under a cap on memory and on processor time, so a case that explodes fails instead of hanging.
"""

import resource
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.building import ROLLBOOK, run
from benchmarks.measuring import Figure, timed
from tests.site.folders import write

MOST_BYTES, MOST_SECONDS = 2_000_000_000, 120
TABLE = "| d4 | Find |\n|---|---|\n| 1-3 | Moss |\n| 4 | Gold |\n\n"

Book = dict[str, str]


def embeds(notes: int) -> Book:
    links = ("".join(f"![[{(n + step) % notes}]]\n\n" for step in (1, 2, 3)) for n in range(notes))
    return {f"{n}.md": f"# Room {n}\n\n{TABLE}{embedded}" for n, embedded in enumerate(links)}


def mkdocs_pages(pages: int) -> Book:
    files = {f"docs/page-{n}.md": f"# Page {n}\n\n{TABLE}" for n in range(pages)}
    return {"mkdocs.yml": "site_name: Long\ntheme: material\n", **files}


def drawing(notes: int) -> Book:
    picture = f'<svg xmlns="http://www.w3.org/2000/svg"><path d="{"M1 2L3 4" * 125_000}"/></svg>'
    return {"map.svg": picture} | {f"{n}.md": "[The map](map.svg)" for n in range(notes)}


def footnotes(count: int) -> Book:
    claims = "".join(f"Claim {n}.[^{n}]\n\n" for n in range(count))
    return {"index.md": claims + "".join(f"[^{n}]: Source {n}\n" for n in range(count))}


def comments(count: int) -> Book:
    return {"index.md": "Write `%%` first. %% Ka`el lies. %%\n\n<!--\n```\n-->\n\n" * count}


def unclosed_divs(count: int) -> Book:
    return {"index.md": "<div>Text\n\n" * count + TABLE}


CASES: list[tuple[str, Callable[[int], Book], int]] = [
    ("notes that each embed three others", embeds, 40),
    ("pages under a mkdocs.yml", mkdocs_pages, 80),
    ("notes that link one 1 MB drawing", drawing, 10),
    ("footnotes", footnotes, 1_000),
    ("comments among code", comments, 200),
    ("unclosed divs", unclosed_divs, 300),
]


def measure() -> list[Figure]:
    # Each build inherits these.
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    figures = []
    for what, invent, size in CASES:
        small, large = cost(invent(size)), cost(invent(size * 10))
        for (name, unit), usual, ours in zip(
            (("", "ms"), (": memory", "MB"), (": site", "MB")), small, large, strict=True
        ):
            figures.append(Figure(f"Build {size * 10:,} {what}{name}", ours, unit, f"{size:,}", usual, 11))
    return figures


def cost(book: Book) -> tuple[float, float, float]:
    """The time, the most memory, and the size of the site."""
    with TemporaryDirectory() as scratch:
        folder, site = write(Path(scratch, "book"), book), Path(scratch, "site")
        memory: list[float] = []
        time = timed(lambda: memory.append(run([*ROLLBOOK, "build", str(folder), "-d", str(site)])))()
        return time, memory[0], sum(file.stat().st_size for file in site.rglob("*") if file.is_file()) / 1e6
