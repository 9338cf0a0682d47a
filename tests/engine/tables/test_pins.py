import pytest

from pyengine.tables.pins import pins
from tests.engine.tables.books import book, table


def listed(id, words):
    return table(id, "1d4", *enumerate(words.split(), 1))


ROAD, WEATHER = "Cart Dog Monk Toll", "Fog Hail Rain Sun"


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ({"road": ROAD, "sky": WEATHER}, "road"),
        ({"road": "Mud Ruts Ice Dust", "road-2": ROAD, "sky": WEATHER}, "road-2"),
        ({"highway": ROAD, "sky": WEATHER}, "highway"),
        ({"highway": "Cart Dog Monk Bridge", "sky": WEATHER}, "highway"),
        ({"road": "Mud Ruts Ice Dust", "sky": WEATHER}, "road"),
        ({"copy": ROAD, "road": ROAD}, "road"),
        ({"sky": WEATHER}, None),
        ({"road": WEATHER}, None),
    ],
)
def test_a_pin_stays_with_its_table(edited, expected):
    [before] = pins(book(listed("road", ROAD), listed("sky", WEATHER)), {"pins": [{"id": "road"}]})
    [after] = pins(book(*map(listed, edited, edited.values())), {"pins": [before["pin"]]})
    assert (after["roller"] or {}).get("id") == expected
    assert after["pin"]["title"] == (expected or "road").title()


def test_a_bare_id_of_a_table_that_has_gone_is_reported():
    assert pins(book(), {"pins": [{"id": "road"}]}) == [{"pin": {"id": "road"}, "roller": None}]
