"""Everything that decides a result."""
