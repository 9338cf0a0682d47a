"""Plays compiled steps. Like any action, it is replayed from its answers at each tap.

A step may be committed halfway, and is then walked again from its start by another action. So whatever reads or
changes the game goes through `Frame.once`.
"""

from dataclasses import replace
from math import floor
from typing import Any, Literal

from pyengine.errors import BookError
from pyengine.play.questions import Asking, Option
from pyengine.procedures import chances
from pyengine.procedures.changes import make_change
from pyengine.procedures.choices import ask_which, lock_of
from pyengine.procedures.evaluating import column_of, holds, roll_part
from pyengine.procedures.frames import Frame, Rows, rows_in
from pyengine.procedures.program import Alternative, Instruction, Item, Procedure, Roll, Words
from pyengine.procedures.values import Trigger

Exit = int | Literal["stop"] | None
"""How an item ended: with the index of a step to go to, by stopping its procedure, or in the usual way."""


class Interpreter:
    def __init__(self, procedures: dict[str, Procedure]) -> None:
        self.procedures = procedures

    def steps(
        self, frame: Frame, procedure: Procedure, index: int = 0, taken: bool = False
    ) -> Asking[tuple[int, bool] | None]:
        """Play from a step to the end.

        In a loop that asks, the outermost procedure instead returns where to go on from, so that no replay grows long.
        """
        play, steps = frame.play, procedure["steps"]
        frame = replace(frame, place=f"{procedure['file']}:{procedure['line']}: {procedure['title']}")
        url, play.url = play.url, procedure["url"]
        while index < len(steps):
            frame.count("steps")
            if not frame.depth:
                play.world.step, frame.progress.step, frame.progress.log = index + 1, (index, taken), []
            step_title = play.book.translate("Step {number}", number=index + 1)
            step = replace(frame, title=step_title if procedure["waits"] else procedure["title"], offers=[])
            exit, taken = yield from self.item(step, steps[index], taken, f"{index + 1}. " * procedure["waits"])
            onward = len(steps) if exit == "stop" else index + 1 if exit is None else exit
            if step.offers or procedure["waits"]:
                onward = yield from _after_step(step.inside(steps[index]["id"]), index, onward, len(steps))
            jumped, index = onward != index + 1 or exit is not None, onward
            taken = taken and not jumped
            if not frame.depth:
                frame.progress.committed = []
                if index < len(steps) and frame.progress.asked and (jumped or procedure["waits"]):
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
                    if "condition" in each and not (yield from here.once("if", holds, here, each["condition"])):
                        if "otherwise" not in each:
                            break
                        exit, inner = yield from self.item(here, each["otherwise"], number=number)
                        return onward if exit is None else exit, held or inner
                    held = held or "condition" in each
                case "for each":
                    ids = yield from here.once("for each", list, [hero.id for hero in frame.play.party])
                    for hero in (hero for hero in frame.play.party if hero.id in ids):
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
                        yield from here.once("say", _say, frame, number, each["words"])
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
                totals[index], rows, triggers = yield from frame.once("change", make_change, frame, each)
                return (yield from self.apply(frame, rows)) or (yield from self.trigger(frame, triggers))
            case "roll":
                totals[index], rows = yield from frame.once("roll", _roll, frame, each)
                return (yield from self.apply(frame, rows))
            case "call":
                called = self.procedures[each["procedure"]]
                yield from self.steps((yield from frame.deeper("", called["title"])), called)
            case "outcomes":
                outcome = each["outcomes"][chances.outcome_for(each["outcomes"], totals[each["roll"]])]
                return (yield from self.item(frame, outcome["item"]))[0]
            case "when":
                total = yield from frame.once("when", lambda: frame.locals.total)
                if total is not None and not chances.distance(each, total):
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

    def apply(self, frame: Frame, rows: Rows) -> Asking[Exit]:
        """The effects of some rows, each given by its roller and its index."""
        for order, (roller, row) in enumerate(rows):
            if item := frame.values.game["rows"].get(roller, {}).get(str(row)):
                inner = yield from frame.deeper(str(order), frame.play.book.table_of(roller)["title"])
                if (yield from self.item(inner, item))[0] == "stop":
                    return "stop"
        return None

    def trigger(self, frame: Frame, triggers: list[Trigger]) -> Asking[Exit]:
        for key, who in triggers:
            field, hero = frame.values.game["fields"].get(key), frame.values.member(who)
            if hero and field and "trigger" in field:
                inner = yield from frame.for_hero(hero).deeper(field["name"], field["name"])
                if (yield from self.item(inner, field["trigger"]))[0] == "stop":
                    return "stop"
        return None

    def choose(self, frame: Frame, alternatives: list[Alternative]) -> Asking[Exit]:
        if (chosen := (yield from frame.once("choose", ask_which, frame, alternatives))) is None:
            return None
        item = alternatives[chosen]["item"]
        # A lock has been tested already, and the GM may have overruled it.
        locked = lock_of(item) is not None
        return (yield from self.code(frame.inside(item["id"]), item["code"], int(locked), {}))[0]


def _say(frame: Frame, number: str, words: Words) -> None:
    frame.play.say(number + frame.public_text(words))


def _roll(frame: Frame, roll: Roll) -> Asking[tuple[int, Rows]]:
    """The total, and the rows that came up."""
    part: Any = roll["part"]
    if columns := roll.get("columns"):
        part = {**part, "roller": (yield from column_of(frame, part["text"], columns))}
    results = [] if part.get("unrolled") else (yield from roll_part(frame, part))
    totals = (floor(result["total"]) for result in results if ("roller" in result) == ("roller" in part))
    return next(totals, 0), rows_in(results)


def _after_step(frame: Frame, index: int, onward: int, count: int) -> Asking[int]:
    translate = frame.play.book.translate
    links = dict.fromkeys((link["text"], link["step"]) for link in frame.offers)
    label = translate("Next step") if onward < count else translate("Finish")
    options = [*(Option(*link) for link in links), Option(label, onward, main=not links, quiet=True)]
    return frame.inside("after").ask(frame.play.choose(translate("After step {number}", number=index + 1), options))
