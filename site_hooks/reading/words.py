"""Words that stand right beside a number, a die or a card. There they mean the same in any page, so all are tried.

The words of the prose around a table are in `languages`.
"""

import re


def any_of(*languages: str) -> re.Pattern[str]:
    """Whole words or phrases. A star stands for the rest of a word."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(languages)})(?!\w)".replace("*", r"\w*"), re.IGNORECASE)


def is_parity(keys: list[str]) -> bool:
    """One is "odd" and the other "even"."""
    return len(keys) == 2 and any(map(ODD.fullmatch, keys)) and any(map(EVEN.fullmatch, keys))


DAMAGE = any_of("damage|dmg|hp|hit points", "schaden", "daño|dano", "dégâts|danni", "obrażeń", "урон*")
OR_LESS = (
    "(?:or|and) (?:less|lower|below|fewer|under|worse)|oder weniger|o menos|ou moins|ou menos|o meno"
    "|(?:or|oder|ou?) [-–]|以下|eller (?:mindre|lägre)|(?:lub|i) mniej|(?:или|и) (?:меньше|менее|ниже)"
)
OR_MORE = (
    "(?:or|and) (?:more|higher|above|greater|over|up|better)|oder mehr|o más|ou plus|ou mais|o più|(?:or|oder|ou?) [+]"
    "|以上|eller (?:mer|högre)|(?:lub|i) więcej|(?:или|и) (?:больше|более|выше)"
)
NUMBERS = {"two": "2", "three": "3", "four": "4", "six": "6", "eight": "8", "ten": "10", "twelve": "12", "twenty": "20"}
UP_TO = "up to|bis|hasta|do|до"
TO = "to|bis|a|à|do|до"
OR = "or|&|oder|o|ou|lub|или"
AND = "and|und|y|et|e|i|и"
ON_A = (
    "on an?|(?:on )?a (?:roll|result) of|bei(?: einer| einem (?:ergebnis|wurf) von)?"
    "|(?:con un|com um)(?: resultado de)?|sur(?: un(?: résultat de)?)?|na|при"
)
ON = "on|(?:if you )?roll(?: an?| of)?"
"""Before the number of a row in a list. In a sentence they are too common."""
MISS = "miss|fail(?:ure)?|fehlschlag|fallo|échec"
HIT = "hit|success|erfolg|éxito|succès"
USE = "here are|us(?:e|ing) an?|benutze|usa|użyj|используйте"

ODD = any_of(
    "odds?", "ungerade", "impar(?:es)?|ímpar(?:es)?", "impairs?", "dispari", "nieparzyst*", "неч[её]т*", "奇数"
)
EVEN = any_of("evens?", "gerade", "par(?:es)?", "pairs?", "pari", "parzyst*", "ч[её]т*", "偶数")
OTHERWISE = any_of(
    "other(?:s|wise)?|(?:anything |all )?else|any other", "sonst", "otros?|outros?", "autres?|sinon|altro"
)
SIDED = (
    r"(?:\b(?:a|à|de) (?=\w+ (?:facce|faces|caras|lados)\b)|(?=\d+(?:면체|面[体骰ダ])|六面[体骰ダ]))"
    r"(\d+|sei|six|seis|六)(?: \w+|면체|面体?)"
)
"""The "a sei facce" of "un dado a sei facce". Any number that is not in figures is six."""

CARD = any_of("cards?|suits?|draw", "karten?", "cartas?|palos?", "cartes?", "kart[ay]", "карт[аы]|масть")
SUITS = {
    "S": "spades?|♠|♤|pik|picas|piques?|пики",
    "H": "hearts?|♥|♡|herz|corazones|cœurs?|kier|червы",
    "D": "diamonds?|♦|♢|karo|diamantes|carreaux?|бубны",
    "C": "clubs?|♣|♧|kreuz|tréboles|trèfles?|trefl|трефы",
    "HD": "red",
    "SC": "black",
}
RANKS = {1: "aces?|a|ass?", 11: "jacks?|j|bube", 12: "queens?|q|dame", 13: "kings?|k|könig"}
