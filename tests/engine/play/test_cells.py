import pytest

from pyengine import BookError, Row, at_least_one, dice_in, numbers_at, only_number


def row(text):
    return Row({"file": "a.md", "title": "Fees", "headers": ["Fee"], "cells": [[text]]}, 0, "Toll", text, 7)


def test_numbers_are_found_by_their_phrases():
    assert numbers_at("# gp", "DC #", "#%", "#D")(row("Trade −10%; +1D at dc 12, or 1,200 gp")) == [1200, 12, -10, 1]


@pytest.mark.parametrize(
    ("read", "good", "value", "bad"),
    [
        (only_number, "Pay +2", 2, "For 3 days, pay +2"),
        (numbers_at("# gp"), "Pay 5 gp", [5], "Pay 5 gp or 6 gp"),
        (at_least_one("Fee"), "1 day", 1, "0 days"),
        (lambda row: dice_in(row, "Fee"), "2d3-1", "2d3-1", "2d3 or so"),
    ],
)
def test_what_cannot_be_read_is_a_fault_with_its_place(read, good, value, bad):
    assert read(row(good)) == value
    with pytest.raises(BookError, match=r'^a\.md:7: table "Fees" '):
        read(row(bad))
