"""The words that books use around their tables. To teach the reader a language, add a file to this folder.

Each entry of a file is a regular expression for whole words, in which a star stands for the rest of a word and a line
break for "or". A page is read in its own language only: "some" adds in Portuguese, and not in English.
"""

import re
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

Language = dict[str, str]

NOTHING = "(?!)"
PUNCTUATION = str.maketrans(dict.fromkeys(".,:;!?()'’", " "))
UNSPACED = ("ja", "zh")
"""Languages whose words are not set apart. Their `common` words are single characters."""
SAMPLE = 1500
ALSO_ENGLISH = "role|some|jet|lance"
"""Where the language is not known, these are taken for English."""


class Topic:
    """One entry of the files, compiled on first use."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, vocabulary: "Vocabulary", owner: type) -> re.Pattern[str]:
        compiled = vars(vocabulary)[self.name] = vocabulary.compile(self.name)
        return compiled


class Vocabulary:
    roll = Topic()
    other_roll = Topic()
    """Rolls that are made for something else, whatever stands below them."""
    roll_on = Topic()
    below = Topic()
    """An instruction that has one of these is about what follows it."""
    die = Topic()
    """Heads a column of rolls."""
    plain_number = Topic()
    """Heads a column of numbers without saying what they are."""
    measure = Topic()
    """Numbers that a character or a thing has, and nobody rolls."""
    score = Topic()
    odds = Topic()
    look_up = Topic()
    modifier = Topic()
    steps = Topic()
    stage = Topic()
    """Weaker than `steps`: the moon has phases too."""
    chore = Topic()
    """Starts a step."""
    random_list = Topic()
    random_title = Topic()
    """A heading that is enough to make a bare list random."""
    likely_title = Topic()
    """A heading over what is often random. "Encounters" may be scenes to play in order."""
    often_random = Topic()
    """Things that books often list to be rolled."""
    table = Topic()
    each_column = Topic()
    each_item = Topic()
    each_table = Topic()
    name_part = Topic()
    """Heads columns that are each rolled, to make up one thing."""
    occasion = Topic()
    """Heads columns of which one is picked."""
    column = Topic()
    row = Topic()
    second = Topic()
    condition = Topic()
    keep = Topic()
    drop = Topic()
    lowest = Topic()
    highest = Topic()
    pool = Topic()
    fumble = Topic()
    critical = Topic()
    price = Topic()
    constant = Topic()
    """Heads a column of a table in which things are looked up."""

    def __init__(self, codes: tuple[str, ...]) -> None:
        self.codes = codes
        """With none, the language is not known, and the words of all are tried."""

    def knows(self, topic: str) -> bool:
        return any(topic in languages()[code] for code in self.codes)

    def compile(self, topic: str) -> re.Pattern[str]:
        spaced, unspaced = (
            "|".join(
                entry.strip().replace("\n", "|")
                for code in self.codes or languages()
                if (code in UNSPACED) == joined and (entry := languages()[code].get(topic))
            )
            for joined in (False, True)
        )
        if topic == "roll":  # Players use the English word in every language.
            spaced = f"{spaced or NOTHING}|roll"
        guard = "" if self.codes or topic not in ("roll", "modifier") else rf"(?!(?:{ALSO_ENGLISH})\b)"
        source = rf"(?<!\w){guard}(?:{spaced or NOTHING})(?!\w)" + (f"|{unspaced}" if unspaced else "")
        return re.compile(source.replace("*", r"\w*"), re.IGNORECASE)


@cache
def languages() -> dict[str, Language]:
    return {file.stem: tomllib.loads(file.read_text("utf-8")) for file in sorted(Path(__file__).parent.glob("*.toml"))}


@cache
def vocabulary(*codes: str) -> Vocabulary:
    return Vocabulary(codes)


def vocabulary_of(text: str) -> Vocabulary:
    """By its commonest words. A page may be in two languages, or in none that is known."""
    sample = text[:SAMPLE].casefold()
    words, counts = Counter(sample.translate(PUNCTUATION).split()), Counter[str]()
    for code, language in languages().items():
        common = language["common"].split()
        counts[code] = sum(map(sample.count, common) if code in UNSPACED else filter(None, map(words.get, common)))
    least = max(1, max(counts.values()) / 3, words.total() / 30)
    return vocabulary(*(code for code, count in counts.most_common() if count >= least))


ANY_LANGUAGE = vocabulary()
