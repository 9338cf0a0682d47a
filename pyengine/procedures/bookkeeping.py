"""What the screen shows of a game, and what players change by hand: trackers, sheets, timed effects, kept values."""

from collections.abc import Iterator
from functools import partial

from pyengine.dice import name_key
from pyengine.play import panels
from pyengine.play.actions import Action
from pyengine.play.questions import Asking, Option
from pyengine.play.system import System
from pyengine.procedures.program import Field, Game
from pyengine.procedures.state import Hero, Play, Timer, Value, World
from pyengine.procedures.values import Trigger, Values, clamped, fits
from pyengine.tables import Book

FORMS = {
    "number": "number",
    "clock": "number",
    "derived": "fixed",
    "switch": "switch",
    "text": "words",
    "list": "names",
}


def trigger_name(key: str) -> str:
    return f"reached/{key}".replace("#", "")


def add_bookkeeping(system: System[World, Hero], game: Game, book: Book) -> None:
    def gone(play: Play) -> str:
        names = ", ".join(dict.fromkeys(key for key, _ in kept_values(game, play)))
        return book.translate("No longer in the book: {names}", names=names) if names else ""

    system.trackers(partial(fields, game, False))
    system.sheet(partial(fields, game, True))
    system.screen(partial(screen, game))
    system.for_players(partial(redact, game))
    end, move = book.translate("End an effect early"), book.translate("Move a kept value")
    system.add(Action("end-effect", end, partial(end_effect, game), shown=lambda p: bool(p.world.timers), gm=True))
    system.add(Action("move-value", move, partial(move_value, game), note=gone, shown=lambda p: bool(gone(p)), gm=True))


def fields(game: Game, on_sheet: bool, play: Play) -> Iterator[panels.Field]:
    values = Values(play, game, play.me)
    known: dict[str, Value | None] = {}
    for key, field in game["fields"].items():
        if field["on_sheet"] == on_sheet:
            (low, high), kind = values.bounds(field, known), field["kind"]
            yield panels.Field(
                field["name"],
                values.peek(key, known),
                None if kind == "derived" else partial(change_by_hand, values, field),
                FORMS[kind],
                low,
                high,
                usual=clamped(0, (low, high)),
                secret=field["secret"],
                clock=high if kind == "clock" else 0,
            )


def change_by_hand(values: Values, field: Field, value: Value) -> None:
    _queue(values.play, values.change(field, value, by_hand=True))


def _queue(play: Play, triggers: list[Trigger]) -> None:
    for key, who in triggers:
        play.then(play.system.actions[trigger_name(key)].given(who=who))


def screen(game: Game, play: Play) -> Iterator[panels.Panel]:
    world, translate = play.world, play.book.translate
    procedure = next((each for each in game["procedures"] if each["id"] == world.procedure), None)
    if procedure and procedure["waits"] and 0 < world.step <= len(procedure["steps"]):
        yield panels.Clock(translate("Step"), world.step, len(procedure["steps"]))
    if lines := [_timer_line(game, play, timer) for timer in world.timers]:
        yield panels.Ledger(translate("For a while"), lines)


def _timer_line(game: Game, play: Play, timer: Timer) -> panels.Line:
    field, tracker = game["fields"].get(timer.key), game["fields"].get(timer.tracker)
    left = play.book.translate("{count} {tracker} left", count=timer.left, tracker=tracker["name"]) if tracker else ""
    whose = [hero.name for hero in play.party if hero.id == timer.who and field and field["on_sheet"]]
    return panels.Line(timer.text, left, "".join(whose), secret=not field or field["secret"])


def end_effect(game: Game, play: Play) -> Asking[None]:
    lines = [(_timer_line(game, play, timer), timer) for timer in play.world.timers]
    options = [
        Option(" · ".join(filter(None, [line.note, line.label])), timer, str(line.value)) for line, timer in lines
    ]
    if options:
        play.secret = any(line.secret for line, _ in lines)
        timer = yield from play.choose(play.book.translate("For a while"), options)
        _queue(play, Values(play, game, play.me).end(timer))


def kept_values(game: Game, play: Play) -> dict[tuple[str, bool], Value]:
    """Saved values that the book no longer declares as they were, by their key and whether they are on a sheet."""
    owners = [(play.world.values, False), *((hero.values, True) for hero in play.party)]
    return {
        (key, on_sheet): value
        for stored, on_sheet in owners
        for key, value in stored.items()
        if not ((field := game["fields"].get(key)) and field["on_sheet"] == on_sheet and fits(field, value))
    }


def move_value(game: Game, play: Play) -> Asking[None]:
    """Give a renamed tracker its old value back, or a renamed field that of every character."""
    translate, values, kept = play.book.translate, Values(play, game, play.me), kept_values(game, play)
    if not kept:
        return
    play.secret = game["secrets"]
    options = [Option(key, (key, on_sheet), values.shown(value)) for (key, on_sheet), value in kept.items()]
    key, on_sheet = yield from play.choose(translate("Move a kept value"), options)
    fitting = [field for field in game["fields"].values() if fits(field, kept[key, on_sheet])]
    fitting.sort(key=lambda field: field["on_sheet"] != on_sheet)
    targets: list[Option[Field | None]] = [Option(field["name"], field) for field in fitting]
    with play.about(key):
        field = yield from play.choose(
            translate("Where does “{name}” go?", name=key), [*targets, Option(translate("Forget it"), None)]
        )
    for hero in play.party if on_sheet else [play.me]:
        value = (hero.values if on_sheet else play.world.values).pop(key, None)
        if field and value is not None and fits(field, value):
            values.of(hero).put(field, value)
    renamed = {key: name_key(field["name"])} if field else {}
    for timer in play.world.timers:
        timer.key, timer.tracker = renamed.get(timer.key, timer.key), renamed.get(timer.tracker, timer.tracker)


def redact(game: Game, play: Play) -> None:
    """A value that the book no longer declares may have been a secret one."""
    if game["secrets"]:
        public = {key for key, field in game["fields"].items() if not field["secret"]}
        for stored in (play.world.values, *(hero.values for hero in play.party)):
            for key in stored.keys() - public:
                del stored[key]
        play.world.timers[:] = [timer for timer in play.world.timers if timer.key in public]
