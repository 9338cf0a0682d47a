"""The few things that a plain folder may say about itself, in rollbook.yml. They are data, never code."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from pyengine.errors import BookError
from site_hooks.sources.colours import NAMED, parse_colour
from site_hooks.sources.files import printable
from site_hooks.sources.front_matter import text_field
from site_hooks.sources.other_tools import site_config, texts
from site_hooks.sources.secrets import without_comments

SETTINGS = "rollbook.yml"
LISTS = ("order", "include")


class Settings(NamedTuple):
    title: str
    id: str = ""
    language: str = "en"
    logo: str = ""
    colour: str = ""
    order: Sequence[str] = ()
    """Pages and folders that come first among their neighbours."""
    include: Sequence[str] = ()
    """Files and folders to publish although they would be left out."""


def read_settings(folder: Path) -> Settings:
    path = folder / SETTINGS
    try:
        values = yaml.load(path.read_bytes() if path.is_file() else "", yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        raise BookError(f"{path}: {' '.join(str(error).split())}; correct the YAML") from None
    if isinstance(values, dict) and "color" in values:
        values["colour"] = values.pop("color")
    for key, value in values.items() if isinstance(values, dict) else [(values, None)]:
        if not is_setting(key, value):
            remedy = f"it may only give {', '.join(Settings._fields)}, each written like `title: My book`"
            raise BookError(f'{path}: "{key}" cannot be read; {remedy}')
    if "colour" in values and parse_colour(values["colour"]) is None:
        remedy = f'write it in quotes, as `colour: "#2c5d78"`, or name one of {", ".join(NAMED)}'
        raise BookError(f'{path}: "{values["colour"]}" is not a colour; {remedy}')
    stated: dict[str, Any] = {"title": title_of(folder), "logo": text_field(site_config(folder), "logo")}
    stated.update((key, texts(value) if key in LISTS else value) for key, value in values.items() if value)
    return Settings(**stated | {"title": without_comments(stated["title"])})


def is_setting(key: str, value: object) -> bool:
    items = value if key in LISTS and isinstance(value, list) else [value]
    return key in Settings._fields and all(isinstance(item, str) for item in items)


def id_from_name(folder: Path) -> str:
    """For a book with no id. Of all that a book has, its folder's name best survives editing, retitling and moving."""
    return hashlib.sha256(os.fsencode(folder.resolve().name)).hexdigest()[:12]


def title_of(folder: Path) -> str:
    if title := text_field(site_config(folder), "title"):
        return title
    words = printable(folder.resolve().name).replace("_", " ")
    return words.replace("-", " ").title() if words.islower() else words
