"""Reads one code span: `Torch -= 1`, `let Hit = 1d6+STR`, `if Lost`, `choose`."""

import re
from typing import Any

from lxml.html import HtmlElement

from pyengine import limits
from pyengine.data import TablePart
from pyengine.dice import find_dice, name_key, parse
from pyengine.errors import RollbookError
from pyengine.procedures.program import Change, Duration, Else, Field, If, Keyword, Kind, Mechanic, Roll, Source
from site_hooks.reading.elements import quote, text_of
from site_hooks.reading.procedures.conditions import read_condition
from site_hooks.reading.procedures.scope import IN_QUOTES, QUOTED, SWITCH, TABLE, MechanicError, Scope
from site_hooks.reading.spans import SPAN

KEYWORD = re.compile(r"(choose|for each|secretly|stop|else)[:.]?", re.IGNORECASE)
CONDITION = re.compile(r"(?P<else>else,? ?)?if(?:$|(?=[ (]))(?P<test>.*?):?", re.IGNORECASE)
CHANGE = re.compile(r"(?P<let>let )?(?P<name>[^\W\d][^=<>]*?) ?(?P<sign>[-−–+*×/]?=)(?!=)(?P<value>.*)", re.IGNORECASE)
ROLL_ON = re.compile(r"roll (?P<dice>.+) on (?P<table>\[.+\])", re.IGNORECASE)
MISTYPED = re.compile(r"(?:let|choose|for each|else) |for-?each$", re.IGNORECASE)
ANOTHER_CHANGE = re.compile(r"[-−+]=|[,;:] ?[^\W\d][\w ]*=| then ")
WIDE_SIGNS = str.maketrans("＋－＊／＝＜＞", "+-*/=<>")
LASTS = re.compile(r"(?P<value>.+) for (?P<count>\(.*\)|\S+) (?P<tracker>.+)", re.IGNORECASE)


def span_text(code: HtmlElement) -> str:
    """An input method for Chinese or Japanese types its own signs."""
    return text_of(code).translate(WIDE_SIGNS)


def is_mechanic(text: str) -> bool:
    """Other code spans are left as they are: dice, `dice:` spans, and anything else."""
    if KEYWORD.fullmatch(text) or CONDITION.fullmatch(text) or ROLL_ON.fullmatch(text) or MISTYPED.match(text):
        return True
    return bool(CHANGE.fullmatch(text)) and not SPAN.match(text) and not any(at == 0 for at, _, _ in find_dice(text))


def changed_name(text: str) -> str:
    """The tracker or field that a span changes, if it changes one."""
    change = CHANGE.fullmatch(text)
    return change["name"] if change and not change["let"] and not CONDITION.fullmatch(text) else ""


def read_mechanic(text: str, scope: Scope) -> Mechanic:
    """A `let` is added to the scope."""
    if len(text) > limits.CHARACTERS:
        raise MechanicError(f"a mechanic may have at most {limits.CHARACTERS:,} characters", "shorten it")
    if keyword := KEYWORD.fullmatch(text):
        op: Any = keyword[1].lower()
        return Keyword(op=op)
    if order := ROLL_ON.fullmatch(text):
        return _roll_on(scope.dice(order["dice"])["text"], scope.source(order["table"], "text"))
    change = CHANGE.fullmatch(text)
    if (test := CONDITION.fullmatch(text)) and not (change and scope.get(change["name"])):
        condition = read_condition(_alone(test["test"]), scope)
        return Else(op="else", condition=condition) if test["else"] else If(op="if", condition=condition)
    if not change:
        raise MechanicError("this is no mechanic", "write `let Name = 1d6`, `choose`, `for each` or `else` by itself")
    name, value = change["name"].strip(), _alone(change["value"].strip())
    if change["sign"][0] in "*×/" and not change["let"]:
        if scope.find(name)["kind"] not in ("number", "clock"):
            raise MechanicError(f"{quote(name)} is no number that can be changed", "set it with =")
        factor = value if value.isdecimal() else f"({value})"
        return _change(scope.find(name), "=", f"{name}{change['sign'][0]}{factor}", scope)
    if change["sign"] == "=" and re.match(r" =-|.=\+|.=- ", text[change.start("sign") - 1 :]):
        raise MechanicError("the sign stands after the =", f"write {value[0]}= to change it, or put a space after =")
    sign = "=" if change["sign"] == "=" else "+=" if change["sign"] == "+=" else "-="
    return _let(name, sign, value, scope) if change["let"] else _change(scope.find(name), sign, value, scope)


