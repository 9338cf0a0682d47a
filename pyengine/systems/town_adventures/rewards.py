"""What each Reward is worth, by the numbers in its row."""

import re
from fractions import Fraction

from pyengine import Asking, Option, Row, count, odds, percent
from pyengine.systems.town_adventures.state import Adventure, Game, Hero, system

WORTH = "If you win"
SURVIVES_ON = 4
_POINTS = r"Peril ÷ ([1-9]\d*)\b.*rounded (up|down)(?:.*at least (\d+))?", "Peril ÷ 2 points, rounded down, at least 1"
FORMULAS = {
    "Money": (r"(\d+)%", "5% of your starting wealth × Peril"),
    "Standing": _POINTS,
    "Learning": _POINTS,
    "Plot": (r"(\d*d\d+) [−–-] Peril is (\d+) or less", "if 3d6 − Peril is 6 or less"),
}


def _formula(row: Row) -> tuple[str, ...]:
    for name, (pattern, example) in FORMULAS.items():
        if row.named(name):
            if found := re.search(pattern, row[WORTH]):
                return found.groups("0")
            raise row.fault(f'does not say what "{row.name}" is worth; write it like "{example}"')
    return ()


REWARDS = system.table("town-adventures/starting#rewards", rows=[*FORMULAS, "Special"], columns=[WORTH], check=_formula)


def sought(play: Game, hero: Hero) -> Row | None:
    return next((row for row in play.rows(REWARDS) if row.named(hero.reward)), None)


def nominate(play: Game, heroes: list[Hero]) -> Asking[None]:
    """One Reward, of which each of these PCs wins a copy."""
    play.see(REWARDS)
    title = f"Reward for {heroes[0].name}" if len(heroes) < len(play.party) and len(heroes) == 1 else "Reward"
    row = yield from play.choose(title, [Option(row.name, row, note=row[WORTH]) for row in play.rows(REWARDS)])
    favour = ""
    if row.named("Special"):
        favour = yield from play.words("What is it?", "Everyone must agree to it.", usual="A special favour")
    for hero in heroes:
        hero.reward, hero.special_reward = row.name, favour
        if row.named("Money"):
            yield from play.stat(hero, "starting_wealth")


def _amount(row: Row, hero: Hero, peril: int, share: int) -> int:
    if row.named("Money"):
        return (hero.starting_wealth or 0) * int(_formula(row)[0]) * peril * share // 10_000
    divisor, rounding, least = _formula(row)
    points = -(-peril // int(divisor)) if rounding == "up" else peril // int(divisor)
    return max(int(least), points) * share // 100


def worth(row: Row, hero: Hero, peril: int, share: int = 100) -> str:
    if not share:
        return "nothing"
    if row.named("Money"):
        return f"${_amount(row, hero, peril, share):,}"
    if row.named("Standing", "Learning"):
        return count(_amount(row, hero, peril, share), "social point" if row.named("Standing") else "learning point")
    survives = odds("1d6").at_least(SURVIVES_ON) if share < 100 else Fraction(1)
    if row.named("Plot"):
        dice, most = _formula(row)
        return f"{percent(survives * odds(dice).at_most(int(most) + peril))} chance of a Plot Element"
    prize = hero.special_reward or row[WORTH]
    return prize if survives == 1 else f"{prize} ({percent(survives)})"


def pay(play: Game, hero: Hero, adventure: Adventure) -> Asking[None]:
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
            hero.learning_points += _amount(row, hero, peril, share)
        play.say(f"{hero.name} wins {worth(row, hero, peril, share)}.")
    elif share < 100 and (yield from play.roll(f"Spoiled Reward, kept on {SURVIVES_ON}+", "1d6")) < SURVIVES_ON:
        play.say(f"{hero.name}'s spoiled Reward comes to nothing.")
    elif row.named("Plot"):
        dice, most = _formula(row)
        earned = (yield from play.roll(f"Plot Element, on {most} or less", dice, {"Peril": -peril})) <= int(most)
        hero.plot_elements += earned
        play.say(f"{hero.name} earns {'a' if earned else 'no'} Plot Element.")
    else:
        hero.special_rewards_won.append(worth(row, hero, peril))
        play.say(f"{hero.name} wins: {hero.special_rewards_won[-1]}")
