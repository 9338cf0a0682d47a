"""The ways to mark text as private, and where a comment or element that opens in one of them ends."""

import re
from collections.abc import Mapping
from functools import lru_cache

from site_hooks.sources.code import FENCE

MARKER = re.compile(r"<!--[ \t]*(?P<mark>(?:roll|play):(?:(?!-->)[^\n]){0,200}?)[ \t]*-->")
"""Rollbook's own comments, which are not private."""
GAP = "\ue000"
"""Stands for private text until the lines are counted. A blank line in its place would cut a table or list in two."""
PRIVATE_KIND = r"(?:secret|private|[gd]m[-_ ]?(?:only|secrets?))(?!-?\w)"
BOX_KIND = rf"(?:{PRIVATE_KIND}|(?:secrets|[gd]m(?:[-_ ]?notes?)?)(?!-?\w))"
"""Most vaults keep secrets in a `[!gm]` callout, though a published book may mean advice by it."""
HIDING = rf"(?<![.\w-])hidden\b|display *: *none|\.(?i:{PRIVATE_KIND})"
"""Within the braces of an attribute list, such as `{: .secret }`."""

OPENERS = {
    "pair": "%%(?=(?:GM|SECRET)%%)",
    "obsidian": "%%",
    "section": rf"<!--(?=[ \t]*(?i:{BOX_KIND})[ \t]*-->)",
    "html": "<!--",
    "mdx": r"\{/\*",
    "kramdown": r"\{::comment\}",
    "liquid": r"\{%-?\s*comment\b",
    "if_false": r"\{%-?\s*if\s+false\s*-?%\}",
    "liquid_line": r"\{%-?\s*#",
    # Only with its closer, since formulas have "{# of dice}".
    "jinja": r"\{#(?=-?\s(?:[^{}]|\{\{[^{}]*\}\}|\{%[^{}]*%\})*?#\})",
    "hugo": r"\{\{[<%]\s*comment\s*[>%]\}\}",
    "link": r"\[(?://|comment)\]: *(?:#|<>) +\(",
}
COMMENT = re.compile(r"(?=[%<{\[])(?:" + "|".join(f"(?P<{kind}>{opener})" for kind, opener in OPENERS.items()) + ")")
COMMENT_CLUES = ("%%", "<!--", "{", "[//]", "[comment]")
CLOSERS = {
    "obsidian": re.compile("%%"),
    "html": re.compile("-->"),
    "mdx": re.compile(r"\*/\}"),
    "kramdown": re.compile(r"\{:/(?:comment)?\}"),
    "liquid_line": re.compile(r"%\}"),
    "jinja": re.compile(r"#\}"),
    "hugo": re.compile(r"\{\{[<%]\s*/\s*comment\s*[>%]\}\}"),
    "link": re.compile(r"\)[ \t]*$", re.MULTILINE),
}
NESTING = {
    "liquid": re.compile(r"\{%-?\s*(?P<closing>end)?comment\b[^%]*(?:%\})?"),
    "if_false": re.compile(r"\{%-?\s*(?P<closing>end)?if\b[^%]*(?:%\})?"),
}

ATTRIBUTES = r"""(?:=\s*"[^"]*"|=\s*'[^']*'|[^<>])*+"""
HIDING_BRACES = rf"\{{(?=[^{{}}\n]*(?-x:{HIDING}))[^{{}}\n]*\}}"
BLOCK = re.compile(
    rf"""(?=[>!?:/<{{\[])(?: (?P<callout>>[ \t\xa0*_\\{GAP}]*\[\\?![ \t]*{BOX_KIND}[^\]\n]*\])
    | (?P<admonition>(?<![\w!?])(?:!{{3,}}+|\?{{3,}}+\+?)[ \t]*{BOX_KIND})
    | (?P<box>(?<![^\s>])(?::{{3,}}+|/{{3,}}+))[ \t]*(?:{BOX_KIND}|{HIDING_BRACES})
    | (?P<attribute_line>(?=\{{:){HIDING_BRACES}[ \t]*$)
    | (?P<span>\[(?:[^\[\]]|\[[^\[\]]*\])*+\]{HIDING_BRACES})
    | <(?P<tag>[a-z][\w-]*+)(?P<attributes>(?:\s{ATTRIBUTES})?)> )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
BLOCK_CLUES = ("secret", "private", "gm", "dm", "hidden", "display", "visibility", "<template")
SECRET_FENCE = re.compile(rf"ad-{BOX_KIND}|.*{HIDING_BRACES}", re.IGNORECASE)
"""What follows the backticks."""
ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*("[^"]*"|'[^']*'|\S*))?""")
HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)", re.IGNORECASE)
PRIVATE_CLASS = re.compile(rf"(?<![\w-]){PRIVATE_KIND}", re.IGNORECASE)
VOID = {"area", "br", "col", "embed", "hr", "img", "source", "track", "wbr"}
NO_TAGS_WITHIN = r"```(?s:.*?)```|`[^`\n]*`|<script\b(?s:.*?)</script>"
SECTION_TAGS = re.compile(
    rf"<!--[ \t]*(?P<closing>/|end[-_ ]?)?[ \t]*{BOX_KIND}[ \t]*-->|(?P<skip>`<!--[^<>]*>`)", re.IGNORECASE
)
GM_ONLY_LINE = re.compile(r"<!--[ \t]*[gd]m[-_ ]?only[ \t]*-->[ \t]*$", re.IGNORECASE | re.MULTILINE)


