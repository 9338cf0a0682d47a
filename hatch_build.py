"""Packs the runtime when the package is built, so that once installed it needs no network and no JavaScript tools."""

import sys
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackRuntime(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install reads the checkout, which packs its runtime as it changes, with these same tools.
        if version == "editable":
            build_data["dependencies"] += self.metadata.build.requires
            return
        sys.path.insert(0, self.root)
        from site_hooks.enhancing.runtime import ensure_assets

        ensure_assets()
        build_data["force_include"] |= {name: f"site_hooks/rulebooks/{name}" for name in ("docs", "mkdocs.yml")}
