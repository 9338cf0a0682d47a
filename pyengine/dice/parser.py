"""Reads plain dice notation.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = {"+" | "-"} atom ["^" signed]
atom    = [number | "(" sum ")"] die suffixes | number | name | "(" sum ")" | function "(" sums ")"
        | "{" sums "}" suffixes
"""

import re
from functools import lru_cache
from itertools import product

from pyengine import limits
from pyengine.dice.arithmetic import FUNCTIONS
from pyengine.dice.names import NAME, OPERATOR_WORD, name_key, name_pattern
from pyengine.dice.scanner import Scanner, whole
from pyengine.dice.suffixes import read_suffixes
from pyengine.dice.tree import (
    Call,
    Chain,
    Dice,
    Expression,
    Group,
    Keep,
    Node,
    Sides,
    Target,
    Term,
    Unique,
    how_many,
    numbered,
)
from pyengine.errors import InputError, LimitError

FACE_LIST = r"\{-?\d+(?:, ?-?\d+)+\}"
# W is German, k Polish, д and к Russian.
SIDES = rf"(?:[dwkдк](?=[\d%])|d)(?P<sides>66s(?![ad])|\d+%?|%|f(?:\.[12])?|\[-?\d+[,-] ?-?\d+\]|{FACE_LIST}|\()"
DIE = re.compile(SIDES)
ATOM = re.compile(
    rf"""\s*(?: (?P<count>\d*){SIDES.replace(" ", "[ ]")}
              | (?P<number>\d+)(?:\.(?P<decimals>\d+))?
              | (?P<name>{NAME.replace("divided by", "divided[ ]by")})
              | (?P<mark>[-+({{]))""",
    re.VERBOSE,
)
CHANCE = re.compile(r"(\d{1,7})[-– ]in[-– ](\d{1,7})")
THOUSANDS = re.compile(r"(?:,\d{3})+(?!\d)")
# A [label] says what a term is for, and changes nothing. An x that starts a word is no multiplication.
OPERATOR = re.compile(rf"\s*(?:\[[^\W\d][^\]]*\]\s*)?(\*\*|[-+*/^]|{OPERATOR_WORD}|)")
SPELLINGS = {"**": "^", "x": "*", "times": "*", "plus": "+", "minus": "-", "divided by": "/"}

FATE = {"f": Sides("dF", range(-1, 2)), "f.2": Sides("dF", range(-1, 2)), "f.1": Sides("dF.1", (-1, 0, 0, 0, 0, 1))}

NO_DICE_HERE = "dice or a number belong here; write something like 2d6+1"
NOT_NOTATION = "this is not dice notation; remove it, or join it on with + - * or /"

# What other tools write, and what to write here.
FOREIGN = (
    (r"c[sf]", "tools disagree on what cs and cf mean; count successes and failures like 5d10>=8f=1"),
    (r"(?:xo?|e)(?![a-z])", "exploding with x or e is not supported; write ! or !=6"),
    (r"p[hl]", "dropping with ph or pl is not supported; write dh or dl"),
    (r"m[ia]\d", "mi and ma are not supported; write min2 or max5"),
    (r"ms", "a margin of success (ms) is not supported; subtract the target"),
    (r"odd|even", "counting odd or even faces is not supported; name the faces, as in 3d6=2|=4|=6"),
    (r"[<>=≤≥≠]", "only dice and groups have a target; to test a total, write it like {1d20+5}>=15"),
    (r"d(?!\w)", "this die has no sides; write them after the d, as in 3d6"),
    (r"%", "a remainder (%) is not supported; write d% for percentile dice"),
    (r"[)}]", "this bracket was never opened; remove it"),
    (r"", NOT_NOTATION),
)


@lru_cache(maxsize=256)
def parse(text: str, known: tuple[str, ...] = ()) -> Expression:
    """Read `text`, or raise an error that points at the place.

    A name with a hyphen or an operator's word in it, such as "Fast-talk", is one name only if it is `known`.
    """
    if "in" in text and (chance := CHANCE.fullmatch(text.strip())):
        return _chance(whole(chance[1]), whole(chance[2]))
    parser = Parser(text, known)
    root = parser.sum()
    if parser.text[parser.at :].strip():
        raise parser.unexpected()
    names = parser.names
    return Expression(root, parser.written, tuple(names), tuple(names.values()), tuple(parser.terms), parser.warning)


