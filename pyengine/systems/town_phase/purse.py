"""Coins and other loot."""

from pyengine import Asking, Option, Row, at_least_one, dice_in, options_for
from pyengine.systems.town_phase.effects import why_shut
from pyengine.systems.town_phase.state import HIGHEST, Gear, Hero, Loot, Play, system

COINS = ("Copper", "Gold")
GOLDSMITHS_BUY = ("Gems", "Jewellery", "Art")


def _dice(row: Row) -> str:
    """Empty where the worth is a plain number, as that of coins must be."""
    if row.named(*COINS):
        at_least_one("Dice of cash")(row)
    return "" if row["Dice of cash"].isdigit() or row.named(*COINS) else dice_in(row, "Dice of cash")


LOOT = system.table("town-phase/market#loot", rows=[*COINS, *GOLDSMITHS_BUY], numbers=["Slots"], check=_dice)


def receive(play: Play, dice: int) -> None:
    play.me.coins += dice
    play.say(f"{play.me.name} gains {dice}D of coins, and has {play.me.coins}D.")


def cash(hero: Hero) -> int:
    """Loot that has not been valued yet counts for nothing."""
    return hero.coins + sum(piece.worth or 0 for piece in hero.loot)


def label(piece: Loot) -> str:
    return f"{piece.kind} ({'not yet valued' if piece.worth is None else f'{piece.worth}D'})"


def why_uncashable(play: Play, piece: Loot) -> str:
    if piece.worth == 0:
        return "It has no cash value"
    needs_goldsmith = piece.kind.capitalize() in GOLDSMITHS_BUY
    return why_shut(play, "Goldsmiths") if needs_goldsmith else ""


def worth(play: Play, piece: Loot) -> Asking[int]:
    """Rolled once, when it is first sold or spent."""
    dice = _dice(row) if (row := play.find_row(LOOT, piece.kind)) else ""
    if piece.worth is None and dice:
        piece.worth = yield from play.roll(f"Worth of the {piece.kind.lower()}", dice)
    return (yield from play.stat(piece, "worth"))


def add_loot(play: Play) -> Asking[Loot | None]:
    """Returns the new piece, unless it is coins."""
    options = [Option(row.name, row, note=f"{_value(row)}; {row['Slots']}") for row in play.rows(LOOT)]
    row = yield from play.choose("What loot?", options)
    if row.named(*COINS):
        bags = yield from play.number("How many bags?", 1, HIGHEST, f"Each is worth {_value(row)}.")
        receive(play, bags * row.number("Dice of cash"))
        play.me.copper += bags * row.number("Dice of cash") * row.named("Copper")
        return None
    piece, sizes = Loot(row.name, None if _dice(row) else row.number("Dice of cash")), row.numbers("Slots")
    if len(sizes) > 1:
        piece.slots = yield from play.number("How many slots does it fill?", min(sizes), max(sizes))
    play.me.loot.append(piece)
    return piece


def _value(row: Row) -> str:
    return f"{_dice(row)} dice" if _dice(row) else f"{row.number('Dice of cash')}D"


@system.action("Add or share loot", group="At the gate")
def loot(play: Play) -> Asking[None]:
    me = play.me
    others = options_for(hero for hero in play.party if hero is not me)
    gifts: list[Option[Loot | Gear | str]] = [Option(f"Give {label(piece)}", piece) for piece in me.loot]
    gifts += [Option(f"Give {gear.name}", gear) for gear in me.gear]
    gifts += [Option(f"Give coins ({me.coins}D)", "coins")] if me.coins else []
    gift = (yield from play.choose("Loot", [Option("Add loot", "", main=True), *gifts])) if gifts else ""
    if not gift:
        yield from add_loot(play)
        return
    friend = (yield from play.choose("To whom?", [*others, Option("Someone else", None)])) or Hero()
    if isinstance(gift, Loot):
        me.loot.remove(gift)
        friend.loot.append(gift)
    elif isinstance(gift, Gear):
        me.gear.remove(gift)
        friend.gear.append(gift)
    else:
        dice = yield from play.number("How many dice of coins?", 1, me.coins)
        friend.coins, friend.copper = friend.coins + dice, friend.copper + min(dice, me.copper)
        me.spend(dice)
