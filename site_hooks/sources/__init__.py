"""A book's files and settings, and what in them is private."""
