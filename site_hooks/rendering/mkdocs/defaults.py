"""What a book needs from MkDocs and Material, supplied unless its author has chosen otherwise."""

import os
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from jinja2.ext import InternationalizationExtension
from material.plugins.search.plugin import SearchPlugin as MaterialSearch  # type: ignore[import-untyped]
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.contrib.search import SearchPlugin
from mkdocs.theme import Theme
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from site_hooks.rendering.markdown.extension import RollbookExtension
from site_hooks.rendering.markdown.obsidian import ObsidianExtension
from site_hooks.rendering.markdown.pasted import PastedRowsExtension

INSTANT = "navigation.instant"
COLOURS = {"primary": "custom", "accent": "custom"}


def supply_defaults(config: MkDocsConfig, *, packed: bool) -> None:
    if not config.site_url and (url := os.environ.get("ROLLBOOK_SITE_URL")):
        config.site_url = f"{url.rstrip('/')}/"
    theme = chosen_theme(config)
    if theme is None:
        config.theme = Theme("material")
    if packed and "material/offline" in config.plugins:
        # The zip brings its own search, and that plugin's would ask another site for a script.
        config.plugins["material/offline"].config["enabled"] = False
    if material := is_material(config):
        supply_material(config, packed)
    # With no theme named, MkDocs loaded the search of its own theme, which Material cannot use.
    if theme is None and (replaced := config.plugins.pop("search", None)):
        for methods in config.plugins.events.values():
            methods[:] = [method for method in methods if getattr(method, "__self__", None) is not replaced]
    if not any(name.endswith("search") for name in config.plugins):
        search = MaterialSearch() if material else SearchPlugin()
        search.load_config({})
        config.plugins["material/search" if material else "search"] = search
    extensions: list[Any] = config.markdown_extensions
    if "rollbook" not in extensions:
        extensions.append(RollbookExtension())
    extensions += [ObsidianExtension(), PastedRowsExtension()]


def chosen_theme(config: MkDocsConfig) -> object:
    """MkDocs has by now mixed the theme's defaults with the author's choices, so those are read again."""
    if not Path(config.config_file_path).is_file():
        return {}
    with Path(config.config_file_path).open("rb") as file:
        return yaml_load(file, get_yaml_loader(config=config)).get("theme")


def is_material(config: MkDocsConfig) -> bool:
    return any(Path(folder).parent.name == "material" for folder in config.theme.dirs)


def keep_compiled(env: Environment, config: MkDocsConfig) -> None:
    """Compiling Material's templates is a fifth of a small build. Others' templates may compile differently."""
    is_stock = len(config.theme.dirs) == 2 and set(env.extensions) <= {InternationalizationExtension.identifier}
    if is_material(config) and is_stock and env.bytecode_cache is None:
        env.bytecode_cache = FileSystemBytecodeCache()


def is_chosen(option: str, config: MkDocsConfig) -> bool:
    return isinstance(theme := chosen_theme(config), dict) and option in theme


def opens_from_disk(config: MkDocsConfig) -> bool:
    """Material's `offline` plugin makes a site whose pages are opened as files."""
    return bool((plugin := config.plugins.get("material/offline")) and plugin.config["enabled"])


def supply_material(config: MkDocsConfig, packed: bool) -> None:
    theme = config.theme
    theme["language"] = known_language(theme)
    if not is_chosen("font", config):
        theme["font"] = False
    features = list(theme["features"] or ())
    if packed or opens_from_disk(config):
        # Opened from a folder, Material's instant navigation stops all its scripts.
        features = [feature for feature in features if feature != INSTANT]
    elif INSTANT not in features and "i18n" not in config.plugins:  # It would break the switch between languages.
        features.append(INSTANT)
    theme["features"] = features


def known_language(theme: Theme) -> str:
    """Material knows `pt-BR` and `de`, but neither `en-GB` nor `DE`."""
    files = (file for folder in theme.dirs for file in Path(folder).glob("partials/languages/*.html"))
    known = {file.stem.lower(): file.stem for file in files}
    tag = str(theme["language"]).lower().replace("_", "-")
    return known.get(tag) or known.get(tag.partition("-")[0], tag)


def supply_palette(config: MkDocsConfig, words: dict[str, str]) -> None:
    if is_material(config) and not is_chosen("palette", config):
        config.theme["palette"] = palette(words)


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
