"""Finds the requests to other sites that an author's own choices add to a page."""

import re

LOADED = re.compile(
    r"""(?:<(?:script|img|iframe|audio|video|source|embed)\b[^>]*?\ssrc=
    | <link\b(?=[^>]*rel=["']?(?:stylesheet|icon|pre))[^>]*?\shref=
    | url\( | @import\s+
    )["']?(?:https?:)?//([\w.-]+)""",
    re.VERBOSE,
)
# These are made by Material's scripts, which the page shows only by a mark.
SCRIPTED = {
    'class="mermaid"': "unpkg.com",
    "googletagmanager.com/gtag": "www.googletagmanager.com",
}
REPOSITORY = re.compile(r'<a href="https?://(github\.com|[^/"]*gitlab[^/"]*)[^>]*data-md-component="source"')


def outside_hosts(text: str) -> set[str]:
    """The hosts that a page or a stylesheet asks for something."""
    hosts = {*LOADED.findall(text), *(host for mark, host in SCRIPTED.items() if mark in text)}
    return hosts | {host.replace("github.com", "api.github.com") for host in REPOSITORY.findall(text)}