def _alone(rest: str) -> str:
    if ANOTHER_CHANGE.search(re.sub(IN_QUOTES, "", rest)):
        raise MechanicError("this holds two mechanics", "give each a code span of its own")
    return rest


def check_name(name: str) -> None:
    try:
        usable = parse(name, (name,)).names == (name_key(name),)
    except RollbookError:
        usable = False
    if not usable or re.search(r"[=<>]", name):
        raise MechanicError(f"{quote(name)} cannot be a name", "start it with a letter, and keep dice and signs out")


def _roll_on(dice: str, table: Source) -> Roll:
    if table["kind"] != "table":
        raise MechanicError("this names no one table", "write it like `roll 1d6+1 on [Finds]`")
    part = TablePart(roller=table["rollers"][0], text=table["text"], dice=f"floor({dice})" if "/" in dice else dice)
    return Roll(op="roll", part=part, columns=table["rollers"])


def _let(name: str, sign: str, value: str, scope: Scope) -> Change:
    check_name(name)
    if name_key(name) in scope.declared.fields:
        raise MechanicError(f"{quote(name)} is already declared", "leave out `let` to change it, or use another name")
    other = scope.get(value)
    kind: Kind = "switch" if value.lower() in SWITCH else "number"
    if TABLE.fullmatch(value) or QUOTED.fullmatch(value) or (other and other["kind"] == "text"):
        kind = "text"
    field = Field(name=name, on_sheet=False, kind=kind, low=None, high=None, secret=False, start=None)
    try:
        if sign != "=":
            raise MechanicError("`let` takes a plain =", "leave out `let` to change the value")
        field["start"] = source = scope.source(value, kind)
    finally:
        # Even after a fault, so that each later use of the name is not another.
        scope.lets[name_key(name)] = field
    return Change(op="change", name=name, sign="=", source=source, kind=kind, let=True)


def _change(field: Field, sign: Any, value: str, scope: Scope) -> Change:
    name, kind = field["name"], field["kind"]
    if kind == "derived":
        raise MechanicError(f"{quote(name)} is worked out from other values", "change one of those")
    if sign != "=" and (kind == "switch" or (kind, sign) == ("text", "-=")):
        raise MechanicError(f"{quote(name)} is no number or list", "set it with =")
    duration = None
    if (lasts := LASTS.fullmatch(value)) and not any(each.fullmatch(value) for each in (QUOTED, TABLE)):
        # "A letter for the mayor" is an entry, and lasts as long as any other.
        counted = re.match(r"[\d(]|d\d", lasts["count"]) or scope.get(lasts["count"])
        if counted or kind not in ("text", "list"):
            value, duration = lasts["value"], _duration(lasts["count"], lasts["tracker"], scope)
    if kind == "switch" and re.search(r"^not |[<>=]", value, re.IGNORECASE):
        raise MechanicError(f"{quote(name)} cannot be set to a condition", "test with `if`, then set it to yes or no")
    source = scope.entries(value) if kind == "list" else scope.source(value, kind)
    change = Change(op="change", name=name, sign=sign, source=source, kind=kind)
    if kind == "switch" and change["source"]["kind"] in ("table", "pick"):
        raise MechanicError(f"{quote(name)} is yes or no", "set it in the table's rows instead")
    if duration:
        if name_key(name) not in scope.declared.fields:
            raise MechanicError(f"{quote(name)} ends with its procedure", "declare it, or leave out `for`")
        change["lasts"] = duration
    return change


def _duration(count: str, name: str, scope: Scope) -> Duration:
    tracker = scope.get(name) or scope.get(name.removesuffix("s")) or scope.find(name)
    if tracker["kind"] not in ("number", "clock") or name_key(tracker["name"]) not in scope.declared.fields:
        raise MechanicError(f"{quote(name)} cannot count time", "name a tracker that is a number or a clock")
    return Duration(count=scope.dice(count), tracker=tracker["name"], unit=tracker["name"] if scope.get(name) else name)
