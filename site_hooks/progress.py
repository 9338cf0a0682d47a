"""Shows a build's progress and warnings on standard error."""

import logging


def show_progress() -> None:
    """Errors are left out: each comes back as the command's last line. Of MkDocs' own log, only warnings matter."""
    handler = logging.StreamHandler()
    handler.setFormatter(Plain())
    handler.addFilter(lambda record: record.levelno < logging.ERROR)
    logging.getLogger("mkdocs").handlers = [handler]
    logging.getLogger("mkdocs.plugins.rollbook").setLevel(logging.INFO)


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return ("warning: " if record.levelno == logging.WARNING else "") + record.getMessage()
