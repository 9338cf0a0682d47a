"""What the rulers can do about a thread."""

from pyengine import Asking, Option, Row, Steps, Sum, read_sum
from pyengine.systems.realm_events.checks import make_check
from pyengine.systems.realm_events.clocks import full_at, remove_thread, resolve, start_thread, trial_at
from pyengine.systems.realm_events.places import AUTHORITY, GOLD, pick_place
from pyengine.systems.realm_events.state import REMINDER, Place, Play, Thread, located, place_of, system, thread_name

GROUP = "Threads"


def _cost(row: Row) -> Sum:
    if row.named("Check"):
        return read_sum(row, "", names=("clock",), column="Cost", after="DC", dice=False)
    if row.named("Gold"):
        return read_sum(row, "gp", names=("clock", "rank"), column="Cost", dice=False)
    return read_sum(row, column="Cost", dice=False)


CLOSING = system.table("realm-events/threads#close-a-thread", rows=["Authority", "Check", "Gold"], check=_cost)


def _any_thread(play: Play) -> bool:
    return bool(play.world.open_threads)


def _describe(play: Play, least: int = 0) -> Asking[tuple[Place, Thread]]:
    name = yield from play.words("What is the trouble?", usual="A thread")
    place = yield from pick_place(play, "Where?")
    clock = yield from play.number("Its clock", least, max(least, full_at(play) - 1), usual=1)
    return place, Thread(name, clock=clock)


def _pick_thread(play: Play, *, least: int = 0) -> Asking[Thread]:
    """An open thread. If none on the tracker fits, the players can describe the one that they mean."""
    yield from play.depends_on("threads", _any_thread(play), "The open threads have changed.")
    options: list[Option[Thread | None]] = []
    for place, each in play.world.open_threads:
        early = f"Its clock has not reached {least}" if each.clock < least else ""
        closed = "It is too late: the clock is full" if each.clock >= full_at(play) else early
        options.append(Option(located(play, each.name, place), each, f"Clock {each.clock}", closed=closed))
    if all(option.closed for option in options):
        options.append(Option("Another thread", None, quiet=True))
    picked = yield from play.choose_if_several("Which thread?", options)
    if picked is None:
        place, picked = yield from _describe(play, least)
        place.threads.append(picked)
    yield from play.depends_on("thread", picked.id, "That thread is no longer open.")
    return picked


def _cleared(play: Play, thread: Thread) -> None:
    play.say(f"{thread_name(play, thread)} is closed.{' Trade recovers.' if thread.trade_change else ''}")
    remove_thread(play, thread)


def _held(play: Play, thread: Thread) -> None:
    thread.acted_on = True
    play.say(f"{thread_name(play, thread)} stays open, but holds at {thread.clock} this month.")


def _authority(play: Play) -> int:
    return _cost(play.row(CLOSING, "Authority")).value({})


def _lacks_authority(play: Play) -> str:
    left, cost = play.world.authority, _authority(play)
    return f"It takes {cost} Authority, and you have {left}" if left is not None and left < cost else ""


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
    thread = yield from _pick_thread(play)
    if realm.authority is None and (yield from play.stat(realm, "authority")) < cost:
        # Starting afresh shows why it is closed, and lets the GM overrule that.
        return close
    dc = _cost(play.row(CLOSING, "Check")).value({"clock": thread.clock})
    price, names = _cost(play.row(CLOSING, "Gold")), {"clock": thread.clock, "rank": 1}
    if price.value(names):
        names["rank"] = yield from play.stat(place_of(play, thread), "size_rank")
    gold, authority = price.value(names), AUTHORITY.text(cost)
    short = yield from GOLD.too_dear(play, gold, realm)
    buy = Option("Pay", "pay", "No roll", f"{authority} and {GOLD.text(gold)}", closed=short)
    passed = yield from make_check(play, thread, "Closing a thread", dc, price=authority, instead=buy)

    yield from AUTHORITY.pay(play, cost, realm)
    if passed is None:
        yield from GOLD.pay(play, gold, realm)
    (_held if passed is False else _cleared)(play, thread)
    return None


@system.action("Act on a thread", group=GROUP, party=True, note=lambda play: "It holds this month", shown=_any_thread)
def act(play: Play) -> Asking[None]:
    _held(play, (yield from _pick_thread(play)))


@system.action(
    "Take a thread to Trial",
    group=GROUP,
    party=True,
    shown=lambda play: any(each.clock >= trial_at(play) for _, each in play.world.open_threads),
)
def trial(play: Play) -> Asking[None]:
    thread = yield from _pick_thread(play, least=trial_at(play))
    rules = f"{thread_name(play, thread)}. {REMINDER} hold the Trial."
    settled = yield from play.confirm("Does the Trial settle it?", rules, "It is settled", "It stays open")
    (_cleared if settled else _held)(play, thread)


def _overdue(play: Play) -> list[Thread]:
    """Only the GM's own hand can leave a clock full."""
    return [each for _, each in play.world.open_threads if each.clock >= full_at(play)]


@system.action(
    "Resolve a full clock",
    group=GROUP,
    party=True,
    closed=lambda play: "" if _overdue(play) else "No clock is full",
    shown=lambda play: bool(_overdue(play)),
)
def overdue(play: Play) -> Asking[None]:
    for each in _overdue(play):
        yield from resolve(play, each)


@system.action("Start a thread", group=GROUP, party=True, note=lambda play: "A trouble of your own")
def thread(play: Play) -> Asking[None]:
    place, new = yield from _describe(play)
    new.stakes = yield from play.words("What is at stake?", optional=True)
    yield from start_thread(play, place, new)
