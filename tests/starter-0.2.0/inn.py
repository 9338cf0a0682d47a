"""Plays docs/inn.md. Saves, undo, real dice and the journal come with it."""

from dataclasses import dataclass

from pyengine import Asking, Character, Ledger, Line, Option, Panel, Play, Row, System, stat


@dataclass
class Inn:
    nights: int = 0


@dataclass
class Guest(Character):
    coins: int | None = stat("Coins", usual=10)


inn = System("inn", "The inn", Inn, Guest)
BEDS = inn.table("inn#beds", numbers=["Coins"])
NIGHT = inn.table("inn#the-night", flavour=True)


@inn.action("Stay the night", due=lambda play: True)
def stay(play: Play[Inn, Guest]) -> Asking[None]:
    coins = yield from play.stat(play.me, "coins")
    beds = [Option("The ditch", 0, price="Free")]
    for bed in play.rows(BEDS):
        price = bed.number("Coins")
        beds.append(Option(bed.name, price, price=f"Pay {price}", closed="Too few coins" if price > coins else ""))
    play.me.coins = coins - (yield from play.choose("Where do you sleep?", beds))
    yield from play.event(NIGHT)
    play.world.nights += 1


@NIGHT.on("A thief")
def thief(play: Play[Inn, Guest], row: Row) -> Asking[None]:
    coins = yield from play.stat(play.me, "coins")
    play.me.coins = max(0, coins - (yield from play.roll("Stolen", row.dice[0])))


@inn.screen
def books(play: Play[Inn, Guest]) -> list[Panel]:
    return [Ledger("So far", [Line("Nights", play.world.nights), Line("Coins", play.me.coins or 0)])]
