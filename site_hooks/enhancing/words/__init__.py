"""The interface's words: one flat catalogue for each language, with `{name}` holes."""

import json
import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from pyengine.errors import BookError


def catalogue(language: str = "en", overrides: Mapping[str, str] | None = None) -> dict[str, str]:
    """Every word, in `language` where it has been translated and else in English, with the book's own on top."""
    return _shipped("en") | changed_words(language, overrides)


def changed_words(language: str = "en", overrides: Mapping[str, str] | None = None) -> dict[str, str]:
    """What differs from English, which the page's script already holds."""
    english = _shipped("en")
    words = _shipped(language.lower().replace("_", "-").split("-")[0]) | dict(overrides or {})
    for key, text in words.items():
        if key not in english:
            nearest = get_close_matches(key, english, n=1, cutoff=0)[0]
            raise BookError(f'mkdocs.yml: words: there is no "{key}"; did you mean "{nearest}"?')
        if not isinstance(text, str) or not _holes(text) <= _holes(english[key]):
            raise BookError(f'mkdocs.yml: words: "{key}" must be text with no {{holes}} but those of "{english[key]}"')
    return {key: text for key, text in words.items() if text != english[key]}


def engine_words(words: Mapping[str, str]) -> dict[str, str]:
    """The changed words by their English, which is how the walkthrough machinery asks for them."""
    english = _shipped("en")
    return {
        english[key]: text for key, text in words.items() if key.startswith(("game.", "play.")) and text != english[key]
    }


def _holes(text: str) -> set[str]:
    return set(re.findall(r"\{(\w+)\}", text))


def _shipped(language: str) -> dict[str, str]:
    files = {file.stem: file for file in Path(__file__).parent.glob("*.json")}
    return dict(json.loads(files[language].read_bytes())) if language in files else {}
