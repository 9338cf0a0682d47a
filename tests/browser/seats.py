"""Playing by taps under `rollbook host`."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.playing import Player


class Seat(Player):
    """A player who does not wait for the engine. Unless `keeping`, it never comes, and nor do the other pages."""

    def __init__(self, page, url, keeping=False):
        if not keeping:
            page.route("**/keep.json*", lambda route: route.abort())
        page.on("dialog", lambda question: question.accept())
        super().__init__(page, url)

    def visit(self, url):
        self.page.goto(url.replace("127.0.0.1", "lan.test"))
        return self

    def open_table(self):
        self.page.locator("[data-open-table]").tap()
        link = self.page.locator("a[data-join-link]").get_attribute("href")
        [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(self.page.screenshot())))
        assert code.text == link
        return code.text

    def sit(self, name, new=True):
        if new:
            self.page.locator(".rb-table-bar").get_by_label("Name", exact=True).fill(name)
        self.page.locator("[data-seat=new]" if new else f"[data-seat]:has-text('{name}')").tap()
        expect(self.page.locator("[data-seat]")).to_have_count(0)
        return self.settle()

    def press(self, name):
        return self._press(self.page, f"^{name}$")

    def go_to(self, ending):
        self.page.locator(f".md-nav a[href$='{ending}']").first.evaluate("link => link.click()")
        self.page.wait_for_url(f"**{ending}")

    def is_(self, state):
        expect(self.page.locator("html")).to_have_attribute("data-table", state)
        return self

    def downloaded(self, tap):
        with self.page.expect_download() as download:
            tap()
        return download.value.path()
