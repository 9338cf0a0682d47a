"""Spending a margin of success, and paying for a margin of failure."""

from pyengine import Action, Asking, Option, Steps, count
from pyengine.systems.town_adventures.effects import Consequences, apply, for_sale
from pyengine.systems.town_adventures.order import FIRST, at, must_pay, step
from pyengine.systems.town_adventures.phrases import playable
from pyengine.systems.town_adventures.scenes import next_challenge
from pyengine.systems.town_adventures.settling import collect, settle
from pyengine.systems.town_adventures.state import Play, Scene, current, members, system, under_way

GAINS = system.table("town-adventures/challenges#gains", columns=["Cost", "Effect"], check=playable(priced=True))
DEFERRING = system.rule("town-adventures/challenges#deferring-payment")
FORCED = "The third unpaid failure must be paid at once"


def _onward(play: Play) -> Action | None:
    return next_challenge if step(play) == "challenge faced" else None


def _saved(play: Play) -> int:
    adventure = current(play)
    return adventure.scene.points if adventure else 0


def _owed(play: Play) -> int:
    return sum(hero.debt for hero in members(play, play.me.band))


@system.action(
    "Spend points",
    group="Scene",
    note=lambda play: f"{count(_saved(play), 'point')} saved" if _saved(play) else "",
    closed=lambda play: FIRST["payment due"] if step(play) == "payment due" else "",
    shown=lambda play: bool(_saved(play)) or not current(play),
)
def gains(play: Play) -> Steps:
    adventure, consequences = (yield from under_way(play, "purchase")), Consequences()
    scene = adventure.scene
    scene.points = scene.points or (yield from play.number("Margin of success", 1, 13, usual=3))
    if options := for_sale(play, adventure, play.rows(GAINS), scene.points):
        text = "Points that you leave can be spent later in this scene."
        bought = yield from play.basket("Gains (house table)", options, text, points=scene.points)
        scene.points = max(0, scene.points - sum(gain.price for gain in bought))
        if bought:
            adventure.note("purchase")
        phrases = [phrase for gain in bought for phrase in gain.phrases]
        yield from apply(play, adventure, phrases, consequences)
    else:
        play.say(f"{count(scene.points, 'point')} saved: no gain is that cheap.")
    return _onward(play) if (yield from settle(play, adventure, consequences)) else None


@system.action(
    "Pay for failure",
    group="Scene",
    note=lambda play: f"{count(_owed(play), 'Failure Point')} owed" if _owed(play) else "",
    shown=lambda play: bool(_owed(play)) or step(play) == "payment due" or not current(play),
    due=at("payment due"),
)
def losses(play: Play) -> Steps:
    adventure, consequences = (yield from under_way(play, "payment")), Consequences()
    adventure.note("payment")
    if forced := FORCED if must_pay(play) else "":
        play.forbid_cancel(forced)
    if adventure.scene.stage == "payment due":
        adventure.scene.stage = "challenge faced"
        if (yield from _deferred(play, adventure.scene, forced)):
            return _onward(play)
    elif not _owed(play):
        play.me.debt = yield from play.number("Failure Points", 1, 40, usual=3)
    yield from collect(play, adventure, consequences)
    return _onward(play) if (yield from settle(play, adventure, consequences)) else None


def _deferred(play: Play, scene: Scene, forced: str) -> Asking[bool]:
    play.see(DEFERRING)
    options = [
        Option("Pay now", False, price=count(_owed(play), "point"), main=True),
        Option("Defer", True, "Win the scene first and pay nothing", count(_owed(play) + 1, "point"), closed=forced),
    ]
    deferred = yield from play.choose("Pay now, or later?", options)
    if deferred:
        next((hero for hero in members(play, play.me.band) if hero.id == scene.last_roller), play.me).debt += 1
    return deferred


@system.action(
    "The fight is over",
    group="Scene",
    note=lambda play: "A reminder: settle it by your own combat rules first",
    shown=at("fight"),
    due=at("fight"),
    party=True,
)
def fight(play: Play) -> Action | None:
    for hero in members(play, play.me.band):
        for each in hero.fights:
            play.say(f"{hero.name}'s {each} is settled.")
        hero.fights = []
    return _onward(play)
