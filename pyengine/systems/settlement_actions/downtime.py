"""Actions that fill a week: training, research, experiments and a base."""

import re

from pyengine import Asking, Option, Row, find_name, options_for, percent
from pyengine.systems.settlement_actions.health import hurt
from pyengine.systems.settlement_actions.lists import examples, hear_a_rumour
from pyengine.systems.settlement_actions.purse import COINS, settle
from pyengine.systems.settlement_actions.state import REMINDER, Base, Play, Side, system
from pyengine.systems.settlement_actions.town_rolls import EARTHLY, OTHERWORLDLY, chance_under, either_stat, roll_under
from pyengine.systems.settlement_actions.turns import begin, takes_a_turn

GROUP = "Downtime"
USUAL_STATS = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
HIGHEST_STAT = "Highest stat that can be trained"
TRAINING = system.table("settlement-actions/downtime#train", rows=["Weeks", HIGHEST_STAT], numbers=["Number"])
PERKS = system.table("settlement-actions/downtime#perks")
RESEARCH = system.table("settlement-actions/downtime#research", numbers={"Over": "You get"})
FINDS = system.table("settlement-actions/downtime#finds")
EXPERIMENT = system.table(
    "settlement-actions/downtime#experiment",
    rows=["Failure"],
    check=lambda row: row.named("Failure") and _damage(row, 1),
)
DEMANDS = system.table("settlement-actions/downtime#demands", rows=["Town roll", "Sacrifice"])


def weeks_to_train(play: Play) -> int:
    return play.row(TRAINING, "Weeks").number("Number")


@takes_a_turn("Train", GROUP)
def train(play: Play) -> Asking[None]:
    me, needed = play.me, weeks_to_train(play)
    subject = yield from _subject(play)
    weeks = me.training[subject] = me.training.get(subject, 0) + 1
    play.say(f"{subject}: week {weeks} of {needed}.")
    if weeks < needed:
        return
    del me.training[subject]
    if subject in me.stats:
        me.stats[subject] += 1
        play.say(f"{subject} rises to {me.stats[subject]}.")
    else:
        perk = yield from play.words("Which perk comes with it?", ideas=examples(play, PERKS))
        me.skills.append(f"{subject} ({perk})")
        play.say(f"Proficient in {subject}.")


def _subject(play: Play) -> Asking[str]:
    me, highest = play.me, play.row(TRAINING, HIGHEST_STAT).number("Number")

    def too_strong(name: str) -> str:
        return f"Only a stat of {highest} or less can be trained" if me.stats.get(name, highest) > highest else ""

    only_one = len(me.training) == 1
    options: list[Option[str | bool]] = [
        Option(name, name, f"Week {weeks + 1} of {weeks_to_train(play)}", closed=too_strong(name), main=only_one)
        for name, weeks in me.training.items()
    ]
    options += [Option("A new skill", False, quiet=True), Option("A weak stat", True, quiet=True)]
    subject = yield from play.choose("Train what?", options)
    if isinstance(subject, str):
        return subject
    stats = dict.fromkeys([*me.stats, *USUAL_STATS])
    name = yield from (play.words("Which stat?", ideas=stats) if subject else play.words("Which skill?"))
    name = find_name(name, [*stats, *me.training]) or name
    if not subject and name not in stats:
        return name

    if name not in me.stats:
        me.stats[name] = yield from play.number(name, usual=highest)
    start = Option(
        "Train it", name, f"From {me.stats[name]} to {me.stats[name] + 1}", closed=too_strong(name), main=True
    )
    return (yield from begin(play, f"{weeks_to_train(play)} weeks for a point", [start]))


@takes_a_turn("Research", GROUP)
def research(play: Play) -> Asking[None]:
    yield from play.words("What is the subject?", optional=True)
    side = yield from play.choose("What kind of subject?", (yield from either_stat(play)))
    if (yield from roll_under(play, "Sources", side)):
        find = yield from play.words("What turns up?", "At least one fact.", ideas=examples(play, FINDS))
        play.say(f"Certainly true: {find}")
        return
    play.say("Nothing but rumours.")
    for _ in range(play.row(RESEARCH, "Over").number("You get")):
        yield from hear_a_rumour(play)


