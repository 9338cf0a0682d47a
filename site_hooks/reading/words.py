"""The words that books use around their tables. To teach the reader a language, add to these and nothing else.

Each line of a pattern is a language: English, German, Spanish and Portuguese, French and Italian, Polish, Russian.
"""

import re

from site_hooks.reading.patterns import pattern


def any_of(*languages: str) -> re.Pattern[str]:
    """Whole words or phrases. A star stands for the rest of a word."""
    return pattern(rf"(?<!\w)(?:{'|'.join(languages)})(?!\w)".replace("*", r"\w*"), re.IGNORECASE)


ROLL = any_of(
    "roll*|reroll*|throw|random*",
    "*würf*|wurf*|wirf*|zufall*|zufällig*",
    "tira|tirar|tirad*|tiras|lanza|lanzar|aleatori*|azar|role|rolar|rolagem",
    "lancez|lancer|jet|jetez|aléatoire*|hasard|tiro|lancia|casual[ei]",
    "rzu[ćtc]*|*losu*|losow*",
    "брос*|кинь*|кида*|случайн*",
)
# Rolls that are made for something else, whatever stands below them.
OTHER_ROLL = any_of(
    r"(?:attack|damage|failed|successful|saving|skill|to-hit|to \w+) (?:rolls?|throws?)|hit di(?:c?e)\W+\d?d\d+"
    r"|roll(?:s|ed|ing)? (?:(?:an? )?\d?d\d+ )?(?:(?:for )?(?:your )?(?:damage|initiative|hit points|hp)|under|doubles"
    r"|to hit|for each (?:of \w+ )?(?:\w+ )?(?:stats?|abilit*|attributes?)|and (?:choose|pick) (?:one|two|three|\d))",
    r"for example,? \w+ rolls",
    "(?:angriffs|rettungs|schadens)w[uü]rf*",
    "tiradas? de (?:ataque|daño|salvación)",
    "jets? (?:d.attaque|de dégâts|de sauvegarde)",
    "rzut* (?:obronn*|na atak|na obrażenia)",
    "спасброс*|брос* (?:атаки|урона)",
)
# An order to roll that has one of these is about what follows it.
BELOW = any_of(
    "tables?|lists?|charts?|below|following|consult*|columns?",
    "*tabellen?|listen?|folgend*",
    "tablas?|tabelas?|listas?|siguientes?|seguintes?",
    "tableau|suivante?s?|tabell[ae]",
    "tabel*|poniż*",
    "таблиц*|спис*|ниже",
)
# A heading over random tables.
CHANCE = any_of(
    "random*|oracles?|sparks?|generators?|encounters|rumou?rs", "zufall*", "aleatori*", "losow*", "случайн*"
)
# A heading that is enough to make a bare list random. "Encounters" alone may be scenes to play in order.
RANDOM_TITLE = any_of(
    "^random|^wandering|rumou?rs|reaction rolls?", "^zufalls*|gerüchte", "aleatori*|rumores", "losow*", "случайн*|слухи"
)
DIE = any_of(
    "die|dice|oracle|🎲|(?:modified|adjusted) (?:total|result)",
    "würfel",
    "dados?",
    "dés?|dadi",
    "koś[ćc]i?|kostka",
    "кубик*|кост[ьи]",
)

