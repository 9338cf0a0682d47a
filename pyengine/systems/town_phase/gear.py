"""What a character carries, and the slots that it fills."""

import re

from pyengine import Asking, Option, count
from pyengine.systems.town_phase.effects import expire, has_hired
from pyengine.systems.town_phase.purse import LOOT, label
from pyengine.systems.town_phase.state import HIGHEST, Gear, Hero, Loot, Play, system

PORTERS = system.table("town-phase/around-town#porters", rows=["Packed", "In their arms"], numbers=["Slots"])
FRESH_RATIONS = "fresh rations"
CLOTHES = ("clothes", "finery", "silks", "brocades")
FINERY = CLOTHES[1:]
HOLDS_WATER = re.compile(r"\b((water|wine)?skin|bottle|jug)s?$", re.IGNORECASE)


def gear_label(gear: Gear) -> str:
    return gear.name + " (worn out)" * gear.worn_out + " (of water)" * gear.has_water


def gain_gear(play: Play, gear: Gear, verb: str = "gains") -> None:
    me = play.me
    me.gear.append(gear)
    play.say(f"{me.name} {verb}: {gear.name}.")
    me.finery |= gear.name.lower() in FINERY
    if gear.name.lower() in CLOTHES:
        expire(play, me, "new clothes")


def lose(play: Play, hero: Hero, thing: Gear | Loot, verb: str = "loses") -> None:
    """Take a thing from a character. It may be gear that is only on their paper sheet."""
    name = thing.name if isinstance(thing, Gear) else thing.kind
    hero.gear = [each for each in hero.gear if each is not thing]
    hero.loot = [each for each in hero.loot if each is not thing]
    if name.lower() in FINERY:
        hero.finery = any(each.name.lower() in FINERY for each in hero.gear)
    play.say(f"{hero.name} {verb}: {name}.")


def gear_options(hero: Hero) -> list[Option[Gear]]:
    return [Option(gear_label(each), each, count(each.slots, "slot")) for each in hero.gear]


def possessions(hero: Hero) -> list[Option[Gear | Loot]]:
    return [*(Option(label(piece), piece) for piece in hero.loot), *gear_options(hero)]


def pick_gear(play: Play, title: str, hero: Hero) -> Asking[Gear]:
    """A piece that the game knows of, or one that is only on the paper sheet."""
    gear = yield from play.choose_or(title, gear_options(hero), "Something else")
    return gear or Gear((yield from play.words("Which piece of gear?", title, usual="a piece of gear")))


def gm_takes_gear(play: Play, title: str = "The GM picks what is lost") -> Asking[None]:
    lose(play, play.me, (yield from play.ask_gm(pick_gear(play, title, play.me))))


def rations(hero: Hero) -> list[Gear]:
    """Those that will spoil come first."""
    food = [each for each in hero.gear if each.name.lower().endswith("rations")]
    return sorted(food, key=lambda each: each.name.lower() != FRESH_RATIONS)


def spoil_rations(play: Play) -> None:
    for hero in play.party:
        for food in rations(hero):
            if food.name.lower() == FRESH_RATIONS:
                lose(play, hero, food, "throws out, spoiled")


def fill_with_water(play: Play, hero: Hero) -> None:
    if vessels := [each for each in hero.gear if HOLDS_WATER.search(each.name)]:
        play.say(f"{hero.name} fills with water: {', '.join(each.name for each in vessels)}.")
    for vessel in vessels:
        vessel.has_water = True


def load(play: Play, hero: Hero) -> int:
    """The slots that gear, loot and bags of coins fill."""
    copper, gold = (play.row(LOOT, name) for name in ("Copper", "Gold"))
    coins = [(copper, min(hero.copper, hero.coins)), (gold, max(0, hero.coins - hero.copper))]
    bags = sum(-(-dice // row.number("Dice of cash")) * row.number("Slots") for row, dice in coins)
    return bags + sum(each.slots for each in hero.gear) + sum(_slots(play, each) for each in hero.loot)


def _slots(play: Play, piece: Loot) -> int:
    if piece.slots is not None:
        return piece.slots
    row = play.find_row(LOOT, piece.kind)
    return row.number("Slots") if row else 1


def _porter_slots(play: Play, hero: Hero, how: str) -> int:
    return play.row(PORTERS, how).number("Slots") if has_hired(hero, "Porters") else 0


def excess(play: Play, hero: Hero) -> int:
    """How many slots too many. None are, until the character's own slots are known."""
    if hero.slots is None:
        return 0
    porters = _porter_slots(play, hero, "Packed") + _porter_slots(play, hero, "In their arms")
    return max(0, load(play, hero) - hero.slots - porters)


def describe_load(play: Play, hero: Hero) -> str:
    filled, packed = load(play, hero), _porter_slots(play, hero, "Packed")
    if hero.slots is None:
        return count(filled, "slot")
    words = f"{filled} of {count(hero.slots + packed, 'slot')}"
    if over := excess(play, hero):
        return f"{words}: {over} too many"
    held = filled - hero.slots - packed
    return f"{words}: the porters hold {held} in their arms, and drop that at any danger" if held > 0 else words


@system.action(
    "Pack",
    group="Leaving",
    note=lambda play: describe_load(play, play.me),
    shown=lambda play: load(play, play.me) > 0,
    due=lambda play: (
        excess(play, play.me) > 0 or (play.me.stay.paid and play.me.slots is None and load(play, play.me) > 0)
    ),
)
def pack(play: Play) -> Asking[None]:
    me = play.me
    yield from play.stat(me, "slots")
    while True:
        options: list[Option[Gear | Loot | str]] = [
            Option("Done", "done", main=True, quiet=True),
            Option("Add gear", "gear", quiet=True),
            Option("Add an animal or a cart", "animal", quiet=True),
            *(Option(f"Leave behind: {gear_label(each)}", each, count(each.slots, "slot")) for each in me.gear),
            *(Option(f"Leave behind: {each.kind}", each, count(_slots(play, each), "slot")) for each in me.loot),
        ]
        if me.coins and excess(play, me):
            options.append(Option("Leave behind: 1D of coins", "coin"))
        match (yield from play.choose("Pack", options, f"{describe_load(play, me)}.")):
            case Gear() | Loot() as thing:
                lose(play, me, thing, "leaves behind")
            case "coin":
                me.spend(1)
            case "gear":
                gain_gear(play, (yield from describe_gear(play, (yield from play.words("What is it?")))))
            case "animal":
                me.animals.append((yield from play.words("Which animal or cart?")))
            case _:
                return


def describe_gear(play: Play, name: str) -> Asking[Gear]:
    return Gear(name, (yield from play.number("How many slots does it fill?", 0, HIGHEST, name, usual=1)))
