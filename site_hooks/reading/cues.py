"""Step 3: what do the words around a table say about it?"""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from urllib.parse import unquote

from lxml.html import HtmlElement

from pyengine.dice import find_dice, from_dice_roller, normalise
from pyengine.errors import RollbookError
from site_hooks.reading import words
from site_hooks.reading.elements import text_of
from site_hooks.reading.patterns import pattern

SENTENCE_END = pattern(r"(?<=[^\d.][.!?])\s+|(?<=[dDWk]\d\.)\s+|(?<=[dDWk]\d\d\.)\s+")
PERCENTILE = pattern(r"^%$|percentile", re.IGNORECASE)
POOL = pattern(r"(\d+)d(\d+)")
NAMED_BONUS = pattern(r"\+[^\W\d_]{2}.*")
PARAGRAPHS_ABOVE = 6
LONGEST_ORDER = 80
MENTIONS = 50
NUMBER = "|".join(words.NUMBERS)
SPELLED = pattern(rf"\b(?:({NUMBER}) )?(?:({NUMBER}|\d+)[- ]sided|(?<=[a-z] )d(\d+)s?\b)", re.IGNORECASE)
# "Roll 2D on this table", but not "a 2D map".
SIX_SIDED = pattern(r"(?<=[a-z] [1-4])[dD](?= ?[-+±:(]|[.,)]?$| (?:on|and|for|against)\b)")
DIE = r"\d*[^\W\d][\d%]+"
# "d6 Rumours", "Rumours (d6)", "Rumours: d6", "Use a d6".
TITLED = pattern(rf"(?:^\W*|\b(?:{words.USE}) ){DIE}|[(\[]{DIE}[)\]]|\b{DIE}(?: \([^()]+\))?:?$", re.IGNORECASE)


@lru_cache(maxsize=4096)
def dice_in(text: str) -> tuple[str, ...]:
    """The dice that some words name, less any damage and any bonus that is left to the player ("+STR")."""
    if text.startswith("dice:"):
        try:
            return (normalise(from_dice_roller(text.removeprefix("dice:"))),)
        except RollbookError:
            return ()
    text = SPELLED.sub(in_figures, SIX_SIDED.sub("d6", text))
    found = [
        dice for _, end, dice in find_dice(text) if not words.DAMAGE.search(" ".join(text[end : end + 20].split()[:1]))
    ]
    return tuple(NAMED_BONUS.sub("", dice) for dice in found) or (("1d100",) if PERCENTILE.search(text) else ())


def in_figures(spelled: re.Match[str]) -> str:
    """ "Two six-sided dice" and "two d6" are 2d6."""
    count, sides = (spelled[1] or "").lower(), (spelled[2] or spelled[3]).lower()
    return f"{words.NUMBERS.get(count, '')}d{words.NUMBERS.get(sides, sides)}"


def ordered(sentences: list[str]) -> list[str]:
    """The dice that these sentences say to roll."""
    return [dice for text in sentences if words.ROLL.search(text) for dice in dice_in(text)]


def offered(text: str) -> list[str]:
    """Dice that are ordered or stand as a title, unlike those of "you start with 1d6 coins"."""
    named = (kept(text), *dice_in(text)) if words.ROLL.search(text) or TITLED.search(text) else ()
    return [dice for dice in named if dice]


def names_a_roll(label: str) -> bool:
    return len(label) < 40 and bool(dice_in(label) or words.ROLL.search(label) or words.DIE.fullmatch(label))


def kept(sentence: str) -> str | None:
    """ "Roll 2d6 and keep the lower" as dice."""
    pool = next(filter(None, map(POOL.fullmatch, dice_in(sentence))), None)
    if not pool or pool[1] == "1" or words.IF.search(sentence):
        return None
    for letter, verb in (("k", words.KEEP), ("d", words.DROP)):
        for end, wording in (("l", words.LOWEST), ("h", words.HIGHEST)):
            if (said := verb.search(sentence)) and wording.search(sentence, said.end(), said.end() + 25):
                count = "2" if re.search(r"\b(two|2)\b", sentence[said.end() :]) else "1"
                return normalise(f"{pool[0]}{letter}{end}{count}")
    return None


@dataclass
class Section:
    """A heading, and the prose under it so far."""

    level: int
    title: str
    slug: str
    parent: "Section | None"
    prose: list[HtmlElement] = field(default_factory=list)

    def above(self, level: int) -> "Section":
        """The section that a new heading of this level falls under."""
        return self.parent.above(level) if self.parent and self.level >= level else self

    @property
    def titles(self) -> list[str]:
        return [self.title, *(self.parent.titles if self.parent else [])]


