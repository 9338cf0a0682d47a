"""The few things that a plain folder may say about itself, in rollbook.yml. They are data, never code."""

import hashlib
from pathlib import Path
from typing import NamedTuple

import yaml

from pyengine.errors import BookError

SETTINGS = "rollbook.yml"


class Settings(NamedTuple):
    title: str
    id: str = ""
    language: str = "en"


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS
    try:
        values = yaml.load(path.read_bytes() if path.is_file() else "", yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        raise BookError(f"{path}: {' '.join(str(error).split())}; correct the YAML") from None
    if not isinstance(values, dict) or not all(k in Settings._fields and isinstance(v, str) for k, v in values.items()):
        raise BookError(f"{path}: it may only give {', '.join(Settings._fields)}; write each as `title: My book`")
    return Settings(**{"title": title_of(folder)} | values)


def id_from_name(folder: Path) -> str:
    """For a book with no id. Of all that a book has, its folder's name best survives editing, retitling and moving."""
    return hashlib.sha256(folder.resolve().name.encode()).hexdigest()[:12]


def title_of(folder: Path) -> str:
    words = folder.resolve().name.replace("_", " ")
    return words.replace("-", " ").title() if words.islower() else words
