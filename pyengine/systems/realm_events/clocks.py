"""A thread's clock: how it starts, grows and runs out."""

from pyengine import Asking
from pyengine.systems.realm_events.state import (
    Effect,
    Place,
    Play,
    Thread,
    about,
    located,
    place_of,
    system,
    thread_name,
)

CLOCK = system.table("realm-events/threads#the-clock", rows=["Trial", "Resolved"], numbers=["Clock"])
ENDINGS = system.table("realm-events/threads#endings")


def trial_at(play: Play) -> int:
    return play.row(CLOCK, "Trial").number("Clock")


def full_at(play: Play) -> int:
    return play.row(CLOCK, "Resolved").number("Clock")


def describe_tick(play: Play, thread: Thread, by: int) -> str:
    """What a tick does, in words."""
    name, clock = thread_name(play, thread), thread.clock + by
    if clock >= full_at(play):
        return f"{name}: {thread.clock} → {full_at(play)}, and it resolves itself."
    if not by:
        return f"{name} holds at {clock}."
    return f"{name}: {thread.clock} → {clock}{', open to a Trial' if clock >= trial_at(play) else ''}."


def start_thread(play: Play, place: Place, thread: Thread) -> Asking[None]:
    people, name = play.world.people, located(play, thread.name, place)
    thread.holder = yield from play.words("Who holds it?", name, ideas=people, optional=True)
    if thread.holder and thread.holder not in people:
        people.append(thread.holder)
    place.threads.append(thread)
    play.say(f"A new thread, at {thread.clock}: {name}.")


def tick(play: Play, thread: Thread, by: int) -> Asking[None]:
    play.say(describe_tick(play, thread, by))
    thread.clock += by
    if thread.clock >= full_at(play):
        yield from resolve(play, thread)


def resolve(play: Play, thread: Thread) -> Asking[None]:
    name, endings = thread_name(play, thread), [row.name for row in play.rows(ENDINGS)]
    play.see(ENDINGS)
    with about(play, thread):
        ending = yield from play.words(f"{name} has reached {full_at(play)}", "How does it end?", ideas=endings)
    play.world.resolved_threads.append(f"{name} has resolved itself: {ending}")
    play.say(f"{play.world.resolved_threads[-1]}.")
    if thread.trade_change:
        place = play.world if thread.realm_wide else place_of(play, thread)
        place.effects.append(Effect(thread.name, "Trade", thread.trade_change, lasts=0))
        play.say("It was never cleared, so trade suffers until the GM lifts the effect.")
    remove_thread(play, thread)


def remove_thread(play: Play, thread: Thread) -> None:
    place_of(play, thread).threads.remove(thread)
    play.world.omens = [omen for omen in play.world.omens if omen.thread != thread.id]
