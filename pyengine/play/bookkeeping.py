"""What most games keep: money, and effects that run out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pyengine.play.play import Play
from pyengine.play.questions import Asking, Option

T = TypeVar("T")


@dataclass(frozen=True)
class Purse:
    """Money in an `int` or `stat` field of any record, which is the present character unless an `owner` is given."""

    field: str
    text: Callable[[int], str]
    """An amount in words, such as "3 coins"."""

    def balance(self, play: Play[Any, Any], owner: Any = None) -> Asking[int]:
        return play.stat(owner or play.me, self.field)

    def too_dear(self, play: Play[Any, Any], price: int, owner: Any = None) -> Asking[str]:
        """Why the price cannot be paid, if it cannot. What is free asks nothing."""
        held = (yield from self.balance(play, owner)) if price > 0 else 0
        name = (owner or play.me).name
        return (
            play.book.translate("{name} has only {amount}", name=name, amount=self.text(held)) if price > held else ""
        )

    def option(self, play: Play[Any, Any], label: str, value: T, price: int, owner: Any = None) -> Asking[Option[T]]:
        """An option that shows the price, and is closed if that is too dear."""
        return Option(label, value, price=self.text(price), closed=(yield from self.too_dear(play, price, owner)))

    def pay(self, play: Play[Any, Any], price: int, owner: Any = None) -> Asking[None]:
        if price:
            values = yield from self._add(play, -price, owner or play.me)
            play.say(play.book.translate("{name} pays {amount}, and has {left} left.", **values))

    def earn(self, play: Play[Any, Any], amount: int, owner: Any = None) -> Asking[None]:
        if amount:
            values = yield from self._add(play, amount, owner or play.me)
            play.say(play.book.translate("{name} gains {amount}, and has {left}.", **values))

    def _add(self, play: Play[Any, Any], amount: int, owner: Any) -> Asking[dict[str, str]]:
        left = (yield from self.balance(play, owner)) + amount
        setattr(owner, self.field, left)
        return {"name": owner.name, "amount": self.text(abs(amount)), "left": self.text(left)}


def count_down(effects: list[T], field: str, by: int = 1) -> list[T]:
    """Lower one field of each effect. Those that reach 0 leave the list, and are returned as they were before."""
    ended = [effect for effect in effects if getattr(effect, field) <= by]
    effects[:] = [effect for effect in effects if getattr(effect, field) > by]
    for effect in effects:
        setattr(effect, field, getattr(effect, field) - by)
    return ended
