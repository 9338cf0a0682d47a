"""Makes rolled words fit the sentence around them."""

import re

from pyengine.data import Piece

ARTICLE = r"(?<![\w'’-])([Aa])[Nn]?(\s+[\"“‘']?)$"
VOWEL_SOUND = (
    r"\W*(?:h(?:our|onest|ono|eir)|8|1[18](?!\d{1,2}\b)"
    r"|(?!uni[^nmd]|u[bfkrstv][aeiou]|unanim|eu|ewe|one\b|once)[aeiouàâäæéèêëîïôöœ])"
)


def with_article(before: str, words: str) -> str:
    """`before`, with the English article at its end made to suit `words`: "a " before "owl" is "an "."""
    letter = "n" if re.match(VOWEL_SOUND, words, re.IGNORECASE) else ""
    return re.sub(ARTICLE, rf"\g<1>{letter}\g<2>", before)


def capitalise(pieces: list[Piece]) -> None:
    """Start each sentence with a capital, where it starts with a new piece."""
    before = ""
    for piece in pieces:
        if re.search(r"^\W*$|(?<!\.)[.!?][\"”’]?\s+[\"“‘]?$", before):
            piece["text"] = piece["text"][:1].upper() + piece["text"][1:]
        before += piece["text"]
