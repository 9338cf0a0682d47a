"""What a book needs from MkDocs and Material, supplied unless its author has chosen otherwise."""

import os
from pathlib import Path
from typing import Any

from material.plugins.search.plugin import SearchPlugin as MaterialSearch  # type: ignore[import-untyped]
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.contrib.search import SearchPlugin
from mkdocs.theme import Theme
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from site_hooks.rendering.markdown.extension import RollbookExtension
from site_hooks.rendering.markdown.obsidian import ObsidianExtension

INSTANT = "navigation.instant"
COLOURS = {"primary": "custom", "accent": "custom"}


def supply_defaults(config: MkDocsConfig, words: dict[str, str], *, packed: bool) -> None:
    if not config.site_url and (url := os.environ.get("ROLLBOOK_SITE_URL")):
        config.site_url = f"{url.rstrip('/')}/"
    theme = chosen_theme(config)
    if theme is None:
        config.theme = Theme("material")
    material = any(Path(folder).parent.name == "material" for folder in config.theme.dirs)
    if material:
        supply_material(config, theme if isinstance(theme, dict) else {}, words, packed)
    # With no theme named, MkDocs loaded the search of its own theme, which Material cannot use.
    if theme is None and (replaced := config.plugins.pop("search", None)):
        for methods in config.plugins.events.values():
            methods[:] = [method for method in methods if getattr(method, "__self__", None) is not replaced]
    if not any(name.endswith("search") for name in config.plugins):
        search = MaterialSearch() if material else SearchPlugin()
        search.load_config({})
        config.plugins["material/search" if material else "search"] = search
    extensions: list[Any] = config.markdown_extensions
    extensions += [ObsidianExtension()] if "rollbook" in extensions else [RollbookExtension(), ObsidianExtension()]


def chosen_theme(config: MkDocsConfig) -> object:
    """MkDocs has by now mixed the theme's defaults with the author's choices, so those are read again."""
    if not Path(config.config_file_path).is_file():
        return {}
    with Path(config.config_file_path).open("rb") as file:
        return yaml_load(file, get_yaml_loader(config=config)).get("theme")


def supply_material(config: MkDocsConfig, chosen: dict[str, object], words: dict[str, str], packed: bool) -> None:
    theme = config.theme
    if "font" not in chosen:
        theme["font"] = False
    if "palette" not in chosen:
        theme["palette"] = palette(words)
    features = [feature for feature in theme["features"] or () if feature != INSTANT]
    # Opened from a folder, Material's instant navigation stops all its scripts.
    theme["features"] = features if packed else [*features, INSTANT]


def palette(words: dict[str, str]) -> list[dict[str, object]]:
    """Follows the system until the reader chooses. Each toggle is named for where it leads."""
    return [
        {"media": "(prefers-color-scheme)", **COLOURS, "toggle": toggle("brightness-auto", words["theme.light"])},
        {
            "media": "(prefers-color-scheme: light)",
            "scheme": "default",
            **COLOURS,
            "toggle": toggle("brightness-7", words["theme.dark"]),
        },
        {
            "media": "(prefers-color-scheme: dark)",
            "scheme": "slate",
            **COLOURS,
            "toggle": toggle("brightness-4", words["theme.system"]),
        },
    ]


def toggle(icon: str, name: str) -> dict[str, str]:
    return {"icon": f"material/{icon}", "name": name}
