"""Making a test, and what the GM does about a failure."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pyengine import Adjust, Asking, Option, prepare_roll
from pyengine.systems.town_phase.effects import in_force, stay_here, use
from pyengine.systems.town_phase.hero import ABILITIES, conditions, gain, gain_one_of, rating, which_skill
from pyengine.systems.town_phase.pool import CAMP, TOWN_ABILITIES, Pool, build_pool, rule_number, situational_dice
from pyengine.systems.town_phase.purse import add_loot, label, why_uncashable, worth
from pyengine.systems.town_phase.state import HIGHEST, Charge, Effect, Loot, Play, system
from pyengine.systems.town_phase.tab import charge, priced

TWIST = "Twist"


class Outcome(NamedTuple):
    pool: Pool
    passed: bool
    margin: int
    rolled: bool


def attempt(
    play: Play,
    stat: str,
    ob: int,
    purpose: str = "",
    *,
    versus: bool = False,
    bonus: Mapping[str, int] | None = None,
    aid: Mapping[str, int] | None = None,
    price: str = "",
    bill: Charge | None = None,
) -> Asking[Outcome]:
    """Build the pool with its chance in view, then roll it.

    The `bill` goes on the tab, unless the test is made on instinct. `price` is any other cost of rolling.
    """
    yield from stay_here(play)
    skill = yield from rating(play, stat)
    if stat not in TOWN_ABILITIES:
        yield from conditions(play)
    pool = build_pool(play, stat, ob, purpose, versus=versus)
    pool.bonus.update(bonus)
    pool.aid.update(aid)
    pool.tab = bill.cost if bill else 0
    if not skill and stat not in ABILITIES:
        pool.unskilled = yield from play.pick(f"Unskilled in {stat}", ["Will", "Health"], "Which ability stands in?")
        pool.rating = yield from rating(play, pool.unskilled)

    step = yield from prepare_roll(play, f"{stat} test", lambda: ([*_options(play, pool, price)], str(pool)))
    if pool.size != skill or pool.ob != ob:
        play.say(str(pool))
    rolled = step == "roll"
    lead = (yield from _roll(play, pool)) if rolled else -pool.ob
    for effect in in_force(play, "dice", stat, purpose):
        use(play, effect)
    play.say(f"{'Passed' if lead >= 0 else 'Failed'}{f' by {abs(lead)}' if lead else ''}.")
    if bill and pool.instinct:
        play.say(f"{bill.reason}: on instinct, so nothing goes on the tab.")
    elif bill:
        charge(play, bill.reason, pool.cost)
    return Outcome(pool, lead >= 0, abs(lead), rolled)


def _options(play: Play, pool: Pool, price: str) -> Iterator[Option[str | Adjust]]:
    me, paying = play.me, pool.stat == "Resources"
    price = priced(pool.cost) if pool.tab else price
    afraid = "The afraid cannot try a skill that they lack" if pool.unskilled and "afraid" in me.conditions else ""
    if pool.size:
        risk = min(pool.rating, pool.tax(pool.ob)) if paying else 0
        notes = ["Too few dice to pass." if not pool.chance else "", f"Tax at risk: up to {risk}." if risk else ""]
        dice = f"Roll {pool.size} {'die' if pool.size == 1 else 'dice'}"
        terms = ", ".join(filter(None, ["" if pool.versus else f"Ob {pool.ob}", price]))
        yield Option(dice, "roll", " ".join(notes).strip(), terms, pool.chance, afraid, main=not afraid, id="Roll")
    if afraid or not pool.size:
        yield Option("Go without a roll", "give up", "You fail, and gain nothing.", price, main=True)
    if paying:
        if me.coins:
            yield Option("Spend 1D of coins", Adjust(partial(_spend_coin, play, pool)), f"{me.coins}D left", quiet=True)
        for piece in me.loot:
            spend = Adjust(partial(_spend_loot, play, pool, piece))
            yield Option(f"Spend {label(piece)}", spend, closed=why_uncashable(play, piece), id=f"Spend {piece.kind}")
        yield Option("Add loot", Adjust(partial(add_loot, play)), quiet=True)
    for effect in situational_dice(play, pool):
        yield _situational(play, pool, effect)
    if pool.tab:
        toggle = Adjust(partial(setattr, pool, "instinct", not pool.instinct))
        yield Option("It is my instinct", toggle, "Nothing goes on the tab", picked=pool.instinct, quiet=True)
    if pool.purpose != "recovery":
        yield Option("Add a helper", Adjust(partial(_add_helper, play, pool)), quiet=True)
    yield Option("Adjust dice or Ob", Adjust(partial(_adjust, play, pool)), quiet=True)


def _spend_coin(play: Play, pool: Pool) -> None:
    pool.loot += 1
    play.me.spend(1)


def _spend_loot(play: Play, pool: Pool, piece: Loot) -> Asking[None]:
    pool.loot += yield from worth(play, piece)
    play.me.loot.remove(piece)


def _situational(play: Play, pool: Pool, effect: Effect) -> Option[Adjust]:
    # Guards are helpers, whose dice the unskilled halve.
    dice = pool.aid if effect.target == CAMP else pool.bonus
    picked = bool(dice[effect.cause])
    toggle = Adjust(lambda: dice.update({effect.cause: -effect.amount if picked else effect.amount}))
    early = effect.until == "next town" and play.world.town.reached and not play.me.stay.paid
    name, closed = f"{effect.cause} {effect.amount:+}D", "Not until the next adventure" * early
    return Option(name, toggle, f"For {effect.target}", closed=closed, picked=picked, quiet=True)


def _add_helper(play: Play, pool: Pool) -> Asking[None]:
    friends = [
        Option(hero.name, hero, closed="The afraid cannot help" if "afraid" in hero.conditions else "")
        for hero in play.party
        if hero is not play.me and hero.id not in pool.helpers
    ]
    friend = yield from play.choose_or("Who helps?", friends, "Someone else")
    pool.helpers += [friend.id] if friend else []
    pool.aid[f"from {friend.name}" if friend else "help"] += rule_number(play, "Helper")


def _adjust(play: Play, pool: Pool) -> Asking[None]:
    angry = "The angry get no help from traits" if "angry" in play.me.conditions else ""
    changes = [
        ("Supplies", pool.aid, rule_number(play, "Supplies"), "D", ""),
        ("Trait", pool.bonus, rule_number(play, "Trait"), "D", angry),
        ("Other bonus", pool.bonus, 1, "D", ""),
        ("Other penalty", pool.bonus, -1, "D", ""),
        ("Factor", pool.factors, rule_number(play, "Factor"), " Ob", ""),
        ("Easier", pool.factors, -1, " Ob", ""),
    ]
    options = [
        Option(f"{name} {amount:+}{unit}", (name, amounts, amount), closed=closed, quiet=True)
        for name, amounts, amount, unit, closed in changes
    ]
    name, amounts, amount = yield from play.choose("Adjust", options)
    amounts[name] += amount


def _roll(play: Play, pool: Pool) -> Asking[int]:
    """How far the successes are above the obstacle, or above the other side's."""
    while True:
        successes = yield from play.roll(pool.stat, pool.dice(pool.size), pool.modifiers)
        if not pool.versus or not pool.ob:
            return max(0, successes) - pool.ob
        if lead := successes - (yield from play.roll("The other side", pool.dice(pool.ob))):
            return lead
        play.say("A tie: both sides roll afresh.")


