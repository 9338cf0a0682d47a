"""A book is a folder with a mkdocs.yml, or any folder of Markdown. Every command reads and builds it through here.

MkDocs is slow to import and a plain folder is read without it, so it is imported only where it is needed.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from pyengine.data import BookData
from site_hooks.reading.book import read_pages
from site_hooks.reading.model import Reading
from site_hooks.rendering.notes import RenderCache, render_folder
from site_hooks.sources.built_site import is_enhanced
from site_hooks.sources.locating import locate


def read_book(path: Path | str) -> tuple[Reading, BookData]:
    """The book's tables and walkthroughs, from its pages as the site would show them. Nothing is written."""
    folder, config_file = locate(path)
    if is_enhanced(folder):
        from site_hooks.rendering.generated.book import read_site

        return read_site(folder)
    if config_file:
        from site_hooks.rendering.mkdocs.project import read_project

        return read_project(config_file)
    rendered = render_folder(folder)
    return read_pages(rendered.notes, rendered.faults, folder)


def build_book(
    path: Path | str, out: Path | str, *, packed: bool = False, serving: bool = False, cached: RenderCache | None = None
) -> Path:
    """Make the site in `out`, and return that. A build that fails leaves the last one as it was."""
    from site_hooks.delivery.output import check_output, lock, replace_site
    from site_hooks.delivery.packing.archive import remove_old_zips
    from site_hooks.enhancing.head import find_settings
    from site_hooks.rendering.mkdocs.project import build_project

    folder, config_file = locate(path)
    out = Path(out)
    with lock(out), TemporaryDirectory(prefix="rollbook-") as scratch:
        check_output(out)
        built = Path(scratch, "site")
        if is_enhanced(folder):
            from site_hooks.rendering.generated.copies import copy_site

            copy_site(folder, built, packed=packed)
        else:
            build_project(folder, config_file, built, out, packed=packed, serving=serving, cached=cached)
        book_ids = {find_settings(site).get("id", "") for site in (out, built)}
        replace_site(built, out)
        remove_old_zips(out, book_ids)
    return out


def pack_book(book: Path, out: Path) -> Path:
    """Make the zip at `out`, and return that."""
    from site_hooks.delivery.packing.archive import check_target, write_zip
    from site_hooks.delivery.packing.shell import make_portable

    check_target(out)
    with TemporaryDirectory(prefix="rollbook-") as scratch:
        site = build_book(book, Path(scratch, "site"), packed=True)
        write_zip(site, make_portable(site), out)
    return out
