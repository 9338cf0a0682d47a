"""Months and seasons: one control moves time on, and shows first what that will do."""

from pyengine import Adjust, Asking, Option, Steps, at_least_one, prepare_roll
from pyengine.systems.realm_events.clocks import describe_tick, tick
from pyengine.systems.realm_events.effects import age_effects, season_changes
from pyengine.systems.realm_events.events import EVENTS
from pyengine.systems.realm_events.state import Place, Play, Realm, Thread, place_name, system, thread_name

GROUP = "Time"
CALENDAR = system.table("realm-events/index#the-calendar", rows=["Season"], check=at_least_one("Months"))
MONTH = system.table("realm-events/threads#each-month", rows=["Neglected thread", "Thread acted on"], numbers=["Clock"])


def months_in_a_season(play: Play) -> int:
    return play.row(CALENDAR, "Season").number("Months")


def date(play: Play) -> tuple[int, int]:
    """The season, and the month within it, each counted from 1."""
    seasons, months = divmod(play.world.month - 1, months_in_a_season(play))
    return seasons + 1, months + 1


def _season_ends(play: Play) -> bool:
    return date(play)[1] == months_in_a_season(play)


def _places_that_roll(realm: Realm) -> list[Place]:
    return [realm, *(each for each in realm.settlements if each.threads or each.besieged or each.occupied)]


def _who_rolls(play: Play) -> str:
    return f"One roll each: {', '.join(place_name(play, place) for place in _places_that_roll(play.world))}"


@system.action(
    "Roll the season's events",
    group=GROUP,
    party=True,
    note=_who_rolls,
    closed=lambda play: "This season's events have been rolled" if play.world.events_rolled else "",
    shown=lambda play: not play.world.events_rolled,
    due=lambda play: True,
)
def season(play: Play) -> Asking[None]:
    play.world.events_rolled = True
    # The list is fixed before the first roll, so that one event cannot earn a settlement another.
    for place in _places_that_roll(play.world):
        play.see(EVENTS)
        with play.about(place):
            row = yield from play.roll_on(EVENTS, title=place_name(play, place))
            yield from play.apply(EVENTS, row, place)


def _monthly_growth(play: Play, thread: Thread) -> int:
    return play.row(MONTH, "Thread acted on" if thread.acted_on else "Neglected thread").number("Clock")


def _forecast(play: Play) -> list[str]:
    """Everything that ending this month will do."""
    realm = play.world
    news = [describe_tick(play, thread, _monthly_growth(play, thread)) for _, thread in realm.open_threads]
    if _season_ends(play):
        news += [*season_changes(play), f"Season {date(play)[0] + 1} opens with its events."]
    return news


@system.action(
    "Advance time",
    group=GROUP,
    party=True,
    note=lambda play: " ".join(_forecast(play)) or "A quiet month",
    due=lambda play: play.world.events_rolled,
)
def advance(play: Play) -> Steps:
    realm = play.world
    yield from play.depends_on("month", realm.month, "The month has changed meanwhile.")
    yield from prepare_roll(play, "When the month ends", lambda: _preview(play))
    realm.resolved_threads = []
    for _, thread in realm.open_threads:
        yield from tick(play, thread, _monthly_growth(play, thread))
        thread.acted_on = False

    if new_season := _season_ends(play):
        for news in season_changes(play):
            play.say(news)
        age_effects(realm)
        realm.events_rolled = False
    realm.month += 1
    play.say("It is now season {}, month {}.".format(*date(play)))
    return season if new_season else None


def _preview(play: Play) -> tuple[list[Option[Adjust | None]], str]:
    """What is coming, with a last chance to mark the threads that were acted on."""

    def mark(thread: Thread) -> Option[Adjust | None]:
        toggle = Adjust(lambda: setattr(thread, "acted_on", not thread.acted_on))
        label = f"We acted on {thread_name(play, thread)}"
        return Option(label, toggle, picked=thread.acted_on, quiet=True, id=thread.id)

    news = _forecast(play) or ["No thread is open, and nothing falls due."]
    if not play.world.events_rolled:
        news.append("This season's events have not been rolled.")
    go = Option("End the month", None, main=True, quiet=True)
    return [*(mark(thread) for _, thread in play.world.open_threads), go], "\n".join(news)


@system.period
def period(play: Play) -> str:
    return "Season {}, month {}".format(*date(play))
