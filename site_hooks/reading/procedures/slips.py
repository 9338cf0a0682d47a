"""What authors write in place of a mechanic. It would be played as words, or as another mechanic, so it is noted."""

import re
from collections.abc import Iterator

from pyengine.dice.names import name_pattern
from site_hooks.reading.procedures.scope import Scope

Slip = tuple[str, str]
"""Its cause and its remedy."""

HALF_CHANGE = re.compile(r"(?P<name>.{1,80}?) ?(?P<sign>[-−+])(?:(?P=sign)| ?(?P<amount>\d{1,9}))")
BARE_TEST = re.compile(r"(?P<name>.{1,80}?) ?(?:[=!]=|[<>≤≥≠]| has ).+")
FOREIGN = (
    (r"otherwise:?", "`else`"),
    (r"(?:elif|elsif|otherwise,? if) (.+)", r"`else if \1`"),
    (r"unless (.+)", r"`if not \1`"),
    (r"when (.+)", r"`if \1`"),
    (r"(?:while|until) .+", "an `if` with a link back to its step"),
    (r"go ?to (?:step )?(\d+)", r"a link, as in [go on](#step-\1)"),
)
CHANGE_SIGN = re.compile(r" ?[-−+]=")
ENDS_IN_IF = re.compile(r"(?<!\w)(?:if|when|unless) $", re.IGNORECASE)


def in_span(text: str, scope: Scope) -> Iterator[Slip]:
    """For a code span that is no mechanic."""
    if (half := HALF_CHANGE.fullmatch(text)) and scope.get(half["name"]):
        sign = "+=" if half["sign"] == "+" else "-="
        yield f"`{text}` changes nothing", f"write `{half['name']} {sign} {half['amount'] or 1}`"
    elif (test := BARE_TEST.fullmatch(text)) and scope.get(test["name"]):
        yield f"`{text}` tests nothing", f"write `if {text}`"
    for pattern, meant in FOREIGN:
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            yield f"`{text}` is no mechanic", f"write {found.expand(meant)}"


def in_prose(prose: str, next_span: str, scope: Scope) -> Iterator[Slip]:
    """`next_span` is the code span that follows it, if one does."""
    for sign in CHANGE_SIGN.finditer(prose):
        before = prose[max(sign.start() - 80, 0) : sign.start()]
        for name in scope.names_in(before):
            if re.search(rf"(?<!\w){name_pattern(name)}$", before):
                yield f'"{name}{sign[0]}" changes nothing outside a code span', "put the mechanic between backticks"
    name, equals, _ = next_span.partition("=")
    if equals and scope.get(name.strip()) and ENDS_IN_IF.search(prose[-10:]):
        yield f"`{next_span}` sets {name.strip()}", f"to test it, write `if {next_span}`"
