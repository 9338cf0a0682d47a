"""A Roll button answers before the page's own script has come."""

from playwright.sync_api import expect

from tests.browser.chromium import engine_ready
from tests.browser.rolling import FINAL, hear_rolls

ROWS = "".join(f"| {number} | Meeting {number} |\n" for number in range(1, 21))


def test_the_row_that_lights_first_is_the_one_that_the_engine_gives(page, serve, build):
    server = serve(build({"index.md": f"# Road\n\n| d20 | Who |\n|---|---|\n{ROWS}"}))
    server.stalling = ["rollbook/page.*.js"]
    rolls = hear_rolls(page)
    page.goto(server.url, wait_until="commit")
    page.locator("button[data-roll]").tap()
    lit = page.locator("tr[aria-current=true]")
    expect(lit).to_be_in_viewport()
    number = lit.locator("td").first.inner_text()
    page.locator("button[data-roll]").tap()
    assert page.locator("html").get_attribute("data-rolling") is None

    server.stalling = []
    expect(page.locator(FINAL)).to_have_attribute("data-total", number)
    expect(lit.locator("td").first).to_have_text(number)
    assert len(rolls) == 1


def test_a_first_tap_is_finished_once_by_the_next_page(page, serve, build):
    server = serve(build({"index.md": f"# Road\n\n| d20 | Who |\n|---|---|\n{ROWS}", "inn.md": "# Inn"}))
    server.stalling = ["rollbook/page.*.js"]
    rolls = hear_rolls(page)
    page.goto(server.url, wait_until="commit")
    page.locator("button[data-roll]").tap()
    number = page.locator("tr[aria-current=true] td").first.inner_text()
    page.goto(server.url + "inn/", wait_until="commit")

    server.stalling = []
    engine_ready(page)
    page.goto(server.url)
    expect(page.locator(FINAL)).to_have_attribute("data-total", number)
    assert len(rolls) == 1
