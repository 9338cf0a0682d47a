"""The five rulebooks' procedures, a package each, on the public API alone."""
