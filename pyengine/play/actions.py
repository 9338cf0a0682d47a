"""An action as it is declared, and the error that ends one early."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from pyengine.errors import InputError
from pyengine.play.records import dump


@dataclass
class Action:
    name: str
    title: str
    steps: Callable[..., Any]
    group: str = ""
    note: Callable[[Any], str] = lambda play: ""
    closed: Callable[[Any], str] = lambda play: ""
    shown: Callable[[Any], bool] = lambda play: True
    due: Callable[[Any], bool] = lambda play: False
    party: bool = False
    gm: bool = False
    step: bool = False
    arguments: dict[str, Any] = field(default_factory=dict)

    def given(self, **arguments: Any) -> "Action":
        """This action with arguments for its function. They are saved, so they are plain data, such as ids."""
        return replace(self, arguments=dump(arguments))


class OvertakenError(InputError):
    """What an action set out to do has been done, or can no longer be done."""

    def __init__(self, why: str, secret: bool) -> None:
        super().__init__(why)
        self.secret = secret
