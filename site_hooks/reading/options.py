"""Lists the dice that a candidate may be rolled with: those of its header, of the prose, and of its numbers alone."""

import re
from collections.abc import Iterator
from math import inf

from site_hooks.reading.candidates import Candidate, on_totals
from site_hooks.reading.coverage import DIGIT_DICE, covers, fits, gaps, implied, likeliest, out_of_reach, totals
from site_hooks.reading.cues import STAT, Cues
from site_hooks.reading.evidence import Evidence, Option
from site_hooks.reading.grids import Grid
from site_hooks.reading.keys import Range, merge
from site_hooks.reading.mentions import POOL, ROLL_PLUS, bonus_in, dice_in, kept, loose_dice, names_a_roll

# A sentence that is a sum: "2d6 + Nerve".
FORMULA = re.compile(r"\d*[^\W\d]\d+ ?\+ ?[^\W\d]{2}")
LONGEST_STEPS = 12

Place = tuple[str, Evidence]
"""Some words, and what it shows if they name the dice."""


def list_options(candidate: Candidate, grid: Grid, cues: Cues) -> list[Option]:
    """The likeliest first. Each has the evidence of where its dice are named, and of how the rows suit them."""
    if candidate.dice == "card":
        return [Option(candidate, ("card",), [Evidence.CARDS])]
    options = list(from_header(candidate, grid, cues))
    if options:
        return options + list(from_numbers(candidate, cues) if Evidence.MISFIT in options[0].evidence else ())
    places = table_places(candidate, cues) if grid.kind == "table" else list_places(candidate, grid, cues)
    for text, place in sorted(places, key=lambda place: -place[1].weight):
        if place is Evidence.OTHER_PURPOSE and not candidate.numbered:
            break
        if option := from_words(candidate, text, place, cues):
            options.append(option)
    for option in from_numbers(candidate, cues):
        if (candidate.numbered and Evidence.ODD_DIE not in option.evidence) or is_worth_weighing(candidate, grid, cues):
            options.append(option)
    firsts: dict[tuple[str, ...], Option] = {}
    return [option for option in options if firsts.setdefault(option.dice, option) is option]


def is_worth_weighing(candidate: Candidate, grid: Grid, cues: Cues) -> bool:
    """Any rows fit a die of their own length, so that is an option only where words might lift it."""
    if grid.kind == "table":
        return candidate.numbered and has_plain_label(candidate, cues)
    title = cues.section.title
    return bool(cues.words.random_title.search(title)) or any(
        map(cues.words.random_list.search, (title, *cues.introduction[:1]))
    )


def is_modified(candidate: Candidate, cues: Cues) -> bool:
    own = f"{candidate.label} {cues.marker}"
    return "+" in own or bool(cues.words.modifier.search(own)) or candidate.open_ended or cues.modified


def suiting(candidate: Candidate, dice: str) -> str | None:
    """What these dice come to on these rows, if they suit them: 2d6 over rows from 11 to 66 is a d66."""
    if candidate.dice:
        faces = re.findall(r"d(\d+)", candidate.dice.replace("d66", "d6d6"))
        meant = {candidate.dice, *(f"{count}d{sides}" for sides in faces for count in (1, 2))}
        return candidate.dice if dice in meant else None
    ranges = candidate.claimed
    own = implied(ranges)
    if own and "*" in own:
        return own if dice in (own, f"1d{max(ranges)[1]:.0f}") else dice if fits(dice, ranges) else None
    if own in DIGIT_DICE and dice in ("d66", f"{own.count('6')}d6", "1d36", "1d6", "1d6*1d6"):
        return own
    # Rows 1-12 nearly fit 2d6, but they are a d12's.
    return dice if fits(dice, ranges) and not (own and out_of_reach(dice, ranges) and dice != own) else None


