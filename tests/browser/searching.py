"""Searching with one query, so that the hits are drawn once."""

import json


def paste(words):
    """A script. Typed, each letter would be a query, whose hits could replace those that a test is about to tap."""
    return f"""(document.execCommand("insertText", false, {json.dumps(words)}),
      document.activeElement.dispatchEvent(new KeyboardEvent("keyup")))"""
