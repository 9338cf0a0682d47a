"""Reads and changes a game's trackers and one character's sheet. Nothing here asks a question."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import floor

from pyengine.cup import Cup
from pyengine.dice import name_key, roll
from pyengine.errors import InputError, LimitError
from pyengine.limits import ROWS
from pyengine.play.bookkeeping import count_down
from pyengine.play.names import default_name
from pyengine.play.questions import LONGEST_TEXT
from pyengine.play.records import MOST
from pyengine.procedures.program import Field, Game, Source
from pyengine.procedures.state import Hero, Play, Timer, Value

TYPES: dict[str, type] = {"number": int, "clock": int, "switch": bool, "text": str, "list": list}

Trigger = tuple[str, int]
"""The key of a number that has reached 0 or a clock that has filled, and the id of the character it happened to."""


@dataclass
class Values:
    play: Play
    game: Game
    hero: Hero

    def of(self, hero: Hero) -> "Values":
        return Values(self.play, self.game, hero)

    def member(self, id: int) -> Hero | None:
        return next((hero for hero in self.play.party if hero.id == id), None)

    def stored(self, field: Field) -> dict[str, Value]:
        return self.hero.values if field["on_sheet"] else self.play.world.values

    def peek(self, key: str, known: dict[str, Value | None] | None = None) -> Value | None:
        """The present value, or None if it has yet to be asked for or rolled. `known` spares working one out twice."""
        known = {} if known is None else known
        if key not in known:
            field = self.game["fields"][key]
            value = self.stored(field).get(key)
            if self.is_name(field):
                unnamed = default_name(self.play.book, self.hero.id)
                value = None if self.hero.name in ("", unnamed) else self.hero.name
            if not fits(field, value):
                value = self._start(field, field["start"], known) if field["start"] else None
            known[key] = clamped(value, self.bounds(field, known)) if type(value) is int else value
        return known[key]

    def bounds(self, field: Field, known: dict[str, Value | None] | None = None) -> tuple[int, int]:
        low = -MOST if field["low"] is None else field["low"]
        high = self.peek(field["cap"], known) if "cap" in field else field["high"]
        return low, MOST if high is None else max(low, as_number(high))

    def numbers(self) -> dict[str, int]:
        """Each value that a roll can use."""
        known: dict[str, Value | None] = {}
        values = {key: self.peek(key, known) for key in self.game["fields"]}
        return {key: as_number(value) for key, value in values.items() if not isinstance(value, str | None)}

    def is_name(self, field: Field) -> bool:
        """The sheet's Name is the character's."""
        if field["kind"] != "text" or not field["on_sheet"]:
            return False
        return name_key(field["name"]) in ("name", name_key(self.play.book.translate("Name")))

    def _start(self, field: Field, start: Source, known: dict[str, Value | None]) -> Value | None:
        match start["kind"]:
            case "text" if field["kind"] == "list":
                return [entry.strip() for entry in start["text"].split(",") if entry.strip()]
            case "text":
                return start["text"]
            case "name":
                return self.peek(name_key(start["text"]), known)
            case "switch":
                return converted(field, start["text"] == "yes")
            case "dice":
                names = {key: value for key in start["names"] if (value := self.peek(key, known)) is not None}
                try:
                    total = roll(start["text"], Cup(chance=None), {k: as_number(v) for k, v in names.items()}).total
                except (InputError, LimitError):  # It takes dice, or a value that is still blank.
                    return None
                return converted(field, floor(total))
        return None

    def put(self, field: Field, value: Value) -> None:
        """Store a value, without a journal line."""
        key, stored = name_key(field["name"]), self.stored(field)
        if isinstance(value, str | list) and len(value) > (most := LONGEST_TEXT if isinstance(value, str) else ROWS):
            raise LimitError(f"{field['name']} is past the limit of {most:,} letters or entries")
        if self.is_name(field):
            self.hero.name = str(value) or self.hero.name
            return
        if key in stored and not fits(field, stored[key]):
            # The author has changed its kind. The old value is kept, as one whose tracker has gone.
            stored[f"{key} (old)"] = stored[key]
        stored[key] = clamped(value, self.bounds(field)) if type(value) is int else value

    def change(self, field: Field, value: Value, by_hand: bool = False) -> list[Trigger]:
        """Set a value and say so. Timed effects that this ends are taken back."""
        key = name_key(field["name"])
        before = self.peek(key)
        capped = [(values, other, values.peek(other)) for values, other in self._capped() if other != key]
        self.put(field, value)
        after = self.peek(key)
        text = self._change_text(field, before, value, after)
        just_answered = any(text == f"{line.get('title')}: {line.get('text')}" for line in self.play.lines[-1:])
        if not (by_hand or just_answered):
            self.say(field, text)
        triggers = self._set_off(key, before, after)
        for values, other, was in capped:
            triggers += values._follow_cap(other, was)
        # If a procedure resets a counter, its timers do not get longer. A correction by hand does extend them.
        if type(before) is int and type(after) is int and (after > before or by_hand):
            timers = [each for each in self.play.world.timers if each.tracker == key and self._owns(field, each)]
            for timer in count_down(timers, "left", after - before):
                triggers += self.end(timer)
        return triggers

    def _set_off(self, key: str, before: Value | None, after: Value | None) -> list[Trigger]:
        field = self.game["fields"][key]
        if "trigger" not in field or type(before) is not int or type(after) is not int:
            return []
        filled = field["kind"] == "clock" and before < after == field["high"]
        emptied = field["kind"] == "number" and (after <= 0 < before or before < after == 0)
        return [(key, self.hero.id)] if filled or emptied else []

    def _capped(self) -> Iterator[tuple["Values", str]]:
        for key, field in self.game["fields"].items():
            if "cap" in field:
                yield from ((self.of(hero), key) for hero in (self.play.party if field["on_sheet"] else [self.hero]))

    def _follow_cap(self, key: str, before: Value | None) -> list[Trigger]:
        """What a cap has cut off does not come back when the cap rises."""
        field, after = self.game["fields"][key], self.peek(key)
        if type(before) is not int or type(after) is not int:
            return []
        if after < before or key in self.stored(field):
            self.put(field, min(before, after))
        if after >= before:
            return []
        self.say(field, self._change_text(field, before, after, after))
        return self._set_off(key, before, after)

    def end(self, timer: Timer) -> list[Trigger]:
        timers = self.play.world.timers
        at = next((index for index, each in enumerate(timers) if each is timer), None)
        if at is None:
            return []
        del timers[at]
        hero, field = self.member(timer.who), self.game["fields"].get(timer.key)
        if not field or (field["on_sheet"] and not hero):
            return []
        values = self.of(hero or self.hero)
        values.say(field, self.play.book.translate("{effect} ends", effect=timer.text))
        later = [each for each in timers[at:] if each.key == timer.key and values._owns(field, each)]
        if overlapping := next((each for each in later if each.sign == timer.sign == "="), None):
            # It will put back what stood before both.
            overlapping.undo = timer.undo
            return []
        value, sign = values.peek(timer.key), {"+=": "-=", "-=": "+=", "=": "="}[timer.sign]
        if value is None or not fits(field, timer.undo):
            return []
        return values.change(field, combined(value, sign, timer.undo))

    def _owns(self, field: Field, timer: Timer) -> bool:
        return not field["on_sheet"] or timer.who == self.hero.id

    def label(self, field: Field) -> str:
        shared = not field["on_sheet"] or len(self.play.party) == 1 or self.is_name(field)
        return field["name"] if shared else f"{field['name']} ({self.hero.name})"

    def say(self, field: Field, text: str) -> None:
        if field["secret"]:
            with self.play.secretly():
                self.play.say(text)
        else:
            self.play.say(text)

    def shown(self, value: Value | None) -> str:
        if isinstance(value, bool):
            return self.play.book.translate("yes") if value else self.play.book.translate("no")
        return (", ".join(value) if isinstance(value, list) else "" if value is None else str(value)) or "–"

    def _change_text(self, field: Field, before: Value | None, wanted: Value, after: Value | None) -> str:
        translate, name = self.play.book.translate, self.label(field)
        if isinstance(before, list) and isinstance(after, list):
            gained, lost = list(without(after, before)), list(without(before, after))
            if gained and not lost:
                return translate("{name} gains {value}", name=name, value=", ".join(gained))
            if lost and not gained:
                return translate("{name} loses {value}", name=name, value=", ".join(lost))
        text = f"{name}: {self.shown(after)}"
        if before is not None and before != after:
            text = f"{name}: {self.shown(before)} → {self.shown(after)}"
        if type(wanted) is int and type(after) is int and wanted > after:
            return translate("{change} (it goes no higher)", change=text)
        if type(wanted) is int and type(after) is int and wanted < after:
            return translate("{change} (it goes no lower)", change=text)
        return text


def fits(field: Field, value: object) -> bool:
    return type(value) is TYPES.get(field["kind"])


def clamped(number: int, bounds: tuple[int, int]) -> int:
    low, high = bounds
    return max(low, min(high, number))


def as_number(value: Value) -> int:
    """Yes is 1, and a list counts its entries."""
    return len(value) if isinstance(value, list | str) else int(value)


def converted(field: Field, number: int) -> Value:
    return bool(number) if field["kind"] == "switch" else int(number)


def combined(value: Value, sign: str, operand: Value) -> Value:
    """What `value` becomes by `=`, `+=` or `-=`."""
    if sign == "=":
        return operand
    if isinstance(value, list):
        entries = operand if isinstance(operand, list) else [str(operand)]
        return value + entries if sign == "+=" else list(without(value, entries))
    if isinstance(value, str):
        return f"{value} {operand}".strip()
    return value + as_number(operand) * (1 if sign == "+=" else -1)


def entry_called(name: str, entries: list[str]) -> str | None:
    """The entry of that name, or else one with a number before it: "torches" finds "3 torches"."""
    key = name_key(name)
    counted = (entry for entry in entries if name_key(re.sub(r"^\d+ ", "", entry)) == key)
    return next((entry for entry in entries if name_key(entry) == key), next(counted, None))


def without(entries: list[str], taken: list[str]) -> Iterator[str]:
    """Each of `taken` takes one entry away, whatever its case."""
    left = Counter(map(name_key, taken))
    for entry in entries:
        if left[key := name_key(entry)]:
            left[key] -= 1
        else:
            yield entry
