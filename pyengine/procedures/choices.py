"""The options of a `choose`, with their locks and their chances."""

from fractions import Fraction

from pyengine.play.questions import Asking, Option
from pyengine.procedures import chances
from pyengine.procedures.evaluating import holds, numbers_for
from pyengine.procedures.frames import Frame
from pyengine.procedures.program import Alternative, Condition, Instruction, Item
from pyengine.procedures.wording import only_if


def ask_which(frame: Frame, alternatives: list[Alternative]) -> Asking[int | None]:
    """The index of the one that is chosen. If all are locked, the answer may be none."""
    play, options = frame.play, []
    for index, alternative in enumerate(alternatives):
        options.append((yield from _option(frame, alternative, index)))
    if all(option.closed for option in options):
        options.append(Option(play.book.translate("None"), None))
    return (yield from frame.ask(play.choose(frame.title, options, frame.whose)))


def lock_of(item: Item) -> Condition | None:
    """The `if` that opens an option, where no dice decide it and no `else` follows it."""
    first = item["code"][0] if item["code"] else None
    if first is None or first["op"] != "if" or "otherwise" in first or chances.is_undecided(first["condition"]):
        return None
    return first["condition"]


def _option(frame: Frame, alternative: Alternative, value: int) -> Asking[Option[int | None]]:
    translate, code = frame.play.book.translate, alternative["item"]["code"]
    label, note = frame.public_text(alternative["label"]), frame.public_text(alternative["note"])
    label = label.strip(" :,.(") or "…"
    option: Option[int | None] = Option(label[0].upper() + label[1:], value, note=note.strip(" ,."))
    for index, each in enumerate(code):
        if each["op"] == "if" and not chances.is_undecided(each["condition"]):
            if index or not lock_of(alternative["item"]):
                break
            if not (yield from holds(frame, each["condition"])):
                option.closed = only_if(each["condition"], translate)
        elif each["op"] == "if":
            if not index:
                yield from numbers_for(
                    frame, (k for one in chances.sources_in(each["condition"]) for k in one["names"])
                )
            option.chance = chances.chance_of(frame, each["condition"]) if _chances_known(code[:index], each) else None
            if not index and option.chance == Fraction(0) and "otherwise" not in each:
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
