"""What a walkthrough costs, with a short journal and with a long one, in the library and in the page.

The games are town phases of four characters, played by the tests' random player. A long journal repeats its entries.
"""

import json
import statistics
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measuring import Figure, medians, timed
from benchmarks.tapping import WATCH, chain
from pyengine.play import requests
from site_hooks.book import build_book
from tests.browser.chromium import PHONE, engine_ready, launch_options
from tests.browser.playing import Player
from tests.browser.server import Server
from tests.engine.playing import PROJECT, Playing
from tests.engine.random_player import play_at_random

SHORT, LONG = 10, 10_000

# Starts an action or cancels it, in turn. Gives the time until that is drawn, and until it is saved.
TAP = """async (action) => {
  const screen = document.querySelector("[data-walkthrough]");
  const asking = () => !!screen.querySelector("[data-prompt]");
  const until = (test) => new Promise((resolve) => {
    new MutationObserver((_, watcher) => test() && resolve(watcher.disconnect()))
      .observe(screen, { subtree: true, childList: true, attributes: true });
  });
  await new Promise((resolve) => setTimeout(resolve, 60));
  const asked = asking();
  const label = asked ? "Cancel" : action;
  const button = [...screen.querySelectorAll("button")].find((each) => each.innerText.startsWith(label));
  const start = performance.now();
  const since = () => performance.now() - start;
  const drawn = until(() => asking() !== asked).then(() => new Promise((resolve) => {
    requestAnimationFrame(() => scheduler.postTask(() => resolve(since()), { priority: "user-blocking" }));
  }));
  const saved = until(() => screen.ariaBusy === "false").then(since);
  button.click();
  return [await drawn, await saved];
}"""
# From choosing the file until its game is saved and drawn, which closes the dialog.
NOTE_IMPORT = """() => {
  addEventListener("change", () => window.chosenAt = performance.now(), { capture: true });
  document.addEventListener("rollbook:sheet", () => window.importedAt = performance.now());
}"""


def measure() -> list[Figure]:
    played = play_at_random("town-phase", seed=1, taps=300, characters=4)
    return [*in_the_library(played), *in_the_page(played)]


def with_journal(played: Playing, entries: int) -> str:
    file = json.loads(played.export())
    repeated = islice(cycle(file["journal"]), entries)
    file["journal"] = [entry | {"number": number} for number, entry in enumerate(repeated, 1)]
    file["game"] |= {"entries": entries, "steps": [0, 0, 0], "just_rolled": False}
    file["game"]["state"]["pending"] = {}
    return json.dumps(file | {"steps": []}, separators=(",", ":"))


def in_the_library(played: Playing) -> list[Figure]:
    texts = [with_journal(played, entries) for entries in (LONG, LONG // 10)]
    games = [Playing.imported(text) for text in texts]

    def as_markdown(game: Playing) -> str:
        return requests.journal(game.book, {"name": "", "journal": game.journal, "arithmetic": True, "secrets": True})

    works = {
        "Import": [partial(requests.read, played.book, {"text": text}) for text in texts],
        "Export": [game.export for game in games],
        "Journal as Markdown": [partial(as_markdown, game) for game in games],
    }
    figures = []
    for name, pair in works.items():
        ours, tenth = medians(*map(timed, pair), rounds=5)
        figures.append(Figure(f"{name}, 10,000 journal entries, library", ours, "ms", "1,000 entries", tenth, 11))
    return figures


def in_the_page(played: Playing) -> list[Figure]:
    game = Playing.imported(with_journal(played, SHORT))
    offered = [each for each in game.screen["actions"] if each["shown"] and not each["closed"]]
    action = next(each["title"] for each in offered if game.start(each["name"]).prompt)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = build_book(PROJECT, Path(scratch) / "site")
        with playwright.chromium.launch(**launch_options()) as browser, Server(site) as server:
            (long, importing), (short, _) = (
                with_game(browser, server, with_journal(played, entries)) for entries in (LONG, SHORT)
            )
            taps = [[page.evaluate(TAP, action) for page in (long, short)] for _ in range(60)]
            table, table_short = medians(*(table_tap(page, server) for page in (long, short)), rounds=21)
    (drawn, saved), (drawn_short, saved_short) = (
        map(statistics.median, zip(*column, strict=True)) for column in zip(*taps, strict=True)
    )
    return [
        Figure("Walkthrough step, tap to paint, 10,000 journal entries", drawn, "ms", goal=16),
        Figure("The same", drawn, "ms", "10 entries", drawn_short, 2),
        Figure("Walkthrough step, tap until saved, 10,000 journal entries", saved, "ms", "10 entries", saved_short, 2),
        Figure("A table's chain, tap to paint, 10,000 journal entries", table, "ms", goal=16),
        Figure("The same", table, "ms", "10 entries", table_short, 2),
        Figure("Import, 10,000 journal entries, page", importing, "ms", goal=1000),
    ]


def table_tap(page: Page, server: Server) -> Callable[[], float]:
    """A trial that rolls the event at a town's gate, which goes into the game's journal."""
    page.add_init_script(WATCH)
    page.goto(server.url + "town-phase/events/")
    engine_ready(page)
    page.locator("[data-roll]").first.scroll_into_view_if_needed()
    return partial(chain, page)


def with_game(browser: Browser, server: Server, text: str) -> tuple[Page, float]:
    player = Player(browser.new_page(**PHONE), server.url + "town-phase/play/")
    player.page.evaluate(NOTE_IMPORT)
    player.bring_in(text).sheet.wait_for(state="detached", timeout=120_000)
    return player.page, float(player.page.evaluate("importedAt - chosenAt"))
