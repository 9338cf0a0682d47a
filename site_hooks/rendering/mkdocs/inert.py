"""A `<template>` that a book's script uses stays in the page. Nobody sees it, so it is neither read nor searched."""

import re
from html import escape, unescape

from site_hooks.sources.private_forms import nested_end

TAG = re.compile(r"<(?P<closing>/)?template(?=[\s>])[^<>]*>", re.IGNORECASE)
# The reader and the search plugins all pass over scripts.
OPENING, CLOSING = '<script type="text/rollbook-template">', "</script>"
MASKED = re.compile(f"{OPENING}([^<]*){CLOSING}")


def mask_templates(html: str) -> str:
    pieces, done = [], 0
    while (tag := TAG.search(html, done)) and (end := nested_end(TAG, html, tag.start())):
        pieces += [html[done : tag.start()], OPENING, escape(html[tag.start() : end]), CLOSING]
        done = end
    return "".join([*pieces, html[done:]])


def unmask_templates(html: str) -> str:
    return MASKED.sub(lambda found: unescape(found[1]), html)
