"""One throw of dice or draw of a card, and the row that it finds. Nothing here follows where the row leads."""

from collections.abc import Iterable

from pyengine import cards
from pyengine.cup import Cup
from pyengine.data import POOL_SIZE, Result, Roller
from pyengine.dice import Names, parse
from pyengine.dice.arithmetic import checked
from pyengine.dice.names import values_of
from pyengine.dice.rolling import roll_with_terms
from pyengine.dice.tree import Dice
from pyengine.errors import InputError
from pyengine.tables.rows import CARD, RowIndex, holds
from pyengine.tables.text import listed, number_text

Modifiers = Iterable[tuple[str, int]]
"""What is added to a roll, each with its reason: `[("offering", 1)]`."""


def roll_dice(text: str, cup: Cup, modifiers: Modifiers = (), names: Names | None = None) -> Result:
    """Roll a dice expression, with no table."""
    expression, modifiers = parse(text, tuple(names or ())), list(modifiers)
    thrown, terms = roll_with_terms(expression, cup, names)
    total = thrown.total + int(checked(sum(number for _, number in modifiers)))
    result = Result(
        dice=thrown.dice, faces=thrown.faces, modifiers=modifiers, total=total, text=number_text(total), then=[]
    )
    if not isinstance(expression.root, Dice | int):
        result["terms"] = terms
    if expression.is_chance:
        result.update({"yes": total > 0, "text": "Yes" if total > 0 else "No"})
    if warning := expression.warning:
        result["warning"] = warning
    return result


def with_pool_size(dice: str, names: Names | None) -> str:
    """ "(dice)d6kh1" is "3d6kh1" for a pool of three."""
    if not dice.startswith(f"({POOL_SIZE})"):
        return dice
    if (size := values_of([POOL_SIZE], names)[POOL_SIZE]) < 1:
        raise InputError(f"a pool cannot have {size} dice; give it 1 or more")
    return dice.replace(f"({POOL_SIZE})", str(size), 1)


def draw_card(rows: RowIndex, cup: Cup, discards: list[str], wanted: set[int] | None = None) -> Result:
    """Draw until a card gives one of the `wanted` rows. Only that card is discarded: the others go back unseen."""

    def suits(card: str) -> bool:
        return wanted is None or rows.cards.get(card) in wanted

    shuffled = not any(suits(card) for card in set(cards.DECK) - set(discards))
    left = cards.cards_left([] if shuffled else discards)
    while not suits(card := cup.draw(left)):
        left.remove(card)
    discards[:] = [card] if shuffled else [*discards, card]
    result = Result(
        dice=CARD, faces=[{"kind": CARD, "face": card}], modifiers=[], total=cards.rank(card), text="", then=[]
    )
    if shuffled:
        cause = "the deck was empty" if wanted is None else "no card was left that could give a new row"
        result.update({"shuffled": True, "warning": f"{cause}, so the discards were shuffled back in"})
    return result


def find_row(result: Result, roller: Roller, rows: RowIndex) -> Result:
    """Add to a throw the row that it finds."""
    if result["dice"] == CARD:
        card = str(result["faces"][0]["face"])
        index, clamped, thrown = rows.cards.get(card), False, cards.card_name(card)
    else:
        (index, clamped), thrown = rows.find(result["total"], result["faces"]), result["text"]
        if index not in rows.naturals and rows.overlaps_at(result["total"]):
            result["warning"] = f"more than one row claims {thrown}, and this is the first of them"
    result.update({"row": index, "clamped": clamped, "text": f"The table has no row for {thrown}"})
    if index is not None:
        row = roller["rows"][index]
        result.update({"text": row["text"], "name": row["name"]})
        if "apply" in row:
            result["apply"] = row["apply"]
        if "url" in row:
            result["pieces"] = [{"text": row["text"], "url": row["url"]}]
    elif roller.get("move"):
        result.update({"move": True, "text": "A miss"})
    return result


def for_each_row(throws: list[Result], roller: Roller) -> Result:
    """One result from a throw for each row. Its total is how many of them came up."""
    pairs = enumerate(zip(throws, roller["rows"], strict=True))
    hits = [index for index, (throw, row) in pairs if holds(row, throw["total"])]
    for index, throw in enumerate(throws):
        for die in throw["faces"] if index in hits else ():
            die["success"] = True
    faces = [die for throw in throws for die in throw["faces"]]
    text = listed(roller["rows"][index]["text"] for index in hits) or "Nothing"
    result = Result(
        dice=throws[0]["dice"], faces=faces, modifiers=throws[0]["modifiers"], total=len(hits), text=text, then=[]
    )
    result.update({"row": None, "rows": hits, "clamped": False})
    if effect_rows := [index for index in hits if "apply" in roller["rows"][index]]:
        result.update({"apply": roller["rows"][effect_rows[0]]["apply"], "effect_rows": effect_rows})
    return result
