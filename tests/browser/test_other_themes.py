"""Our controls in a theme that is not Material: they leave its look alone, and follow it into the dark."""

from playwright.sync_api import expect

from site_hooks.commands.cli import main
from tests.browser.axe import violations
from tests.browser.rolling import open_page, roll

PAGE = f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Moor</title>
<style>
html {{ font-size: 10px }} body {{ font: 17px/1.5 serif }} body.night {{ background: #111; color: #eee }}
td {{ border: 1px solid; padding: 3px }} button {{ padding: 30px }}
header {{ position: sticky; top: 0; height: 50px }}
</style></head><body><header>The moor</header><main><h1>Moor</h1><h2>Sky</h2>
<table><thead><tr><th>d6</th><th>Sky</th></tr></thead>
<tbody><tr><td>1-3</td><td>Rain</td></tr><tr><td>4-6</td><td>Sun</td></tr></tbody></table>
{"<p>A long way.</p>" * 30}</main><footer>The end</footer></body></html>"""

LOOK = """[..."html body header h1 h2 main>p table th td footer".split(" ")].map((selector) => {
  const element = document.querySelector(selector), style = getComputedStyle(element);
  const names = ["font", "color", "background", "border", "padding", "margin", "colorScheme", "whiteSpace"];
  return [selector, element.offsetWidth, ...names.map((name) => style[name])];
})"""


def test_the_theme_keeps_its_look_and_our_controls_their_size_in_light_and_dark(page, serve, tmp_path):
    (tmp_path / "index.html").write_text(PAGE)
    url = serve(tmp_path).url
    page.goto(url)
    before = page.evaluate(LOOK)
    assert main(["enhance", str(tmp_path)]) == 0
    open_page(page, url)
    assert page.evaluate(LOOK) == before
    expect(page.locator("button[data-roll]")).to_have_css("font-size", "15px")

    roll(page.locator("button[data-roll]"))
    for scheme in ("light", "dark"):
        page.evaluate(f"document.body.classList.toggle('night', {str(scheme == 'dark').lower()})")
        expect(page.locator("html")).to_have_attribute("data-rb-scheme", scheme)
        assert violations(page, "[data-roll-table], .rb-ui") == []

    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    footer, bar = (page.locator(selector).bounding_box() for selector in ("footer", ".rb-bar"))
    assert footer["y"] + footer["height"] <= bar["y"]
