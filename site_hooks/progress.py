"""Shows a build's progress and warnings on standard error."""

import logging
import sys
from collections.abc import Iterable

from site_hooks.faults import Fault

log = logging.getLogger("mkdocs.plugins.rollbook")
"""Under MkDocs' own, so that `mkdocs build` shows it and `--strict` counts its warnings."""


def show_progress() -> None:
    """Of the rest of MkDocs' log, only the warnings are shown."""
    logging.getLogger("mkdocs").handlers = [Plain()]
    log.setLevel(logging.INFO)


def report(faults: Iterable[Fault]) -> None:
    for fault in faults:
        log.log(logging.INFO if fault.note else logging.WARNING, fault)


def count_pages(verb: str, done: int, total: int) -> None:
    if done % 100 == 0:
        log.info(f"{verb} {done} of {total} pages")


class Plain(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        """An error is left out, since it comes back as the command's last line."""
        if record.levelno < logging.ERROR:
            print("warning: " * (record.levelno == logging.WARNING) + record.getMessage(), file=sys.stderr)
