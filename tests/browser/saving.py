"""Steps that the tests of offline use share."""

from playwright.sync_api import expect

from tests.browser.chromium import engine_ready


def expect_offline(page, state):
    expect(page.locator("html")).to_have_attribute("data-offline", state)


def visit(page, url):
    page.goto(url)
    engine_ready(page)
    expect_offline(page, "saved")


def roll(page):
    """Roll the page's first table in the engine, and give the result's text."""
    engine_ready(page)
    page.locator("button[data-roll]").first.tap()
    return page.locator("[data-roll-result]:not([aria-busy=true])").inner_text()