def line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def comment_end(opener: re.Match[str]) -> int | None:
    kind = opener.lastgroup or ""
    if kind in NESTING:
        return nested_end(NESTING[kind], opener.string, opener.start())
    if kind == "section":
        return section_end(opener)
    if kind == "pair":
        return pair_end(opener)
    closer = CLOSERS[kind].search(opener.string, opener.end())
    return closer.end() if closer else None


def pair_end(opener: re.Match[str]) -> int:
    """`%%GM%%` hides all up to the next, as in the Obsidian plugin that exports a vault for players."""
    text = opener.string
    end = text.index("%%", opener.end()) + len("%%")
    mark = text[opener.start() : end]
    closer = text.find(mark, end)
    return end if closer < 0 else closer + len(mark)


def section_end(opener: re.Match[str]) -> int | None:
    """`<!-- gm-only -->` hides all up to `<!-- /gm-only -->`."""
    text, last_closer = opener.string, last_section_end(opener.string)
    if last_closer >= opener.end():
        return nested_end(SECTION_TAGS, text, opener.start()) or last_closer
    # A lone `<!-- secret -->`, or a remark within a line, is an ordinary comment.
    line = GM_ONLY_LINE.match(text, opener.start())
    if line and not text[line_start(text, line.start()) : line.start()].strip(" \t>"):
        return None
    return text.index("-->", opener.end()) + len("-->")


@lru_cache(1)
def last_section_end(text: str) -> int:
    return max((tag.end() for tag in SECTION_TAGS.finditer(text) if tag["closing"]), default=0)


def box_end(opener: re.Match[str]) -> int | None:
    fences = re.compile(rf"(?<![^\s>]){opener['box'][0]}{{3,}}+(?P<closing>[ \t]*$)?", re.MULTILINE)
    return nested_end(fences, opener.string, opener.start())


def element_end(opener: re.Match[str]) -> int | None:
    if opener["tag"].lower() in VOID:
        return opener.end()
    tags = re.compile(rf"<(?P<closing>/)?{opener['tag']}(?![\w-]){ATTRIBUTES}>|(?P<skip>{NO_TAGS_WITHIN})", re.I)
    return nested_end(tags, opener.string, opener.start())


def nested_end(tags: re.Pattern[str], text: str, start: int) -> int | None:
    """Each match opens a level, unless it has the group `closing` or `skip`."""
    depth = 0
    for tag in tags.finditer(text, start):
        if tag.lastgroup != "skip":
            depth += 1 if tag["closing"] is None else -1
            if depth <= 0:
                return tag.end()
    return None


def attributed_block(attributes: re.Match[str]) -> tuple[int, int]:
    """As in Jekyll, `{: .secret }` belongs to the block straight above it, or else to the one below."""
    text = masked_fences(attributes.string)
    start = own_line = line_start(text, attributes.start())
    lead = text[own_line : attributes.start()]
    boundary = re.compile(rf"^[ \t]*(?:>[ \t]*){{0,{lead.count('>')}}}(?:#{{1,6}} .*)?$", re.MULTILINE)
    while start and not boundary.match(text, above := line_start(text, start - 1)):
        start = above
    if start < own_line:
        return start + len(lead), attributes.end()
    below = boundary.search(text, attributes.end() + 1)
    return attributes.start(), max(attributes.end(), below.start() - 1) if below else len(text)


@lru_cache(1)
def masked_fences(text: str) -> str:
    """At the same length. A blank line within code ends no block."""
    return FENCE.sub(lambda fence: fence["lead"].ljust(len(fence[0]), "x"), text)


def starts_line(opener: re.Match[str]) -> bool:
    """But for the marks of quotes. Within a list item, Markdown itself gives attributes to the text above them."""
    *above, lead = opener.string[max(0, opener.start() - 200) : opener.start()].split("\n")
    under_text = bool(above and above[-1].strip(" \t>"))
    return not lead.strip(" \t>") and not (under_text and lead.replace("> ", "").strip(">"))


def is_private_block(opener: re.Match[str]) -> bool:
    """For a match of `BLOCK`."""
    return hides_content(opener) if opener["tag"] else starts_line(opener) if opener["attribute_line"] else True


def may_be_advice(opening: str) -> bool:
    """For what opens a private callout or box."""
    return not (PRIVATE_CLASS.search(opening.removeprefix("ad-")) or re.search(HIDING_BRACES, opening))


def is_hidden(attributes: Mapping[str, str | None]) -> bool:
    """Foundry marks the GM's text with a class, and authors' own style sheets often do too."""
    style, classes = attributes.get("style") or "", attributes.get("class") or ""
    return "hidden" in attributes or bool(HIDING_STYLE.search(style) or PRIVATE_CLASS.search(classes))


def hides_content(tag: re.Match[str]) -> bool:
    """Icon sheets, form fields, empty boxes and templates with attributes are hidden for a script's sake."""
    name = tag["tag"].lower()
    attributes = {key.lower(): value for key, value in ATTRIBUTE.findall(tag["attributes"])}
    if name == "template" and not attributes:
        return True
    empty_box = "id" in attributes and tag.string.startswith(f"</{tag['tag']}>", tag.end())
    return is_hidden(attributes) and not empty_box and name not in ("input", "svg")
