"""Rolls in a page as a player would, and checks what it shows against the engine on this side."""

import re
from collections import Counter

from pyengine.cup import Cup
from pyengine.data import POOL_SIZE
from pyengine.dice import parse
from pyengine.dice import roll as roll_expression
from pyengine.tables import roll_table
from tests.browser.chromium import engine_ready

FINAL = "[data-roll-result][aria-busy=false]"
ENGINE_FILES = "rollbook/*.bin"

# A second tap on one button within this many milliseconds is half of a double tap.
BETWEEN_TAPS = 400

FOLLOW_LINK = """(href) => {
  document.querySelector("[data-md-component=container]").dataset.left = "";
  document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
}"""

SEEN = """(table) => {
  const result = table.querySelector("[data-roll-result]"), lit = [...table.querySelectorAll("[aria-current=true]")];
  const inSight = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    const header = document.querySelector(".md-header").getBoundingClientRect().bottom;
    return top >= header - 1 && top + Math.min(bottom - top, 40) <= result.getBoundingClientRect().top + 1;
  };
  return {
    faces: result.dataset.faces, total: result.dataset.total, text: result.textContent,
    rows: lit.map((element) => element.dataset.row), words: lit.map((element) => element.textContent).join(" "),
    inSight: lit.slice(0, 1).every(inSight) && result.getBoundingClientRect().bottom <= innerHeight,
  };
}"""

# A large book has thousands of buttons, so they are clicked from inside the page.
ROLL_TABLES = f"""async () => {{
  const seen = [];
  for (const button of document.querySelectorAll("[data-roll], [data-offer], [data-random-row]")) {{
    button.closest("details")?.setAttribute("open", "");
    scrollBy(0, button.getBoundingClientRect().top - innerHeight / 2);
    // A panel hears that it is near the screen a frame or two after a jump.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const {{ x, y, width, height }} = button.getBoundingClientRect(), table = button.closest("[data-roll-table]");
    const covered = !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    button.click();
    for (const until = Date.now() + 10_000; !table.querySelector("{FINAL}") && Date.now() < until;) {{
      // Every name is 0, and every pool has one die.
      table.querySelector(".rb-drawer :is(.rb-keys, .rb-line) > .rb-button")?.click();
      await new Promise((resolve) => setTimeout(resolve));
    }}
    seen.push({{ ...({SEEN})(table), covered, button: {{ ...button.dataset, early: null }} }});
  }}
  return seen;
}}"""

ROLL_PROSE = """async () => {
  const seen = [];
  for (const button of document.querySelectorAll("article :is([data-dice], [data-span]):not(.rb-roll *)")) {
    button.click();
    const panel = document.querySelector(".rb-floating"), result = panel.querySelector("[role=status]");
    while (result.getAttribute("aria-busy") === "true") await new Promise((resolve) => setTimeout(resolve));
    const { faces, total } = result.dataset, asks = Boolean(panel.querySelector("[role=alert]"));
    seen.push({ dice: button.dataset.dice, faces, total, asks, text: `${button.textContent}: ${result.textContent}` });
  }
  return seen;
}"""


def open_page(page, url):
    page.goto(url)
    engine_ready(page)


def turn_to(page, url):
    """Follow a link, as a reader would, which spares starting Python again."""
    if page.url == "about:blank":
        return open_page(page, url)
    page.evaluate(FOLLOW_LINK, url)
    page.locator("[data-md-component=container]:not([data-left])").wait_for()
    return engine_ready(page)


def roll(button):
    """Tap, and give the result once it is final."""
    button.tap()
    result = button.page.locator(FINAL)
    result.wait_for()
    return result


def faces_of(text):
    return [int(face) if face.lstrip("-").isdigit() else face for face in text.split(",") if face]


def enter(page, *faces):
    """Tap faces on the real-dice pad."""
    for face in faces:
        page.locator(".rb-keys").get_by_role("button", name=str(face), exact=True).tap()


def hear_rolls(page):
    """Give a list that grows by each final roll, in any page of this profile."""
    heard = []
    page.context.expose_function("heard", heard.append)
    page.context.add_init_script("document.addEventListener('rollbook:rolled', (event) => heard(event.detail.results))")
    return heard


def roll_everything(page, url, book):
    """Roll every control of one page. Gives how many there were of each kind, and whatever was wrong."""
    turn_to(page, url)
    counts, faults = Counter(), []
    for seen in page.evaluate(ROLL_TABLES):
        button = seen["button"]
        id = button.get("roll") or button.get("offer") or button["randomRow"]
        counts["rollers" if "roll" in button else "random rows"] += 1
        if fault := table_fault(book, id, button["rows"], seen):
            faults.append(f"{id}: {fault}")
    for seen in page.evaluate(ROLL_PROSE):
        counts["dice in prose"] += 1
        if fault := prose_fault(seen):
            faults.append(f"{url}: {fault}")
    for button in page.locator("[data-together]").all():
        counts["generators"] += 1
        button.dispatch_event("click")
        page.wait_for_function("!document.querySelector('dialog [aria-busy=true]')")
        if page.locator("dialog [data-total]").count() != page.locator("dialog .rb-part").count():
            faults.append(f"{url}: a part of {button.get_attribute('data-title')} did not roll")
        page.go_back()
    return counts, faults


def table_fault(book, id, number, seen):
    if seen["faces"] is None:
        return seen["text"].strip()
    roller = book.roller(id)
    if roller.get("sentence"):
        return "the sentence has a hole in it" if "[" in seen["text"] else None
    names = {} if roller["dice"] == "card" else {name: int(name == POOL_SIZE) for name in parse(roller["dice"]).names}
    expected = roll_table(book, id, Cup(faces_of(seen["faces"]), chance=None), follow=False, names=names)
    if float(seen["total"]) != expected["total"]:
        return f"{seen['faces']} shows the total {seen['total']}"
    if "rows" in expected:
        return None if len(seen["rows"]) == len(expected["rows"]) else f"{seen['faces']} lit {seen['rows']}"
    if expected["row"] is None:
        return "a throw into a gap lit a row" if seen["rows"] else None
    row = roller["rows"][expected["row"]]
    if not seen["rows"] or any(f"{number}.{expected['row']}" not in lit.split() for lit in seen["rows"]):
        return f"{seen['faces']} lit {seen['rows']}, not row {expected['row']}"
    printed = " ".join(part for part in row.get("parts", [row["text"]]) if isinstance(part, str))
    if missing := [word for word in re.findall(r"\w+", printed) if word not in seen["words"]]:
        return f"{seen['faces']} lit a row without {missing}"
    if seen["covered"]:
        return "something lies over its button"
    return None if seen["inSight"] else f"{seen['faces']} left the row or the result out of sight"


def prose_fault(seen):
    if seen["asks"]:
        return None
    if seen["total"] is None:
        return seen["text"].strip()
    if seen["dice"] and roll_expression(seen["dice"], Cup(faces_of(seen["faces"]), chance=None)).total != float(
        seen["total"]
    ):
        return f"{seen['dice']} with {seen['faces']} shows {seen['total']}"
    return None
