"""Reads a sum that stands in a sentence, such as the "n × EDL × 10" of "n × EDL × 10 gp"."""

import re
from collections.abc import Iterable

from pyengine.dice.names import name_key, name_pattern
from pyengine.dice.parser import parse
from pyengine.errors import InputError


def sum_before(text: str, end: int, names: Iterable[str] = ()) -> str:
    """The sum that ends at `end`, normalised: in "Lose 1,000 x EDL gp" it is "1000*EDL", if EDL is among the `names`.

    Every number, sign and name that runs up to there belongs to it, so it is read whole or refused.
    """
    known = tuple(sorted(names, key=len, reverse=True))
    words = "|".join([*map(name_pattern, known), r"(?:x|plus|minus|times|divided by|d[%F]|floor|ceil|round|min|max)\b"])
    token = rf"(?:(?<![^\W\d])(?:{words}|[dxW](?=\d))|\d(?:[.,](?=\d)|[kd][hl](?=\d))?|[^\w\s.,:;!?\"“”'’$£€]|[½¼¾⅓⅔])"
    before = text[:end].rstrip()
    runs = [run for run in re.finditer(rf"{token}(?:\s*{token})*", before) if run.end() == len(before)]
    if not runs:
        raise InputError("a number or a sum belongs here; write one such as 2 × 1d6")
    written = runs[0][0]
    while written.startswith("(") and written.count("(") > written.count(")"):
        written = written[1:].lstrip()
    if re.match(r"[-+−–]\s", written) or (written[0] in "-+−–" and before[: runs[0].start()][-1:].isalpha()):
        raise InputError(f"the sum {written} starts with a sign; give it a first term that is a number, dice or a name")
    expression = parse(written, known)
    for label in expression.labels:
        if name_key(label) not in map(name_key, known):
            raise InputError(f"{label} is no name that this sum can use; join its terms with + - × or /")
    return expression.text
