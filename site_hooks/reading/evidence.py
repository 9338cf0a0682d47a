"""Every piece of evidence that the reader knows, with its weight, and the two thresholds.

The numbers of a table are evidence in any language, and enough for an offer. Words and hints make it sure, or words
speak against it. No word outweighs an instruction that points at the table.
"""

from dataclasses import dataclass, field
from enum import Enum

from site_hooks.reading.candidates import Candidate

SURE = 6
OFFERED = 1


class Evidence(Enum):
    # How the rows suit the dice.
    FIT = 3, "the rows fit the dice"
    MODIFIED_FIT = 2, "the rows fit the dice with a modifier"
    LONG_RUN = 2, "many rows count from 1, though no common die has so many sides"
    OPEN_FIT = 0, "the last row is open, and the rest suit the dice"
    PARTIAL_FIT = 0, "the rows fit some of the dice's totals"
    WIDE_GAP = 0, "the rows start and end as the dice do, with one wide gap"
    ODD_DIE = -1, "the rows count from 1, to a number that no common die has"
    MISFIT = -20, "the rows do not fit the dice"

    # How the rows are numbered.
    CARDS = 6, "the rows share out a deck of cards"
    DIGITS = 6, "the numbers are the faces of several d6"
    PERCENTILE = 3, "the rows share out 1-100"
    ZEROS = 3, "0 or 00 comes last, as on ten-sided dice"
    RANGES = 1, "some rows take several numbers"
    TWINS = 1, "the page has other lists of this length"
    LIST = -1, "most lists are not random"
    UNNUMBERED = -1, "the rows have no numbers"
    FEW = -1, "so few rows are seldom random"
    LONG_ITEMS = -1, "the items are long passages"
    SHARES = -1, "the rows give percentages, not totals"
    INNER = -2, "the numbers are not in the first column"
    SLIPS = -2, "some numbers are missing or doubled"
    BARE_LINES = -2, "the rows are plain lines, which may be verse or notes"
    PARAGRAPHS = -4, "the rows are plain paragraphs, which may be prose"
    HEADINGS = -2, "numbered headings are mostly rooms or chapters"
    FIGURES = -3, "the results are only figures"
    CONTENTS = -4, "the items link to headings, as a table of contents does"
    UNREAD_NUMBERS = -12, "it leaves some of the table's numbers unread"
    OVERLAPS = -20, "most rows overlap"
    THRESHOLDS = -20, "one roll may pass several rows"
    SHIFTED = -20, "there are more results than numbers"

    # Where the dice are named. Only the strongest place counts.
    HEADER = 8, "the header names the dice"
    BLOCK_ID = 8, "it has a block id, by which Dice Roller calls it"
    HEADING = 7, "the heading names the dice"
    INSTRUCTION = 6, "the text says to roll the dice"
    SHARED_INSTRUCTION = 5, "the dice are named for several lists"
    FURTHER_UP = 4, "the dice are named further up"
    MENTION = 3, "the text mentions the dice"
    OTHER_PURPOSE = 1, "the dice are named nearby, perhaps for something else"

    # Other words for.
    MARKER = 100, "a comment says how to roll it"
    ROLL_LABEL = 4, "the numbers are headed as a roll"
    CALLED_RANDOM = 4, "the page calls it random, or says to roll on it"
    CALLED_TABLE = 4, "its title calls it a table"
    ROLLING_NEARBY = 3, "the text speaks of rolling"
    POINTED_AT = 2, "the instruction points at it"
    LIKELY_TITLE = 2, "its title suggests a roll"
    AS_DESCRIBED = 2, "the text describes this way of rolling"

    # Hints, where no dice are named and any words against it would be understood.
    TWO_DICE = 4, "the rows are those of 2d6"
    ROUND_LENGTH = 4, "little else has just 20, 30 or 100 items"
    UNOPPOSED = 3, "nothing says that the numbers are anything else"
    SERIES = 3, "most of the page's lists have this length"
    QUESTION = 3, "it answers a question"
    RANDOM_RESULTS = 3, "its items start with dice, or say to roll again"
    LED_IN = 3, "the sentence that leads to it speaks of rolling"
    FILED = 3, "its page or folder is named for random tables"
    OFTEN_RANDOM = 3, "its title names what books often leave to dice"
    SHORT_ITEMS = 1, "the items are a few words each"

    # Words against.
    MEASURE_TITLE = -1, "its title names a measure, such as levels"
    UNKNOWN_LABEL = -1, "the numbers are headed by a word that is not known"
    OTHER_LABEL = -2, "the numbers are headed as something else"
    STAGES = -2, "the text speaks of phases or rules"
    STEPS = -3, "the text speaks of steps"
    CHORES = -3, "the items are things to do"
    SCORES = -4, "the numbers may be scores that dice once made"
    LOOK_UP = -4, "the text says to look it up"
    MEASURE = -5, "the numbers are headed as a measure, such as levels"
    ODDS = -20, "it gives the odds of each total"

    def __init__(self, weight: int, description: str) -> None:
        self.weight, self.description = weight, description


NAMED = {Evidence.HEADER, Evidence.BLOCK_ID, Evidence.HEADING, Evidence.INSTRUCTION, Evidence.SHARED_INSTRUCTION}
HINTS = {
    *(Evidence.TWO_DICE, Evidence.ROUND_LENGTH, Evidence.UNOPPOSED, Evidence.SERIES, Evidence.QUESTION),
    *(Evidence.RANDOM_RESULTS, Evidence.LED_IN, Evidence.FILED, Evidence.OFTEN_RANDOM, Evidence.SHORT_ITEMS),
    Evidence.ZEROS,
}


@dataclass
class Option:
    """One way to read a candidate: the dice, and all that speaks for and against them."""

    candidate: Candidate
    dice: tuple[str, ...]
    """Several are a choice, such as "d6/d12"."""
    evidence: list[Evidence] = field(default_factory=list)
    source: str = ""
    """The words that name the dice."""
    doubt: str = ""
    """How the evidence conflicts. However much there is, it is then only offered."""
    chosen: bool = False

    @property
    def score(self) -> int:
        return sum(piece.weight for piece in self.evidence)

    @property
    def named(self) -> bool:
        """The dice are named for this very table."""
        return not NAMED.isdisjoint(self.evidence)

    @property
    def sure(self) -> bool:
        return self.score >= SURE and not self.doubt

    @property
    def rolled(self) -> bool:
        return self.score >= OFFERED
