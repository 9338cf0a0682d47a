"""Bounds on the work of one request. A worker cannot be interrupted, so every request must end."""

CHARACTERS = 1_000
BRACKETS = 32
DICE = 10_000
SIDES = 1_000_000
# Below 2**53, so a total survives JSON.parse unchanged.
NUMBER = 10**15

TABLES_DEEP = 20
TABLE_ROLLS = 1_000
TAP_DICE = 100_000
ROWS = 10_000

# A step is about one multiply-and-add of small integers; this many take about a second.
ODDS_STEPS = 20_000_000
# Python refuses to write out an integer much longer than this.
ODDS_DIGITS = 4_000

SAVE_BYTES = 20_000_000
