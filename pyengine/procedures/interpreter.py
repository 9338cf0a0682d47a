"""Plays compiled steps. Like any action, it is replayed from its answers at each tap."""

from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import Any, Literal

from pyengine.data import Result
from pyengine.dice import name_key
from pyengine.errors import BookError
from pyengine.play.questions import Asking, Option
from pyengine.procedures import chances
from pyengine.procedures.evaluating import (
    bounds_for,
    column_of,
    evaluate,
    holds,
    numbers_for,
    pick_entry,
    roll_part,
    total_of,
    value_of,
)
from pyengine.procedures.frames import Frame, rows_in
from pyengine.procedures.program import Alternative, Change, Instruction, Item, Procedure, Words
from pyengine.procedures.state import Play, Timer, Value
from pyengine.procedures.values import Trigger, as_number, combined, without
from pyengine.procedures.wording import in_words, mechanic_words, only_if

Exit = int | Literal["stop"] | None
"""How an item ended: with the index of a step to go to, by stopping its procedure, or in the usual way."""


class Interpreter:
    def __init__(self, procedures: dict[str, Procedure]) -> None:
        self.procedures = procedures

    def steps(
        self, frame: Frame, procedure: Procedure, index: int = 0, taken: bool = False
    ) -> Asking[tuple[int, bool] | None]:
        """Play from a step to the end.

        The outermost procedure may instead return where to go on from, once what it has done has been committed:
        before a question, if it has changed what others see; and in a loop, so that no replay grows long.
        """
        play, steps = frame.play, procedure["steps"]
        frame = replace(frame, place=f"{procedure['file']}:{procedure['line']}: {procedure['title']}")
        url, play.url, before = play.url, procedure["url"], _seen_by_others(play)
        while index < len(steps):
            frame.count("steps")
            if not frame.depth:
                play.world.step = index + 1
            step_title = play.book.translate("Step {number}", number=index + 1)
            step = replace(frame, title=step_title if procedure["waits"] else procedure["title"], offers=[])
            exit, taken = yield from self.item(step, steps[index], taken, f"{index + 1}. " * procedure["waits"])
            onward = len(steps) if exit == "stop" else index + 1 if exit is None else exit
            if step.offers or procedure["waits"]:
                onward = yield from _after_step(step.inside(steps[index]["id"]), index, onward, len(steps))
            jumped, index = onward != index + 1 or exit is not None, onward
            taken = taken and not jumped
            if not frame.depth and index < len(steps):
                shared = len(play.party) > 1 and steps[index].get("asks") and _seen_by_others(play) != before
                if shared or (frame.work.asked and (jumped or procedure["waits"])):
                    return index, taken
        play.url = url
        return None

    def item(self, frame: Frame, item: Item, taken: bool = False, number: str = "") -> Asking[tuple[Exit, bool]]:
        """Also returns whether an `else` that follows is skipped. `taken` says that of this item."""
        if taken and item["code"] and item["code"][0]["op"] == "else":
            return None, True
        return (yield from self.code(frame.inside(item["id"]), item["code"], 0, {}, number))

    def code(
        self, frame: Frame, code: list[Instruction], start: int, totals: dict[int, int], number: str = ""
    ) -> Asking[tuple[Exit, bool]]:
        onward: Exit = None
        held = False
        for index in range(start, len(code)):
            each, here, exit = code[index], frame.inside(index), None
            frame.count("mechanics")
            match each["op"]:
                case "if" | "else":
                    if "condition" in each and not (yield from holds(here, each["condition"])):
                        break
                    held = held or "condition" in each
                case "for each":
                    for hero in frame.play.party:
                        exit, _ = yield from self.code(frame.for_hero(hero), code, index + 1, totals, f"{hero.name}: ")
                        if exit == "stop":
                            break
                        onward = onward if exit is None else exit
                    return "stop" if exit == "stop" else onward, held
                case "secretly":
                    with frame.play.secretly():
                        exit, inner = yield from self.code(frame, code, index + 1, totals, number)
                    return onward if exit is None else exit, held or inner
                case "say":
                    if each["words"]:
                        frame.play.say(
                            number + in_words(_without_secrets(frame, each["words"]), frame.play.book.translate)
                        )
                        number = ""
                case "go":
                    onward = each["step"]
                case "offer":
                    frame.offers.append(each)
                case _:
                    exit = yield from self.instruction(here, each, index, totals)
                    if each.get("kept"):
                        frame.locals.total = totals[index]
            if exit is not None:
                return exit, held
        return onward, held

    def instruction(self, frame: Frame, each: Instruction, index: int, totals: dict[int, int]) -> Asking[Exit]:
        """`totals` are those of the item's rolls so far, by their instructions."""
        match each["op"]:
            case "broken":
                raise BookError(each["message"])
            case "stop":
                return "stop"
            case "change":
                totals[index], exit = yield from self.change(frame, each)
                return exit
            case "roll":
                part: Any = each["part"]
                if columns := each.get("columns"):
                    part = {**part, "roller": (yield from column_of(frame, part["text"], columns))}
                results = [] if part.get("unrolled") else (yield from roll_part(frame, part))
                last = [result for result in results if ("roller" in result) == ("roller" in part)][:1]
                totals[index] = floor(last[0]["total"]) if last else 0
                return (yield from self.apply(frame, rows_in(results)))
            case "call":
                called = self.procedures[each["procedure"]]
                yield from self.steps(frame.deeper("", called["title"]), called)
            case "outcomes":
                outcome = each["outcomes"][chances.outcome_for(each["outcomes"], totals[each["roll"]])]
                return (yield from self.item(frame, outcome["item"]))[0]
            case "when" if frame.locals.total is not None and not chances.distance(each, frame.locals.total):
                return (yield from self.item(frame, each["item"]))[0]
            case "options":
                return (yield from self.choose(frame, each["options"]))
            case "bullets":
                taken = False
                for item in each["items"]:
                    exit, taken = yield from self.item(frame, item, taken)
                    if exit is not None:
                        return exit
        return None

    def apply(self, frame: Frame, rows: list[tuple[str, int]]) -> Asking[Exit]:
        """The effects of some rows, each given by its roller and its index."""
        for order, (roller, row) in enumerate(rows):
            if item := frame.values.game["rows"].get(roller, {}).get(str(row)):
                title = frame.play.book.table_of(roller)["title"]
                if (yield from self.item(frame.deeper(str(order), title), item))[0] == "stop":
                    return "stop"
        return None

    def trigger(self, frame: Frame, triggers: list[Trigger]) -> Asking[Exit]:
        for field, hero in triggers:
            inner = frame.for_hero(hero).deeper(field["name"], field["name"])
            if (yield from self.item(inner, field["trigger"]))[0] == "stop":
                return "stop"
        return None

    def change(self, frame: Frame, change: Change) -> Asking[tuple[int, Exit]]:
        """Also returns the amount, for any outcomes under it."""
        name, sign, kind, values = change["name"], change["sign"], change["kind"], frame.values
        key = name_key(name)
        field = values.game["fields"].get(key)
        if sign != "=" or "lasts" in change:
            yield from value_of(frame, name, kind)
        play, secret = frame.play, frame.play.secret
        play.secret = secret or bool(field and field["secret"])
        title = values.label(field) if field else name
        details = ((yield from bounds_for(frame, field)),) if field and sign == "=" else ()
        operand: Value
        if (kind, sign, change["source"]["kind"]) == ("list", "-=", "ask"):
            operand, results = (yield from pick_entry(frame, name, title)), list[Result]()
        else:
            operand, results = yield from evaluate(frame, change["source"], title, kind, *details)
        play.secret = secret
        triggers = []
        if field:
            before: Any = values.peek(key)
            triggers = values.change(field, combined(before, sign, operand))
            if "lasts" in change:
                yield from _start_timer(frame.inside("for"), change, before)
        else:
            frame.locals.values[key] = combined(frame.locals.values.get(key, 0), sign, operand)
            if sign == "=" and change["source"]["kind"] == "dice":
                faces = (die["face"] for result in results for die in result["faces"])
                frame.locals.faces[key] = [face for face in faces if isinstance(face, int)]
            if sign != "=" or not (results or change["source"]["kind"] == "ask"):
                play.say(f"{name}: {values.shown(frame.locals.values[key])}")
        exit = (yield from self.apply(frame, rows_in(results))) or (yield from self.trigger(frame, triggers))
        return as_number(operand), exit

    def choose(self, frame: Frame, alternatives: list[Alternative]) -> Asking[Exit]:
        play, options = frame.play, []
        for alternative in alternatives:
            options.append((yield from _option(frame, alternative)))
        if all(option.closed for option in options):
            options.append(Option(play.book.translate("None"), None))
        chosen = yield from frame.ask(play.choose(frame.title, options, frame.whose))
        if chosen is None:
            return None
        code, inner = chosen["item"]["code"], frame.inside(chosen["item"]["id"])
        # A lock has been tested already, and the GM may have overruled it.
        locked = bool(code) and code[0]["op"] == "if" and not chances.is_open(code[0]["condition"])
        return (yield from self.code(inner, code, int(locked), {}))[0]


