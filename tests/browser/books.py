"""Small books for the tests of the engine's worker."""

WEATHER = """
# Weather

| d6 | Sky |
|---|---|
| 1-3 | Rain |
| 4-6 | Sun |

Then see [the road](road.md).
"""

ROAD = """
# Road

| d1000000 | Meeting |
|---|---|
| 1-1000000 | A tinker |
"""

TWO_PAGES = {"index.md": WEATHER, "road.md": ROAD}
