"""Starting out, and raising the stakes."""

from pyengine import Asking, Option, options_for
from pyengine.systems.town_adventures import rewards
from pyengine.systems.town_adventures.effects import Consequences, apply
from pyengine.systems.town_adventures.order import at, unless_between_scenes
from pyengine.systems.town_adventures.phrases import phrases, playable
from pyengine.systems.town_adventures.settling import settle
from pyengine.systems.town_adventures.state import (
    LED,
    MOST_PERIL,
    Adventure,
    Hero,
    Play,
    adventures_of,
    bounded,
    current,
    members,
    system,
    under_way,
)

GROUPS = system.table(
    "town-adventures/starting#groups",
    rows=["One Reward", "A Reward each", "Parallel adventures"],
    columns=["How it works"],
)
HOW_PERILOUS = system.table("town-adventures/starting#how-perilous", columns=["Effect"], check=playable())
PERIL = system.rule("town-adventures/starting#peril")
USUAL_PERILS = range(1, 9)


def _committed(play: Play, hero: Hero) -> bool:
    return any(not adventure.improvised for adventure in adventures_of(play, hero.band))


@system.action(
    "Start an adventure",
    group="Adventure",
    note=lambda play: "For a party, first add the other PCs" if len(play.party) == 1 else "",
    closed=lambda play: "An adventure is under way, and would be dropped" if _committed(play, play.me) else "",
    shown=lambda play: not _committed(play, play.me),
    due=at("start"),
    party=True,
)
def start(play: Play) -> Asking[None]:
    heroes = [hero for hero in play.party if hero.band == play.me.band or not _committed(play, hero)]
    yield from play.depends_on("start", play.world.begun, "Another adventure has begun meanwhile.")
    together = True
    if len(heroes) > 1:
        play.see(GROUPS)
        ways = [Option(row.name, row, note=row["How it works"]) for row in play.rows(GROUPS)]
        way = yield from play.choose("How do you share it?", ways)
        together = way.named("One Reward")
        if way.named("Parallel adventures"):
            others = options_for(hero for hero in heroes if hero is not play.me)
            heroes = [play.me, *(yield from play.basket(f"Who goes with {play.me.name}?", others))]
    for sharing in [heroes] if together else [[hero] for hero in heroes]:
        yield from rewards.nominate(play, sharing)
    adventure = _set_out(play, heroes, (yield from _nominate_peril(play, heroes)))

    play.see(HOW_PERILOUS)
    row, consequences = (yield from play.roll_on(HOW_PERILOUS, title="How perilous (house table)")), Consequences()
    yield from apply(play, adventure, phrases(row), consequences)
    adventure.reward_peril = adventure.base_peril
    play.say(f"You set out at Peril {adventure.base_peril}. At stake: {_prizes(play, heroes, adventure.reward_peril)}.")
    yield from settle(play, adventure, consequences)


def _prizes(play: Play, heroes: list[Hero], peril: int) -> str:
    worths = [rewards.worth(row, hero, peril) for hero in heroes if (row := rewards.sought(play, hero))]
    return ", ".join(dict.fromkeys(worths))


def _nominate_peril(play: Play, heroes: list[Hero]) -> Asking[int]:
    play.see(PERIL)
    perils = [Option(f"Peril {peril}", peril, price=_prizes(play, heroes, peril)) for peril in USUAL_PERILS]
    text = "Naming it commits you. A roll may then change it, and the Reward with it."
    peril = yield from play.choose("How much Peril?", [*perils, Option("Higher", 0, quiet=True)], text)
    return peril or (yield from play.number("Peril", USUAL_PERILS.stop, MOST_PERIL, text))


def _set_out(play: Play, heroes: list[Hero], peril: int) -> Adventure:
    """The PCs form a band, and any adventure that they leave empty is dropped."""
    band = max(hero.band for hero in play.party) + 1
    for hero in heroes:
        hero.band, hero.debt = band, 0
    play.world.adventures = [each for each in play.world.adventures if each.band != band and members(play, each.band)]
    if len(heroes) == len(play.party):
        # Newcomers are in band 0, so they join an adventure that the whole party is on.
        band = 0
        for hero in heroes:
            hero.band = band
    play.world.begun += 1
    name = play.me.name + LED if band else "Adventure"
    play.world.adventures.append(
        Adventure(name, band=band, base_peril=peril, reward_peril=peril, number=play.world.begun, leader=play.me.id)
    )
    return play.world.adventures[-1]


def _no_raising(play: Play) -> str:
    adventure = current(play)
    if adventure and adventure.kind != "adventure":
        return f"Finish the {adventure.kind} first"
    return unless_between_scenes(play)


@system.action(
    "Raise the stakes",
    group="Adventure",
    note=lambda play: "Peril +1, for a better experience roll",
    closed=_no_raising,
    shown=lambda play: bool(current(play)),
    party=True,
)
def raise_stakes(play: Play) -> Asking[None]:
    adventure = yield from under_way(play)
    adventure.base_peril = bounded(adventure.base_peril + 1)
    adventure.stakes_raised += 1
    play.say(f"The stakes rise: Peril is {adventure.base_peril} for the rest of the adventure.")
