"""The packed runtime: made when the package is built, and copied into each site with the book's own data and Python."""

from site_hooks.enhancing.runtime.assets import RULEBOOKS, ensure_assets
from site_hooks.enhancing.runtime.install import Runtime, prepare

__all__ = ["RULEBOOKS", "Runtime", "ensure_assets", "prepare"]
