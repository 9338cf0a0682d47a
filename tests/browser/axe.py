"""axe-core's verdict on a part of the page."""

from functools import cache

from site_hooks.enhancing.runtime.deno import deno


@cache
def source():
    return deno("eval", 'import axe from "axe-core"; console.log(axe.source)').decode()


def violations(page, selector):
    """What axe-core finds wrong inside `selector`, one line for each element. An empty list is a pass."""
    assert page.locator(selector).count(), f"nothing to check at {selector}"
    if not page.evaluate("'axe' in window"):
        page.evaluate(source())
    page.evaluate("Promise.allSettled(document.getAnimations().map((animation) => animation.finished))")
    found = page.evaluate("async (selector) => (await axe.run(selector)).violations", selector)
    return [f"{rule['id']}: {node['html']}: {node['failureSummary']}" for rule in found for node in rule["nodes"]]
