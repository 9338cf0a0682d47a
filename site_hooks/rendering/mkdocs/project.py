"""Runs MkDocs on a book, and turns what goes wrong there into one line."""

import io
import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import extract_tb

from jinja2 import Environment, TemplateNotFound
from mkdocs.commands.build import build
from mkdocs.config.base import LegacyConfig, load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException, PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files

from pyengine.data import BookData
from pyengine.errors import BookError, InputError, RollbookError
from site_hooks.progress import log
from site_hooks.reading.model import Reading
from site_hooks.rendering.mkdocs.folder import FolderPlugin, QuickTheme
from site_hooks.rendering.mkdocs.plugin import LAST, RollbookPlugin, as_plugin_error, rollbook_in
from site_hooks.rendering.notes import RenderCache
from site_hooks.sources.settings import read_settings


def build_project(
    folder: Path,
    config_file: Path | None,
    site: Path,
    out: Path,
    *,
    packed: bool,
    serving: bool,
    cached: RenderCache | None,
) -> None:
    """Build the `site` in a scratch folder, on its way to `out`."""
    log.info(f"Reading {folder.resolve()}")
    with one_line_errors(config_file or folder):
        config = load_project(config_file, site) if config_file else load_folder(folder, site, cached)
        if out.resolve().is_relative_to(Path(config.docs_dir).resolve()):
            raise InputError(f"{out}: the site would be among the book's own pages; name another folder with -d")
        rollbook_in(config).packed = packed
        run(config, serving=serving)


def read_project(config_file: Path) -> tuple[Reading, BookData]:
    with TemporaryDirectory(prefix="rollbook-") as site, one_line_errors(config_file):
        config = load_project(config_file, Path(site))
        config.plugins["rollbook-reading"] = StopOnceRead()
        with suppress(BookIsRead):
            run(config, serving=False)
        return rollbook_in(config).reading, rollbook_in(config).data


def run(config: MkDocsConfig, *, serving: bool) -> None:
    config.plugins.on_startup(command="serve" if serving else "build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()


def load_project(config_file: Path, site: Path) -> MkDocsConfig:
    config = load_config(str(config_file), site_dir=str(site))
    if not any(isinstance(plugin, RollbookPlugin) for plugin in config.plugins.values()):
        plugin = RollbookPlugin()
        plugin.load_config({})
        config.plugins["rollbook"] = plugin
    return config


def load_folder(folder: Path, site: Path, cached: RenderCache | None) -> MkDocsConfig:
    settings = read_settings(folder)
    empty = site.with_name("empty")
    empty.mkdir()
    options = {
        # Material prints the name as it is, also within attributes.
        "site_name": re.sub('[<>"]', "", settings.title),
        "docs_dir": str(empty),
        "site_dir": str(site),
        # Else MkDocs would load its own theme, only to have it replaced.
        "theme": {"name": None, "custom_dir": str(empty)},
        "plugins": [{"rollbook": {"id": settings.id}}],
    }
    text = io.StringIO(json.dumps(options, ensure_ascii=False))
    config = load_config(text, config_file_path=str(folder.resolve() / "mkdocs.yml"))
    config.theme = QuickTheme("material", language=settings.language)
    config.plugins["rollbook-folder"] = FolderPlugin(folder, settings.title, cached)
    return config


class BookIsRead(Exception):
    pass


class StopOnceRead(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Reading is a build that stops before anything is written, so the two cannot differ."""

    @event_priority(LAST + 1)
    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        with as_plugin_error():
            rollbook_in(config).read(files)
        raise BookIsRead


class LastMessage(logging.Handler):
    message = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.message = record.getMessage()


@contextmanager
def one_line_errors(place: Path) -> Iterator[None]:
    """MkDocs logs the cause of a failure, and then raises something that only says "Aborted"."""
    errors = LastMessage(logging.ERROR)
    logging.getLogger("mkdocs").addHandler(errors)
    try:
        yield
    except TemplateNotFound as error:
        raise BookError(f"{place}: the theme has no {error.name}; check the language and the templates") from None
    except (RollbookError, OSError):
        raise
    except Exception as error:
        if isinstance(error.__context__, PluginError) and isinstance(error.__context__.__cause__, RollbookError):
            raise error.__context__.__cause__ from None
        logged = errors.message
        if isinstance(error, MkDocsException | UnicodeDecodeError):
            cause = logged or str(error)
        else:  # From a hook, a template or another plugin.
            frame = extract_tb(error.__traceback__)[-1]
            cause = f"{Path(frame.filename).name}:{frame.lineno}: {type(error).__name__}: {logged or error}"
        raise BookError(f"{place}: {' '.join(cause.split()).rstrip('.')}; correct it and run again") from error
    finally:
        logging.getLogger("mkdocs").removeHandler(errors)
