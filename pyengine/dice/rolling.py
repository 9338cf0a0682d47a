"""Throws the dice of an expression, left to right, keeping every face.

All of a term's dice are thrown first. Then each suffix is applied in turn to those that have not been dropped.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeAlias, TypeVar

from pyengine import limits
from pyengine.cup import Cup
from pyengine.data import Die
from pyengine.dice.arithmetic import FUNCTIONS, OPERATIONS, Number, checked, plain
from pyengine.dice.names import Names, values_of
from pyengine.dice.parser import parse
from pyengine.dice.tree import (
    Chain,
    Clamp,
    Dice,
    Explode,
    Expression,
    Group,
    Keep,
    Node,
    Reroll,
    Sides,
    Sort,
    Target,
    Unique,
    how_many,
    meets,
    numbered,
)

PoolDie: TypeAlias = tuple[int, list[Die]]
"""A die in play: its value, and the faces that made it (several for d66 or a compounded die)."""

Value = TypeVar("Value", bound="Number")
VALUE = itemgetter(0)


class Roll(NamedTuple):
    total: int | float
    faces: list[Die]
    dice: str
    """Normalised."""


def roll(text: str, cup: Cup | None = None, names: Names | None = None) -> Roll:
    """Roll `text`: `roll("4d6kh3", Cup([6, 1, 4, 3])).total` is 13."""
    expression = parse(text, tuple(names)) if names else parse(text)
    evaluator = Evaluator(cup or Cup(), values_of(expression.labels, names) if expression.names else {})
    return Roll(plain(evaluator.total(expression.root)), evaluator.faces, expression.text)


def roll_with_terms(expression: Expression, cup: Cup, names: Names | None) -> tuple[Roll, list[int | str]]:
    """Also gives the sum with each name's value in it, and in place of each dice term the number of its faces."""
    evaluator, text = TermCounter(cup, values_of(expression.labels, names) if expression.names else {}), expression.text
    total = plain(evaluator.total(expression.root))
    pieces, done = list[int | str](), 0
    for start, end, node in expression.terms:
        named = isinstance(node, str) and f"{evaluator.names[node]} {text[start:end]}"
        pieces += [text[done:start], named or evaluator.face_counts[id(node)]]
        done = end
    return Roll(total, evaluator.faces, text), [piece for piece in (*pieces, text[done:]) if piece != ""]


