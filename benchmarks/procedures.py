"""Procedures in Markdown: the engine's step in a crowded game, and a book ten times the size."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.building import building
from benchmarks.measuring import Figure, medians, timed
from pyengine.tables import Book
from site_hooks.book import read_book
from tests.engine.playing import Playing
from tests.procedures.books import fields, steps

TRACKERS, CHARACTERS, FEW, MANY = 100, 6, 50, 500


def measure() -> list[Figure]:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        few, many = (building(invent(scratch / str(count), count), scratch) for count in (FEW, MANY))
        slow, quick = medians(timed(many), timed(few), rounds=3)
        growth = Figure(f"Build a book of {MANY} procedures", slow, "ms", f"{FEW} procedures", quick, 11)
        return [a_step(scratch), growth]


def declarations() -> str:
    trackers = fields(*(f"Tracker {number}|0" for number in range(TRACKERS)))
    sheet: str = fields("Name||text", "Gear||list", *(f"Skill {n}|1|0+" for n in range(10)), marker="sheet")
    return f"{trackers}{sheet}"


def invent(folder: Path, count: int) -> Path:
    """Ten procedures to a page, each of which may call the next."""
    folder.mkdir()
    (folder / "index.md").write_text(declarations(), "utf-8")
    for page in range(count // 10):
        text = "".join(
            steps(
                f"Time passes: `Tracker {(page + n) % TRACKERS} += 1`.",
                "Roll 2d6+Skill 1.\n    - 6 or less: `Skill 2 -= 1`\n"
                "    - 7+: `choose`\n        - Rest\n        - `Gear += Rope`",
                f"`if 1 in 6` [Go on](#rule-{(n + 1) % 10}).",
                title=f"Rule {n}",
            )
            for n in range(10)
        )
        (folder / f"page-{page}.md").write_text(f"# Page {page}\n{text}", "utf-8")
    return folder


def a_step(scratch: Path) -> Figure:
    folder, what = scratch / "crowded", f"A step with {TRACKERS} trackers and {CHARACTERS} characters"
    folder.mkdir()
    fill = steps(*(f"`Tracker {number} += 1`" for number in range(TRACKERS)), title="Fill")
    turn = steps(
        "`Tracker 1 += 1d6` `for each` `Skill 1 += 1`",
        "`choose`\n    - Left\n    - Leave `stop`",
        "`Tracker 2 += 1d6`",
        "`choose`\n    - [Right](#step-1)\n    - Leave",
    )
    (folder / "index.md").write_text("# Play\n\n<!-- play: book -->\n", "utf-8")
    (folder / "rules.md").write_text(declarations() + fill + turn, "utf-8")
    game = Playing("book", Book(read_book(folder)[1])).tap("real_dice", on=False)
    for number in range(1, CHARACTERS):
        game.join(f"Hero {number}")
    game.play("rules#fill").start("rules#go")
    [library] = medians(timed(lambda: game.answer(game.prompt["options"][0]["id"]), 20))
    return Figure(f"{what}, in CPython", library, "ms")
