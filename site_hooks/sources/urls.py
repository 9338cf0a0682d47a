"""Where each file goes in the site, so that it works on a disk that ignores case."""

import posixpath
from collections.abc import Iterable
from urllib.parse import quote

from site_hooks.sources.files import HOME_NAMES

SITE_FOLDERS = ("assets/images/", "assets/javascripts/", "assets/stylesheets/", "rollbook/", "search/")
SITE_FILES = ("404.html", "index.html", "sitemap.xml", "assets/images/favicon.png")


class Spellings:
    """On macOS and Windows, `Assets/` and `assets/` become one folder, which a web server knows by only one name."""

    def __init__(self) -> None:
        self.folders: dict[str, str] = {}
        for folder in SITE_FOLDERS:
            self.spell(folder)

    def spell(self, path: str) -> str:
        """With each of its folders spelt as it was when first met."""
        *folders, name = path.split("/")
        spelt = ""
        for folder in folders:
            spelt = self.folders.setdefault(f"{spelt}{folder}/".casefold(), f"{spelt}{folder}/")
        return spelt + name


def site_urls(notes: Iterable[str], attachments: Iterable[str]) -> dict[str, str]:
    """As MkDocs would give them, but where two files want one url (README.md and index.md) each gets its own."""
    paths: dict[str, str] = {}
    files = set(SITE_FILES)
    for file in attachments:
        stem, suffix = posixpath.splitext(file)
        while f"{stem}{suffix}".casefold() in files:
            stem += "-2"
        paths[file] = stem + suffix
        files.add(paths[file].casefold())
    pages = set()
    for file in notes:
        folder, name = posixpath.split(posixpath.splitext(file)[0])
        page = folder if name.lower() in HOME_NAMES else posixpath.join(folder, name)
        if page.casefold() in files:  # Such as map.png.md, a note about map.png.
            page += "-page"
        while page.casefold() in pages:
            page = posixpath.join(page, name)
        pages.add(page.casefold())
        paths[file] = posixpath.join(page, "")
    spellings = Spellings()
    return {file: quote(spellings.spell(path)) for file, path in paths.items()}