def from_header(candidate: Candidate, grid: Grid, cues: Cues) -> Iterator[Option]:
    label, ranges = candidate.label, candidate.ranges

    def option(fit: Evidence, *dice: str) -> Option:
        return Option(candidate, dice, [Evidence.HEADER, fit], label)

    if not candidate.numbered:
        if all(candidate.dice in dice_in(header) for header in candidate.headers):
            yield option(Evidence.FIT, str(candidate.dice))
        elif cues.has_block_id and grid.kind == "table" and len(grid.head) == 1:
            yield Option(candidate, (str(candidate.dice),), [Evidence.BLOCK_ID, Evidence.FIT])
        return
    if not (headed := dice_in(label)):
        if (loose := loose_dice(label)) and (
            dice := suiting(candidate, loose) or (candidate.open_ended and covers(loose, ranges) and loose)
        ):
            yield option(Evidence.FIT, dice)
        return
    dice = headed[0]
    if candidate.dice:
        yield option(Evidence.FIT, candidate.dice)
        return
    instruction = next(filter(cues.words.roll.search, cues.introduction), "") if cues.lead else ""
    if instruction and (keeping := kept(instruction, cues.words)) and fits(keeping, ranges):
        yield Option(candidate, (keeping,), [Evidence.HEADER, Evidence.FIT, Evidence.AS_DESCRIBED], label)
    if len(headed) > 1 and (either := [each for each in dict.fromkeys(headed) if not gaps(each, ranges)]):
        yield option(Evidence.FIT, *either)
    elif fits(dice, candidate.claimed) and implied(ranges) != "d66s":
        yield option(Evidence.FIT, dice)
    elif dice == candidate.die_per_column and not candidate.banded:
        yield option(Evidence.FIT, f"1d{len(candidate.entries)}")
    elif better := suiting(candidate, dice) or suiting(candidate, as_digits(label)):
        yield option(Evidence.FIT, better)
    elif better := next(filter(None, (suiting(candidate, said) for said in cues.instructed(cues.introduction))), None):
        yield Option(candidate, (better,), [Evidence.INSTRUCTION, Evidence.FIT], instruction)
    elif is_to_hit(candidate, dice):
        return
    elif is_modified(candidate, cues) and out_of_reach(dice, ranges) and candidate.disjoint:
        yield option(Evidence.MODIFIED_FIT, dice)
    else:
        partly = covers(dice, ranges) and not implied(ranges) and (dice != "d66" or min(ranges)[0] > 1)
        yield option(Evidence.PARTIAL_FIT if partly else Evidence.MISFIT, dice)
        if not partly and has_one_gap(candidate, dice):  # The misfit keeps this from being sure.
            yield option(Evidence.WIDE_GAP, dice)


def has_one_gap(candidate: Candidate, dice: str) -> bool:
    """The rows start and end as the dice do, so one mistyped number may have left all that is missing."""
    ranges, reach = merge(candidate.ranges), totals(dice)
    return len(candidate.entries) > 2 == len(ranges) and [(ranges[0][0], ranges[1][1])] == reach


def is_to_hit(candidate: Candidate, dice: str) -> bool:
    """Numbers to beat, labelled with the die that must beat them."""
    high = candidate.only_figures and min(candidate.ranges)[0] > totals(dice)[0][0]
    return (candidate.sideways or high) and not covers(dice, candidate.ranges)


def as_digits(label: str) -> str:
    """A d44 or a d88 is read like a d66, and may be headed 2d4 or 2d8."""
    digits = re.fullmatch(r"1?[dD]([468])([468])|2[dD]([48])", label)
    tens, units = digits.groups(digits[3])[:2] if digits else ("6", "6")
    return dice_in(label)[0] if tens == units == "6" else f"1d{tens}*10+1d{units}"


def from_words(candidate: Candidate, text: str, place: Evidence, cues: Cues) -> Option | None:
    named = cues.dice_in(text) or (("2d6",) if candidate.like_a_move and ROLL_PLUS.search(text) else ())
    if not named:
        return None
    if not candidate.numbered:
        fitting = (on_totals(candidate, dice) for dice in named if dice in (candidate.dice, "2d6", "d66"))
        return next((Option(rows, (str(rows.dice),), [place, Evidence.FIT], text) for rows in fitting if rows), None)
    if candidate.like_a_move and "2d6" in named:
        return Option(candidate, ("2d6",), [place, Evidence.FIT], text)
    if suited := next(filter(None, (suiting(candidate, dice) for dice in named)), None):
        # A roll to which something is added would run past these rows, so from afar it is some other roll.
        if place is Evidence.FURTHER_UP and not candidate.open_ended and bonus_in(text, suited, cues.words):
            place = Evidence.OTHER_PURPOSE
        # Dice named in one breath, with the same totals at other odds, are a choice. A link rolls the plainest.
        choice = named if suited in named and not (candidate.dice or kept(text, cues.words)) else (suited,)
        same = sorted(dict.fromkeys(dice for dice in choice if totals(dice) == totals(suited)), key=len)
        return Option(candidate, tuple(same), [place, Evidence.FIT], text)
    near = text == cues.section.title or text in cues.sentences[:3]
    meant = place in (Evidence.HEADING, Evidence.INSTRUCTION) or FORMULA.match(text)
    if not near or candidate.dice or (implied(candidate.ranges) and not meant):
        return None
    verb = cues.words.roll.search(text)
    for dice in (verb and dice_in(text[verb.start() :])) or named:
        if not covers(dice, candidate.ranges):
            continue
        if candidate.keyed:
            modified = is_modified(candidate, cues) and (meant or candidate.open_ended)
        else:  # Markdown counts steps too, so the list must run past the dice, and their own paragraph say why.
            past = meant and len(named) == 1 and POOL.fullmatch(dice) and not gaps(dice, candidate.ranges)
            modified = bool(past) and any(map(cues.modifies, (text, *cues.introduction)))
        if modified:
            said = Evidence.INSTRUCTION if meant and place.weight < Evidence.INSTRUCTION.weight else place
            return Option(candidate, (dice,), [said, Evidence.MODIFIED_FIT], text)
        if meant and is_miscounted(candidate, dice):
            return Option(candidate, (dice,), [place, Evidence.PARTIAL_FIT], text)
    return None


