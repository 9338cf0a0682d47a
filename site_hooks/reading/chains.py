"""Chains of tables that can never end."""

from collections import defaultdict

from pyengine.data import RollerRow, Table
from site_hooks.faults import Fault
from site_hooks.reading.elements import quote


def leads_to(row: RollerRow) -> set[str]:
    return {str(part.get("roller")) for part in row.get("parts", ()) if not isinstance(part, str) and "roller" in part}


def endless_chains(tables: list[Table]) -> list[Fault]:
    """A roller can end if one of its rows leads only to rollers that can. Work back from those that lead nowhere."""
    waiting: dict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    ending: list[str] = []
    for table in tables:
        for roller in table["rollers"]:
            if not all("parts" in row and leads_to(row) for row in roller["rows"]):
                ending.append(roller["id"])
                continue
            for open_leads in map(leads_to, roller["rows"]):
                for lead in open_leads:
                    waiting[lead].append((roller["id"], open_leads))
    ended = set(ending)
    for lead in ending:
        for name, open_leads in waiting[lead]:
            open_leads.discard(lead)
            if not open_leads and name not in ended:
                ended.add(name)
                ending.append(name)
    return [
        Fault(
            table["file"],
            table["line"],
            f"endless chain: every row of {quote(table['title'])} leads to rolls that never end",
            "give it a row that stops",
        )
        for table in tables
        if any(roller["id"] not in ended for roller in table["rollers"])
    ]
