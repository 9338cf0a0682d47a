"""Bounds on the work of one request. A worker cannot be interrupted, so nothing may run away."""

CHARACTERS = 1_000
BRACKETS = 32
DICE = 10_000
SIDES = 1_000_000

TABLES_DEEP = 20
TABLE_ROLLS = 1_000
ROWS = 10_000

SAVE_BYTES = 20_000_000
