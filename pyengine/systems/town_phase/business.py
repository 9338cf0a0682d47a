"""Guild work, errands and digging for leads."""

from pyengine import Asking, BookTable, Option, Row
from pyengine.systems.town_phase.attempt import TWIST, achieve, ask_ob, attempt, resolve_failure
from pyengine.systems.town_phase.effects import why_closed, why_shut
from pyengine.systems.town_phase.gear import describe_gear, gain_gear
from pyengine.systems.town_phase.hero import which_skill
from pyengine.systems.town_phase.lists import guilds
from pyengine.systems.town_phase.pool import rule_number
from pyengine.systems.town_phase.state import HIGHEST, Charge, Gear, Person, Play, system
from pyengine.systems.town_phase.tab import bill_for, charge, cost, price
from pyengine.systems.town_phase.towns import this_town

BUSINESS = system.table(
    "town-phase/around-town#business", rows=["Apprentice", "Personal business"], columns=["Test", "Where"], flavour=True
)
ASKING = system.table("town-phase/leads#asking-around", columns=["Question"], numbers=["Ob"])
RESEARCH = system.table("town-phase/leads#research", columns=["Question"], numbers=["Ob"])


@system.action("Do business", group="Business and magic", closed=why_closed)
def business(play: Play) -> Asking[None]:
    options = [
        Option(row.name, row, price=price(play, row.name), closed=why_shut(play, row["Where"]))
        for row in play.rows(BUSINESS)
    ]
    row = yield from play.choose("What business?", options)
    amount = cost(play, row.name)
    if row.named("Personal business"):
        amount = yield from play.ask_gm(
            play.number("What does it add to the tab?", 0, HIGHEST, "The GM decides.", usual=amount)
        )
    if row.named("Craft test", "Apprentice"):
        halls = [Option(guild, True, closed=why_shut(play, guild)) for guild in guilds(play)]
        yield from play.choose("Which guild?", [*halls, Option("Another", True)], "It must have a hall in this town.")
    if row["Test"].lower() != "none":
        # The table names a skill in one word, or leaves it open in several.
        skill = row["Test"] if row["Test"].isalpha() else (yield from which_skill(play, "Armourer", "Weaver"))
        done = yield from achieve(play, skill, (yield from ask_ob(play)), bill=Charge(row.name, amount))
        play.say(f"{row.name}: {'done' if done else 'not this time'}.")
        if done:
            yield from play.apply(BUSINESS, row)
    else:
        charge(play, row.name, amount)


@BUSINESS.on("Craft test")
def craft(play: Play, row: Row) -> Asking[None]:
    mending = [Option(f"Mended: {gear.name}", gear) for gear in play.me.gear if gear.worn_out]
    if gear := (yield from play.choose_or("What was the work?", mending, "Other work")):
        gear.worn_out = False
    elif name := (yield from play.words("What did you make?", "Leave it blank for a repair.", optional=True)):
        gain_gear(play, (yield from describe_gear(play, name)), "makes")


@BUSINESS.on("Scribing")
def scribe(play: Play, row: Row) -> Asking[None]:
    spell = yield from play.words("A scroll of what?", usual="a spell", ideas=play.me.spells)
    gain_gear(play, Gear(f"Scroll of {spell}"), "writes")


@BUSINESS.on("Finding someone")
def find_someone(play: Play, row: Row) -> Asking[None]:
    if name := (yield from play.words("Whom do you find?", "Leave it blank if it was only news.", optional=True)):
        play.me.people.append(Person(name, "contact", (yield from this_town(play))))


@system.action(
    "Ask around", group="Business and magic", note=lambda play: price(play, "Asking around"), closed=why_closed
)
def ask_around(play: Play) -> Asking[None]:
    supplies = rule_number(play, "Supplies")
    clues = [Option("One kind", 0, main=True), Option("Two or more kinds", supplies, f"{supplies:+}D")]
    aid = {"clues": (yield from play.choose("What clues do you have?", clues, "You need at least one."))}
    if ob := (yield from _questions(play, ASKING, "")):
        outcome = yield from attempt(play, "Circles", ob, aid=aid, bill=bill_for(play, "Asking around"))
        enemy = Option("A new enemy", "Enemy", "Whoever you asked turns against you.")
        result = "" if outcome.passed else (yield from resolve_failure(play, outcome, more=[enemy]))
        if result == "Enemy":
            yield from make_enemy(play)
        _lead(play, result not in (TWIST, "Enemy"))


@system.action("Research", group="Business and magic", note=lambda play: price(play, "Research"), closed=why_closed)
def research(play: Play) -> Asking[None]:
    if ob := (yield from _questions(play, RESEARCH, "You need a clue, and something written to work from. ")):
        found = yield from achieve(play, "Scholar", ob, bill=bill_for(play, "Research"))
        _lead(play, found)


def _questions(play: Play, table: BookTable, needs: str) -> Asking[int]:
    def factor(row: Row) -> Option[int]:
        return Option(row.name, row.number("Ob"), price=f"Ob {row.number('Ob'):+}", group=row["Question"])

    text = f"{needs}For each question that you ask, the GM picks a line."
    lines = map(factor, play.rows(table))
    ob = sum((yield from play.ask_gm(play.basket("What do you want to know?", lines, text))))
    if not ob:
        play.say("With no question there is no test, and no cost.")
    return ob


def _lead(play: Play, found: bool) -> None:
    play.say("The GM gives you a lead." if found else "No lead.")


def make_enemy(play: Play) -> Asking[None]:
    name = yield from play.words("Who is the enemy?", usual="someone")
    play.me.people.append(Person(name, "enemy", (yield from this_town(play))))
    play.say(f"{play.me.name} has an enemy here: {name}.")
