"""Screenshots of a table, a chain and each Play page and its dialogs, on a phone and a laptop, in light and dark.

`python -m tests.browser.screenshots FOLDER` also lays the best side by side, as the README's .github/rollbook.png.
"""

import sys
from base64 import b64encode
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from site_hooks.book import build_book
from tests.browser.chromium import PHONE, launch_options
from tests.browser.playing import Player
from tests.browser.rolling import FINAL, enter, open_page
from tests.browser.server import Server
from tests.engine.playing import PROJECT

TABLES = {
    "table": ("town-phase/haggling/", "town-phase/haggling#haggling-results", [4, 6, 1]),
    "chain": ("town-phase/events/", "town-phase/events#entering-town", [1, 3, 2, 3, 3, 4, 4]),
}
BEST = ["chain-phone-light", "town-phase-phone-dark", "realm-events-phone-light"]
DEVICES = {"phone": PHONE, "laptop": {"viewport": {"width": 1366, "height": 768}, "has_touch": True}}


def scenes(page: Page, url: str) -> Iterator[str]:
    for name, (path, roller, faces) in TABLES.items():
        open_page(page, url + path)
        page.locator(f"[data-roll-table='{roller}']").get_by_role("button", name="Enter real dice").tap()
        enter(page, *faces)
        page.locator(FINAL).wait_for()
        yield name

    def play(system: str) -> Player:
        return Player(page, f"{url}{system}/play/", real_dice=True)

    party = play("town-phase")
    yield "new-game"
    party.name("Kit").join("Ula").join("Bram")
    party.tap("Haggle", "Busy crossroads", 3, "None of these", "Roll", [5, 4, 1], [6, 6, 4])
    yield "town-phase"
    party.tap("Take Old friends", "Find lodging", "Inn").join("Isolde").join("Marten").join("Old Tam").tap("Bram")
    yield "party"
    for dialog in ("Sheet", "Journal", "More"):
        party.tap(dialog)
        yield dialog.lower()
        party.close_sheet()
    play("settlement-actions").tap("Have a good meal", 5, 100, 8, 6, "A good meal", [5])
    yield "settlement-actions"
    realm = play("realm-events").tap("Roll the season", [17], "Name a settlement").type("Fen").tap("No", "OK")
    realm.tap("Advance time", "End the month", "Advance time")
    yield "realm-events"
    hero = play("town-adventures").tap("Start an adventure", "Money", 1000, "Peril 3", [3, 3, 3], "Find the next scene")
    hero.tap([6, 6, 6], [1], [5], "Face the challenge", "Disguise", 13, "Roll", [5, 5, 5], "Pay now", "Hurt (3)")
    yield "town-adventures"
    play("card-encounters").tap("A day in a zone", 3, "No", ["7S"], ["4H"], "No, carry on")
    yield "card-encounters"


def side_by_side(browser: Browser, pictures: list[Path], out: Path) -> None:
    images = "".join(f'<img src="data:image/png;base64,{b64encode(each.read_bytes()).decode()}">' for each in pictures)
    page = browser.new_page(viewport={"width": 1200, "height": 800})
    look = "div { display: flex; gap: 16px; width: max-content } img { border: 1px solid #888; border-radius: 14px }"
    page.set_content(f"<style>{look}</style><div>{images}</div>")
    page.locator("div").screenshot(path=out, omit_background=True)


def main(folder: Path) -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = build_book(PROJECT, Path(scratch) / "site")
        with playwright.chromium.launch(**launch_options()) as browser, Server(site) as server:
            for device, scheme in product(DEVICES, ("light", "dark")):
                calm = {"reduced_motion": "reduce", "service_workers": "block"}
                with browser.new_page(**DEVICES[device] | calm, color_scheme=scheme) as page:
                    for name in scenes(page, server.url):
                        page.wait_for_timeout(400)
                        page.screenshot(path=folder / f"{name}-{device}-{scheme}.png")
            side_by_side(browser, [folder / f"{name}.png" for name in BEST], folder / "rollbook.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
