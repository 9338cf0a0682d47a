"""Results as plain text."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from pyengine.cards import card_name
from pyengine.data import Die, Result
from pyengine.tables.rows import CARD


def number_text(number: float) -> str:
    return str(number if isinstance(number, int) else round(number, 4))


def listed(texts: Iterable[str]) -> str:
    """Several results in a line."""
    texts = list(texts)
    return separator(texts).join(texts)


def separator(texts: list[str]) -> str:
    """A semicolon where a comma would not keep them apart."""
    return "; " if any("," in text or "→" in text for text in texts) else ", "


def plain_text(result: Result) -> str:
    """The whole result: "Roll twice → Hide, Seek"."""
    return result["text"] if result.get("sentence") else with_follow_ups(result["text"], result["then"])


def with_follow_ups(text: str, then: list[Result]) -> str:
    """`text`, followed by the results that it led to and does not hold yet."""
    follow_ups = [plain_text(result) for result in _follow_ups(then)]
    return f"{text} → {listed(follow_ups)}" if follow_ups else text


def _follow_ups(then: list[Result]) -> Iterator[Result]:
    for result in then:
        if not result.get("inline"):
            yield result
        elif not result.get("sentence"):
            yield from _follow_ups(result["then"])


def sum_text(result: Result) -> str:
    """How the total came about: "2d6+STR: 3 + 4 + 2 STR, +1 offering = 10". Dropped dice stand in brackets."""
    dice, faces = result["dice"], result["faces"]
    if dice == CARD:
        return card_name(str(faces[0]["face"]))
    modifiers = "".join(f", {number:+} {reason}".rstrip() for reason, number in result["modifiers"])
    total = result["text"] if "yes" in result else number_text(result["total"])
    shown = [_face_text(die) for die in faces]
    # Only where the faces simply add up may the line read as a sum.
    if not shown or "rows" in result or re.search(r"d66|[<>={%]|-in-", dice):
        return f"{dice}: {', '.join(shown) or 'no dice'}{modifiers} → {total}"
    working = _working(result.get("terms") or [len(shown)], shown) + modifiers
    return f"{dice}: {total}" if working == total else f"{dice}: {working} = {total}"


def _working(terms: list[int | str], faces: list[str]) -> str:
    signs = "".join(term for term in terms if isinstance(term, str))
    text, left = "", iter(faces)
    for term in terms:
        if isinstance(term, str):
            text += term if re.match(r"-?\d+ ", term) else re.sub(r"[-+*/]", r" \g<0> ", term).replace("*", "×")
        else:
            added = " + ".join(islice(left, term)) or "0"
            text += f"({added})" if term > 1 and (re.search(r"[*/^]", signs) or text.endswith("- ")) else added
    return text.strip()


def _face_text(die: Die) -> str:
    text = f"{die['face']}{'!' if die.get('exploded') else ''}"
    text += f" as {die['value']}" if "value" in die else ""
    return f"({text})" if die.get("dropped") else text