def resolve_failure(
    play: Play, failure: Outcome, condition: str = "", twist: str = "", more: Sequence[Option[str]] = ()
) -> Asking[str]:
    """The GM's choice after a failure. Returns `TWIST`, "Condition", "Tax" or the value of one of `more`.

    Who never rolled cannot succeed at a cost, though an event's own `condition` may still strike.
    """
    me, pool = play.me, failure.pool
    if not failure.rolled and not condition:
        play.say(twist or "With no roll, nothing comes of it.")
        return TWIST
    options = [
        Option(f"Condition: {condition}" if condition else "Condition", "Condition", "You manage it, at a cost."),
        Option(TWIST, TWIST, twist or "Something else happens instead."),
    ]
    left = max(0, me.ratings[pool.stat] - pool.tax(failure.margin))
    if pool.stat == "Resources":
        note = f"You manage it. Resources {me.ratings['Resources']} → {left}."
        broke = "There are no Resources to tax" if pool.tax(failure.margin) and not me.ratings["Resources"] else ""
        options.append(Option(f"Tax {pool.tax(failure.margin)}", "Tax", note, closed=broke))
    chosen = yield from play.ask_gm(play.choose("The GM picks", [*options, *more], f"Failed by {failure.margin}."))
    if chosen == "Tax":
        me.ratings["Resources"] = left
        play.say(f"Resources is now {left}.")
    elif chosen == "Condition" and condition:
        gain(play, condition)
    elif chosen == "Condition":
        yield from play.ask_gm(gain_one_of(play))
    elif chosen == TWIST and twist:
        play.say(twist)
    return chosen


def achieve(
    play: Play, stat: str, ob: int, *, versus: bool = False, price: str = "", bill: Charge | None = None
) -> Asking[bool]:
    """A whole test: true if the character gets what they wanted, even at a cost."""
    outcome = yield from attempt(play, stat, ob, versus=versus, price=price, bill=bill)
    return outcome.passed or (yield from resolve_failure(play, outcome)) != TWIST


def ask_ob(play: Play) -> Asking[int]:
    return play.ask_gm(play.number("Obstacle", 1, HIGHEST, "The GM sets it.", usual=2))


@system.action("Any other test", group="Bookkeeping", note=lambda play: "Free")
def test(play: Play, stat: str = "") -> Asking[None]:
    stat = stat or (yield from which_skill(play, *ABILITIES))
    versus = yield from play.confirm("Against what?", yes="An opponent", no="An obstacle")
    ob = yield from (play.ask_gm(play.number("Opponent's dice", 1, HIGHEST, usual=4)) if versus else ask_ob(play))
    yield from achieve(play, stat, ob, versus=versus)