class Evaluator:
    def __init__(self, cup: Cup, names: Names) -> None:
        self.cup = cup
        self.names = names
        self.faces: list[Die] = []

    def total(self, node: Node) -> Number:
        if isinstance(node, Dice):
            return self.dice(node)
        if isinstance(node, int):
            return node
        if isinstance(node, Chain):
            total = self.total(node.first)
            for sign, operand in node.steps:
                total = checked(OPERATIONS[sign](total, self.total(operand)))
            return total
        if isinstance(node, str):
            return self.names[node]
        if isinstance(node, Group):
            return self.group(node)
        return FUNCTIONS[node.function](self.total(node.argument))

    def dice(self, node: Dice) -> Number:
        number, sides, suffixes, target = node
        count = number if isinstance(number, int) else how_many(self.total(number))
        if not isinstance(sides, Sides):
            sides = numbered(self.total(sides))
        if not (suffixes or target or sides.digits):
            return checked(sum(self.faces_of(count, sides)))
        start = len(self.faces)
        pool = self.throw(count, sides)
        for suffix in suffixes:
            if isinstance(suffix, Keep):
                pool = keep(pool, suffix)
            elif isinstance(suffix, Explode):
                pool = [each for thrown in pool for each in self.explode(thrown, suffix, sides)]
            elif isinstance(suffix, Reroll):
                pool = [self.reroll(thrown, suffix, sides) for thrown in pool]
            elif isinstance(suffix, Clamp):
                pool = [counted_as(thrown, suffix.apply(thrown[0])) for thrown in pool]
            elif isinstance(suffix, Unique):
                pool = self.unique(pool, suffix, sides)
            else:
                self.sort(start, suffix, sides)
        return score(pool, target)

    def group(self, node: Group) -> Number:
        pool = []
        for member in node.members:
            start = len(self.faces)
            pool.append((self.total(member), self.faces[start:]))
        for suffix in node.suffixes:
            pool = keep(pool, suffix)
        return score(pool, node.target)

    def faces_of(self, count: int, sides: Sides) -> list[int]:
        """Throw dice that show one face each."""
        if (total := len(self.faces) + count) > limits.DICE:
            how_many(total)
        faces, kind = self.cup.throw(count, sides.values), sides.name
        for face in faces:
            self.faces.append({"kind": kind, "face": face})
        return faces

    def throw(self, count: int, sides: Sides) -> list[PoolDie]:
        if sides.digits:
            return [self.read_digits(sides) for _ in range(count)]
        start = len(self.faces)
        return [(face, [self.faces[at]]) for at, face in enumerate(self.faces_of(count, sides), start)]

    def read_digits(self, sides: Sides) -> PoolDie:
        start = len(self.faces)
        # Like dice are asked for together, so that a player enters both of a d66 at once.
        runs = groupby(sides.digits)
        faces = [face for digit, run in runs for face in self.faces_of(len(list(run)), numbered(digit))]
        return int("".join(map(str, sorted(faces) if sides.smaller_first else faces))), self.faces[start:]

    def explode(self, thrown: PoolDie, suffix: Explode, sides: Sides) -> list[PoolDie]:
        chain, face, trigger = [thrown], thrown[0], suffix.trigger(sides)
        while meets(face, trigger) and len(chain) - 1 != suffix.times:
            chain[-1][1][-1]["exploded"] = True
            extra = self.throw(1, sides)[0]
            face = extra[0]
            chain.append(counted_as(extra, face - suffix.penetrate))
        if suffix.compound:
            return [(sum(value for value, _ in chain), [die for _, dice in chain for die in dice])]
        return chain

    def reroll(self, thrown: PoolDie, suffix: Reroll, sides: Sides) -> PoolDie:
        times, trigger = 0, suffix.trigger(sides)
        while meets(thrown[0], trigger) and times != suffix.times:
            thrown = self.replace(thrown, sides)
            times += 1
        return thrown

    def unique(self, pool: list[PoolDie], suffix: Unique, sides: Sides) -> list[PoolDie]:
        settled, seen = [], set()
        for thrown in pool:
            times = 0
            while thrown[0] in seen and times != suffix.times:
                thrown = self.replace(thrown, sides)
                times += 1
            seen.add(thrown[0])
            settled.append(thrown)
        return settled

    def replace(self, thrown: PoolDie, sides: Sides) -> PoolDie:
        for die in thrown[1]:
            die["dropped"] = True
        return self.throw(1, sides)[0]

    def sort(self, start: int, suffix: Sort, sides: Sides) -> None:
        # Sorted digits would read as another number.
        if not sides.digits:
            self.faces[start:] = sorted(self.faces[start:], key=itemgetter("face"), reverse=suffix.falling)


class TermCounter(Evaluator):
    """Notes how many faces each dice term threw, by its node's `id`."""

    def __init__(self, cup: Cup, names: Names) -> None:
        super().__init__(cup, names)
        self.face_counts: dict[int, int] = {}

    def dice(self, node: Dice) -> Number:
        before = len(self.faces)
        total = super().dice(node)
        self.face_counts[id(node)] = len(self.faces) - before
        return total


def counted_as(thrown: PoolDie, value: int) -> PoolDie:
    if value != thrown[0] and len(thrown[1]) == 1:
        thrown[1][0]["value"] = value
    return value, thrown[1]


def keep(pool: list[tuple[Value, list[Die]]], suffix: Keep) -> list[tuple[Value, list[Die]]]:
    rising = sorted(pool, key=VALUE)
    kept = suffix.kept(len(pool))
    for _, dice in rising[: kept.start] + rising[kept.stop :]:
        for die in dice:
            die["dropped"] = True
    return rising[kept]


def score(pool: Sequence[tuple[Number, list[Die]]], target: Target | None) -> Number:
    total: Number = 0
    for value, dice in pool:
        if target and (value := target.score(value)):
            for die in dice:
                die["success"] = value > 0
        total += value
    return checked(total)
