import re

import pytest

from tests.procedures.books import faults, fields, steps
from tests.site.reading.pages import table


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (steps("Go.", "`Torh -= 1`"), r'a.md:7: `Torh -= 1`: "Torh" is not declared; did you mean "Torch"'),
        (steps("Go on,\n   and `if Lots` stop."), r'a.md:7: .*did you mean "Lost"'),
        (steps("`Turn += 1` Roll 2d6+STRR."), r'a.md:6: .*did you mean "STR"'),
        (steps("`Gear += [Wepons]`") + "## Weapons\n\n" + table("d2|W; 1|Axe; 2|Bow"), r'a.md:6: .*mean "Weapons"'),
        ("## T\n\n" + table("d2|W; 1|Axe; 2|`Glod += 1`"), r'a.md:6: .*did you mean "Gold"'),
        (steps("Roll 1d6.\n    - 1: A\n    - 3-5: B"), r"a.md:6: 1d6 has no outcome for 2, 6"),
        (steps("Roll 2d6+STR.\n    - 2-9: A\n    - 10-12: B"), r"a.md:6: 2d6\+STR has no outcome for 13-30"),
        (steps("Roll 1d6.\n    - 1-3: A\n    - 3-6: B"), r"a.md:6: two outcomes take 3"),
        (steps("Look.\n    - 1: A\n    - 2: B"), r"a.md:6: these outcomes follow no roll"),
        (steps("Roll 1d6. 1-2: `Gold += 1`, 4-6: nothing"), r"a.md:6: 1d6 has no outcome for 3"),
        (steps("Go.", "`else` No."), r"a.md:7: this `else` follows no `if`"),
        (steps("`Turn += 1` A `else` B"), r"a.md:6: this `else` follows no `if`"),
        (steps("`if Lost` A `else` B", "`else` C"), r"a.md:7: this `else` follows no `if`"),
        (steps("`if Lost` [A](#step-1) `else` [B](#step-1)"), r"a.md:6: .*loop with no way out"),
        (steps("`choose` Pay or run."), r"a.md:6: `choose` has no options; .* semicolons"),
        (steps("`choose`"), r"a.md:6: `choose` has no options"),
        (steps("`Gear += Rope, Gold -= 1`"), r"a.md:6: .*holds two mechanics"),
        (steps("`if Gear has Rope: Alarm += 1`"), r"a.md:6: .*holds two mechanics"),
        (steps("`Name = [Arms] the Bold`") + "## Arms\n\n" + table("d2|W; 1|Axe; 2|Bow"), r"a.md:6: .*whole value"),
        (steps("`Torch =-1`"), r"a.md:6: .*sign stands after the ="),
        (steps("`if Torch => 3`"), r"a.md:6: .*wrong way round"),
        (steps("`if 1 < Torch < 7`"), r"a.md:6: .*compares twice"),
        (steps("`if Torch > 1 && Lost`"), r"a.md:6: .*joined in words"),
        (steps("`if Gear = Rope`"), r'a.md:6: .*"Gear" is a list; write `if Gear has'),
        (steps("`Lost = not Lost`"), r"a.md:6: .*cannot be set to a condition"),
        (steps("Roll 1d6 (1: `Gold += 1`, 2-6: no). `Turn += 1`"), r"a.md:6: the last of these outcomes runs"),
        (steps("`Torch -1`"), r"a.md:6: note: .* write `Torch -= 1`"),
        ("## T\n\n" + table("d2|W; 1|Axe; 2|`Torch -1`") + steps("Go."), r"a.md:6: note: .* write `Torch -= 1`"),
        (steps("`Torch < 1` Dark."), r"a.md:6: note: .* write `if Torch < 1`"),
        (steps("`unless Lost` Walk."), r"a.md:6: note: .* write `if not Lost`"),
        (steps("If `Torch = 0`, it is dark."), r"a.md:6: note: `Torch = 0` sets Torch"),
        (steps("Time passes: torch -= 1."), r"a.md:6: note: .* outside a code span"),
        (fields("Fuel|1|4-segment clock"), r'a.md:6: "4-segment clock" is no kind'),
        (steps("`Defence += 1`"), r"a.md:6: .*is worked out from other values"),
        (steps("`Lost += 1`"), r"a.md:6: .*is no number or list"),
        (steps("`Gold += 2d`"), r"a.md:6: .*no sides"),
        (steps("`let Torch = 1`"), r"a.md:6: .*already declared"),
        (steps("`Gold += 1 for 2 Gear`"), r"a.md:6: .*cannot count time"),
        (steps("`if 1d6`"), r"a.md:6: .*compared with nothing"),
        (steps("[On](#step-3)"), r"a.md:6: dead reference"),
        (steps("Go.", "`if Lost` [a](#step-2)", "`else` [b](#step-2)"), r"a.md:6: .*loop with no way out"),
        (steps("Roll 1d2.\n    - 1: [a](#step-1)\n    - 2: [b](#step-1)"), r"a.md:6: .*loop with no way out"),
        (steps("`choose`\n    - [a](#step-1)\n    - [b](#step-1)"), r"a.md:6: .*loop with no way out"),
        (steps("[Again](#go)"), r"a.md:6: .*loop with no way out"),
        (fields("Fuel|1|clok 4"), r'a.md:6: "clok 4" is no kind; did you mean "clock 4"'),
        (fields("Fuel|9|0-6"), r"a.md:6: .*starts outside its range"),
        (fields("A|1", "a|2"), r"a.md:7: .*declared twice"),
        (fields("2d6|1"), r"a.md:6: .*cannot be a name"),
        (fields("A||= A + 1"), r"a.md:6: .*worked out from itself"),
        ("<!-- play: trackers -->\n\nText.", r"a.md:1: this marker has no table below it"),
        ("<!-- play: step -->\n\n1. Go.", r'a.md:1: .*did you mean "steps"'),
        (steps("Go.").replace("steps", "steps name=x"), r'a.md:4: this marker has no setting "name=x"'),
    ],
)
def test_a_fault_has_its_file_and_line(text, fault):
    [found] = faults(text)
    assert re.match(fault, found)


def test_a_book_that_declares_nothing_may_show_code_in_its_rows():
    assert faults(steps("Go.") + "## Foes\n\n" + table("d2|Foe; 1|Rat `HP = 2`; 2|Bat"), books="") == []


def test_code_that_is_no_mechanic_is_left_alone():
    reference = table("Code|Means; `x = 1`|one; `stop`|halt")
    assert faults(steps("Type `ls -l`, and roll `2d6`, `d20>=10` or `dice: 1d6=6`.") + reference) == []
