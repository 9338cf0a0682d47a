"""Bringing older saves up to date."""

from collections.abc import Iterator
from typing import Any

from pyengine import find_name, new_id

LISTED_CHECKS = ("The next check", "Search for an officer", "The plague")


def omens_by_id(realm: dict[str, Any], party: list[dict[str, Any]]) -> None:
    """Version 1 tied an omen to its thread by the name of the check."""
    for check, thread in _closings(realm):
        for omen in realm.get("omens", []):
            if omen["check"] == check:
                omen["check"], omen["thread"] = "", thread.setdefault("id", new_id())


def typed_to_picked(realm: dict[str, Any], action: str, answers: list[dict[str, Any]]) -> None:
    """Version 1 had the check for an omen typed, and the name of a settlement too."""
    known = [place["name"] for place in realm.get("settlements", [])]
    for answer in list(answers):
        at, typed = answers.index(answer), str(answer.get("value", ""))
        if answer["question"] == "For which check?":
            answer["value"] = typed = typed.strip() or LISTED_CHECKS[0]
            if typed not in LISTED_CHECKS and typed not in dict(_closings(realm)):
                answers[at : at + 1] = [_answer("For which check?", "Another check"), _answer("Which check?", typed)]
        elif answer["question"] == "What is the settlement called?":
            name = find_name(typed, known)
            if action == "settlement" and known:
                answers[at : at + 1] = [_answer("Which settlement?", name or "A new one"), *([] if name else [answer])]
            elif name:
                answers.insert(at + 1, _answer("The one that you know?", "Yes"))


def _answer(question: str, value: str) -> dict[str, Any]:
    return {"question": question, "terms": "", "value": value}


def _closings(realm: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each thread, after the name of the check that closes it."""
    for place in (realm, *realm.get("settlements", [])):
        for thread in place.get("threads", []):
            yield f"Close {thread['name']}" + ("" if place is realm else f" in {place['name']}"), thread
