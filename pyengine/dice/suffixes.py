"""Reads what follows a die: `kh3`, `!`, `r<3`, `min2`, `>=5f=1`."""

import re

from pyengine.dice.scanner import Scanner, whole
from pyengine.dice.tree import (
    Clamp,
    Condition,
    Explode,
    Keep,
    Reroll,
    Sides,
    Sort,
    Suffix,
    Target,
    Unique,
    boundary_faces,
    endless_message,
    meets,
)

SUFFIX = re.compile(
    r"""(?P<keep>\s*[kd][hl]|k|d(?=\d))(?P<kept>\d*)
      | (?P<explode>!!?p?)
      | (?P<reroll>r[or]?)
      | (?P<clamp>min|max)(?P<limit>-?\d+)
      | (?P<unique>uo?)
      | (?P<sort>s[ad]?)
      | (?P<failure>f|-(?==))
      | (?=\s*[<>=≤≥≠])""",
    re.VERBOSE,
)
TIMES = re.compile(r"\{(\d+)\}")
COMPARISON = re.compile(r"(?:\s*(<>|<=|>=|[<>=≤≥≠])|(!=))\s*(-?\d+)")
NUMBER = re.compile(r"\d+")
SPELLINGS = {"!=": "<>", "≠": "<>", "≤": "<=", "≥": ">="}


def read_suffixes(scanner: Scanner, sides: Sides | None) -> tuple[tuple[Suffix, ...], Target | None]:
    """The suffixes in the order typed, and what counts as a success. `sides` is None when not yet known."""
    suffixes: list[Suffix] = []
    success: Condition = ()
    failure: Condition = ()
    while found := scanner.take(SUFFIX):
        if found["failure"]:
            if not success:
                raise scanner.fault("failures need successes first; write it like 5d10>=8f=1", found.start())
            scanner.written += "f"
            failure += _test(scanner, needed=True)
        elif not found[0]:
            if success:
                raise scanner.fault("there is a target already; join two with |, as in 5d6=1|=6")
            success = _test(scanner, needed=True)
        else:
            suffixes.append(_suffix(scanner, found, sides))
    return tuple(suffixes), Target(success, failure) if success else None


def _suffix(scanner: Scanner, found: re.Match[str], sides: Sides | None) -> Suffix:
    if word := found["keep"]:
        word = word.strip()
        word = {"k": "kh", "d": "dl"}.get(word, word)
        number = whole(found["kept"] or "1")
        scanner.written += f"{word}{number}"
        return Keep(number, word[1] == "h", word[0] == "d")
    if word := found["clamp"]:
        scanner.written += found[0]
        return Clamp(whole(found["limit"]), word == "min")
    if word := found["sort"]:
        scanner.written += "sd" if word == "sd" else "sa"
        return Sort(word == "sd")
    if word := found["unique"]:
        scanner.written += word
        return Unique(1 if word == "uo" else None)
    suffix = _explode_or_reroll(scanner, found[0])
    if sides:
        _check_trigger(scanner, suffix, sides, found.start())
    return suffix


def _explode_or_reroll(scanner: Scanner, word: str) -> Explode | Reroll:
    """An explosion or a reroll, with how often and on which faces."""
    scanner.written += word
    times = 1 if word == "ro" else None
    if times is None and (found := scanner.take(TIMES)):
        times = whole(found[1])
        scanner.written += found[0]
    if found := scanner.take(NUMBER):
        if word not in ("ro", "rr"):
            remedy = f"write {word}={found[0]} for that face, or {word}{{{found[0]}}} for that many times at most"
            raise scanner.fault(f"tools disagree on what {word}{found[0]} means; {remedy}", found.start())
        scanner.written += f"={found[0]}"
        return Reroll((("=", whole(found[0])),), times)
    test = _test(scanner, needed=False)
    return Reroll(test, times) if word[0] == "r" else Explode(test, times, "!!" in word, "p" in word)


def _test(scanner: Scanner, *, needed: bool) -> Condition:
    test: Condition = ()
    while found := scanner.take(COMPARISON):
        sign = SPELLINGS.get(found[1] or found[2], found[1])
        test += ((sign, whole(found[3])),)
        scanner.written += f"{sign}{test[-1][1]}"
        if not (needed := scanner.skip("|")):
            break
    if needed:
        raise scanner.fault("a comparison with a whole number belongs here; write one such as >=5")
    return test


def _check_trigger(scanner: Scanner, suffix: Explode | Reroll, sides: Sides, at: int) -> None:
    test = suffix.trigger(sides)
    met = {meets(face, test) for face in boundary_faces(sides, test)}
    if met == {True} and suffix.times is None:
        raise scanner.fault(endless_message(sides), at)
    if met == {False} and isinstance(suffix, Explode):
        typed = "".join(f"{sign}{number}" for sign, number in test)
        explode = "!!" if suffix.compound else "!"
        scanner.warning = (
            f"no face of a {sides.name} is {typed}, so it never explodes; "
            f"to explode and then count successes, write {explode}={sides.values[-1]}{typed}"
        )
