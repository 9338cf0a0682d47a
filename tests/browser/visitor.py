"""A player in any browser: it asks of a driver only what both Playwright and WebDriver have."""

import json
import time
from functools import partial

from playwright.sync_api import Error

from tests.browser.waiting import PATIENCE, wait_until

# Noted from the first look at a page, and lost if the browser loads another.
WATCH = """(window.faults ??= (
  addEventListener("error", (event) => faults.push(event.message)),
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason))),
  []
))"""
FIND = """[...document.querySelectorAll(%s)].find((each) =>
  each.getClientRects().length && [each.textContent, each.ariaLabel, each.querySelector("[aria-label]")?.ariaLabel]
    .some((name) => name?.trim().startsWith(%s)))"""
SETTLED = "!document.querySelector('[data-walkthrough]:not([aria-busy=false])')"


class Visitor:
    """A subclass gives `go(url)`, `refresh()`, `back()`, `run(script)` and `type(text)`.

    It also gives `click(script)`, which says whether the element was still there to be clicked.
    """

    last_tap = 0

    def open(self, url):
        self.go(url)
        return self.ready()

    def reload(self):
        assert self.run(WATCH) == []
        self.refresh()
        return self.ready()

    def ready(self):
        state = self.until(f"{WATCH} && document.documentElement.dataset.engine?.match(/ready|failed/)?.[0]")
        assert state == "ready", self.run("document.querySelector('.rb-engine').textContent")
        return self.until(SETTLED) and self

    def until(self, script):
        return wait_until(
            lambda: self.run(script), explain=lambda: f"{script}\n{self.run('document.body.innerText')[-700:]!r}"
        )

    def tap(self, selector, *names):
        """For each name, the first match of `selector` whose name starts so."""
        for name in names:
            found = FIND % (json.dumps(selector), json.dumps(name))
            wait_until(partial(self._tap_unless_redrawn, found), explain=partial(str, found))
            self.last_tap = time.monotonic()
            self.until(SETTLED)

    def _tap_unless_redrawn(self, found):
        """A driver takes two steps to find and click, and clicks nothing if the page draws the element anew between."""
        self.until(f"({found}?.scrollIntoView({{block: 'center', behavior: 'instant'}}), !!{found})")
        # A tap that follows another at once is taken for half of a double tap.
        time.sleep(max(0, self.last_tap + 0.4 - time.monotonic()))
        return self.click(found)

    def sees(self, selector, text):
        self.until(f"document.querySelector({json.dumps(selector)})?.textContent.includes({json.dumps(text)})")

    def count(self, selector):
        return self.run(f"document.querySelectorAll({json.dumps(selector)}).length")

    def awaited(self, promise):
        """The value of a script that gives a promise."""
        self.run(
            f"void (window.settled = null, ({promise}).then((value) => [value], String).then((it) => settled = it))"
        )
        outcome = self.until("window.settled")
        assert isinstance(outcome, list), outcome
        return outcome[0]

    def offline_is(self, state):
        self.until(f"document.documentElement.dataset.offline === '{state}'")
        return self

    def visit(self, url):
        """Open the page, and stay until the site is saved."""
        return self.open(url).offline_is("saved")

    def roll(self):
        """Roll the page's first table in the engine, and give the result's text."""
        self.ready().tap("button[data-roll]", "")
        return self.until("document.querySelector('[data-roll-result][aria-busy=false]')?.innerText")


class InChromium(Visitor):
    def __init__(self, page):
        self.go, self.refresh, self.back, self.run = page.goto, page.reload, page.go_back, page.evaluate
        self.find = page.evaluate_handle
        self.type = page.keyboard.type
        # Unlike `evaluate`, this outlasts a page that is being replaced.
        self.until = lambda script: page.wait_for_function(script, polling=50, timeout=PATIENCE * 1000).json_value()

    def click(self, script):
        if not (element := self.find(script).as_element()):
            return False
        try:
            element.click()
        except Error as error:
            if "not attached" not in error.message:
                raise
            return False
        return True