def is_miscounted(candidate: Candidate, dice: str) -> bool:
    """The rows run past the totals of these dice, or stop just short, and are no other die's."""
    (low, high), *holes = merge(candidate.ranges)
    (first, last), *_ = totals(dice)
    close = low <= first and last - max(1, last / 10) <= high <= 2 * last and 4 <= last < inf
    return close and not (holes or implied(candidate.ranges))


def from_numbers(candidate: Candidate, cues: Cues) -> Iterator[Option]:
    if candidate.dice:
        if candidate.numbered or implied(candidate.ranges):
            yield Option(candidate, (candidate.dice,), [Evidence.FIT])
        return
    ranges = candidate.claimed
    if min(ranges)[0] == -inf:  # Rows from "2 or less" to "12 or more" are those of 2d6.
        closed = [(high if low == -inf else low, low if high == inf else high) for low, high in ranges]
        ranges = closed if implied(closed) == "2d6" or names_a_roll(candidate.label, cues.words) else ranges
    (low, high), *holes = merge(ranges)
    if dice := implied(ranges):
        yield Option(candidate, (dice,), [Evidence.FIT])
    elif candidate.like_a_move:
        yield Option(candidate, ("2d6",), [Evidence.FIT])
    elif low == 1 and 1 < high < inf and not holes:
        usual = high in (2, 3, 200) and names_a_roll(candidate.label, cues.words)
        unusual = Evidence.LONG_RUN if len(ranges) > LONGEST_STEPS else Evidence.ODD_DIE
        yield Option(candidate, (f"1d{high:.0f}",), [Evidence.FIT if usual else unusual])
    elif len(ranges) > 2 and max(candidate.ranges)[1] == inf and not holes:
        # The total is modified, so the dice that the page rolls elsewhere say more than the rows do.
        usual_dice = [dice for dice in cues.page.usual_dice if nearly_reaches(dice, candidate.ranges)]
        guess = likeliest(ranges)
        if dice := guess if guess in usual_dice or not usual_dice else usual_dice[0]:
            yield Option(candidate, (dice,), [Evidence.OPEN_FIT])


def nearly_reaches(dice: str, ranges: list[Range]) -> bool:
    """The last row starts around the dice's highest total. Any ranges share out a d100, so it is never guessed."""
    highest = totals(dice)[-1][1]
    return highest / 2 < max(ranges)[0] <= highest * 1.5 < 100 and covers(dice, ranges)


def table_places(candidate: Candidate, cues: Cues) -> Iterator[Place]:
    """Under a label such as "Lever", an instruction must be about this table."""
    title, *outer_titles = cues.section.titles
    if not candidate.numbered and len(candidate.headers) > 1:
        yield from ((text, Evidence.INSTRUCTION) for text in cues.introduction[:1] if cues.instructed([text]))
        yield from [(candidate.headers[0], Evidence.MENTION)] * (not candidate.only_figures)
        return
    if not candidate.numbered:
        yield from near_places(cues.introduction[:2], cues, shares=not cues.introduction or bool(cues.bold_line))
        return
    plain = has_plain_label(candidate, cues)
    if not plain and candidate.only_figures:  # A chart, whatever is rolled nearby.
        return
    topics = [candidate.label, *candidate.headers, title]
    for text in cues.sentences:
        if not (dice_in(text) or candidate.like_a_move):
            continue
        if not cues.words.roll.search(text):
            yield text, Evidence.MENTION
        elif plain or (text in cues.introduction and is_about(text, topics, cues)):
            yield text, Evidence.INSTRUCTION
        else:
            yield text, Evidence.OTHER_PURPOSE
    yield title, Evidence.HEADING
    further = [*outer_titles, *(text for text in cues.outer_sentences if cues.instructed([text]))]
    yield from ((text, Evidence.FURTHER_UP if plain else Evidence.OTHER_PURPOSE) for text in further)
    yield from ((text, Evidence.FURTHER_UP) for text in (*candidate.headers, cues.page.place[0]))


