"""Bringing older games up to date."""

from typing import Any

from pyengine import new_id, same_name


def link_decks_by_id(world: dict[str, Any], party: list[dict[str, Any]]) -> None:
    """Version 1 named a place's deck, and did not say which places the party had seen."""
    decks, places = world.setdefault("decks", []), world.get("places", [])
    for deck in decks:
        deck["id"] = new_id()
    for place in places:
        name = place.get("deck") or (place.get("name", "") if place.get("kind") == "zone" else "")
        deck = next((deck for deck in decks if name and same_name(deck.get("name", ""), name)), None)
        if not deck and place.get("deck"):
            decks.append(deck := {"id": new_id(), "name": name, "cards": []})
        place["deck"] = deck["id"] if deck else ""
    if places and (world.get("discards") or world.get("pursuit")):
        places[0]["visited"] = True


def new_questions(world: dict[str, Any], action: str, answers: list[dict[str, Any]]) -> None:
    """Version 1 did not offer a first place that the party had yet to see."""
    if action == "move" and answers and answers[0]["question"] != "Where to?":
        answers.insert(0, {"question": "Where to?", "terms": "", "value": "Somewhere new"})
