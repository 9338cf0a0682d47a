"""Keys that are not plain numbers, and mean some only beside a die: "Odd", "IV", "2/12", "20-16", "Otherwise"."""

import re
from dataclasses import replace

from site_hooks.reading import words
from site_hooks.reading.coverage import gaps, implied, totals
from site_hooks.reading.cues import Cues
from site_hooks.reading.grids import Cell, Grid
from site_hooks.reading.keys import merge, read_key, show, size
from site_hooks.reading.mentions import dice_in

ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
WRITTEN = "one two three four five six seven eight nine ten eleven twelve"
COUNTING = {word: str(at) for series in (ROMAN, WRITTEN) for at, word in enumerate(series.split(), 1)}
DOTTED = re.compile(r"([1-8])[.:]([1-8])")
FALLING = re.compile(r"(\d+) ?[-–] ?(\d+)")
LOOSE = re.compile(rf"{FALLING.pattern}|\d+(?: ?/ ?\d+)+")
WORDED = re.compile(r"(\d{1,3})(?: [^\W\d]+){2,3}")
MOST_TOTALS = 100


def in_figures(grid: Grid, cues: Cues) -> Grid:
    """The grid with numbers for such keys. The page keeps them as they were written."""
    keys = [row[0] for row in grid.body]
    if len(grid.head) < 2 or grid.kind == "counted" or all(key.key for key in keys):
        return grid
    label = grid.head[0].text
    headed = dice_in(label) if len(label) < 8 else ()
    if words.is_parity([key.text for key in keys[:3]]):
        texts = by_parity(keys, (*headed, *cues.instructed(cues.introduction), "1d6")[0])
    elif not (texts := sharing_out(keys)) and headed:
        texts = counted(keys) or with_the_rest(keys, headed[0]) or with_open_ends(keys)
    if not (texts and all(map(read_key, texts))):
        return grid
    return replace(grid, body=[[row[0].saying(text), *row[1:]] for text, row in zip(texts, grid.body, strict=True)])


def by_parity(keys: list[Cell], dice: str) -> list[str]:
    if size(totals(dice)) > MOST_TOTALS:
        return []
    reach = [total for low, high in totals(dice) for total in range(int(low), int(high) + 1)]
    return [
        ", ".join(str(total) for total in reach if total % 2 == bool(words.ODD.fullmatch(key.text))) for key in keys
    ]


def sharing_out(keys: list[Cell]) -> list[str]:
    """ "2/12" may be a fraction and "20-16" a slip, unless the rows then share out all the totals of some dice."""
    if not all(key.key or LOOSE.fullmatch(key.text) for key in keys):
        return []
    texts = [key.text if key.key else key.text.replace("/", ", ") for key in keys]
    if not any(key.key and FALLING.match(key.text) for key in keys):
        texts = [FALLING.sub(r"\2-\1", text) for text in texts]
    ranges = [numbers for text in texts for numbers in read_key(text)]
    dice = implied(ranges) if ranges else None
    return texts if dice and size(ranges) == size(merge(ranges)) == size(totals(dice)) else []


def counted(keys: list[Cell]) -> list[str]:
    texts = [
        faces.expand(r"\1\2")
        if (faces := DOTTED.fullmatch(key.text))
        else COUNTING.get(key.text.lower().rstrip("."), "")
        for key in keys
    ]
    return texts if all(texts) else []


def with_the_rest(keys: list[Cell], dice: str) -> list[str]:
    """The last row takes every total that the others leave."""
    *others, last = keys
    if not (words.OTHERWISE.fullmatch(last.text.rstrip(".:")) and others and all(key.key for key in others)):
        return []
    left = gaps(dice, [numbers for key in others for numbers in key.key])
    return [*(key.text for key in others), ", ".join(map(show, left))]


def with_open_ends(keys: list[Cell]) -> list[str]:
    """Words after the first or last number, where it adjoins the next row's, are "or less" and "or more"."""
    texts = [key.text for key in keys]
    if len(keys) < 3 or not (keys[1].key and keys[-2].key):
        return []
    for at, adjoining, sign in ((0, keys[1].key[0][0] - 1, "-"), (-1, keys[-2].key[-1][1] + 1, "+")):
        if not keys[at].key and (worded := WORDED.fullmatch(texts[at])) and int(worded[1]) == adjoining:
            texts[at] = worded[1] + sign
    return texts
