"""What a note keeps to itself: its front matter and its comments. In doubt, it stays private."""

import re

import yaml

MARKER = re.compile(r"<!--[ \t]*(?P<mark>(?:roll|play):[^\n>]{0,200}?)[ \t]*-->")
FRONT_MATTER = re.compile(
    r"""\s*(?P<fence>---|\+\+\+)[ \t]*\n
    (?P<fields>(?:[ \t]*(?:\#.*)?\n)*[ \t{"']*\w[^\n:=|]*[:=](?s:.*?))
    ^(?:(?P=fence)|\.\.\.)[ \t]*$""",
    re.MULTILINE | re.VERBOSE,
)
# Matched as text, so that it holds in TOML, and in YAML that is broken somewhere else.
PRIVATE = re.compile(
    r"""(?:^|[{,])[ \t]*["']?(?:
      (?:dg-)?publish(?:ed)?["']?[ \t]*[:=][\s"'\[-]*(?:false|no|off|0)
    | (?:draft|private)["']?[ \t]*[:=][\s"'\[-]*(?:true|yes|on|1)
    )\b""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
CODE_OR_COMMENT = re.compile(
    r"""^[ \t>]*(?P<fence>`{3,}+|~{3,}+)(?P<language>[^`\n]*)\n(?s:.*?)^[ \t>]*(?P=fence)[`~]*[ \t]*$
    | (?<![`\\])(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)
    | (?P<comment>%%(?s:.*?)(?:%%|\Z) | <!--(?s:.*?)(?:-->|\Z))""",
    re.MULTILINE | re.VERBOSE,
)
GAP = "\ue000"
"""Stands for a comment until the lines are counted. A blank line in its place would cut a table or list in two."""


def split_front_matter(text: str) -> tuple[str, str]:
    """The fields, and the text with blank lines in their place."""
    if found := FRONT_MATTER.match(text):
        return found["fields"], "\n" * found[0].count("\n") + text[found.end() :]
    return "", text


def is_private(text: str) -> bool:
    """The first paragraph counts too: its author may have forgotten a fence, or use MkDocs' unfenced fields."""
    return bool(PRIVATE.search(split_front_matter(text)[0] or text.lstrip().partition("\n\n")[0]))


def title_in(fields: str) -> str | None:
    try:
        values = yaml.load(fields, yaml.BaseLoader)
    except yaml.YAMLError:
        return None
    title = values.get("title") if isinstance(values, dict) else None
    return title if isinstance(title, str) else None


def without_comments(text: str) -> str:
    """Every line keeps its number. A comment that is never closed runs to the end, as in Obsidian."""

    def hide(found: re.Match[str]) -> str:
        if found["comment"] and not MARKER.fullmatch(found[0]):
            return GAP + f"\n{GAP}" * found[0].count("\n")
        # Obsidian draws these fences as diagrams and callouts, so their authors never see the comments in them.
        if (found["language"] or "").strip().startswith("mermaid"):
            return re.sub("%%.*", GAP, found[0])
        if (found["language"] or "").strip().startswith("ad-"):
            opening, _, rest = found[0].partition("\n")
            return f"{opening}\n{without_comments(rest)}"
        return found[0]

    return CODE_OR_COMMENT.sub(hide, text)
