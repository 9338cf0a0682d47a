"""Bringing older saves up to date."""

from typing import Any

from pyengine import new_id


def omens_by_id(realm: dict[str, Any], party: list[dict[str, Any]]) -> None:
    """Version 1 tied an omen to its thread by the name of the check."""
    for place in (realm, *realm.get("settlements", [])):
        for thread in place.get("threads", []):
            check = f"Close {thread['name']}" + ("" if place is realm else f" in {place['name']}")
            for omen in realm.get("omens", []):
                if omen["check"] == check:
                    omen["check"], omen["thread"] = "", thread.setdefault("id", new_id())
