"""Converts other formats to Markdown, once. Each reader gives a `Document`, and `writing` puts that on the disk."""

import json
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import chardet

from pyengine.errors import InputError, LimitError, RollbookError
from site_hooks.sources.importing.document import Document
from site_hooks.sources.settings import title_of

MOST_BYTES = 50_000_000
KNOWN = ".csv, .tsv, .xlsx, .docx, or JSON from Foundry or Datasworn"
MAC_ENCODING = ["mac-roman"]
"""A few lines of Windows' Western encoding are easily taken for this, which is far rarer."""


def read_file(path: Path) -> Document:
    """A folder is taken for Foundry's tables, one to a file."""
    if not path.exists():
        raise InputError(f"{path}: there is no such file")
    try:
        document = convert(path, title_of(path.with_suffix("")))
    except RollbookError as error:
        raise type(error)(f"{path}: {error}") from None
    except OSError:
        raise
    except Exception as error:
        # Each library has its own errors for a damaged file, and not all of them are documented.
        raise InputError(f"{path}: this is damaged, or not what its name says; save or export it again") from error
    if not document.pages:
        raise InputError(f"{path}: there is nothing in it to import")
    return document


def convert(path: Path, title: str) -> Document:
    # A library is slow to import, so only the one for this format is.
    from site_hooks.sources.importing import datasworn, foundry, spreadsheets

    if path.is_dir():
        files = sorted(path.rglob("*.json"))
        check_size(sum(file.stat().st_size for file in files))
        return foundry.read([json.loads(file.read_bytes()) for file in files], title)
    check_size(unpacked_size(path) if path.suffix.lower() in (".xlsx", ".docx") else path.stat().st_size)
    match path.suffix.lower():
        case ".csv" | ".tsv":
            return spreadsheets.read_csv(text_of(path), title)
        case ".xlsx":
            from site_hooks.sources.importing import excel

            return excel.read(path, title)
        case ".docx":
            from site_hooks.sources.importing import word

            return word.read(path, title)
        case ".db":
            return foundry.read([json.loads(line) for line in text_of(path).split("\n") if line.strip()], title)
        case ".json":
            data: Any = json.loads(path.read_bytes())
            return datasworn.read(data) if "datasworn_version" in data else foundry.read([data], title)
    raise InputError(f"Rollbook cannot import this kind of file; save it as {KNOWN}")


def text_of(path: Path) -> str:
    content = path.read_bytes()
    detected = chardet.detect(content, max_bytes=len(content) or 1, exclude_encodings=MAC_ENCODING)
    return content.decode(detected["encoding"] or "")


def unpacked_size(path: Path) -> int:
    with ZipFile(path) as archive:
        return sum(part.file_size for part in archive.infolist())


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise LimitError(f"unpacked, this is past the limit of {MOST_BYTES // 10**6} MB; split it")