def _seen_by_others(play: Play) -> list[dict[str, Value]]:
    return [dict(play.world.values), *(dict(hero.values) for hero in play.party if hero is not play.me)]


def _without_secrets(frame: Frame, words: Words) -> Words:
    """Without the changes to secret values."""
    secret = {field["name"] for field in frame.values.game["fields"].values() if field["secret"]}
    return [each for each in words if isinstance(each, str) or each["op"] != "change" or each["name"] not in secret]


def _after_step(frame: Frame, index: int, onward: int, count: int) -> Asking[int]:
    translate = frame.play.book.translate
    links = dict.fromkeys((link["text"], link["step"]) for link in frame.offers)
    label = translate("Next step") if onward < count else translate("Finish")
    options = [*(Option(*link) for link in links), Option(label, onward, main=not links, quiet=True)]
    return frame.inside("after").ask(frame.play.choose(translate("After step {number}", number=index + 1), options))


def _option(frame: Frame, alternative: Alternative) -> Asking[Option[Alternative | None]]:
    translate, code = frame.play.book.translate, alternative["item"]["code"]
    label, note = (
        in_words(_without_secrets(frame, words), translate) for words in (alternative["label"], alternative["note"])
    )
    option: Option[Alternative | None] = Option(label.strip(" :,.(") or "…", alternative, note=note.strip(" ,."))
    for index, each in enumerate(code):
        if each["op"] == "if" and not chances.is_open(each["condition"]):
            if index:
                break
            if not (yield from holds(frame, each["condition"])):
                option.closed = only_if(each["condition"], translate)
        elif each["op"] == "if":
            if not index:
                yield from numbers_for(
                    frame, (k for one in chances.sources_in(each["condition"]) for k in one["names"])
                )
            option.chance = chances.chance_of(frame, each["condition"]) if _chances_known(code[:index], each) else None
            if not index and option.chance == Fraction(0):
                option.closed = only_if(each["condition"], translate)
            break
        elif each["op"] == "outcomes" and _chances_known(code[: each["roll"]], code[each["roll"]]):
            odds = chances.outcome_chances(frame, code[each["roll"]], each["outcomes"])
            option.note = " · ".join(filter(None, [option.note, odds]))
        elif each["op"] == "for each":
            break
    return option


