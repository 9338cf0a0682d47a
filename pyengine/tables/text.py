"""Results as plain text."""

import re
from collections.abc import Iterable, Iterator

from pyengine.cards import card_name
from pyengine.data import Die, Result
from pyengine.tables.rows import CARD


def number_text(number: float) -> str:
    return str(number if isinstance(number, int) else round(number, 4))


def listed(texts: Iterable[str]) -> str:
    """Several results in a line, kept apart by semicolons where a comma would not do."""
    texts = list(texts)
    return ("; " if any("," in text or "→" in text for text in texts) else ", ").join(texts)


def plain_text(result: Result) -> str:
    """The whole result: "Roll twice → Hide, Seek"."""
    return with_sequels(result["text"], result["then"])


def with_sequels(text: str, then: list[Result]) -> str:
    """`text`, followed by the results that it led to and does not hold yet."""
    sequels = [plain_text(result) for result in _sequels(then)]
    return f"{text} → {listed(sequels)}" if sequels else text


def _sequels(then: list[Result]) -> Iterator[Result]:
    for result in then:
        yield from _sequels(result["then"]) if result.get("inline") else [result]


def sum_text(result: Result) -> str:
    """How the total came about: "2d6: 3 + 4, +1 offering = 8". Dropped dice stand in brackets."""
    dice, faces = result["dice"], result["faces"]
    if dice == CARD:
        return card_name(str(faces[0]["face"]))
    modifiers = "".join(f", {number:+} {reason}".rstrip() for reason, number in result["modifiers"])
    total = number_text(result["total"])
    shown = [_face_text(die) for die in faces]
    # Only where the faces simply add up may the line read as a sum.
    simple = re.fullmatch(r"(?:\+?\d+d(?!66)\d+(?:[kd][hl]\d+|!)*)+(?:([-+])(\d+))?", dice)
    if simple and shown:
        working = " + ".join(shown) + (f" {simple[1]} {simple[2]}" if simple[1] else "") + modifiers
        return f"{dice}: {total}" if working == total else f"{dice}: {working} = {total}"
    return f"{dice}: {', '.join(shown) or 'no dice'}{modifiers} → {total}"


def _face_text(die: Die) -> str:
    text = f"{die['face']}{'!' if die.get('exploded') else ''}"
    text += f" as {die['value']}" if "value" in die else ""
    return f"({text})" if die.get("dropped") else text
