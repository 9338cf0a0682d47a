"""Sums that stand in a row, such as "n × EDL × 10 gp". The dice parser reads each whole, or the build fails."""

import re
from collections.abc import Mapping, Sequence
from math import floor
from typing import Any, NamedTuple

from pyengine.cup import Cup, FacesNeededError
from pyengine.dice import name_key, parse, roll, sum_before
from pyengine.dice.names import name_pattern
from pyengine.errors import InputError
from pyengine.play.play import Play
from pyengine.play.questions import Asking
from pyengine.play.rows import Row

# Words beside a sum that would change it, and that the dice parser does not know.
LEADS_IN = re.compile(
    r"\b(half|twice|double|thrice|triple|quarter|third|\d+ (to|or))( (of|the|your|its|their))* ?$", re.I
)
GOES_ON = re.compile(r"\s*([-+−×*/÷^%½]|\d|(x|times|plus|minus|divided|squared|doubled|halved)\b)", re.I)
RANGE = re.compile(r"(?<![\w.])\d+[-–]\d+(?![\w.])")


GROUPED = re.compile(r"\d['’]\d|[1-9]\d*\.\d{3}(?!\d)")


def _refuse_grouped(text: str) -> None:
    if GROUPED.search(text):
        raise InputError("a number in it could be read in two ways; part thousands with a comma")


class Sum(NamedTuple):
    dice: str
    """As the dice parser writes it."""
    unit: str = ""

    @classmethod
    def parse(cls, text: str, names: Sequence[str] = ()) -> "Sum":
        """All of `text` as one sum. Raises `InputError` if it is none."""
        _refuse_grouped(text)
        if RANGE.search(text):
            raise InputError(f"{text.strip()} looks like a range; write dice, such as 1d3, or space the minus")
        expression = parse(text.strip(" ."), tuple(sorted(names, key=len, reverse=True)))
        for label in expression.labels:
            if name_key(label) not in map(name_key, names):
                raise InputError(f"{label} is no name that this sum can use")
        return cls(expression.text)

    @property
    def text(self) -> str:
        signs = {"*": " × ", "/": " ÷ ", "+": " + ", "-": " − "}
        return re.sub(r"(?<=[\w)])[-+*/]", lambda sign: signs[sign[0]], self.dice)

    @property
    def has_dice(self) -> bool:
        try:
            roll(self.dice, Cup(chance=None), dict.fromkeys(parse(self.dice).names, 1))
        except InputError as error:
            return isinstance(error, FacesNeededError)
        return False

    def value(self, names: Mapping[str, int] | None = None) -> int:
        """Of a sum with no dice, rounded down."""
        return floor(roll(self.dice, Cup(chance=None), names).total)

    def roll(self, play: Play[Any, Any], title: str, names: Mapping[str, int] | None = None) -> Asking[int]:
        """Its value, after a throw if it holds dice."""
        return (yield from play.roll(title, self.dice, names=names)) if self.has_dice else self.value(names)


def read_sum(
    row: Row, unit: str = "", *, names: Sequence[str] = (), column: str = "", after: str = "", dice: bool = True
) -> Sum:
    """The sum before a `unit` ("gp", or several as "hour|day"), or `after` some words, or else the whole text.

    It may hold these `names` and, unless `dice` is false, dice.
    """
    text = row[column] if column else row.text
    try:
        found = _after(text, after, names) if after else _before(text, unit, names) if unit else Sum.parse(text, names)
        if found.has_dice and not dice:
            raise InputError("dice cannot be rolled here; write a fixed amount")
    except InputError as error:
        where = f' after "{after}"' if after else f' before "{unit.partition("|")[0]}"' if unit else ""
        raise row.fault(f'has no amount that can be read{where} in row "{row.name}": {error}') from None
    return found


def _before(text: str, unit: str, names: Sequence[str]) -> Sum:
    ends = "|".join([r"[\d)½]", *(rf"(?<![^\W\d]){name_pattern(name)}" for name in names)])
    places = list(re.finditer(rf"(?:{ends})\s*(?P<unit>{unit})s?(?!\w)", text, re.I))
    if len(places) != 1:
        raise InputError(f"write {'only ' if places else ''}one, such as 2 × 1d6 {unit.partition('|')[0]}")
    [place] = places
    start = place.start("unit")
    written = sum_before(text, start, names)
    clause = re.split(r"[.,;:!?](?!\d)", text[:start])[-1]
    _refuse_grouped(clause)
    first = re.search("|".join([r"[\d(]", r"\bd\d", *(rf"\b{name_pattern(name)}" for name in names)]), clause)
    scaled = "|".join([r"\d", *map(name_pattern, names)])
    rest = text[place.end() :]
    if (
        RANGE.search(clause)
        or re.search(r"\d (to|or) \d", clause)
        or (first and LEADS_IN.search(clause[: first.start()]))
        or re.match(rf"\s*([-+−×*/÷]|x\b|times|plus|minus|per|for each|for every)\s*({scaled})", rest, re.I)
    ):
        raise InputError("words beside it change it; write the whole amount as one sum, with + − × and ÷")
    return Sum(written, place["unit"].lower())


def _after(text: str, words: str, names: Sequence[str]) -> Sum:
    places = list(re.finditer(rf"(?<!\w){re.escape(words)}(?![^\W\d])", text, re.I))
    if len(places) != 1:
        raise InputError(f'say "{words}" once')
    clause = re.split(r"[.,;:!?](?!\d)", text[places[0].end() :])[0]
    for end in reversed([word.end() for word in re.finditer(r"\w+\)*?(?=\W|$)|\)", clause)]):
        try:
            found = Sum.parse(clause[:end], names)
        except InputError:
            continue
        if not GOES_ON.match(clause, end) and clause[end : end + 1] != "–":
            return found
        break
    raise InputError(f"{clause.strip() or 'nothing'} is not one whole sum")
