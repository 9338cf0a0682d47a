"""What an author waits for at the command line, on a small input and on one ten times its size."""

import shutil
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import URLError
from urllib.request import urlopen

from benchmarks.building import ENVIRONMENT, ROLLBOOK, install, invent, run
from benchmarks.measuring import Figure, medians, timed
from tests.generators import hugo

PAGES, ROWS, ROUNDS = 10, 1_000, 3
STEPS = "# Day\n\n## Travel\n\n<!-- play: steps -->\n\n1. Roll 1d6 for miles.\n2. Roll 1d4 for hours.\n"
MOST_SECONDS = 30


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        install(scratch / "installed")
        small, large = (dict(times(scratch / str(scale), scale)) for scale in (1, 10))
        for what in small:
            size, things = (ROWS, "rows") if "import" in what else (PAGES, "pages")
            yield Figure(f"{what}, {size * 10:,} {things}", large[what], "ms", f"{size:,}", small[what], 11)


def times(folder: Path, scale: int) -> Iterator[tuple[str, float]]:
    folder.mkdir()
    book = invent(folder / "book", PAGES * scale, 12)
    (book / "day.md").write_text(STEPS, "utf-8")
    sheet, page, site = folder / "finds.csv", folder / "finds.md", folder / "site"
    rows = "".join(f"{row};A purse of 2d6 coins;{row} gp\n" for row in range(1, ROWS * scale + 1))
    sheet.write_text(f"d{ROWS * scale};Find;Worth\n{rows}", "utf-8")
    generated = hugo(book, folder / "hugo")

    def trial(*words: str | Path) -> float:
        page.unlink(missing_ok=True)
        if site in words:
            shutil.rmtree(site, ignore_errors=True)
            shutil.copytree(generated, site)
        return timed(lambda: run([*ROLLBOOK, *map(str, words)]))()

    commands: list[tuple[str | Path, ...]] = [
        ("check", book),
        ("tables", book),
        ("odds", "page-0#finds-0", "--book", book),
        ("play", "day#travel", "--book", book, "--dice", "3,2"),
        ("import", sheet, "-o", page),
        ("enhance", site),
    ]
    for words in commands:
        yield f"`{words[0]}`", statistics.median(trial(*words) for _ in range(ROUNDS))
    yield "`serve`, from a saved edit to the new page", served(book)


def served(book: Path) -> float:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def edit() -> None:
        words = f"Edit {time.monotonic_ns()}"
        (book / "day.md").write_text(f"{STEPS}\n{words}\n", "utf-8")
        wait_for(f"http://127.0.0.1:{port}/day/", words)

    command, quiet = [*ROLLBOOK, "serve", str(book), "--port", str(port)], subprocess.DEVNULL
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=quiet, stderr=quiet) as server:
        try:
            wait_for(f"http://127.0.0.1:{port}/day/", "Travel")
            return medians(timed(edit), rounds=ROUNDS)[0]
        finally:
            server.terminate()


def wait_for(url: str, words: str) -> None:
    deadline = time.monotonic() + MOST_SECONDS
    while time.monotonic() < deadline:
        with suppress(URLError), urlopen(url, timeout=MOST_SECONDS) as page:
            if words.encode() in page.read():
                return
        time.sleep(0.02)
    raise TimeoutError(f"{url} never showed {words}")
