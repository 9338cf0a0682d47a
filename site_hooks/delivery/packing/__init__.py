"""Makes a zip of a book that runs from a folder, with no server."""
