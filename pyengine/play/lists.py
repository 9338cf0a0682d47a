"""Lists that the rules leave to the GM, kept in the state. While one is empty, a table of the book stands in for it."""

from collections.abc import Sequence
from typing import Any

from pyengine.play.play import Play
from pyengine.play.questions import Asking, Option
from pyengine.play.system import BookTable


def draw_from(
    play: Play[Any, Any], title: str, entries: Sequence[str], printed: BookTable | None = None
) -> Asking[str]:
    """One entry, by an even roll. The table that stands in is named as a house table."""
    if printed and not entries:
        row = yield from play.roll_on(printed, title=play.book.translate("{title} (house table)", title=title))
        yield from play.apply(printed, row)
        return row.text
    entry = entries[(yield from play.roll(title, f"1d{len(entries)}")) - 1] if len(entries) > 1 else entries[0]
    play.say(f"{title}: {entry}")
    return entry


def write_list(play: Play[Any, Any], title: str, entries: list[str], printed: Sequence[str] = ()) -> Asking[None]:
    """Let the GM add entries, strike them out, or start from those `printed` in the book."""
    translate = play.book.translate
    while True:
        options: list[Option[int | str]] = [
            Option(entry, index, note=translate("Tap to strike it out"), quiet=True)
            for index, entry in enumerate(entries)
        ]
        options.append(Option(translate("Add one"), "add", quiet=True))
        standing_in = printed and not entries
        if standing_in:
            options.append(Option(translate("Start from the book's examples"), "copy", quiet=True))
        options.append(Option(translate("Done"), "done", main=True, quiet=True))
        hint = translate("While this list is empty, the book's examples are used.") if standing_in else ""
        match (yield from play.choose(title, options, hint)):
            case int(index):
                play.say(translate("{title}: struck out {entry}", title=title, entry=entries.pop(index)))
            case "add":
                entries.append((yield from play.words(translate("Add to “{title}”", title=title))))
            case "copy":
                entries += printed
            case _:
                return
