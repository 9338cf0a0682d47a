"""Which tables belong in one roll? Sharing a heading is not enough."""

from lxml.html import HtmlElement

from site_hooks.reading.cues import Cues, Section
from site_hooks.reading.model import Found
from site_hooks.reading.rollers import Decision

Member = tuple[Found, Decision, Cues]

SHORT_RESULT = 40


def find_groups(members: list[Member]) -> list[tuple[HtmlElement, list[Found]]]:
    """Each heading whose sure tables make up one thing. Of nested headings with the same tables, the innermost."""
    sections: dict[HtmlElement, tuple[Section, list[Member]]] = {}
    for member in members:
        for section in member[2].section.lineage[::-1] if member[1].sure else ():
            if section.heading is not None:
                sections.setdefault(section.heading, (section, []))[1].append(member)
    innermost = {
        (id(within[0][0]), len(within)): (heading, [found for found, _, _ in within])
        for heading, (section, within) in sections.items()
        if belong_together(section, within)
    }
    return list(innermost.values())


def belong_together(section: Section, members: list[Member]) -> bool:
    """One table's columns do, unless they are a choice. Tables do if the text says so, or if they are word lists."""
    if any(decision.pick_one for _, decision, _ in members):
        return False
    if len(members) == 1:
        return len(members[0][1].sure) > 1
    cues = members[0][2]
    if any(map(cues.words.each_table.search, (section.title, *cues.sentences_of(section.prose)))):
        return True
    rollers = [found.table["rollers"][0] for found, _, _ in members]
    bare = all(not other.introduction or other.caption for _, _, other in members[1:])
    short = (
        sum(len(row["text"]) for row in roller["rows"]) <= SHORT_RESULT * len(roller["rows"]) for roller in rollers
    )
    alike = section.level > 1 or len({roller["dice"] for roller in rollers}) == 1
    return len(members) > 2 and alike and bare and all(short)