def list_places(candidate: Candidate, grid: Grid, cues: Cues) -> Iterator[Place]:
    """Most lists are not random, so their dice must be meant for them and stand close."""
    near = leading_up(grid, cues)
    if grid.of_headings:
        near = [text for text in near if is_about(text, [cues.section.title], cues)]
    yield from near_places(near, cues, shares=has_only_a_title(grid, cues))
    if not candidate.numbered:
        return
    yield cues.page.place[0], Evidence.FURTHER_UP
    if grid.kind == "keyed":  # Its own numbers show much, so dice need only be named with "table" or the like.
        pointing = (text for text in near[:1] if cues.words.below.search(text))
        yield from ((text, Evidence.INSTRUCTION) for text in pointing)
        yield from ((text, Evidence.INSTRUCTION) for text in near if candidate.like_a_move and ROLL_PLUS.search(text))
    # The paragraph above may go on to other rules after it has pointed at the list. An item is all about its own.
    for text in () if grid.of_headings else cues.introduction:
        if cues.instructed([text]) and (cues.in_item or cues.words.below.search(text)):
            yield text, Evidence.FURTHER_UP
    titled = has_only_a_title(grid, cues) and len(candidate.entries) > 4 and not grid.of_headings
    for text in cues.sentences or cues.outer_sentences:
        # Ranges that share out all of a die's totals are seldom anything else, so the dice may stand further up.
        shared_out = candidate.banded and any(merge(candidate.ranges) == totals(dice) for dice in dice_in(text))
        modified = grid.kind == "keyed" and candidate.open_ended and text in cues.sentences[:3]
        if modified and cues.instructed([text]):
            yield text, Evidence.INSTRUCTION
        elif (shared_out and cues.announces(text)) or (titled and cues.instructed([text])):
            yield text, Evidence.FURTHER_UP
        else:
            yield text, Evidence.OTHER_PURPOSE
    for text in (*cues.outer_sentences, *cues.section.titles[1:]):
        for_each = not grid.of_headings and cues.instructed([text]) and cues.words.each_table.search(text)
        yield text, Evidence.FURTHER_UP if for_each else Evidence.OTHER_PURPOSE


def near_places(near: list[str], cues: Cues, shares: bool) -> Iterator[Place]:
    title, *outer_titles = cues.section.titles
    yield from ((text, Evidence.INSTRUCTION if cues.announces(text) else Evidence.OTHER_PURPOSE) for text in near)
    yield from [(title, Evidence.HEADING)] * (not STAT.search(title))
    for text in outer_titles[:1]:
        if (shares or "(" in text) and cues.announces(text):
            yield text, Evidence.SHARED_INSTRUCTION
    for text in cues.outer_sentences if shares else ():
        if cues.instructed([text]) and cues.words.below.search(text):
            yield text, Evidence.SHARED_INSTRUCTION


def leading_up(grid: Grid, cues: Cues) -> list[str]:
    """The sentences that may speak of a list. "You also start with:" shuts out those before it."""
    near = cues.introduction
    if grid.kind == "keyed" or not near:
        return near
    if near[0].endswith(":") and not (cues.words.below.search(near[0]) or cues.bold_line or len(near[0].split()) < 3):
        return near[:1]
    return cues.sentences[:3] if grid.kind == "counted" else near[:2]


def has_only_a_title(grid: Grid, cues: Cues) -> bool:
    """One instruction may stand over several such lists."""
    return grid.kind != "bullets" and bool(cues.caption or not cues.introduction)


def has_plain_label(candidate: Candidate, cues: Cues) -> bool:
    """The label does not say that the numbers are anything but a roll. Alone in the header, it is only a title."""
    label = candidate.label.strip("#№. ")
    if not (label and any(candidate.headers)):
        return True
    return names_a_roll(label, cues.words) or bool(cues.words.plain_number.fullmatch(label))


def points_below(instruction: str, cues: Cues) -> bool:
    return instruction.endswith(":") or len(instruction.split()) <= 3 or bool(cues.words.below.search(instruction))


def is_about(instruction: str, topics: list[str], cues: Cues) -> bool:
    """It points below, names no other purpose, builds a pool, offers a choice, or shares a word with the table."""
    stems, own = (
        {word[:4] for word in re.findall(r"[^\W\d]{4,}", text.casefold())} for text in (instruction, " ".join(topics))
    )
    short = len(instruction.split()) <= 4
    worded = cues.words.pool.search(instruction) or cues.words.random_list.search(instruction)
    return points_below(instruction, cues) or short or bool(stems & own or worded)
