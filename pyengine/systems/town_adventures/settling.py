"""Debts are paid, and scenes and adventures end."""

from pyengine import Asking, count, count_down
from pyengine.systems.town_adventures import rewards
from pyengine.systems.town_adventures.effects import Consequences, announcing_peril, apply_quietly, for_sale
from pyengine.systems.town_adventures.phrases import playable
from pyengine.systems.town_adventures.state import (
    Adventure,
    Finished,
    Hero,
    Play,
    Scene,
    adventures_of,
    members,
    system,
)

LOSSES = system.table("town-adventures/challenges#losses", columns=["Cost", "Effect"], check=playable(priced=True))
AMENDS_TYPE = "Social"


def collect(play: Play, adventure: Adventure, consequences: Consequences) -> Asking[None]:
    """Each PC pays for their own failures, at the Peril from before the payment."""
    debtors = [hero for hero in members(play, adventure.band) if hero.debt]
    peril, bills = adventure.peril, []
    for hero in debtors:
        play.see(LOSSES)
        options = for_sale(play, adventure, play.rows(LOSSES), hero.debt)
        text = f"{hero.name} pays exactly {count(hero.debt, 'Failure Point')}, at Peril {peril}."
        with play.about(hero):
            bills.append((hero, (yield from play.basket("Losses", options, text, points=hero.debt, exact=True))))
    with announcing_peril(play, adventure):
        for hero, bought in bills:
            phrases = [phrase for loss in bought for phrase in loss.phrases]
            yield from apply_quietly(play, adventure, hero, phrases, consequences, peril)
            hero.debt = 0
    if debtors:
        adventure.note("payment")
    adventure.scene.unpaid_failures = 0


def settle(play: Play, adventure: Adventure, consequences: Consequences) -> Asking[bool]:
    """Carry out whatever ends. Returns whether play goes straight on in the same scene."""
    over = consequences.end_the_scene
    if (over or consequences.escapes) and not consequences.won:
        if any(hero.debt for hero in members(play, adventure.band)):
            play.forbid_cancel("The debt must be paid before play goes on")
        yield from collect(play, adventure, consequences)
    if over:
        yield from _end_scene(play, adventure, consequences)
    for peril in consequences.escapes:
        play.world.adventures.append(Adventure("Escape", "escape", adventure.band, peril))
        play.say(f"Captured! To play on, win an escape at Peril {peril}.")
    return not over and not consequences.escapes


def _end_scene(play: Play, adventure: Adventure, consequences: Consequences) -> Asking[None]:
    scene, won = adventure.scene, consequences.won and not consequences.defeated
    social = adventure.kind == "amends" or scene.lead.types[:1] == [AMENDS_TYPE]
    if scene.stage != "not begun" or won:
        play.say(f"The {'Climax' if scene.climax else 'scene'} {'is won' if won else 'ends unwon'}.")
    for hero in members(play, adventure.band):
        if hero.debt:
            play.say(f"{hero.name} need not pay {count(hero.debt, 'Failure Point')}.")
            hero.debt = 0
        if won and social:
            _clear_disgrace(play, hero, adventure.base_peril)
        for disgrace in hero.disgraces:
            disgrace.from_this_scene = False
        _rest(play, hero, scenes=1)
    adventure.scenes_won += won
    adventure.scene = Scene()
    adventure.note("scene")
    if consequences.defeated:
        # An escape or amends stands inside an adventure, which is lost with it.
        for each in reversed(adventures_of(play, adventure.band)):
            yield from _conclude(play, each, won=False)
    elif (won and scene.climax) or adventure.kind == "amends":
        yield from _conclude(play, adventure, won)


def _clear_disgrace(play: Play, hero: Hero, peril: int) -> None:
    if within_reach := [
        each for each in hero.disgraces if not (each.permanent or each.from_this_scene) and each.points <= peril
    ]:
        worst = max(within_reach, key=lambda disgrace: disgrace.points)
        hero.disgraces.remove(worst)
        play.say(f"{hero.name} sheds a disgrace worth −{count(worst.points, 'point')}.")


def _rest(play: Play, hero: Hero, scenes: int) -> None:
    if freed := sum(fatigue.points for fatigue in count_down(hero.fatigue, "scenes_left", scenes)):
        play.say(f"{hero.name} may now regain {freed} fatigue.")


def _conclude(play: Play, adventure: Adventure, won: bool) -> Asking[None]:
    heroes = members(play, adventure.band)
    play.world.adventures = [each for each in play.world.adventures if each is not adventure]
    if adventure.kind == "escape":
        play.say("You are free." if won else "The escape fails.")
    elif adventure.kind == "adventure":
        play.say("The adventure is won!" if won else "The adventure is over, with no Reward.")
        for hero in heroes:
            if won:
                yield from rewards.pay(play, hero, adventure)
            hero.reward = hero.special_reward = ""
            _rest(play, hero, scenes=max((fatigue.scenes_left for fatigue in hero.fatigue), default=0))
        ids = [hero.id for hero in heroes]
        play.world.finished.append(Finished(adventure.name, won, adventure.stakes_raised, adventure.sittings, ids))
