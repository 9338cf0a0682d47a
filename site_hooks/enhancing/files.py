"""Lists a site's files. A build does so several times, and `Path.rglob` takes five times as long."""

import os
from pathlib import Path


def files_in(site: Path) -> list[str]:
    """Their paths from `site`, with slashes."""
    paths = []
    for folder, _, names in os.walk(site):
        above = "".join(f"{part}/" for part in Path(folder).relative_to(site).parts)
        paths += [above + name for name in names]
    return sorted(paths)
