"""What the table sees."""

from collections.abc import Iterator

from pyengine import Clock, Due, Field, Ledger, Line, Panel, count, fields_of, signed
from pyengine.systems.town_adventures import rewards
from pyengine.systems.town_adventures.challenges import challenge
from pyengine.systems.town_adventures.order import MOST_UNPAID, step
from pyengine.systems.town_adventures.state import (
    Adventure,
    Hero,
    Play,
    adventures_of,
    current,
    finished,
    members,
    system,
)


@system.screen
def panels(play: Play) -> Iterator[Panel]:
    yield from _due(play)
    if (adventure := current(play)) and adventure.scene.stage != "not begun":
        yield from _scene(play, adventure)
    for each in reversed(adventures_of(play, play.me.band)):
        yield _adventure(play, each, paused=each is not adventure)
    if lines := [line for line in _gains_and_losses(play.me) if line.value]:
        yield Ledger(play.me.name, lines)


def _due(play: Play) -> Iterator[Due]:
    for hero in members(play, play.me.band):
        for fight in hero.fights:
            yield Due(f"{hero.name} must settle a fight: {fight}.", alert=True)
        if hero.debt and step(play) != "payment due":
            yield Due(f"{hero.name} owes {count(hero.debt, 'Failure Point')}, unless the scene is won.")
    if adventure := current(play):
        if adventure.kind == "escape":
            yield Due(f"Captured: win the escape, at Peril {adventure.peril}, to play on.", alert=True)
        if adventure.scene.climax:
            yield Due("This is the Climax.", alert=True)
        if adventure.scene.stage == "payment due":
            yield Due("A failure must be paid for, or deferred.")
        if adventure.scene.stage == "challenge due":
            yield Due(f"A challenge is waiting: {adventure.scene.lead.name}".rstrip(": "))
    if finished(play):
        yield Due("The experience roll is still to be made.")


def _scene(play: Play, adventure: Adventure) -> Iterator[Panel]:
    scene = adventure.scene
    lines = [
        Line("Challenges passed", scene.challenges_passed),
        Line("Points to spend", scene.points, glance=bool(scene.points)),
    ]
    if scene.stage == "challenge due":
        best = [
            name if hero.level(name) is None else f"{name} ({hero.name} {hero.level(name)})"
            for name in scene.lead.challenges
            for hero in [max(members(play, adventure.band), key=lambda hero: hero.level(name) or -1)]
        ]
        lines.insert(0, Line(scene.lead.name, note=", ".join(best)))
    yield Ledger("The Climax" if scene.climax else "This scene", lines)
    if unpaid := min(scene.unpaid_failures, MOST_UNPAID):
        yield Clock("Unpaid failures", unpaid, MOST_UNPAID, "The third must be paid at once.", glance=True)


def _adventure(play: Play, adventure: Adventure, paused: bool) -> Ledger:
    later = f"{adventure.base_peril} after this scene" if adventure.scene.peril_change else ""
    lines = [Line("Peril", adventure.peril, later, glance=not paused)]
    if adventure.kind != "amends":
        lines.append(Line("Scenes won", adventure.scenes_won))
    tallies = {"Extra leads": adventure.extra_leads, "Stakes raised": adventure.stakes_raised}
    lines += [Line(label, value) for label, value in (tallies | {"Full sittings": adventure.sittings}).items() if value]
    if adventure.kind == "adventure" and (row := rewards.sought(play, play.me)):
        worth = rewards.worth(row, play.me, adventure.reward_peril, adventure.reward_percent)
        lines.append(Line("Reward", worth, "spoiled" if adventure.reward_percent < 100 else ""))
    return Ledger(f"{adventure.name} (paused)" if paused else adventure.name, lines)


def _gains_and_losses(hero: Hero) -> Iterator[Line]:
    yield Line("Next roll", hero.next_roll and signed(hero.next_roll))
    yield Line("HP lost", hero.hp_lost, "a reminder: heal by your own rules")
    for fatigue in hero.fatigue:
        yield Line("Fatigue lost", fatigue.points, f"locked for {count(fatigue.scenes_left, 'more scene ending')}")
    yield Line("Property lost", hero.property_lost and f"${hero.property_lost:,}")
    for disgrace in hero.disgraces:
        cure = "buy it off with experience" if disgrace.permanent else f"win a Social scene at Peril {disgrace.points}"
        yield Line("Disgrace", signed(-disgrace.points), cure)
    yield Line("Money won", hero.money_won and f"${hero.money_won:,}")
    yield Line("Social points", hero.social_points)
    yield Line(
        "Learning points", hero.learning_points, ", ".join(f"{name} {points}" for name, points in hero.learned.items())
    )
    yield Line("Plot Elements", hero.plot_elements)
    yield Line("Special Rewards", "; ".join(hero.special_rewards_won))
    yield Line("Character points", hero.character_points)


@system.sheet
def sheet(play: Play) -> list[Field]:
    """Skills come first, and a tap on one faces the challenge with it."""
    fields = fields_of(play, lambda name, label: challenge.given(skill=label) if name == "skills" else "")
    return sorted(fields, key=lambda field: field.group != "Skills")


@system.summary
def badge(play: Play, hero: Hero) -> str:
    marks = [
        hero.debt and f"owes {hero.debt}",
        hero.next_roll and f"next {signed(hero.next_roll)}",
        hero.hp_lost and f"−{hero.hp_lost} HP",
    ]
    return ", ".join(mark for mark in marks if mark)
