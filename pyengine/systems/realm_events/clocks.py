"""A thread's clock: how it starts, grows and runs out."""

from pyengine import Asking
from pyengine.systems.realm_events.state import Effect, Place, Play, Thread, located, system

CLOCK = system.table("realm-events/threads#the-clock", rows=["Trial", "Resolved"], numbers=["Clock"])
ENDINGS = system.table("realm-events/threads#endings")


def trial_at(play: Play) -> int:
    return play.row(CLOCK, "Trial").number("Clock")


def full_at(play: Play) -> int:
    return play.row(CLOCK, "Resolved").number("Clock")


def describe_tick(play: Play, place: Place, thread: Thread, by: int) -> str:
    """What a tick does, in words."""
    name, clock = located(thread.name, place), thread.clock + by
    if clock >= full_at(play):
        return f"{name}: {thread.clock} → {full_at(play)}, and it resolves itself."
    if not by:
        return f"{name} holds at {clock}."
    return f"{name}: {thread.clock} → {clock}{', open to a Trial' if clock >= trial_at(play) else ''}."


def start_thread(play: Play, place: Place, thread: Thread) -> Asking[None]:
    people = play.world.people
    thread.holder = yield from play.words("Who holds it?", located(thread.name, place), ideas=people, optional=True)
    if thread.holder and thread.holder not in people:
        people.append(thread.holder)
    place.threads.append(thread)
    play.say(f"A new thread, at {thread.clock}: {located(thread.name, place)}.")


def tick(play: Play, place: Place, thread: Thread, by: int) -> Asking[None]:
    play.say(describe_tick(play, place, thread, by))
    thread.clock += by
    if thread.clock >= full_at(play):
        yield from resolve(play, place, thread)


def resolve(play: Play, place: Place, thread: Thread) -> Asking[None]:
    name, endings = located(thread.name, place), [row.name for row in play.rows(ENDINGS)]
    play.see(ENDINGS)
    ending = yield from play.words(f"{name} has reached {full_at(play)}", "How does it end?", ideas=endings)
    remove_thread(play, place, thread)
    play.world.resolved_threads.append(f"{name} has resolved itself: {ending}")
    play.say(f"{play.world.resolved_threads[-1]}.")
    if thread.trade_change:
        place.effects.append(Effect(thread.name, "Trade", thread.trade_change, lasts=0))
        play.say("It was never cleared, so trade suffers until the GM lifts the effect.")


def closing(place: Place, thread: Thread) -> str:
    """The name of the check that would close a thread."""
    return f"Close {located(thread.name, place)}"


def remove_thread(play: Play, place: Place, thread: Thread) -> None:
    # By identity, since two threads may be alike in every field.
    place.threads = [each for each in place.threads if each is not thread]
    play.world.omens = [omen for omen in play.world.omens if omen.check != closing(place, thread)]
