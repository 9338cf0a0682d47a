"""Reading the Effect and Cost columns. docs/town-adventures/stand-ins.md lists the phrases."""

import re
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from typing import NamedTuple

from pyengine import Asking, InputError, Row, Sum, signed
from pyengine.systems.town_adventures.state import Play

# Only where an amount stands. The dice parser reads it. A slash parts the values for several prices.
_SIGNED = r"(?P<amount>[+-][^/]+?)"
_AMOUNT = r"(?P<amount>[^+/-][^/]*?)"
PHRASES = {
    "nothing": r"none|no change|-?",
    "peril": rf"peril {_SIGNED}",
    "scene peril": rf"scene peril {_SIGNED}",
    "next roll": rf"next roll {_SIGNED}",
    "more leads": rf"{_AMOUNT} more leads?",
    "points": rf"gain {_AMOUNT} points?",
    "win": r"win the scene",
    "end": r"end the scene",
    "hurt": rf"lose {_AMOUNT} hp",
    "tired": rf"lose {_AMOUNT} fatigue",
    "expense": rf"lose \${_AMOUNT}",
    "reward": rf"reward {_SIGNED}\s*%",
    "fight": r"(?:\w+ )?fight",
    "temporary disgrace": r"temporary disgrace",
    "permanent disgrace": r"permanent disgrace",
    "escape": rf"escape at peril(?: {_SIGNED})?",
    "defeat": r"lose the adventure",
    "leads": rf"{_AMOUNT} leads?",
    "climax": rf"climax(?: after {_AMOUNT} wins?)?",
    "pick": r"pick within the type",
    "reroll": r"roll within the type",
    "new type": r"roll a new type",
}
FINDS_A_SCENE = ("leads", "climax")
FINDS_A_CHALLENGE = ("pick", "reroll", "new type")
STEERING = (*FINDS_A_SCENE, *FINDS_A_CHALLENGE)
"""These change no state: the procedure that rolled them acts on them."""
EXAMPLES = (
    *("none", "no change", "Peril +1", "scene Peril +1", "next roll +1", "1 more lead", "gain 1 point"),
    *("win the scene", "end the scene", "lose 1 HP", "lose 1 fatigue", "lose $1", "Reward +1%", "deadly fight"),
    *("temporary disgrace", "permanent disgrace", "escape at Peril +1", "lose the adventure", "1 lead", "Climax"),
    *("Climax after 1 win", "pick within the type", "roll within the type", "roll a new type"),
)
LIKENESS = 0.8
DICE = re.compile(r"\b\d*d\d+\b", re.IGNORECASE)
MOST_PRICES = 20


class Effect(NamedTuple):
    kind: str
    """A key of `PHRASES`, or "by hand"."""
    amount: int
    text: str
    """The phrase with its sums worked out: "lose $45"."""


def prices(row: Row) -> list[int]:
    """Every price in a Cost cell: "2", "1–3" or "1 / 3 / 5"."""
    cell = _plain(row["Cost"])
    if span := re.fullmatch(r"(\d+) ?- ?(\d+)", cell):
        found = list(range(int(span[1]), int(span[2]) + 1)[: MOST_PRICES + 1])
    else:
        found = [int(price) for price in re.findall(r"\d+", cell)] if re.fullmatch(r"[\d/, ]+", cell) else []
    if not found or min(found) < 1:
        raise row.fault(f'has the cost "{row["Cost"]}" in row "{row.name}"; write it like 2, 1–3 or 1 / 3 / 5')
    if len(found) > MOST_PRICES:
        raise row.fault(f'is past the limit of {MOST_PRICES} prices in row "{row.name}"; list fewer')
    return found


def phrases(row: Row, price: int | None = None) -> list[str]:
    """A row's phrases, as they stand at one of its prices."""
    cell = row["Effect"]
    if price is not None:
        tiers = prices(row)

        def tier(listed: re.Match[str]) -> str:
            values = listed[0].split("/")
            return values[tiers.index(price)].strip() if len(values) == len(tiers) else listed[0]

        cell = re.sub(r"[^\s/;]+(?:\s*/\s*[^\s/;]+)+", tier, cell)
        cell = re.sub(r"(\d+)(%?(?: [a-z]+)*?) per point", lambda m: f"{int(m[1]) * price}{m[2]}", cell, flags=re.I)
    return [phrase.strip(" .") for phrase in cell.split(";")]


