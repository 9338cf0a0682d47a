"""A small book with one table of each kind, for the tests of rolling."""

from tests.browser.rolling import enter


def table(header, *rows):
    lines = [header, "---|" * header.count("|") + "---", *rows]
    return "\n" + "\n".join(f"| {line} |" for line in lines) + "\n"


VISITOR = "7-12 | **Visitor.** Roll on [Guest](cellar.md#guest)."

INDEX = f"""# Tavern

Pay 2d6 pennies, or talk your way out with 1d6+grit. Then go down to the [cellar](cellar.md).

!!! house "House rule"
    The first round is free. <mark class="house">house rule</mark>

## Drink
{table("d8 | Drink", "1-5 | Ale", "6 | Mead", "7-8 | Barley")}
## Evening
{table("2d6 | What happens", "2-6 | **Quiet.** Nothing stirs.", VISITOR)}
## Luck
{table("d100 | Luck", *(f"{number} | Omen {number}" for number in range(1, 101)))}
## Prices
{table("Item | Price", "Bed | 2 gp", "Bath | 1 gp", "Stall | 3 gp")}
## Fate

Draw a card.
{table("Suit | Fate", "♠ | Grief", "♥ | Love", "♦ | Gold", "♣ | Toil")}
"""

CELLAR = f"""# Cellar

Back [upstairs](index.md).

## Guest
{table("d4 | Guest", "1-2 | 2d4 geese", '3-4 | Two <span data-mild="travellers">cutthroats</span>')}
## Stranger

Roll on each table.

### Hat
{table("d20 | Hat", *(f"{number} | Hat {number}" for number in range(1, 21)))}
### Tool
{table("d6 | Tool", "1-2 | Axe", "3-4 | Bow", "5-6 | Club")}
## Visit
{table("d4 | Visit", "1-4 | A knock: roll on [Guest](#guest).")}
"""

YARD = f"""# Yard

There is a 2-in-6 chance of rain. Haggle with 1d8+wit.

<!-- play: sheet -->
{table("Field | Starts at | Kind", "STR | 2 | ", "Gold | 5 | ", "Wit |  | ")}
## Leap

When you leap, roll 2d6+STR. On a 10+, you land. On a 7-9, you dangle.

## Sneak

Roll a d6 for each point, and take the highest.
{table("Result | Outcome", "6,6 | Unseen", "6 | Through", "4-5 | Heard", "1-3 | Caught")}
## Pockets

Roll d100 for each item.
{table("Item | Chance", "Egg | 30%", "Button | 60%", "Ring | 25%")}
## Toll
{table("d3 | Toll", "1 | A guard with a sword (d8)", "2 | Nobody", "3 | A thief: `Gold -= 2`")}
## Sign

<!-- roll: text -->

It is a [Mood] [Beast], and it cost 2d6 gold.

## Parts
{table("d2 | Mood | Beast", "1 | angry | owl", "2 | sly | boar")}
## Stalls

1. Hay
2. Oats
3. Straw
4. Bran
5. Chaff
6. Salt
"""


class Table:
    def __init__(self, page, slug):
        self.page = page
        self.all = page.locator(f'[data-roll-table$="#{slug}"]')
        self.button = self.all.locator("[data-roll], [data-offer], [data-random-row]")
        self.result = self.all.locator("[data-roll-result]")
        self.lit = self.all.locator("[aria-current=true]")

    def tap(self, *names):
        for name in names:
            self.all.get_by_role("button", name=name, exact=True).last.tap()

    def real(self, *faces):
        self.tap("Enter real dice")
        enter(self.page, *faces)
