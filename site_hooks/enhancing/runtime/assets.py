"""Where the generated files are. A wheel ships them; a checkout makes them as they go stale."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
ROOT = PACKAGE.parent
ASSETS = PACKAGE / "assets"
IN_CHECKOUT = (PACKAGE / "web").is_dir()

RULEBOOKS = ROOT if IN_CHECKOUT else PACKAGE / "rulebooks"
"""The folder that holds the five rulebooks' `docs/` and `mkdocs.yml`."""


def ensure_assets() -> Path:
    """The folder of generated files, up to date."""
    if IN_CHECKOUT:
        # Making them takes tools that an installed wheel does without.
        from site_hooks.enhancing.runtime.stages import refresh

        refresh()
    return ASSETS
