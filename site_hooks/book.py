"""A book is a folder with a mkdocs.yml, or any folder of Markdown. Every command reads and builds it through here.

MkDocs is slow to import and a plain folder is read without it, so it is imported only where it is needed.
"""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pyengine.data import BookData
from pyengine.errors import InputError
from site_hooks.folder.notes import render_folder
from site_hooks.markdown.targets import Rendered
from site_hooks.output import check_output, replace_site
from site_hooks.reading import link_pages, read_page
from site_hooks.reading.model import Fault, Reading
from site_hooks.walkthroughs import bind


def read_book(path: Path | str) -> tuple[Reading, BookData]:
    """The book's tables and walkthroughs, from its pages as the site would show them. Nothing is written."""
    folder, config_file = locate(path)
    if config_file:
        from site_hooks.project import read_project

        return read_project(config_file)
    rendered = render_folder(folder)
    return read_pages(rendered.notes, rendered.faults, folder)


def build_book(path: Path | str, out: Path | str, *, packed: bool = False, serving: bool = False) -> Path:
    """Make the site in `out`, and return that. A build that fails leaves the last one as it was."""
    from site_hooks.project import build_project

    folder, config_file = locate(path)
    out = Path(out)
    check_output(out)
    with TemporaryDirectory(prefix="rollbook-") as scratch:
        built = build_project(folder, config_file, Path(scratch), out, packed=packed, serving=serving)
        replace_site(built, out)
    return out


def locate(path: Path | str) -> tuple[Path, Path | None]:
    """The book's folder, and its MkDocs configuration if it has one."""
    folder = Path(path)
    if not folder.is_dir():
        cause = "this is a file" if folder.exists() else "there is no such folder"
        raise InputError(f"{folder}: {cause}; name the folder that holds the book")
    return folder, next(filter(Path.is_file, (folder / "mkdocs.yml", folder / "mkdocs.yaml")), None)


def read_pages(
    pages: Sequence[Rendered], faults: list[Fault], folder: Path, systems: Sequence[str] = (), games: Sequence[str] = ()
) -> tuple[Reading, BookData]:
    reading = link_pages([read_page(page.html, page.file, page.url) for page in pages])
    reading.faults += faults
    return reading, bind(reading, list(systems), folder, list(games))
