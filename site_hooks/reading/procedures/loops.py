"""Finds the loops that have no way out, whatever is rolled or chosen."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from pyengine.procedures.program import Instruction, Item, Procedure

Exit = int | str
"""How an item can end: the index of the step that it goes to, "on" to the next item, or "stop"."""

Position = tuple[int, bool]
"""A step, and whether the `if` before it held."""


def endless(procedures: list[Procedure]) -> Iterator[tuple[Procedure, int]]:
    """Each procedure that can get stuck, and the first step from which it can never end."""
    by_id = {procedure["id"]: procedure for procedure in procedures}
    ending: set[str] = set()
    callers: dict[str, set[str]] = defaultdict(set)
    waiting = list(by_id)
    stuck: dict[str, int | None] = {}
    while waiting:
        id = waiting.pop()

        def returns(called: str, caller: str = id) -> bool:
            callers[called].add(caller)
            return called in ending

        can_end, stuck[id] = _explore(by_id[id], returns)
        if can_end and id not in ending:
            ending.add(id)
            waiting += callers[id]
    return ((by_id[id], step) for id, step in stuck.items() if step is not None)


def _explore(procedure: Procedure, returns: Callable[[str], bool]) -> tuple[bool, int | None]:
    steps = procedure["steps"]
    end = (len(steps), False)
    sources: dict[Position, list[Position]] = defaultdict(list)
    reached = [(0, False)]
    seen = set(reached)
    for index, taken in reached:
        for way, held in _item_exits(steps[index], taken, returns) if index < len(steps) else ():
            after = (index + 1, held) if way == "on" else (way, False) if isinstance(way, int) else end
            after = end if after[0] >= len(steps) else after
            sources[after].append((index, taken))
            if after not in seen:
                seen.add(after)
                reached.append(after)
    ending, ends = [end], {end}
    for position in ending:
        new = set(sources[position]) - ends
        ends |= new
        ending += new
    return (0, False) in ends, min((index for index, _ in seen - ends), default=None)


def _item_exits(item: Item, taken: bool, returns: Callable[[str], bool]) -> set[tuple[Exit, bool]]:
    """Each way out, and whether an `else` that follows is then skipped."""
    code = item["code"]
    is_else = bool(code) and code[0]["op"] == "else"
    if is_else and taken:
        return {("on", True)}
    exits: set[tuple[Exit, bool]] = set()
    onward: Exit = "on"
    held = False
    for each in code:
        if each["op"] in ("if", "else") and "condition" in each:
            ways_on = _item_exits(each["otherwise"], False, returns) if "otherwise" in each else {("on", False)}
            exits |= {(onward if way == "on" else way, held or inner) for way, inner in ways_on}
            held = True
        elif each["op"] == "go":
            onward = each["step"]
        elif each["op"] == "offer":
            exits.add((each["step"], False))
        else:
            ways = _exits(each, returns)
            exits |= {(way, False) for way in ways - {"on"}}
            if "on" not in ways:
                return exits
    return exits | {(onward, held)}


def _exits(instruction: Instruction, returns: Callable[[str], bool]) -> set[Exit]:
    match instruction["op"]:
        case "stop" | "broken":
            return {"stop"}
        case "call":
            return {"on"} if returns(instruction["procedure"]) else set()
        case "outcomes":
            branches = [outcome["item"] for outcome in instruction["outcomes"]]
        case "when":
            return {"on", *(way for way, _ in _item_exits(instruction["item"], False, returns))}
        case "options":
            branches = [option["item"] for option in instruction["options"]]
        case "bullets":
            ways: set[Exit] = set()
            states = {False}
            for item in instruction["items"]:
                exits = {each for taken in states for each in _item_exits(item, taken, returns)}
                ways |= {way for way, _ in exits if way != "on"}
                states = {held for way, held in exits if way == "on"}
            return ways | {"on"} if states else ways
        case _:
            return {"on"}
    return {way for item in branches for way, _ in _item_exits(item, False, returns)}
