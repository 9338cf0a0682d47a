"""The arithmetic of a test: its dice, its obstacle and its exact chance."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from pyengine import Check, odds
from pyengine.systems.town_phase.effects import in_force
from pyengine.systems.town_phase.state import Effect, Hero, Kind, Play, system

RULES = system.table(
    "town-phase/tests#dice-and-modifiers",
    rows=["Success", "Helper", "Supplies", "Trait", "Fresh", "Injured", "Sick", "Factor"],
    numbers=["Number"],
)
LABOUR, CAMP, SPHERE = "Labourer", "defending camp or baggage", "tests in the Immortal's sphere"
TOWN_ABILITIES = ("Resources", "Circles")


@dataclass
class Pool:
    """Every modifier is kept by name, so that the sum can be shown."""

    stat: str
    rating: int
    base_ob: int
    """In a versus test, the other side's dice."""
    versus: bool
    success: int
    purpose: str
    unskilled: str = ""
    """The ability that stands in for a missing skill."""
    aid: Counter[str] = field(default_factory=Counter)
    """Helpers and gear, which the unskilled halve."""
    bonus: Counter[str] = field(default_factory=Counter)
    factors: Counter[str] = field(default_factory=Counter)
    successes: Counter[str] = field(default_factory=Counter)
    loot: int = 0
    helpers: list[int] = field(default_factory=list)
    """The characters who help, by id."""
    tab: int = 0
    """What the test adds to the tab."""
    instinct: bool = False

    @property
    def cost(self) -> int:
        return 0 if self.instinct else self.tab

    @property
    def size(self) -> int:
        own = self.rating + self.aid.total()
        return max(0, (-(-own // 2) if self.unskilled else own) + self.bonus.total() + self.loot)

    @property
    def ob(self) -> int:
        return max(0, self.base_ob + (0 if self.versus else self.factors.total()))

    @property
    def modifiers(self) -> dict[str, int]:
        """To the successes. A versus test has no obstacle to raise, so each factor cancels a success."""
        return {**self.successes, **{name: -amount for name, amount in self.factors.items() if self.versus}}

    def dice(self, count: int) -> str:
        return f"{count}d6>={self.success}"

    @property
    def chance(self) -> Fraction:
        if not self.size:
            return Fraction(not self.ob)
        if not self.ob:
            return Fraction(1)
        if not self.versus:
            return Check(self.dice(self.size), self.ob, self.modifiers).chance
        mine, shift = odds(self.dice(self.size)), sum(self.modifiers.values())
        theirs = odds(self.dice(self.ob)).chances.items()
        win = sum((chance * mine.at_least(int(total) - shift + 1) for total, chance in theirs), Fraction())
        lose = sum((chance * mine.at_most(int(total) - shift - 1) for total, chance in theirs), Fraction())
        return win / (win + lose)

    def tax(self, margin: int) -> int:
        return max(0, margin - self.loot)

    def __str__(self) -> str:
        own = f"{self.unskilled or self.stat} {self.rating}{_each(self.aid, 'D')}"
        dice = f"half of ({own})" if self.unskilled else own
        dice += _each(self.bonus, "D") + _each(Counter(loot=self.loot), "D")
        against = f"{self.ob} dice" if self.versus else f"Ob {self.base_ob}{_each(self.factors, '')}"
        return f"{dice} against {against}{_each(Counter(self.modifiers), ' success')}."


def _each(amounts: Counter[str], unit: str) -> str:
    return "".join(f", {amount:+}{unit} {name.lower()}" for name, amount in amounts.items() if amount)


def rule_number(play: Play, name: str) -> int:
    return play.row(RULES, name).number("Number")


def build_pool(
    play: Play, stat: str, ob: int, purpose: str = "", *, versus: bool = False, hero: Hero | None = None
) -> Pool:
    """A rating, with all that the character's conditions and the effects in force do to it.

    Every obstacle and chance on a button comes from here, as does the roll.
    """
    hero = hero or play.me
    pool = Pool(stat, hero.ratings.get(stat, 0), ob, versus, rule_number(play, "Success"), purpose)
    if stat not in TOWN_ABILITIES:
        states = ["fresh"] if hero.fresh else [] if purpose == "recovery" else hero.conditions
        pool.bonus.update({name: rule_number(play, name) for name in states if name in ("fresh", "injured", "sick")})
    for effect in in_force(play, "rating", stat, hero=hero):
        pool.bonus[effect.cause] += max(effect.amount, -pool.rating)
    porters = _hired(play, LABOUR) if stat == LABOUR else []
    pool.aid.update({effect.cause: effect.amount for effect in porters})
    sums: dict[Kind, Counter[str]] = {"dice": pool.bonus, "obstacle": pool.factors, "successes": pool.successes}
    for kind, amounts in sums.items():
        for effect in in_force(play, kind, stat, purpose, hero=hero):
            if effect not in porters:
                amounts[effect.cause] += effect.amount
    return pool


def _hired(play: Play, work: str) -> list[Effect]:
    """Hired help works for the whole party."""
    return [each for hero in play.party for each in hero.effects if each.kind == "dice" and each.target == work]


def situational_dice(play: Play, pool: Pool) -> list[Effect]:
    """The dice that only the GM can say are due: from guards, and from an Immortal."""
    is_errand = pool.tab or pool.purpose or pool.stat in TOWN_ABILITIES
    guards = [] if is_errand else _hired(play, CAMP)
    return [*guards, *(each for each in in_force(play, "dice", SPHERE) if each.target)]


def chance_of(play: Play, pool: Pool) -> Fraction | None:
    """Unaided, for a list of options. None until the rating is known."""
    return pool.chance if pool.stat in play.me.ratings else None
