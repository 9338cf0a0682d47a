"""The attributes by which a renderer may tell the reader what the HTML no longer shows."""

LINE = "data-rb-line"
NUMBER = "data-rb-number"
"""The number typed before a list item, which Markdown throws away."""
SPILL = "data-rb-spill"
"""On a row with more cells than its header: Markdown drops the rest."""
MARK = "data-rb-mark"
DEAD = "data-rb-dead"
"""On what was a link, until its target turned out to be missing: where it led."""
EMBED = "data-rb-embed"
"""Around an embedded note, section or block: the file that it was copied from."""
STAMPS = (LINE, NUMBER, SPILL, MARK, DEAD, EMBED)
"""Attributes that a sanitiser must keep. The reader removes them."""
