"""axe-core's verdict on a part of the page."""

from functools import cache

from site_hooks.enhancing.runtime.deno import deno

FINISH_ANIMATIONS = """for (const animation of document.getAnimations()) {
  if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
}"""


@cache
def source():
    return deno("eval", 'import axe from "axe-core"; console.log(axe.source)').decode()


def violations(page, selector):
    """What axe-core finds wrong inside `selector`, one line for each element. An empty list is a pass."""
    assert page.locator(selector).count(), f"nothing to check at {selector}"
    if not page.evaluate("'axe' in window"):
        page.evaluate(source())
    # Colours are judged as they end up. A wait for that would have no bound.
    page.evaluate(FINISH_ANIMATIONS)
    found = page.evaluate("async (selector) => (await axe.run(selector)).violations", selector)
    return [f"{rule['id']}: {node['html']}: {node['failureSummary']}" for rule in found for node in rule["nodes"]]
