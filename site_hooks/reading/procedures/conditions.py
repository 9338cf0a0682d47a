"""Reads what follows `if`.

either = both {"or" both}
both   = test {"and" test}
test   = "not" test | "(" either ")" | name "has" entry | value sign value | value "in" value | name | "Question?"
"""

import re
from typing import Any

from pyengine import limits
from pyengine.dice.names import name_pattern
from pyengine.procedures.program import Ask, Comparison, Condition, Has, Holds, Joined
from site_hooks.reading.elements import quote
from site_hooks.reading.procedures.scope import IN_QUOTES, QUOTED, TEXT_KINDS, MechanicError, Scope

SIGNS: dict[str, Any] = {"==": "=", "is": "=", "<>": "!=", "≠": "!=", "is not": "!=", "≤": "<=", "≥": ">="}
MISWRITTEN = (
    (r"=[<>]", "this sign is the wrong way round", "write <= or >="),
    (r"&&|\|\||^!", "conditions are joined in words", "write and, or, not"),
    (r" [<>]=? [^<>]* [<>]=? ", "this compares twice", "write two comparisons, with `and` between them"),
)
SIGN = r"<=|>=|==|!=|<>|[=<>≤≥≠]"
# In `5d10>=8 >= 2` the sign with blanks around it compares, and the other counts successes.
COMPARISONS = (rf" ({SIGN}) ", f"({SIGN})", r" (is not|is|in) ")
KEYWORD = re.compile(r"\b(?:and|or|not|has|is|in)\b", re.IGNORECASE)


def read_condition(text: str, scope: Scope, depth: int = 0) -> Condition:
    if depth > limits.BRACKETS:
        raise MechanicError(f"this is more than {limits.BRACKETS} conditions deep", "use fewer brackets")
    if not (text := text.strip()):
        raise MechanicError("a condition is missing", "write one such as `if Torch = 0`")
    text = re.sub(r"(?<=\d)-in-(?=\d)", " in ", text)
    outline = _outline(text, scope)
    joints: Any = ("or", "and")
    for joint in joints:
        if found := list(re.finditer(rf"(?<![^ )]){joint}(?![^ (])", outline)):
            starts, ends = [0, *(each.end() for each in found)], [*(each.start() for each in found), len(text)]
            members = (text[start:end] for start, end in zip(starts, ends, strict=True))
            return Joined(test=joint, of=[read_condition(member, scope, depth + 1) for member in members])
    if re.match(r"not[ (]", outline):
        return Joined(test="not", of=[read_condition(text[3:], scope, depth + 1)])
    if re.fullmatch(r"\(_*\)", outline):
        return read_condition(text[1:-1], scope, depth + 1)
    if (quoted := QUOTED.fullmatch(text)) and quoted[1].endswith(("?", "？", "؟")) and not outline.strip("_"):
        return Ask(test="ask", question=quoted[1])
    if has := re.search(r" has( no)? ", outline):
        test = _has(text[: has.start()], text[has.end() :], scope)
        return Joined(test="not", of=[test]) if has[1] else test
    for pattern, cause, remedy in MISWRITTEN:
        if re.search(pattern, outline):
            raise MechanicError(cause, remedy)
    for pattern in COMPARISONS:
        if found := list(re.finditer(pattern, outline)):
            sign = found[-1]
            return _comparison(text[: sign.start()], SIGNS.get(sign[1], sign[1]), text[sign.end() :], scope)
    if not scope.get(text) and re.search(r"^\d|[-+*/]", text):
        raise MechanicError(f"{quote(text)} is compared with nothing", "add a sign and a number, such as >= 10")
    return Holds(test="holds", name=scope.find(text)["name"])


def _outline(text: str, scope: Scope) -> str:
    """The text in lower case, with blanks over all that cannot part a condition: brackets, quotes, whole names."""
    hidden = [IN_QUOTES]
    if KEYWORD.search(text):
        names = (each["name"] for each in (*scope.declared.fields.values(), *scope.lets.values()))
        hidden += [rf"(?<!\w){name_pattern(name)}" for name in names if " " in name and KEYWORD.search(name)]
    letters, depth = [], 0
    for letter in re.sub("|".join(hidden), lambda found: "_" * len(found[0]), text):
        depth -= letter in ")]}"
        letters.append("_" if depth > 0 else letter.lower()[0])
        depth += letter in "([{"
    return "".join(letters)


def _has(name: str, entry: str, scope: Scope) -> Has:
    owner = scope.find(name.strip())
    if owner["kind"] in TEXT_KINDS:
        source = scope.source(entry, "text")
        if source["kind"] in ("text", "name"):
            return Has(test="has", name=owner["name"], entry=source)
    elif owner in scope.lets.values() and re.fullmatch(r" *-?\d{1,7}(?: *, *-?\d{1,7})*", entry):
        return Has(test="has", name=owner["name"], entry={"kind": "text", "text": entry.strip()})
    raise MechanicError(
        "`has` looks for words in a list, or faces in a roll that `let` named", "compare with = instead"
    )


def _comparison(left: str, sign: Any, right: str, scope: Scope) -> Comparison:
    named = [field for side in (left, right) if (field := scope.get(side.strip()))]
    if [field["kind"] for field in named] == ["list"] and right.strip().isalpha() and not scope.get(right.strip()):
        name = named[0]["name"]
        raise MechanicError(f"{quote(name)} is a list", f"write `if {name} has Rope`, or `if not {name}` for empty")
    of_texts = any(field["kind"] == "text" for field in named) or QUOTED.fullmatch(right.strip())
    if of_texts and sign not in ("=", "!="):
        raise MechanicError("a text is not more or less than another", "compare it with = or !=")
    if of_texts and not named:
        scope.find(left.strip())
    first, second = (scope.source(side, "text" if of_texts else "number") for side in (left, right))
    if {first["kind"], second["kind"]} & {"ask", "table", "pick"} or (of_texts and first["kind"] == "text"):
        raise MechanicError("only numbers, dice, names and texts can be compared", "name the value with `let` first")
    return Comparison(test=sign, left=first, right=second)