def read(phrase: str, peril: int) -> Effect:
    """An amount with dice in it counts as 0 until it is `rolled`."""
    kind, amount, span = _parse(phrase)
    if amount is None or amount.has_dice:
        return Effect(kind, 0, phrase)
    return _worked_out(kind, phrase, span, amount.value({"Peril": peril}))


def rolled(play: Play, phrase: str, peril: int) -> Asking[Effect]:
    kind, amount, span = _parse(phrase)
    if amount:
        return _worked_out(kind, phrase, span, (yield from amount.roll(play, phrase, {"Peril": peril})))
    text = phrase
    while dice := DICE.search(text):
        text = f"{text[: dice.start()]}{(yield from play.roll(phrase, dice[0]))}{text[dice.end() :]}"
    return Effect(kind, 0, text)


def _parse(phrase: str) -> tuple[str, Sum | None, tuple[int, int]]:
    """A phrase's kind, its amount, and where that stands in it."""
    for kind, pattern in PHRASES.items():
        found = re.fullmatch(pattern.replace(" ", r"\s+"), re.sub("[−–—]", "-", phrase), re.IGNORECASE)
        if found and not found.groupdict().get("amount"):
            return kind, None, (0, 0)
        if found:
            with suppress(InputError):
                return kind, Sum.parse(found["amount"], ["Peril"]), found.span("amount")
    return "by hand", None, (0, 0)


def _worked_out(kind: str, phrase: str, span: tuple[int, int], amount: int) -> Effect:
    start, end = span
    if phrase[start] in "+-−–—":
        return Effect(kind, amount, phrase[:start] + signed(amount) + phrase[end:])
    return Effect(kind, max(0, amount), f"{phrase[:start]}{max(0, amount)}{phrase[end:]}")


def playable(*steering: str, priced: bool = False) -> Callable[[Row], None]:
    """The build's check of an Effect column whose procedure acts on this `steering`."""

    def check(row: Row) -> None:
        for phrase in (phrase for price in (prices(row) if priced else [None]) for phrase in phrases(row, price)):
            kind, place = _kind(phrase), f'has "{phrase}" in row "{row.name}"'
            if kind in STEERING and kind not in steering:
                raise row.fault(f"{place}, which does nothing in this table; take it out")
            if kind == "by hand" and (meant := _meant(phrase)):
                raise row.fault(f'{place}; write it like "{meant}", or put it in quotation marks to apply it by hand')

    return check


def _kind(phrase: str) -> str:
    return _parse(phrase)[0]


def _meant(phrase: str) -> str:
    """What unknown words were probably meant to be. Empty for plain prose."""
    if phrase.startswith(('"', "“")):
        return ""
    pieces = [piece for piece in re.split(r",(?!\d)|\.|\band\b|\bthen\b", phrase) if piece.strip()]
    if any(_kind(piece) not in ("by hand", "nothing") for piece in pieces):
        return "; ".join(filter(None, map(str.strip, pieces)))
    for kind, pattern in PHRASES.items():
        if re.search(r"\d|peril", phrase, re.IGNORECASE) and re.fullmatch(pattern, _plain(phrase)):
            return next(example for example in EXAMPLES if _kind(example) == kind)
    shape = _shape(phrase)
    shapes = {_shape(example): example for example in EXAMPLES}
    reordered = [each for each in shapes if set(each.split()) == set(shape.split())]
    return next((shapes[each] for each in reordered or get_close_matches(shape, shapes, 1, LIKENESS)), "")


def _shape(phrase: str) -> str:
    """Its words, with every amount alike."""
    words = re.sub(r"hit points?", "hp", DICE.sub("1", _plain(phrase)))
    return re.sub(r"[+-]? ?\d[\d/, +-]*(?:[×x*] ?peril ?|per point)*", " 1 ", words).replace("  ", " ").strip()


def _plain(text: str) -> str:
    return re.sub("[−–—]", "-", " ".join(text.casefold().split()))
