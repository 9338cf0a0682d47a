"""How a change by hand is worded in the journal."""

from typing import Any

from pyengine.play.game import Edit
from pyengine.play.journal import edit_text
from pyengine.play.play import Play
from pyengine.play.state_tree import Node, name_of


def note_change(play: Play[Any, Any], key: str, label: str, before: Any, after: Any) -> None:
    if before != after:
        # In "Kit, Name is now Ada (was Kit)", the old name would stand twice.
        label = label.removeprefix(f"{before}, ")
        write_edit(play, Edit(key=key, label=label, before=in_words(play, before), after=in_words(play, after)))


def write_edit(play: Play[Any, Any], edit: Edit) -> None:
    play.write({"kind": "effect", "text": edit_text(play.book, edit), "edit": edit})


def in_words(play: Play[Any, Any], value: Any) -> str:
    if isinstance(value, bool):
        return play.book.translate("yes") if value else play.book.translate("no")
    if isinstance(value, list | dict):
        return ", ".join(in_words(play, each) for each in value)
    return "" if value is None else name_of(value) or str(value)


def path_label(ancestry: list[Node]) -> str:
    """Such as "Ash, Population". A list's own label is left out before the name of a record in it."""
    named = [
        at for at, node in enumerate(ancestry) if at and isinstance(node.holder, list) and node.info.label.strip("…")
    ]
    nodes = [node for at, node in enumerate(ancestry) if at + 1 not in named and (at or len(ancestry) == 1)]
    return ", ".join(node.info.label for node in nodes if node.info.label.strip("…"))