def _chance(wins: int, sides: int) -> Expression:
    """ "2-in-6" is 1 if a d6 shows 2 or less, and else 0."""
    die, text = Dice(1, numbered(sides), (), Target((("<=", wins),), ())), f"{wins}-in-{sides}"
    return Expression(die, text, (), (), (Term(0, len(text), die),), None)


def normalise(text: str) -> str:
    """The one spelling of a roll: "W6 × 10" is "1d6*10"."""
    return parse(text).text


class Parser(Scanner):
    depth = 0
    in_list = False
    operator = ""
    """The one that follows the last atom, read ahead."""

    def __init__(self, typed: str, known: tuple[str, ...]) -> None:
        super().__init__(typed)
        self.known = known
        self.names: dict[str, str] = {}
        """As they were typed, by their keys."""
        self.terms: list[Term] = []

    def sum(self) -> Node:
        first = self.product()
        steps = []
        while (sign := self.operator) in ("+", "-"):
            self.written += sign
            steps.append((sign, self.product()))
        return Chain(first, tuple(steps)) if steps else first

    def product(self) -> Node:
        first = self.signed()
        steps = []
        while (sign := self.operator) in ("*", "/"):
            self.written += sign
            steps.append((sign, self.signed()))
        return Chain(first, tuple(steps)) if steps else first

    def signed(self) -> Node:
        negative = False
        while (found := self.take(ATOM)) and found["mark"] in ("+", "-"):
            negative ^= found["mark"] == "-"
        if not found:
            raise self.fault(NO_DICE_HERE)
        if negative:
            self.written += "-"
        start, terms = len(self.written), len(self.terms)
        node = self.atom(found)
        # Brackets around a single term give that same node back.
        if isinstance(node, (Dice, str)) and not (len(self.terms) > terms and self.terms[-1].node is node):
            # Whatever stands inside dice, such as the count of (1d4)d6, belongs to them.
            self.terms[terms:] = [Term(start, len(self.written), node)]
        sign = found[1] if (found := self.take(OPERATOR)) else ""
        self.operator = SPELLINGS.get(sign, sign)
        if self.operator == "^":
            self.written += "^"
            self.deeper()
            node = Chain(node, (("^", self.signed()),))
            self.depth -= 1
        return Chain(0, (("-", node),)) if negative else node

    def atom(self, found: re.Match[str]) -> Node:
        count, sides, number, decimals, name, mark = found.groups()
        if sides:
            times = how_many(int(count or 1))
            if times != 1 or sides not in ("66", "666", "66%", "666%", "66s"):
                self.written += str(times)
            return self.dice(times, found)
        if decimals:
            self.written += f"{number}.{decimals}"
            return Chain(whole(number + decimals), (("/", whole("1" + "0" * len(decimals))),))
        if number:
            if not self.in_list and len(number) <= 3 and (more := self.take(THOUSANDS)):
                self.written += str(value := whole(number + more[0].replace(",", "")))
                return self.dice(how_many(value), die) if (die := self.take(DIE)) else value
            self.written += str(value := whole(number))
            return value
        if name:
            return self.named(name, found.start("name"))
        self.written += mark
        if mark == "{":
            return self.group()
        inner = self.inside(")")[0]
        return self.dice(inner, die) if (die := self.take(DIE)) else inner

    def dice(self, count: Node, found: re.Match[str]) -> Dice:
        if found["sides"] == "(":
            self.written += "d("
            return Dice(count, self.inside(")")[0], *read_suffixes(self, None))
        try:
            sides = read_sides(found["sides"])
        except InputError as error:
            raise self.fault(str(error), found.start("sides")) from None
        self.written += sides.name
        suffixes, target = read_suffixes(self, sides)
        if suffixes and suffixes[0] == Unique(None) and isinstance(count, int) and count > len(set(sides.values)):
            raise self.fault(f"{count}{sides.name} cannot all differ; throw fewer dice", found.start())
        return Dice(count, sides, suffixes, target)

    def group(self) -> Group:
        members = self.inside("}", listed=True)
        at = self.at
        suffixes, target = read_suffixes(self, None)
        keeps = tuple(suffix for suffix in suffixes if isinstance(suffix, Keep))
        if len(keeps) < len(suffixes):
            raise self.fault("a group can only keep, drop and count; put the rest on the dice inside it", at)
        if keeps and len(members) == 1:
            raise self.fault("keeping dice across a sum is not supported; list the members, as in {1d8,1d6}kh1", at)
        return Group(members, keeps, target)

    def named(self, name: str, at: int) -> Node:
        for known in self.known:
            longer = len(known) > len(name) and known[0].lower() == name[0]
            if longer and (found := re.compile(name_pattern(known)).match(self.typed, at)):
                self.at = max(self.at, found.end())
        if self.at > at + len(name) or not self.text[self.at :].lstrip().startswith("("):
            if re.fullmatch(r"d|dd+\d+", name) and self.at == at + len(name):
                raise self.unexpected(at)
            label = " ".join(self.typed[at : self.at].split())
            self.written += label
            self.names.setdefault(key := name_key(label), label)
            return key
        self.written += name
        self.skip("(")
        if name in ("min", "max"):
            first, *others = self.inside(")", listed=True)
            return Chain(first, tuple((name, other) for other in others))
        if name not in FUNCTIONS:
            raise self.fault(f"there is no function {name}; use {', '.join(FUNCTIONS)}, min or max", at)
        return Call(name, self.inside(")")[0])

    def inside(self, closing: str, *, listed: bool = False) -> tuple[Node, ...]:
        """What stands between a bracket just read and its partner."""
        self.deeper()
        outer, self.in_list = self.in_list, listed
        members = [self.sum()]
        while listed and self.skip(","):
            members.append(self.sum())
        if not self.skip(closing):
            unfinished = self.text[self.at :].strip()[:1] in ")}"
            raise self.fault(f"a bracket is still open; close it with {closing}") if unfinished else self.unexpected()
        self.in_list = outer
        self.depth -= 1
        return tuple(members)

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > limits.BRACKETS:
            raise LimitError(f"a dice expression may have at most {limits.BRACKETS} levels of brackets; use fewer")

    def unexpected(self, at: int | None = None) -> InputError:
        rest = self.text[self.at if at is None else at :].lstrip()
        return self.fault(next(problem for form, problem in FOREIGN if re.match(form, rest)), at)


