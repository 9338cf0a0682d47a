"""A short sample of a book's text, by which a device tells an edited book from another one (`storage.ts`)."""

from collections.abc import Iterable
from heapq import nsmallest
from zlib import crc32

from lxml.html import HtmlElement

SAMPLE = 16


def fingerprint(roots: Iterable[HtmlElement]) -> str:
    """The lowest hashes of the pages' passages. Two books share about as many of these as they share passages."""
    texts = {text for root in roots for text in root.xpath(".//text()", smart_strings=False)}
    passages = {" ".join(text.split()) for text in texts}
    # Punctuation and a heading's permalink are in every book.
    hashes = {crc32(text.encode(errors="replace")) >> 4 for text in passages if len(text) > 3}
    return " ".join(f"{each:x}" for each in nsmallest(SAMPLE, hashes))
