"""What the rulers can do about a thread."""

from pyengine import Asking, Option, Steps
from pyengine.systems.realm_events.checks import make_check
from pyengine.systems.realm_events.clocks import closing, full_at, remove_thread, resolve, start_thread, trial_at
from pyengine.systems.realm_events.places import gp, pay, pick_place, too_dear
from pyengine.systems.realm_events.state import Place, Play, Thread, located, system

GROUP = "Threads"
CLOSING = system.table("realm-events/threads#close-a-thread", rows=["Authority", "Check", "Gold"], numbers=["Cost"])


def _any_thread(play: Play) -> bool:
    return bool(play.world.open_threads)


def _describe(play: Play, least: int = 0) -> Asking[tuple[Place, Thread]]:
    name = yield from play.words("What is the trouble?", usual="A thread")
    place = yield from pick_place(play, "Where?")
    clock = yield from play.number("Its clock", least, max(least, full_at(play) - 1), usual=1)
    return place, Thread(name, clock=clock)


def _pick_thread(play: Play, *, least: int = 0) -> Asking[tuple[Place, Thread]]:
    """An open thread. If none on the tracker fits, the players can describe the one that they mean."""
    options: list[Option[tuple[Place, Thread] | None]] = []
    for place, each in play.world.open_threads:
        early = f"Its clock has not reached {least}" if each.clock < least else ""
        closed = "It is too late: the clock is full" if each.clock >= full_at(play) else early
        options.append(Option(located(each.name, place), (place, each), f"Clock {each.clock}", closed=closed))
    if all(option.closed for option in options):
        options.append(Option("Another thread", None, quiet=True))
    if picked := options[0].value if len(options) == 1 else (yield from play.choose("Which thread?", options)):
        return picked
    place, new = yield from _describe(play, least)
    place.threads.append(new)
    return place, new


def _cleared(play: Play, place: Place, thread: Thread) -> None:
    remove_thread(play, place, thread)
    play.say(f"{located(thread.name, place)} is closed.{' Trade recovers.' if thread.trade_change else ''}")


def _held(play: Play, place: Place, thread: Thread) -> None:
    thread.acted_on = True
    play.say(f"{located(thread.name, place)} stays open, but holds at {thread.clock} this month.")


def _authority(play: Play) -> int:
    return play.row(CLOSING, "Authority").number("Cost")


def _lacks_authority(play: Play) -> str:
    left = play.world.authority
    return (
        f"It takes {_authority(play)} Authority, and you have {left}"
        if left is not None and left < _authority(play)
        else ""
    )


@system.action(
    "Close a thread",
    group=GROUP,
    party=True,
    note=lambda play: f"{_authority(play)} Authority, and a check or gold",
    closed=_lacks_authority,
    shown=_any_thread,
)
def close(play: Play) -> Steps:
    realm, cost = play.world, _authority(play)
    place, thread = yield from _pick_thread(play)
    if realm.authority is None and (yield from play.stat(realm, "authority")) < cost:
        # Starting afresh shows why it is closed, and lets the GM overrule that.
        return close
    dc = play.row(CLOSING, "Check").number("Cost") + thread.clock
    gold = play.row(CLOSING, "Gold").number("Cost") * thread.clock
    gold *= (yield from play.stat(place, "size_rank")) if gold else 0
    price = f"{cost} Authority"
    buy = Option("Pay", "pay", "No roll", f"{price} and {gp(gold)}", closed=(yield from too_dear(play, gold)))
    passed = yield from make_check(play, closing(place, thread), "Closing a thread", dc, price=price, instead=buy)

    realm.authority = (yield from play.stat(realm, "authority")) - cost
    play.say(f"Spent {price}, leaving {realm.authority}.")
    if passed is None:
        yield from pay(play, gold)
    (_held if passed is False else _cleared)(play, place, thread)
    return None


@system.action("Act on a thread", group=GROUP, party=True, note=lambda play: "It holds this month", shown=_any_thread)
def act(play: Play) -> Asking[None]:
    _held(play, *(yield from _pick_thread(play)))


@system.action(
    "Take a thread to Trial",
    group=GROUP,
    party=True,
    shown=lambda play: any(each.clock >= trial_at(play) for _, each in play.world.open_threads),
)
def trial(play: Play) -> Asking[None]:
    place, thread = yield from _pick_thread(play, least=trial_at(play))
    rules = f"{located(thread.name, place)}. Hold the Trial by your game's rules."
    settled = yield from play.confirm("Does the Trial settle it?", rules, "It is settled", "It stays open")
    (_cleared if settled else _held)(play, place, thread)


def _overdue(play: Play) -> list[tuple[Place, Thread]]:
    """Only the GM's own hand can leave a clock full."""
    return [(place, each) for place, each in play.world.open_threads if each.clock >= full_at(play)]


@system.action(
    "Resolve a full clock",
    group=GROUP,
    party=True,
    closed=lambda play: "" if _overdue(play) else "No clock is full",
    shown=lambda play: bool(_overdue(play)),
)
def overdue(play: Play) -> Asking[None]:
    for place, each in _overdue(play):
        yield from resolve(play, place, each)


@system.action("Start a thread", group=GROUP, party=True, note=lambda play: "A trouble of your own")
def thread(play: Play) -> Asking[None]:
    place, new = yield from _describe(play)
    new.stakes = yield from play.words("What is at stake?", optional=True)
    yield from start_thread(play, place, new)