@lru_cache(maxsize=64)
def read_sides(text: str) -> Sides:
    """The die that `text` names, after its d."""
    if text in FATE:
        return FATE[text]
    if text == "66s":
        pairs = product(range(1, 7), repeat=2)
        return Sides("d66s", sorted(10 * min(pair) + max(pair) for pair in pairs), (6, 6), smaller_first=True)
    if text.startswith("{"):
        faces = sorted(map(whole, text[1:-1].split(",")))
        return Sides(f"d{{{','.join(map(str, faces))}}}", tuple(faces))
    if text in ("%", "00"):
        return numbered(100)
    if text in ("66", "666") or text.endswith("%"):
        return _digit_die(text.removesuffix("%"))
    if text.startswith("["):
        low, high = map(whole, re.split(r"(?<=\d)[,-]", text[1:-1]))
        if low > high:
            raise InputError("this range runs backwards; put the lower number first")
        numbered(high - low + 1)
        return Sides(f"d[{low},{high}]", range(low, high + 1))
    return numbered(int(text))


def _digit_die(text: str) -> Sides:
    digits = tuple(map(int, text))
    if 0 in digits or len(digits) > 4:
        raise InputError("a die read as digits has up to four, each from 1 to 9; write d% for percentile dice")
    faces = product(*(range(1, digit + 1) for digit in digits))
    name = f"d{text}" if text in ("66", "666") else f"d{text}%"
    return Sides(name, tuple(int("".join(map(str, face))) for face in faces), digits)
