"""Takes a finished site to its readers: as a folder, as a zip, or from a laptop."""
