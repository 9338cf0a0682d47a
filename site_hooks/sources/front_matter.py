"""A note's front matter: the fields above its text. Only what Rollbook asks for by name is ever shown."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from site_hooks.sources.secrets import blanked, without_comments

Fields = dict[str, Any]

LEADING = re.compile(r"(?:\s|%%.*?%%|<!--.*?-->|\{%-?\s*comment\b.*?endcomment\s*-?%\})*+", re.DOTALL)
FENCED = re.compile(
    r"(?P<fence>---|\+\+\+)(?:ya?ml|toml|json)?[ \t]*\n(?P<fields>(?s:.*?))^(?:(?P=fence)|\.\.\.)[ \t]*$", re.MULTILINE
)
FIELD = r"[a-z$][\w-]* *[:=].*"
UNCLOSED = re.compile(rf"(?:---|\+\+\+)[ \t]*\n(?P<fields>{FIELD}(?:\n.*\S.*|\n\s*\n{FIELD})*)")
JSON = re.compile(r'(?P<fields>\{\s*"[^"\n]+"\s*:(?:.*\}|(?s:.*?)^\}))[ \t]*$', re.MULTILINE)
"""Hugo's, which has no fence."""
FIRST_KEY = re.compile(r"""(?:[ \t]*(?:\#.*)?\n)*+[\s{"']*(?:\Z|\[\w+\]$|(?:<<|[^\s*>!|<\[-][^\n:=|]*)[:=])""", re.M)
PLAIN_KEY = re.compile(r"^[a-z$@_][\w-]* *[:=](?:\s|$)", re.MULTILINE)
IS = r"""["']?[ \t]*[:=](?:[\s:"'“”„‘’\[-]|!!bool|\#.*+)*"""
"""All that may stand between a key and its value."""
# Matched as text, so that it holds in TOML, and in YAML that is broken somewhere else.
PRIVATE = re.compile(
    rf"""(?:^|[{{,])[ \t]*["']?(?:
      (?:dg-)?publish(?:ed)?{IS}(?:false|no|off|0)
    | (?:draft|private){IS}(?:true|yes|on|1)
    | (?:secret|[gd]m[-_ ]?only){IS}(?:true|yes)
    )\b""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
MORE_WORDS = re.compile(r"(?:(?<=\d)|(?<=on)) +\w")
"""A soldier's pay is no field: "Private: 1 gp a day"."""
LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


def text_start(text: str, start: int) -> int:
    leading = LEADING.match(text, start)
    assert leading
    return leading.end()


def blocks(text: str) -> Iterator[re.Match[str]]:
    """Templates leave a second block under the first, and linters a comment above it."""
    end = 0
    while block := FENCED.match(text, at := text_start(text, end)) or UNCLOSED.match(text, at) or JSON.match(text, at):
        fields = block["fields"]
        # Text between two horizontal rules looks much the same.
        keyed, spaced = bool(PLAIN_KEY.search(fields)), fields.startswith("\n") and bool(fields.strip())
        if not ((keyed or not (at and spaced)) if FIRST_KEY.match(fields) else (keyed and not spaced)):
            return
        yield block
        end = block.end()


def without_front_matter(text: str) -> str:
    """Every line keeps its number."""
    return blanked(text, [block.span() for block in blocks(text)], "")


def is_private(text: str) -> bool:
    """The first paragraph counts too: its author may have forgotten a fence, or use MkDocs' unfenced fields."""
    fenced = list(blocks(text))
    if any(PRIVATE.search(block["fields"]) for block in fenced):
        return True
    end = fenced[-1].end() if fenced else 0
    opening = (text[at:].lstrip(" \t\n-").partition("\n\n")[0] for at in (end, text_start(text, end)))
    return any(not MORE_WORDS.match(part, field.end()) for part in opening for field in PRIVATE.finditer(part))


def read_fields(text: str) -> Fields:
    """A broken block gives none."""
    fields: Fields = {}
    for block in blocks(text):
        try:
            values = tomllib.loads(block["fields"]) if block[0][0] == "+" else yaml.load(block["fields"], LOADER)
        except (yaml.YAMLError, tomllib.TOMLDecodeError):
            continue
        fields = (values if isinstance(values, dict) else {}) | fields
    return fields


def text_field(fields: Fields, *names: str) -> str:
    """The first of these that is given, as text and without its comments."""
    given = (value for name in names if isinstance(value := fields.get(name), str | int | float) and value != "")
    return without_comments(str(next(given, "")))


def tags_html(fields: Mapping[str, Any]) -> str:
    """For `dice: #tag`. The reader takes this off the page again."""
    value = fields.get("tags") or fields.get("tag") or ""
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    tags = re.findall(r"[\w/-]+", without_comments(text))
    return f'<div data-rollbook-tags="{" ".join(tags)}"></div>' if tags else ""