def _damage(row: Row, level: int) -> str:
    cell = row["Damage for each caster level"]
    if not (dice := re.fullmatch(r"([1-9]\d*)?d([1-9]\d*)", cell)):
        raise row.fault(f'has "{cell}" in row "{row.name}"; write plain dice there, such as 1d10')
    return f"{int(dice[1] or 1) * level}d{dice[2]}"


@takes_a_turn("Experiment", GROUP)
def experiment(play: Play) -> Asking[None]:
    spell = yield from play.words("Which spell, rune or scroll?", usual="A spell")
    yield from play.words("By what method?", optional=True)
    level = yield from play.stat(play.me, "caster_level")
    damage = _damage(play.row(EXPERIMENT, "Failure"), level)
    demands = yield from play.ask_gm(play.basket("What does the GM demand?", options_for(play.rows(DEMANDS))))

    if (yield from _meet(play, demands, damage)):
        change = yield from play.words("How does your variant differ?", usual="a variant")
        play.me.spells.append(f"{spell}: {change}")
        play.say(f"Learned a variant of {spell}, fit for caster level {level}.")
        return
    play.say("The experiment fails, and teaches nothing.")
    if (yield from _save(play, damage)):
        play.say("No harm done.")
    else:
        yield from hurt(play, (yield from play.roll("Damage", damage)))


def _save(play: Play, damage: str) -> Asking[bool]:
    """A blessing that speaks of a saving throw is offered after a failure."""
    text = f"{REMINDER} roll the save. A failure takes {damage}."
    while not (yield from play.confirm("Save against magic", text, "Saved", "Failed")):
        blessing = next((each for each in play.me.blessings if "saving throw" in each.lower()), "")
        if not blessing or not (yield from play.confirm("Use the blessing?", blessing)):
            return False
        play.me.blessings.remove(blessing)
    return True


def _meet(play: Play, demands: list[Row], damage: str) -> Asking[bool]:
    """Whether every demand of an experiment is met."""
    price, base = 0, play.world.here.base
    if any(demand.named("Sacrifice") for demand in demands):
        price = yield from play.number("Coins to sacrifice", text="0 if it takes only materials", step=5)
    cost, short = COINS.text(price) if price else "", (yield from COINS.too_dear(play, price))
    checks = [demand for demand in demands if not demand.named("Sacrifice", "Town roll")]
    town_roll = any(demand.named("Town roll") for demand in demands)

    options: list[Option[Side | None]]
    if town_roll and not (base and base.magical_resources):
        options = [*(yield from either_stat(play, price=cost, closed=short))]
    else:
        spared = "The base stands in for the town roll" if town_roll else ""
        options = [Option("Begin", None, spared, cost, closed=short, main=True)]
    risks = [*(f"Also to pass: {check.name}." for check in checks), f"A failure risks {damage} damage."]
    side = yield from begin(play, "Begin the experiment", options, " ".join(risks))

    yield from COINS.pay(play, price)
    if side and not (yield from roll_under(play, "Town roll", side)):
        return False
    for check in checks:
        if not (yield from play.confirm(check.name, f"{REMINDER} roll the check.", "Passed", "Failed")):
            return False
    return True


def features(base: Base) -> str:
    amenities = "amenities" if base.amenities else "no amenities"
    return f"{amenities}, {'magical resources' if base.magical_resources else 'no magic'}"


@takes_a_turn("Set up a base", GROUP, closed=lambda play: "The party has a base here" if play.world.here.base else "")
def base(play: Play) -> Asking[None]:
    earthly, magic = (yield from chance_under(play, EARTHLY)), (yield from chance_under(play, OTHERWORLDLY))
    chances = f"Free {percent(1 - earthly)}, amenities {percent(earthly)}, magical resources {percent(magic)}"
    yield from play.choose("A place of your own", [Option("Look for one", None, chances, main=True)])

    free = not (yield from roll_under(play, "Cost", EARTHLY))
    place = Base(
        amenities=(yield from roll_under(play, "Amenities", EARTHLY)),
        magical_resources=(yield from roll_under(play, "Magical resources", OTHERWORLDLY)),
    )
    play.say(f"{'A free place' if free else 'A place for sale'}: {features(place)}.")
    if free or (yield from _buy(play)):
        play.world.here.base = place
        play.say("The party has a base.")


def _buy(play: Play) -> Asking[bool]:
    price = yield from play.ask_gm(play.number("The GM's price", text="In coins", usual=100, step=10))
    return (yield from settle(play, "Take it?", price))