@dataclass
class PageWords:
    root: HtmlElement

    @cached_property
    def text(self) -> str:
        return " ".join(map(text_of, self.root.iter("p", "li"))).casefold()

    @cached_property
    def speaks_of_rolling(self) -> bool:
        return bool(words.ROLL.search(self.text))

    def rolls_on(self, title: str) -> list[str]:
        """The words from each "roll" up to a mention of this heading, and a little past it."""
        title, orders, end = title.casefold(), list[str](), 0
        for _ in range(MENTIONS if title else 0):
            if (at := self.text.find(title, end)) < 0:
                break
            end = at + len(title)
            near = words.ROLL.finditer(self.text, max(0, at - LONGEST_ORDER), end)
            orders += [self.text[roll.start() : roll.end() + 50] for roll in near]
        return [order for order in orders if title in order]

    @cached_property
    def linked(self) -> set[str]:
        """The anchors that its links lead to, in sentences such as "Roll for a [hat](#hats)"."""
        anchors = set()
        for block in self.root.iter("p", "li"):
            sentence = block.text or ""
            for child in block.iterchildren("*"):
                sentence = SENTENCE_END.split(sentence[-LONGEST_ORDER:])[-1]
                if (href := child.get("href", "")).startswith("#") and words.ROLL_ON.search(sentence):
                    anchors.add(unquote(href[1:]))
                sentence += text_of(child) + (child.tail or "")
        return anchors


@dataclass
class Cues:
    section: Section
    lead: list[HtmlElement]
    """The prose between the table and the table or heading before it."""
    page: PageWords
    marker: str | None = None
    has_block_id: bool = False

    @cached_property
    def sentences(self) -> list[str]:
        """The nearest first. A table with no prose of its own shares that of its section."""
        return sentences_of(self.lead or self.section.prose)

    @cached_property
    def outer_sentences(self) -> list[str]:
        parent = self.section.parent
        return sentences_of(self.section.prose) + (sentences_of(parent.prose) if parent else [])

    @cached_property
    def introduction(self) -> list[str]:
        """The sentences of the one paragraph just above, the nearest first."""
        return sentences_of(self.lead[-1:])

    @cached_property
    def named(self) -> list[str]:
        """Every mention of dice that may be meant, the likeliest first."""
        far = [sentence for sentence in self.outer_sentences if words.ROLL.search(sentence)]
        texts = [*self.sentences, *self.section.titles, *far]
        return list(dict.fromkeys(dice for text in texts for dice in (kept(text), *dice_in(text)) if dice))

    @cached_property
    def modified(self) -> bool:
        """Something is added to the roll, so rows past the dice's ends can come up."""
        texts = [*self.sentences, self.section.title, *self.outer_sentences]
        return any(words.MODIFIER.search(text) or re.search(r"\d ?[+−] ?[^\W\d]|[+−]\d", text) for text in texts)

    @property
    def caption(self) -> str:
        """A bold line just above."""
        above = self.lead[-1] if self.lead else None
        bold = above is not None and len(above) == 1 and above[0].tag in ("strong", "b")
        return text if above is not None and bold and (text := text_of(above)) == text_of(above[0]) else ""

    @property
    def called(self) -> bool:
        """Elsewhere the page says to roll on this section, or its chapter calls it a table."""
        title = self.section.title.casefold()
        named = (f"{title} {table}" for table in words.TABLE)
        chapter = " ".join(self.outer_sentences).casefold()
        as_a_table = title and words.ROLL.search(chapter) and any(name in chapter for name in named)
        return bool(as_a_table) or self.section.slug in self.page.linked

    @property
    def looked_up(self) -> bool:
        """A table with no prose of its own answers to that under the heading above."""
        return any(map(words.LOOK_UP.search, (*(self.sentences or self.outer_sentences[:2]), self.section.title)))

    def say(self, wording: re.Pattern[str]) -> bool:
        return any(map(wording.search, (*self.sentences, self.section.title)))


def sentences_of(prose: list[HtmlElement]) -> list[str]:
    return [sentence for element in prose[-PARAGRAPHS_ABOVE:] for sentence in sentences_in(own_text(element))][::-1]


@lru_cache(maxsize=256)
def sentences_in(paragraph: str) -> tuple[str, ...]:
    return tuple(filter(None, SENTENCE_END.split(words.OTHER_ROLL.sub("…", paragraph))))


def own_text(element: HtmlElement) -> str:
    """A list item's words stop where its sub-list starts."""
    text = text_of(element)
    inner = next(element.iterchildren("ol", "ul", "table"), None)
    return text if inner is None else text.partition(text_of(inner) or "\n")[0].strip()


def captions(table: HtmlElement, introduced: bool) -> list[HtmlElement]:
    """Pandoc's caption may come after its table, unless it is the next table's."""
    own, below = list(table.iterchildren("caption")), table.getnext()
    if own or introduced or below is None or not (below.text or "").startswith((": ", "Table: ")):
        return own
    after = below.getnext()
    return [below] if after is None or after.tag != "table" else []
