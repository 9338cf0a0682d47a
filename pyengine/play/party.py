"""Adding characters to the party."""

from typing import Any

from pyengine.errors import InputError
from pyengine.play.names import default_name
from pyengine.play.play import Play
from pyengine.play.records import Character


def join(play: Play[Any, Any], character: Character) -> None:
    """Add a character to the party, and make her the present one."""
    if not play.system.party:
        raise InputError(f"{play.system.title} has no party")
    character.id = play.last_character = play.last_character + 1
    character.name = character.name or default_name(play.book, character.id)
    play.party.append(character)
    play.me = character
    play.system.joined(play, character)


def join_or_update(play: Play[Any, Any], character: Character, replacing: bool) -> None:
    """Add a character from another phone or, if `replacing` is allowed, update the copy that the party has."""
    at = next((at for at, each in enumerate(play.party) if each.uid == character.uid), None)
    if at is None:
        join(play, character)
        play.say(play.book.translate("{name} joins the party.", name=character.name))
    elif replacing:
        character.id = play.party[at].id
        play.me = play.party[at] = character
        play.system.joined(play, character)
        play.say(play.book.translate("{name} is brought up to date.", name=character.name))
    else:
        raise InputError(play.book.translate("{name} is in the party already.", name=play.party[at].name))
