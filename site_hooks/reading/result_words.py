"""The words by which a result asks for another roll."""

from site_hooks.reading.words import any_of

IF = any_of("if|when*|unless|may|can|on a|^with", "wenn|falls", "si|se|cuando", "jeśli|jeżeli|gdy", "если|когда")
TIMES = {
    "1": "again|once more|erneut|nochmal|noch einmal|de nuevo|otra vez|ponownie|jeszcze raz|снова|ещё раз|еще раз",
    "2": "twice(?: more)?|two (?:more )?times|zweimal|dos veces|dwa razy|dwukrotnie|дважды",
    "3": "thrice|three (?:more )?times|dreimal|tres veces|trzy razy|trzykrotnie|трижды",
    "4": "four (?:more )?times",
}
ROLL_VERB = "re-?roll|roll|würfle|würfel|wirf|tira|rzuć|брось(?:те)?"
ON = "on|for|from|auf|en|na|w|по"
THIS_TABLE = "this table|the table|dieser tabelle|esta tabla|tej tabeli|этой таблице"

# Dice that follow one of these are its damage, which is rolled in a fight and not with the row.
WEAPON = (
    r"\w*(?:sword|axe|bow|blade|hammer|knife|knives|staff|spear|club|gun)s?|daggers?|maces?|flails?|slings?|pikes?"
    r"|halberds?|lances?|whips?|rapiers?|sab(?:re|er)s?|scimitars?|cudgels?|scythes?|sickles?|javelins?|hatchets?"
    r"|pistols?|rifles?|muskets?|weapons?|bites?|claws?|stings?|talons?|fangs?|tusks?|horns?|beak|fists?|attacks?"
    r"|\w*(?:schwert|axt|bogen|dolch|speer|keule)|biss|klauen|espada|hacha|daga|arco|lanza|mordisco|garras?"
    r"|épée|hache|dague|morsure|griffes|spada|ascia|pugnale|miecz|topór|sztylet|łuk|меч|топор|кинжал|лук|укус"
)
DAMAGE = r"damage|dmg|schaden|(?:de )?da[ñn]o|(?:de )?dégâts|danni|obrażeń|урона?"
SUFFER = any_of("takes?|suffers?|loses?|heals?|regains?", "erleid*|nimm*", "sufre*|recib*", "subi*", "получ*")
CREATURE_STAT = r"hp|hd|ac|tp|rk|pv|pg|armou?r"
DIE_TYPE = r"hd|(?:hit|usage|risk|damage) di(?:c?e)"
REPEATEDLY = r"(?:per|each|every|a) (?:round|turn|hit|attack)|pro runde|por (?:asalto|turno)|par (?:round|tour)"
DEALS = r"does|deals|inflicts|causes|macht|verursacht|causa|inflige|infligge|zadaje|наносит"
WHICH = r"that|which|que|qui|che"
BEFORE_FACES = r"on|an?|of|bei|einer|con|sur|un|przy|при"
ON_A_DIE = r"on(?: an?)?|auf(?: einem| dem)?|en(?: un)?|sur(?: un)?|su(?: un)?|na|на"
