"""Finds the `%% comments %%` that another generator has published."""

import re
from collections.abc import Iterator

from lxml import etree

from site_hooks.sources.code import CODE_TAGS

SHOWN_COMMENT = re.compile(r"%%.*?(?:%%|\Z)", re.DOTALL)


def shown_comment(root: etree._Element) -> str | None:
    """The first `%% comment %%` that rendered HTML shows outside code."""
    found = SHOWN_COMMENT.search("".join(prose(root))) if "%%" in str(root.xpath("string()")) else None
    return found[0] if found and found[0].count("%%") > 1 else None


def prose(root: etree._Element) -> Iterator[str]:
    walk = etree.iterwalk(root, ("start", "end", "comment"))
    for event, element in walk:
        if event != "start":
            yield (element.tail or "") if element is not root else ""
        elif element.tag in (*CODE_TAGS, "textarea") or "mermaid" in element.get("class", "").split():
            walk.skip_subtree()
        else:
            yield element.text or ""