def _chances_known(before: list[Instruction], roll: Instruction) -> bool:
    """Whether the roll's chances are known already: nothing before it in the option can change a name in it."""
    named = "'names': ['" in repr(roll) or roll["op"] == "roll"
    return not named or all(each["op"] in ("say", "if", "go", "offer") for each in before)


def _start_timer(frame: Frame, change: Change, before: Value) -> Asking[None]:
    values, lasts, key = frame.values, change["lasts"], name_key(change["name"])
    after: Any = values.peek(key)
    yield from value_of(frame, lasts["tracker"])
    left, _ = yield from total_of(frame, lasts["count"], lasts["tracker"])
    sign: str = change["sign"]
    undo: Value = before
    if type(before) is int:
        # What a range has cut off is not given back.
        sign, undo = "+=", after - before
    elif isinstance(before, list) and sign != "=":
        undo = list(without(after, before) if sign == "+=" else without(before, after))
    else:
        sign = "="
    done: Any = {name: part for name, part in change.items() if name != "lasts"}
    if change["source"]["kind"] != "switch" and not isinstance(undo, str) and change["sign"] != "=":
        done["source"] = {"kind": "dice", "text": values.shown(abs(undo) if isinstance(undo, int) else undo)}
    text = mechanic_words(done, frame.play.book.translate)
    timer = Timer(text, values.hero.id, key, sign, undo, name_key(lasts["tracker"]), floor(left))
    frame.play.world.timers.append(timer)
    if timer.left <= 0:
        values.end(timer)
