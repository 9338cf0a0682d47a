"""Makes a zip of a book that runs from a folder, with no server."""

from site_hooks.packing.archive import pack_book

__all__ = ["pack_book"]
