"""Mechanics as a reader sees them, in the page and in play: "Torch −1", "If Torch is 0:"."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeGuard

from pyengine.procedures.program import Change, Condition, Mechanic, Source, Words

Translate = Callable[..., str]


def in_english(english: str, **values: object) -> str:
    return english.format_map(values)


def in_words(words: Words, translate: Translate) -> str:
    return " ".join("".join(spelled_out(words, translate)).split())


def spelled_out(words: Sequence[Any], translate: Translate) -> Iterator[Any]:
    """Each mechanic as its words, and all else as it is."""
    said = [each for each in words if each]
    for at, each in enumerate(said):
        if not _is_mechanic(each):
            yield each
            continue
        after = next((other for other in said[at + 1 :] if not (isinstance(other, str) and other.isspace())), None)
        yield mechanic_words(each, translate) + (stop_between(each, after) if _is_mechanic(after) else "")


def _is_mechanic(piece: object) -> TypeGuard[Mechanic]:
    return isinstance(piece, dict) and "op" in piece


def stop_between(first: Mechanic, second: Mechanic) -> str:
    """Two code spans with no word between them would read as one phrase."""
    return "" if first["op"] not in ("change", "roll") else "," if second["op"] == "change" else "."


def mechanic_words(mechanic: Mechanic, translate: Translate) -> str:
    match mechanic["op"]:
        case "change":
            effect = _change_words(mechanic, translate)
            if lasts := mechanic.get("lasts"):
                count, tracker = lasts["count"]["text"], lasts["unit"]
                return translate("{effect} for {count} {tracker}", effect=effect, count=count, tracker=tracker)
            return effect
        case "if":
            return translate("If {condition}:", condition=condition_words(mechanic["condition"], translate))
        case "else" if "condition" in mechanic:
            return translate("Otherwise, if {condition}:", condition=condition_words(mechanic["condition"], translate))
        case "else":
            return translate("Otherwise:")
        case "choose":
            return translate("Choose one:")
        case "for each":
            return translate("For each character:")
        case "secretly":
            return translate("In secret:")
        case "stop":
            return translate("Stop here.")
        case "roll":
            dice, table = mechanic["part"]["dice"], mechanic["part"]["text"]
            return translate("Roll {dice} on {table}", dice=dice.replace("*", "×"), table=table)
        case "broken":
            return mechanic["text"]


def _change_words(change: Change, translate: Translate) -> str:
    name, sign, source = change["name"], change["sign"], change["source"]
    value = source_words(source, translate)
    if sign == "=" and source["kind"] == "ask":
        return translate("{name} (your choice)", name=name)
    if change.get("let"):
        return f"{name} ({value})"
    if sign == "=":
        return translate("{name} becomes {value}", name=name, value=value)
    if change["kind"] in ("list", "text") or source["kind"] != "dice":
        if sign == "+=":
            return translate("{name} gains {value}", name=name, value=value)
        return translate("{name} loses {value}", name=name, value=value)
    amount = f"({value})" if re.search("[+−]", re.sub(r"\(.*\)", "", value)) else value
    return f"{name} {'+' if sign == '+=' else '−'}{amount}"


def source_words(source: Source, translate: Translate) -> str:
    text = source["text"]
    match source["kind"]:
        case "text" if "count" in source:
            return f"{source_words(source['count'], translate)} {text}"
        case "dice":
            return re.sub(r"(?<![^\W\d])-|-(?![^\W\d])", "−", text).replace("*", "×")
        case "switch":
            return translate("yes") if text == "yes" else translate("no")
        case "table":
            return translate("a roll on {table}", table=text)
        case "pick":
            return translate("your pick of {table}", table=text)
        case "ask":
            return translate("your choice")
    return text


def condition_words(condition: Condition, translate: Translate) -> str:
    match condition["test"]:
        case "and" | "or":
            joint = translate("and") if condition["test"] == "and" else translate("or")
            return f" {joint} ".join(_bracketed(each, translate) for each in condition["of"])
        case "not":
            inner = condition["of"][0]
            if inner["test"] == "has":
                entry = source_words(inner["entry"], translate)
                return translate("{name} has no {entry}", name=inner["name"], entry=entry)
            words = condition_words(inner, translate)
            return translate("not {condition}", condition=words if inner["test"] == "holds" else f"({words})")
        case "holds":
            return condition["name"]
        case "ask":
            return translate("you say yes to “{question}”", question=condition["question"])
        case "has":
            entry = source_words(condition["entry"], translate)
            return translate("{name} has {entry}", name=condition["name"], entry=entry)
    left, right = source_words(condition["left"], translate), source_words(condition["right"], translate)
    return {
        "=": translate("{left} is {right}", left=left, right=right),
        "!=": translate("{left} is not {right}", left=left, right=right),
        "<": translate("{left} is under {right}", left=left, right=right),
        "<=": translate("{left} is at most {right}", left=left, right=right),
        ">": translate("{left} is over {right}", left=left, right=right),
        ">=": translate("{left} is at least {right}", left=left, right=right),
        "in": translate("a {left}-in-{right} chance comes up", left=left, right=right),
    }[condition["test"]]


def only_if(condition: Condition, translate: Translate) -> str:
    return translate("Only if {condition}", condition=condition_words(condition, translate))


def _bracketed(condition: Condition, translate: Translate) -> str:
    words = condition_words(condition, translate)
    return f"({words})" if condition["test"] in ("and", "or") else words
