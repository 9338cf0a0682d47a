"""The settings that Jekyll, Hugo, mdBook and Obsidian keep in a folder. They are read as data, and never run."""

import json
import tomllib
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from pyengine.errors import BookError
from site_hooks.sources.front_matter import LOADER, Fields

JEKYLL = ("_config.yml", "_config.yaml", "_config.toml")
HUGO = tuple(map("".join, product(("", "config/_default/"), ("hugo", "config"), (".toml", ".yaml", ".yml", ".json"))))
MDBOOK = ("book.toml",)


def read_config(folder: Path, *names: str) -> Fields | None:
    """The first of these files that is there. A broken one stops the build, since it may say what is private."""
    path = next(filter(Path.is_file, (folder / name for name in names)), None)
    if path is None:
        return None
    try:
        text = path.read_text("utf-8-sig")
        if path.suffix == ".json":
            values = json.loads(text.strip() or "{}")
        else:
            values = tomllib.loads(text) if path.suffix == ".toml" else yaml.load(text, LOADER)
    except (ValueError, yaml.YAMLError) as error:
        raise BookError(f"{path}: {' '.join(str(error).split())}; correct it and run again") from None
    return values if isinstance(values, dict) else {}


def hugo_config(folder: Path) -> Fields | None:
    """Many programs have a config.yml, but only Hugo has content beside it."""
    return read_config(folder, *HUGO) if any(folder.glob("content*/")) else None


def site_config(folder: Path) -> Fields:
    """What the author's own generator says of the whole site."""
    book = (read_config(folder, *MDBOOK) or {}).get("book")
    return read_config(folder, *JEKYLL) or hugo_config(folder) or (book if isinstance(book, dict) else {})


def content_folders(folder: Path) -> list[str]:
    """Folders that are the top of the author's site, and no section of it."""
    config = hugo_config(folder)
    return [] if config is None else texts(config.get("contentDir", "content"))


def texts(value: Any) -> list[str]:
    """A list of texts, from a setting that may also be a single one."""
    return [item for item in (value if isinstance(value, list | dict) else [value]) if isinstance(item, str) and item]
