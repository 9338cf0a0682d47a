"""What each Reward is worth, by the numbers in its row."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from pyengine import Asking, Option, Row, Sum, count, find_name, odds, percent, read_sum
from pyengine.systems.town_adventures.state import Adventure, Hero, Play, system

WORTH = "If you win"
SURVIVES_ON = 4
NAMES = ("Peril", "Wealth")


def _money(row: Row) -> Sum:
    text = re.sub(r"%\s*of (your )?starting wealth", " * Wealth / 100", row[WORTH], flags=re.IGNORECASE)
    return read_sum(replace(row, text=text), names=NAMES, dice=False)


def _points(row: Row) -> Sum:
    points = read_sum(row, "social point|learning point|point", names=NAMES[:1], column=WORTH, dice=False).dice
    points = f"ceil({points})" if "rounded up" in row[WORTH] else points
    if "at least" in row[WORTH]:
        points = f"max({points},{read_sum(row, after='at least', names=NAMES[:1], column=WORTH, dice=False).dice})"
    return Sum(points)


def _plot(row: Row) -> tuple[Sum, int]:
    """The roll, and the most that it may come to."""
    most = read_sum(row, "or less", column=WORTH, dice=False).value()
    return read_sum(row, after="if", names=NAMES[:1], column=WORTH), most


FORMULAS: dict[str, Callable[[Row], object]] = {
    "Money": _money,
    "Standing": _points,
    "Learning": _points,
    "Plot": _plot,
}


def _check(row: Row) -> object:
    return [formula(row) for name, formula in FORMULAS.items() if row.named(name)]


REWARDS = system.table("town-adventures/starting#rewards", rows=[*FORMULAS, "Special"], columns=[WORTH], check=_check)


def sought(play: Play, hero: Hero) -> Row | None:
    return play.find_row(REWARDS, hero.reward)


def nominate(play: Play, heroes: list[Hero]) -> Asking[None]:
    """One Reward, of which each of these PCs wins a copy."""
    play.see(REWARDS)
    title = f"Reward for {heroes[0].name}" if len(heroes) < len(play.party) and len(heroes) == 1 else "Reward"
    favour = ""
    with play.about(heroes[0] if len(heroes) == 1 else "party"):
        row = yield from play.choose(title, [Option(row.name, row, note=row[WORTH]) for row in play.rows(REWARDS)])
        if row.named("Special"):
            favour = yield from play.words("What is it?", "Everyone must agree to it.", usual="A special favour")
    for hero in heroes:
        hero.reward, hero.special_reward = row.name, favour
        if row.named("Money"):
            yield from play.stat(hero, "starting_wealth")


def _amount(row: Row, hero: Hero, peril: int, share: int) -> int:
    amount = _money(row) if row.named("Money") else _points(row)
    return max(0, amount.value({"Peril": peril, "Wealth": hero.starting_wealth or 0})) * share // 100


def worth(row: Row, hero: Hero, peril: int, share: int = 100) -> str:
    if not share:
        return "nothing"
    if row.named("Money"):
        return f"${_amount(row, hero, peril, share):,}"
    if row.named("Standing", "Learning"):
        return count(_amount(row, hero, peril, share), "social point" if row.named("Standing") else "learning point")
    survives = odds("1d6").at_least(SURVIVES_ON) if share < 100 else Fraction(1)
    if row.named("Plot"):
        roll, most = _plot(row)
        return f"{percent(survives * odds(roll.dice, {'Peril': peril}).at_most(most))} chance of a Plot Element"
    prize = hero.special_reward or row[WORTH]
    return prize if survives == 1 else f"{prize} ({percent(survives)})"


def pay(play: Play, hero: Hero, adventure: Adventure) -> Asking[None]:
    peril, share = adventure.reward_peril, adventure.reward_percent
    while not (row := sought(play, hero)):
        yield from nominate(play, [hero])
    play.see(REWARDS)
    if not share:
        play.say(f"Nothing is left of {hero.name}'s Reward.")
    elif row.named("Money", "Standing", "Learning"):
        if row.named("Money"):
            yield from play.stat(hero, "starting_wealth")
            hero.money_won += _amount(row, hero, peril, share)
        elif row.named("Standing"):
            hero.social_points += _amount(row, hero, peril, share)
        else:
            hero.learning_points += (points := _amount(row, hero, peril, share))
            if points:
                play.then(spend_learning.given(hero=hero.id, points=points))
        play.say(f"{hero.name} wins {worth(row, hero, peril, share)}.")
    elif share < 100 and (yield from play.roll(f"Spoiled Reward, kept on {SURVIVES_ON}+", "1d6")) < SURVIVES_ON:
        play.say(f"{hero.name}'s spoiled Reward comes to nothing.")
    elif row.named("Plot"):
        roll, most = _plot(row)
        earned = (yield from roll.roll(play, f"Plot Element, on {most} or less", {"Peril": peril})) <= most
        hero.plot_elements += earned
        play.say(f"{hero.name} earns {'a' if earned else 'no'} Plot Element.")
    else:
        hero.special_rewards_won.append(worth(row, hero, peril))
        play.say(f"{hero.name} wins: {hero.special_rewards_won[-1]}")


@system.step("Learning")
def spend_learning(play: Play, hero: int, points: int) -> Asking[None]:
    learner = play.get(Hero, hero)
    with play.about(learner):
        text = f"{count(points, 'point')}, in something that fits the story. Leave it blank to decide later."
        skill = yield from play.words(f"What has {learner.name} learned?", text, ideas=learner.skills, optional=True)
    if skill:
        skill = find_name(skill, learner.learned) or skill
        learner.learned[skill] = learner.learned.get(skill, 0) + points
        play.say(f"{learner.name} puts {count(points, 'point')} into {skill}.")
