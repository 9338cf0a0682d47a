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