# Heads a column of numbers without saying what they are.
PLAIN_NUMBER = any_of(
    r"no|nr|num|number|result|results|total|sum|range|chance|entry",
    "ergebnis|summe|nummer",
    "resultado|n[º°]|número",
    "résultat|risultato",
    "wynik|lp",
    "результат|номер",
)
# Numbers that a character or a thing has, and nobody rolls.
MEASURE = any_of(
    "levels?|lvl?|scores?|stages?|steps?|ranks?|tiers?|ratings?|attributes?|abilit*|stats?|hp|hd|xp|ac|dc|cr|str|dex|con"
    "|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|age|days?|weeks?|months?|years?|hours?"
    "|rounds?|turns?|pages?|damage|points?|cost|price|difficulty|successes|skill|value|slots?|rooms?|areas?|hex"
    "|chapters?|contents|index|overview|at a glance|map|inventory|target|tn",
    "*stufen?|*wert|attribut*|grad|rang|tage?|runden?|schaden|punkte|stärke",
    "nivel*|nível|puntuaci*|atributos?|rango|días?|daño|puntos|valor",
    "niveaux?|livell[oi]|punteggio",
    "poziom*|wartość|cech[ay]|obrażenia",
    "уров*|ур|значение|урон*",
)
SCORE = any_of("scores?|abilit*|attributes?|stats?", "attribut*", "atributos?", "cech*|atrybut*", "характеристик*")
ODDS = any_of("chances?|odds|probabilit*", "wahrscheinlichkeit", "probabilidad*", "szansa", "шанс|вероятность")
LOOK_UP = any_of(
    "look(?:s|ing)? up|compare|based on|according to|equal to the|match(?:es|ing)?|already rolled|stages?"
    "|(?:damage|hp) (?:taken|dealt|lost)|amount of (?:damage|hp)",
    "vergleich*|abhängig",
    "compar[ae]|según|basándo*|en función",
    "selon|correspond*|in base",
    "porówn*|zależn*|na podstawie|w oparciu",
    "сравн*|основан*|зависимости",
)
MODIFIER = any_of(
    "add|adds|adding|added|plus|minus|subtract*|modifi*|adjust*|bonus*|penalt*",
    "addier*|zuzüglich|abzüglich|malus",
    "suma|sumando|sumar|añad*|resta|some",
    "ajout*|aggiung*",
    "doda*|odejm*|modyfik*",
    "добав*|прибав*|плюс|модифик*",
)
DAMAGE = any_of("damage|dmg|hp|hit points", "schaden", "daño|dano", "dégâts|danni", "obrażeń", "урон*")
STEPS = any_of(
    "steps?|procedure|sequence|in order|phases?|do the following|then(?=:)",
    "schritte?n?|reihenfolge|ablauf",
    "pasos?|passos?|secuencia",
    "étapes?|passi",
    "krok*|kolejnoś*",
    "шаг*|поряд*",
)
CHORE = any_of(
    "roll|choose|pick|select|determine|decide|declare|check|note|record|write|buy|calculate|assign|resolve|repeat",
    "würf*|wirf|wähle|notiere|bestimme",
    "tira|elige|anota|determina",
    "lancez|choisissez|scegli",
    "rzuć|wybierz|zapisz|określ",
    "брось*|выбери*|запиши*|определи*",
)
RANDOM_LIST = any_of(
    "roll (?:on|from) (?:this|the following|the (?:list|table) below)|roll or (?:choose|pick)|(?:choose|pick) or roll"
    "|roll (?:one|below)|(?:choose|pick|select|determine) (?:* ){0,3}at random|random (?:* )?(?:table|list)"
    "|(?:first|second|third) die",
    "zufalls*(?:tabelle|liste)|würfle oder wähle|wähle oder würfle",
    "tira o elige|elige o tira|tabla aleatoria|al azar",
    "table aléatoire|au hasard|tira o scegli",
    "rzuć lub wybierz|wybierz lub (?:rzuć|wylosuj)|wylosuj",
    "бросьте или выберите|выберите или бросьте|случайн* таблиц*",
)
EACH_COLUMN = any_of(
    "(?:each|every|per|both|all|any|a|one|appropriate|relevant) columns?|columns? separately|for each entry",
    "(?:jeder?|pro|je) spalte",
    "(?:cada|por) colum?na",
    "chaque colonne|ogni colonna",
    "każd* kolumn*",
    "кажд* (?:столб*|колон*)",
)
# Columns that are never read across.
ALONE = any_of(
    "spring|summer|autumn|fall|winter|prefix*|suffix*|(?:sur|first |last |given |family )?names?|male|female"
    "|adjectives?|nouns?|verbs?|day|night|forests?|woods|hills|mountains?|swamps?|marsh|desert|plains"
    "|(?:first|second|third) (?:part|half)|part [123abc]"
    "|grassland|jungle|rivers?|coast|sea|ocean|countryside|(?:\\w+ )?town|city",
    "(?:levels?|stufen?|nivel|nível|niveau|livello|poziom|уровень) [-–+\\d]+",
    "frühling|sommer|herbst|vornamen?|nachnamen?",
    "primavera|verano|otoño|invierno|apellidos?",
    "printemps|été|automne|hiver",
    "wiosna|lato|jesień|zima|nazwisk[oa]",
    "весна|лето|осень|зима|фамили*",
)
IF = any_of("if|when*|unless|may|can|on a|^with", "wenn|falls", "si|se|cuando", "jeśli|jeżeli|gdy", "если|когда")
KEEP = any_of("keep*|tak(?:e|ing)|us(?:e|ing)", "nimm|behalte", "quéd*|toma|usa", "weź|zachowaj", "возьми*|остав*")
DROP = any_of("drop*|discard*|ignor*", "streich*", "descart*", "odrzu*", "отбрось*")
LOWEST = any_of("lowe(?:r|st)|smalle(?:r|st)", "niedrig*|kleiner*", "menor|más bajo", "*niższ*", "*меньш*")
HIGHEST = any_of("highe(?:r|st)|large(?:r|st)", "höher*|höchst*", "mayor|más alto", "*wyższ*", "*больш*")

OR_LESS = (
    "(?:or|and) (?:less|lower|below|fewer|under|worse)|oder weniger|o menos|ou moins|ou menos|o meno"
    "|(?:lub|i) mniej|(?:или|и) (?:меньше|менее|ниже)"
)
OR_MORE = (
    "(?:or|and) (?:more|higher|above|greater|over|up|better)|oder mehr|o más|ou plus|ou mais|o più"
    "|(?:lub|i) więcej|(?:или|и) (?:больше|более|выше)"
)
NUMBERS = {"two": "2", "three": "3", "four": "4", "six": "6", "eight": "8", "ten": "10", "twelve": "12", "twenty": "20"}
UP_TO = "up to|bis|hasta|do|до"
TO = "to|bis|a|à|do|до"
OR = "or|&|oder|o|ou|lub|или"
ON_A = (
    "on an?|(?:on )?a (?:roll|result) of|bei(?: einer| einem (?:ergebnis|wurf) von)?"
    "|(?:con un|com um)(?: resultado de)?|sur un(?: résultat de)?|na|при"
)

TIMES = {
    "1": "again|once more|erneut|nochmal|noch einmal|de nuevo|otra vez|ponownie|jeszcze raz|снова|ещё раз|еще раз",
    "2": "twice(?: more)?|two (?:more )?times|zweimal|dos veces|dwa razy|dwukrotnie|дважды",
    "3": "thrice|three (?:more )?times|dreimal|tres veces|trzy razy|trzykrotnie|трижды",
    "4": "four (?:more )?times",
}
ROLL_VERB = "re-?roll|roll|würfle|würfel|wirf|tira|rzuć|брось(?:те)?"
USE = "here are|us(?:e|ing) an?|benutze|usa|użyj|используйте"
ON = "on|for|from|auf|en|na|w|по"
ROLL_ON = any_of(f"(?:{ROLL_VERB}) (?:once |twice )?(?:{ON})")
TABLE = ("table", "chart", "tabelle")
THIS_TABLE = "this table|the table|dieser tabelle|esta tabla|tej tabeli|этой таблице"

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
