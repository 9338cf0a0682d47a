"""Bullets that open with `1:`, `2-5:` or `10+:`, and whether every total of their roll finds just one."""

import re
from itertools import pairwise
from math import inf

from pyengine.dice import find_dice, name_key, parse
from pyengine.dice.names import name_pattern
from pyengine.errors import RollbookError
from pyengine.procedures.program import Field, Instruction, Item, Outcome, Outcomes
from site_hooks.reading import words
from site_hooks.reading.coverage import totals
from site_hooks.reading.elements import quote, text_of
from site_hooks.reading.keys import LEADING, Range, merge, read_key, show, without
from site_hooks.reading.procedures.blocks import Block
from site_hooks.reading.procedures.scope import MechanicError

KEY = re.compile(r"([^:：]{1,40})(?::(?!\d)|：)")
BRACKETED = re.compile(r"[^:：()]{1,40}\(([^()]{1,20})\)[:：.]")
REST = re.compile(rf"(?:else\b(?! if)|otherwise\b|(?:(?:{words.ON_A}) )?(?:{words.MISS})[,:])", re.IGNORECASE)
Key = tuple[str, tuple[Range, ...]]


def keys_of(bullets: list[Block], code: list[Instruction]) -> list[Key]:
    """Each bullet's label and totals, or nothing if these are no outcomes. A last `else` takes what is left."""
    texts = [bullet.text for bullet in bullets]
    keys = [_key(KEY.match(text)) for text in texts]
    if roll_in(code) is not None:
        # Under a roll, any way of opening with a total will do, if each bullet has one.
        loose = [key if key[1] else _loose_key(bullet) for key, bullet in zip(keys, bullets, strict=True)]
        if all(ranges for _, ranges in (loose[:-1] if REST.match(texts[-1]) else loose)):
            keys = loose
    if not any(ranges for _, ranges in keys):
        # A numbered list with an item for each total of the roll needs no numbers of its own.
        roll, first = roll_in(code), bullets[0].element
        numbered = first is not None and first.xpath("parent::ol")
        if numbered and roll is not None and _totals(_dice_of(code[roll]), {}) == [(1, len(bullets))]:
            return [(str(number), ((number, number),)) for number in range(1, len(bullets) + 1)]
        return []
    for index, (text, (_, ranges)) in enumerate(zip(texts, keys, strict=True)):
        if not ranges and not (index == len(texts) - 1 and REST.match(text)):
            raise MechanicError(f"the outcome {quote(text)} names no total", "open it with one, such as 2-5:")
    return [(label if ranges else "…", ranges) for label, ranges in keys]


def _key(found: re.Match[str] | None) -> Key:
    return (found[1], read_key(found[1])) if found else ("", ())


def _loose_key(bullet: Block) -> Key:
    """ "On a 10+,", "2-5 –", a total in bold, or "Strong hit (10+):". A bare number may be a quantity."""
    text, bold = bullet.text, None if bullet.element is None else next(bullet.element.iter("strong", "b"), None)
    if found := LEADING.match(text):
        in_bold = bold is not None and text_of(bold) == found["key"]
        if found["on"] or found["stop"] is not None or in_bold or not found["key"].isdecimal():
            return found["key"], read_key(found["key"])
    return _key(BRACKETED.match(text))


def plain_ranges(ranges: tuple[Range, ...]) -> list[tuple[int | None, int | None]]:
    return [(_end(low), _end(high)) for low, high in ranges]


def read_outcomes(code: list[Instruction], keys: list[Key], items: list[Item], fields: dict[str, Field]) -> Outcomes:
    if (roll := roll_in(code)) is None:
        raise MechanicError("these outcomes follow no roll", "name the dice in this item, or `let Total = …`")
    ranges = sorted(each for _, ranges in keys for each in ranges)
    for (_, high), (low, _) in pairwise(ranges):
        if low <= high:
            raise MechanicError(f"two outcomes take {show((low, low))}", "give it to one of them")
    if keys[-1][1]:
        dice, covered = _dice_of(code[roll]), merge(ranges)
        between = without([(covered[0][0], covered[-1][1])], covered)
        reach = _totals(dice, fields)
        if gaps := without(reach, covered) if reach else between:
            missing = ", ".join(map(show, gaps[:5]))
            raise MechanicError(f"{dice or 'this roll'} has no outcome for {missing}", "add a bullet, or widen one")
    outcomes = [
        Outcome(label=label, ranges=plain_ranges(ranges), item=item)
        for (label, ranges), item in zip(keys, items, strict=True)
    ]
    return Outcomes(op="outcomes", roll=roll, outcomes=outcomes)


def roll_in(code: list[Instruction]) -> int | None:
    """The item's last dice or `let`; else its last table, or change by dice."""

    def rank(each: Instruction) -> int:
        if each["op"] == "change" and each["kind"] in ("number", "clock"):
            return 2 if each.get("let") else int(bool(find_dice(_dice_of(each))))
        return (1 if "roller" in each["part"] else 2) if each["op"] == "roll" else 0

    ranked = [(rank(each), index) for index, each in enumerate(code) if rank(each)]
    return max(ranked)[1] if ranked else None


def _dice_of(instruction: Instruction) -> str:
    if instruction["op"] == "change" and instruction["source"]["kind"] == "dice":
        return instruction["source"]["text"]
    return instruction["part"].get("dice", "") if instruction["op"] == "roll" else ""


def _totals(dice: str, fields: dict[str, Field]) -> list[Range]:
    """What the roll can come to, or nothing if that is not known.

    A name may be anything in its range. With none it counts as 0, since past the ends the nearest outcome is played.
    """
    try:
        for label in sorted(parse(dice, tuple(fields)).labels, key=len, reverse=True):
            field = fields.get(name_key(label))
            value = "0"
            if field and field["low"] is not None and field["high"] is not None:
                value = f"1d[{field['low']},{field['high']}]"
            elif field and field["start"] and field["start"]["kind"] == "dice" and not field["start"]["names"]:
                value = field["start"]["text"]
            elif not re.search(rf"d\d.*[-+]{name_pattern(label)}", dice):
                return []
            dice = re.sub(rf"(?<!\w){name_pattern(label)}", f"({value})", dice)
        return [(low // 1 if low != -inf else low, high // 1 if high != inf else high) for low, high in totals(dice)]
    except RollbookError:
        return []


def _end(end: float) -> int | None:
    return None if abs(end) == inf else int(end)
