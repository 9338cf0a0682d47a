"""The prose and the headings around a table."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from urllib.parse import unquote

from lxml import etree
from lxml.html import HtmlElement

from site_hooks.reading.coverage import REAL_DICE
from site_hooks.reading.elements import HEADINGS, content, text_of
from site_hooks.reading.languages import SAMPLE, Vocabulary, vocabulary_of
from site_hooks.reading.mentions import LONGEST_TITLE, TITLED, dice_in, kept

SENTENCE_END = re.compile(r"(?<=[^\d.][.!?])\s+|(?<=[dDWk]\d\.)\s+|(?<=[dDWk]\d\d\.)\s+|(?<=。)")
SIDES = re.compile(r"[dDWwKkдк](\d{1,4})")
# In a line such as "4 HP, bite (d6)", the dice are a creature's.
STAT = re.compile(r"\b(?:\d+ ?[A-Z][A-Za-z]{1,2}|[A-Z]{2,3}:? \d+) ?[,|]")
LEADS_IN_ITEM = etree.XPath("self::li[ol | ul] | self::p[parent::li] | self::span[ancestor::li]")
MOST_FIELDS = 4
PARAGRAPHS_ABOVE = 6
LONGEST_INSTRUCTION = 80
MENTIONS = 50


@dataclass
class Section:
    """A heading, and the prose under it so far."""

    level: int
    title: str
    slug: str
    parent: "Section | None"
    heading: HtmlElement | None = None
    prose: list[HtmlElement] = field(default_factory=list)

    def above(self, level: int) -> "Section":
        """The section that a new heading of this level falls under."""
        return self.parent.above(level) if self.parent and self.level >= level else self

    @property
    def lineage(self) -> list["Section"]:
        return [self, *(self.parent.lineage if self.parent else [])]

    @property
    def titles(self) -> list[str]:
        return [section.title for section in self.lineage]


@dataclass
class PageWords:
    root: HtmlElement
    path: str = ""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        sample = ""
        for block in self.root.iter("p", "li", "td", *HEADINGS):
            # Cells are mostly lists of words, which show no language, but some pages have nothing else.
            if block.tag != "td" or len(block.text or "") > LONGEST_TITLE:
                sample += f" {content(block)}"
            if len(sample) > SAMPLE:
                break
        return vocabulary_of(sample)

    @cached_property
    def text(self) -> str:
        return " ".join(" ".join(map(content, self.root.iter("p", "li"))).split()).casefold()

    @cached_property
    def speaks_of_rolling(self) -> bool:
        return bool(self.vocabulary.roll.search(self.text))

    @cached_property
    def die_sizes(self) -> set[int]:
        """How many totals common dice have, and every number that follows a letter as the sides of a die do."""
        return {*REAL_DICE[1:], 11, 36, *map(int, SIDES.findall(content(self.root)))}

    @cached_property
    def usual_dice(self) -> list[str]:
        """The dice that it says to roll, the commonest first."""
        rolls = (self.text[roll.end() : roll.end() + 20] for roll in self.vocabulary.roll.finditer(self.text))
        return [dice for dice, _ in Counter(dice for text in rolls for dice in dice_in(text)).most_common()]

    @cached_property
    def place(self) -> list[str]:
        """The names of its file and of its folder, as words."""
        return re.sub("[-_]", " ", self.path).split("/")[::-1][:2]

    @cached_property
    def list_lengths(self) -> Counter[int]:
        return Counter(map(len, self.root.xpath(".//ol | .//ul[starts-with(normalize-space(li), '1')]")))

    def rolls_on(self, title: str) -> list[str]:
        """The words from each "roll" up to a mention of this heading, and a little past it."""
        title, instructions, end = title.casefold(), list[str](), 0
        for _ in range(MENTIONS if title else 0):
            if (at := self.text.find(title, end)) < 0:
                break
            end = at + len(title)
            near = self.vocabulary.roll.finditer(self.text, max(0, at - LONGEST_INSTRUCTION), end)
            instructions += [self.text[roll.start() : roll.end() + 50] for roll in near]
        return [instruction for instruction in instructions if title in instruction]

    @cached_property
    def linked(self) -> set[str]:
        """The anchors that its links lead to, in sentences such as "Roll for a [hat](#hats)"."""
        anchors = set()
        for block in self.root.xpath(".//p[a[contains(@href, '#')]] | .//li[a[contains(@href, '#')]]"):
            sentence = block.text or ""
            for child in block.iterchildren("*"):
                sentence = SENTENCE_END.split(sentence[-LONGEST_INSTRUCTION:])[-1]
                if "#" in (href := child.get("href", "")) and self.vocabulary.roll_on.search(sentence):
                    anchors.add(unquote(href.partition("#")[2]))
                sentence += text_of(child) + (child.tail or "")
        return anchors


@dataclass
class Cues:
    section: Section
    lead: list[HtmlElement]
    """The prose between the table and the table or heading before it."""
    page: PageWords
    marker: str = ""
    has_block_id: bool = False

    @property
    def words(self) -> Vocabulary:
        return self.page.vocabulary

    @cached_property
    def sentences(self) -> list[str]:
        """The nearest first. A table with no prose of its own shares that of its section."""
        return self.sentences_of(self.lead or self.section.prose)

    @cached_property
    def outer_sentences(self) -> list[str]:
        parent = self.section.parent
        return self.sentences_of(self.section.prose) + (self.sentences_of(parent.prose) if parent else [])

    @cached_property
    def introduction(self) -> list[str]:
        """The sentences of the one paragraph just above, the nearest first."""
        return self.sentences_of(self.lead[-1:])

    @cached_property
    def modified(self) -> bool:
        """Something is added to the roll, so rows past the dice's ends can come up."""
        texts = [*self.sentences, self.section.title, *self.outer_sentences]
        return any(map(self.modifies, texts))

    def modifies(self, text: str) -> bool:
        return bool(self.words.modifier.search(text) or re.search(r"\d ?[+−] ?[^\W\d]|[+−]\d|, -\d", text))

    @cached_property
    def caption(self) -> str:
        """A `caption`, a bold line just above, or the few words of the list item that it stands in."""
        if self.lead and (self.lead[-1].tag == "caption" or self.in_item):
            return text.rstrip(":") if len(text := own_text(self.lead[-1])) <= LONGEST_TITLE else ""
        return self.bold_line

    @property
    def in_item(self) -> bool:
        """It is nested in a list item, whose words lead up to it."""
        return bool(self.lead and LEADS_IN_ITEM(self.lead[-1]))

    @property
    def bold_line(self) -> str:
        above = self.lead[-1] if self.lead else None
        bold = above is not None and len(above) == 1 and above[0].tag in ("strong", "b")
        return text if above is not None and bold and (text := text_of(above)) == text_of(above[0]) else ""

    @property
    def called(self) -> bool:
        """Elsewhere the page says to roll on this section, or its chapter calls it a table."""
        title, chapter = self.section.title.casefold(), " ".join(self.outer_sentences).casefold()
        after = chapter.split(f"{title} ")[1:] if title else []
        as_a_table = any(map(self.words.table.match, after)) and self.words.roll.search(chapter)
        return bool(as_a_table) or self.section.slug in self.page.linked

    @property
    def looked_up(self) -> bool:
        """A table with no prose of its own answers to that under the heading above."""
        return any(map(self.words.look_up.search, (*(self.sentences or self.outer_sentences[:2]), self.section.title)))

    @property
    def understood(self) -> bool:
        """Its prose is in a known language, or it has none."""
        return bool(self.words.codes) or not (self.sentences or self.outer_sentences)

    def say(self, wording: re.Pattern[str]) -> bool:
        return any(map(wording.search, (*self.sentences, self.section.title)))

    def dice_in(self, text: str) -> tuple[str, ...]:
        """With "2d6, keeping the lower" first, where it says so."""
        named = dice_in(text)
        return (keeping, *named) if named and (keeping := kept(text, self.words)) else named

    def instructed(self, sentences: list[str]) -> list[str]:
        """The dice that these sentences say to roll."""
        return [dice for text in sentences if dice_in(text) and self.words.roll.search(text) for dice in dice_in(text)]

    def announces(self, text: str) -> bool:
        """Its dice are to be rolled or stand as a title, unlike those of "you start with 1d6 coins"."""
        # In a block of statistics, only the last can lead up to what follows.
        text = fields[-1] if len(fields := text.split(": ")) > MOST_FIELDS else text
        unread = not self.words.codes and text.endswith((":", "："))
        titled = TITLED.search(text) and not STAT.search(text)
        return bool(dice_in(text) and (unread or self.words.roll.search(text) or titled))

    def sentences_of(self, prose: list[HtmlElement]) -> list[str]:
        texts = map(own_text, prose[-PARAGRAPHS_ABOVE:])
        return [sentence for text in texts for sentence in sentences_in(text, self.words)][::-1]


@lru_cache(maxsize=256)
def sentences_in(paragraph: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    return tuple(filter(None, SENTENCE_END.split(vocabulary.other_roll.sub("…", paragraph))))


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
