"""Playing a walkthrough by taps, as tests/engine/playing.py does by requests."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import engine_ready

RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
# It also lifts the guard against double taps, which has a test of its own.
SETTLED = """() => {
  if (document.querySelector("[data-walkthrough]:not([aria-busy=false]), .rb-outcome[aria-busy=true]")) return false;
  for (const each of document.querySelectorAll("[data-settling]")) each.removeAttribute("data-settling");
  return true;
}"""


class Player:
    """`player.tap("Haggle", 3, "Roll", [4, 2, 1])`: text taps the button that starts with it, a list is real dice."""

    def __init__(self, page, url, real_dice=False):
        self.page = page
        self.screen = page.locator(".rb-walkthrough[data-live]")
        self.prompt = self.screen.locator("[data-prompt]")
        self.sheet = page.locator("dialog")
        self.visit(url)
        if real_dice:
            self.tap("More").in_sheet("I roll real dice").close_sheet()

    def visit(self, url):
        self.page.goto(url)
        engine_ready(self.page)
        return self.settle()

    def settle(self):
        self.page.wait_for_function(SETTLED)
        return self

    def tap(self, *answers):
        for answer in answers:
            if isinstance(answer, list):
                self._throw(answer)
            elif isinstance(answer, int) and self.prompt.locator("input").count():
                self.type(answer)
            else:
                exact = isinstance(answer, int)
                for fold in self.screen.locator("details:not([open])", has_text=str(answer)).all():
                    fold.locator("summary").tap()
                self._press(
                    self.screen, f"^{re.escape(str(answer).replace('-', '−') if exact else answer)}{'$' * exact}"
                )
        return self

    def start(self, title):
        """Tap the button of a procedure beside its rule."""
        return self._press(self.page, f"^(Play|Start): {re.escape(title)}")

    def type(self, text):
        self.prompt.locator("input").fill(str(text))
        return self._press(self.prompt, "^OK")

    def in_sheet(self, *labels):
        for label in labels:
            self._press(self.sheet, f"^{re.escape(label)}")
        return self

    def close_sheet(self):
        self.in_sheet("Close")
        self.page.wait_for_function("!document.querySelector('dialog')")
        return self

    def bring_in(self, text):
        """Import a file with this text."""
        file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
        self.tap("More").in_sheet("Games").sheet.locator("input[type=file]").set_input_files(file)
        return self

    def name(self, name):
        """Answer a new game's question for a name."""
        self.screen.locator(".rb-welcome input").fill(name)
        return self.tap("Save")

    def join(self, name):
        self.tap("Add a character").sheet.get_by_label("Name").fill(name)
        self.in_sheet("Add")
        expect(self.screen.get_by_role("button", name=name, pressed=True)).to_be_visible()
        return self.settle()

    def _throw(self, faces):
        for face in faces:
            if isinstance(face, str):
                suit = SUITS[face[-1]]
                self._press(self.prompt, f"^{suit}$")
                self._press(self.prompt, f"^{RANKS.get(face[:-1], face[:-1])} of {suit}$")
            else:
                self._press(self.prompt, f"^{face}$")

    def _press(self, within, pattern):
        name = re.compile(pattern.replace("/", r"\/"))
        # The question's own buttons come before the party's and the bar's.
        asked = self.prompt.get_by_role("button", name=name)
        found = within.get_by_role("button", name=name).or_(within.get_by_role("switch", name=name))
        (asked if within is self.screen and asked.count() else found).first.tap()
        return self.settle()


def purse(player):
    return player.screen.locator(".rb-ledger b")
