"""The old names of what is now in `candidates`."""

from site_hooks.reading.candidates import Entry, every_row
from site_hooks.reading.candidates import evenly as even_run

__all__ = ["Entry", "even_run", "every_row"]
