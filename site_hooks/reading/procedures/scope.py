"""The names that a mechanic may use, and the values that it makes of them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property

from pyengine.dice import find_dice, name_key, parse
from pyengine.dice.names import NAME
from pyengine.errors import RollbookError
from pyengine.procedures.program import Field, Kind, Source
from site_hooks.reading.elements import quote

QUOTED = re.compile(r"[\"“„'‘](.*)[\"”“'’]")
IN_QUOTES = r"[\"“„][^\"“”]*[\"”“]"
TABLE = re.compile(r"(?P<pick>choose\s*)?\[(?P<name>[^\[\]]+)\]", re.IGNORECASE)
SWITCH = {"yes": "yes", "no": "no", "true": "yes", "false": "no"}
TEXT_KINDS = ("text", "list")


class MechanicError(Exception):
    def __init__(self, cause: str, remedy: str) -> None:
        self.cause, self.remedy = cause, remedy


def nearest(typed: str, names: Iterable[str], otherwise: str) -> str:
    by_key = {name_key(name): name for name in names}
    close = get_close_matches(name_key(typed), by_key, n=1, cutoff=0.4)
    return f"did you mean {quote(by_key[close[0]])}? If not, {otherwise}" if close else otherwise


@dataclass
class Declared:
    """A game's trackers and sheet."""

    fields: dict[str, Field] = field(default_factory=dict)

    @cached_property
    def unusual(self) -> tuple[str, ...]:
        """The names that the dice parser would not read whole unless it is told of them."""
        return tuple(each["name"] for each in self.fields.values() if not re.fullmatch(NAME, each["name"]))


@dataclass
class Scope:
    declared: Declared
    rollers_named: Callable[[str], list[str]]
    table_names: Callable[[], Iterable[str]]
    lets: dict[str, Field] = field(default_factory=dict)

    def get(self, name: str) -> Field | None:
        key = name_key(name)
        return self.declared.fields.get(key) or self.lets.get(key)

    def find(self, name: str) -> Field:
        if found := self.get(name):
            return found
        names = (each["name"] for each in (*self.declared.fields.values(), *self.lets.values()))
        remedy = nearest(name, names, "declare it as a tracker, on the sheet, or with `let`")
        raise MechanicError(f"{quote(name)} is not declared", remedy)

    @property
    def unusual(self) -> tuple[str, ...]:
        return self.declared.unusual + Declared(self.lets).unusual

    def names_in(self, text: str) -> tuple[str, ...]:
        """The names of numbers that the text may hold."""
        folded, fields = name_key(text), self.declared.fields | self.lets
        return tuple(each["name"] for key, each in fields.items() if key in folded and each["kind"] not in TEXT_KINDS)

    def dice(self, text: str) -> Source:
        try:
            expression = parse(text, self.unusual)
        except RollbookError as error:
            cause, _, remedy = str(error).rpartition("; ")
            raise MechanicError(cause or remedy, remedy if cause else "correct it") from None
        for label in expression.labels:
            if self.find(label)["kind"] == "text":
                raise MechanicError(f"{quote(label)} is a text, and this takes a number", "use another name")
        return Source(kind="dice", text=expression.text, names=list(expression.names))

    def entries(self, text: str) -> Source:
        """What a list gains or loses: "Rope, Axe" is two entries, and "1d4 torches" is rolled."""
        source = self.source(text, "list")
        if source["kind"] != "text" or QUOTED.fullmatch(text):
            return source
        for start, end, dice in find_dice(text, self.names_in(text))[:1]:
            if not start and text[end:].startswith(" "):
                return Source(kind="text", text=text[end:].strip(), count=self.dice(dice))
        return {**source, "entries": text.split(", ")} if ", " in text else source

    def source(self, text: str, kind: Kind) -> Source:
        """What `text` means as the value of a field of this kind."""
        if not (text := text.strip()):
            raise MechanicError("a value is missing", "write a number, dice, a name or a [Table]")
        if text == "?":
            return Source(kind="ask", text="")
        if table := TABLE.fullmatch(text):
            name = table["name"].strip()
            if not (rollers := self.rollers_named(name)):
                remedy = nearest(name, self.table_names(), "give a table that heading")
                raise MechanicError(f"there is no one table called {quote(name)}", remedy)
            return Source(kind="pick" if table["pick"] else "table", text=name, rollers=rollers)
        if kind in TEXT_KINDS:
            if (other := self.get(text)) and other["kind"] == "text":
                return Source(kind="name", text=other["name"])
            if quoted := QUOTED.fullmatch(text) or re.fullmatch(r"\[()\]", text):
                return Source(kind="text", text=quoted[1])
            if any(self.rollers_named(table["name"]) for table in TABLE.finditer(text)):
                remedy = "write `Name = [One]`, then `Name += [Another]`; or put plain words in quotes"
                raise MechanicError("a [Table] is rolled only where it is the whole value", remedy)
            return Source(kind="text", text=text)
        if text.lower() in SWITCH and not self.get(text):
            return Source(kind="switch", text=SWITCH[text.lower()])
        return self.dice(text)
