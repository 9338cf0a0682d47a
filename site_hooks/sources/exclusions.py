"""The files and folders that stay off the site for where they lie, unless `include` names them."""

import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from pathspec import GitIgnoreSpec

from pyengine.errors import BookError
from site_hooks.sources.front_matter import Fields
from site_hooks.sources.other_tools import JEKYLL, MDBOOK, hugo_config, read_config, texts

FILE_LIST = ".rollbook-files"
"""Marks a folder as a site that Rollbook made."""
ZIP_LABEL = "Rollbook "
"""A packed book's zip comment is this, and then the book's id."""
PRIVATE_FOLDER = re.compile(r"_drafts|[\W\d_]*(?:private|[gd]ms?[\W_]*only)[\W_]*", re.IGNORECASE)
"""Vaults put numbers and emoji before their folders' names."""
JEKYLL_PARTS = {"_data", "_includes", "_layouts", "_plugins", "_sass", "vendor/bundle"}
HUGO_PARTS = {"archetypes", "layouts", "resources/_gen", "themes"}

Test = Callable[[str], object]


class Exclusions:
    """What holds for every kind of book. Paths are given from the book's pages, and a folder's ends in a slash."""

    def __init__(self, folder: Path, include: Iterable[str]) -> None:
        self.folder = folder
        self.included = {PurePosixPath(path.replace("\\", "/").strip("/").casefold()) for path in include}
        self.known: dict[str, str | None] = {}

    def find(self, path: str) -> tuple[str, str] | None:
        """The file or folder for whose sake `path` is left out, and why."""
        parts = PurePosixPath(path).parts
        found = None
        for count in range(1, len(parts) + 1):
            step = "/".join(parts[:count]) + "/" * (count < len(parts) or path.endswith("/"))
            if self.included and PurePosixPath(step.casefold()) in self.included:
                found = None
            elif not found and (reason := self.cached_reason(step)) and not self.inherited(step, reason):
                found = step, reason
        return found

    def inherited(self, path: str, reason: str) -> bool:
        """A pattern that matches a folder matches all in it, which `include` brings back along with it."""
        above = f"{PurePosixPath(path).parent}/"
        return above != "./" and reason == self.cached_reason(above) and not is_private_folder(path)

    def holds_included(self, folder: str) -> bool:
        return any(path.is_relative_to(folder.casefold()) for path in self.included)

    def cached_reason(self, path: str) -> str | None:
        if path not in self.known:
            self.known[path] = self.reason(path)
        return self.known[path]

    def reason(self, path: str) -> str | None:
        if is_private_folder(path):
            return "a private folder"
        if path.endswith("/") and (self.folder / path / FILE_LIST).exists():
            return "a site that Rollbook built"
        return "a packed book, which may hold what is private by now" if packed_book(self.folder / path) else None


class FolderExclusions(Exclusions):
    """A plain folder also loses what its author's own tools leave out."""

    def __init__(self, folder: Path, include: Iterable[str]) -> None:
        super().__init__(folder, include)
        self.tests = [*jekyll_tests(folder), *obsidian_tests(folder)]
        if hugo_config(folder) is not None:
            self.tests.append((lambda path: path.rstrip("/") in HUGO_PARTS, "a part of Hugo's theme"))
        self.ignores: dict[PurePosixPath, GitIgnoreSpec] = {}

    def reason(self, path: str) -> str | None:
        if path.endswith("/") and is_built_site(self.folder / path):
            return "a site that another program built"
        reasons = (reason for test, reason in self.tests if test(path))
        return super().reason(path) or next(reasons, None) or ("in .gitignore" if self.is_ignored(path) else None)

    def is_ignored(self, path: str) -> bool:
        """The nearest .gitignore that speaks of it decides. Case is ignored, as Git does on macOS and Windows."""
        for above in PurePosixPath(path).parents:
            if above not in self.ignores:
                self.ignores[above] = read_gitignore(self.folder / above / ".gitignore")
            below = path[len(f"{above}/") :] if above.name else path
            if (ignored := self.ignores[above].check_file(below.lower()).include) is not None:
                return ignored
        return False


def is_private_folder(path: str) -> bool:
    return path.endswith("/") and bool(PRIVATE_FOLDER.fullmatch(PurePosixPath(path).name))


def is_built_site(folder: Path) -> bool:
    """A vault may well keep its notes in `public`."""
    usual = folder.name in ("public", "_book") or (folder.name == "book" and (folder.parent / MDBOOK[0]).is_file())
    home = (folder / "index.html").is_file() and not any((folder / name).is_file() for name in JEKYLL)
    return folder.name == "_site" or (home and (usual or (folder / "sitemap.xml").is_file()))


def packed_book(file: Path) -> str | None:
    """The id of the book in this file, if it is a zip that `pack` wrote."""
    if file.suffix.lower() != ".zip" or not file.is_file():
        return None
    try:
        with ZipFile(file) as archive:
            comment = archive.comment.decode(errors="replace")
    except BadZipFile:
        return None
    return comment.removeprefix(ZIP_LABEL) if comment.startswith(ZIP_LABEL) else None


def read_gitignore(path: Path) -> GitIgnoreSpec:
    lines = path.read_text("utf-8-sig", "replace").lower().splitlines() if path.is_file() else []
    # Git passes over a pattern that ends in a backslash, and pathspec refuses it.
    return GitIgnoreSpec.from_lines(line for line in lines if line.strip() != "!" and not line.rstrip().endswith("\\"))


def jekyll_tests(folder: Path) -> list[tuple[Test, str]]:
    config = read_config(folder, *JEKYLL)
    if config is None:
        return []
    excluded, included = (
        [pattern.removeprefix("./").strip("/") for pattern in texts(config.get(key))] for key in ("exclude", "include")
    )

    def is_excluded(path: str) -> bool:
        path = path.rstrip("/")
        return path not in included and any(fnmatchcase(path, pattern) for pattern in excluded)

    def is_underscored(path: str) -> bool:
        name = PurePosixPath(path).name
        is_read = name[1:] in ("posts", *texts(config.get("collections"))) or {name, path[:-1]} & {*included}
        return path.endswith("/") and name.startswith("_") and not is_read

    return [
        (is_excluded, "excluded in _config.yml"),
        (lambda path: is_unpublished_by_default(path, config), "unpublished by the defaults in _config.yml"),
        (lambda path: path.rstrip("/") in JEKYLL_PARTS, "a part of Jekyll's theme"),
        (is_underscored, "a folder that Jekyll passes over for its underscore"),
    ]


def is_unpublished_by_default(path: str, config: Fields) -> bool:
    """`defaults` may give `published: false` to a folder or a collection. Other pages may overrule the whole site's."""
    for default in config.get("defaults") or ():
        match default:
            case {"scope": {**scope}, "values": {"published": published}} if str(published).lower() in ("false", "no"):
                pattern = str(scope.get("path", "")).strip("/") or f"_{scope.get('type', '')}"
                if fnmatchcase(path.rstrip("/"), pattern):
                    return True
    return False


def obsidian_tests(folder: Path) -> list[tuple[Test, str]]:
    def setting(file: str, key: str) -> list[str]:
        return texts((read_config(folder / ".obsidian", file) or {}).get(key))

    filters = [obsidian_filter(text, folder) for text in setting("app.json", "userIgnoreFilters")]
    folders = setting("templates.json", "folder") + setting("plugins/templater-obsidian/data.json", "templates_folder")
    templates = {f"{name.strip('/').casefold()}/" for name in folders}
    return [
        (lambda path: any(pattern.search(path) for pattern in filters), "excluded in Obsidian"),
        (lambda path: path.casefold() in templates, "Obsidian's templates"),
    ]


def obsidian_filter(text: str, folder: Path) -> re.Pattern[str]:
    """Either how a path starts, or a /regular expression/."""
    is_pattern = len(text) > 2 and text[0] == text[-1] == "/"
    try:
        return re.compile(text[1:-1] if is_pattern else f"^{re.escape(text)}", re.IGNORECASE)
    except re.error as error:
        cause = f"the excluded files {text} cannot be read ({error})"
        raise BookError(f"{folder / '.obsidian/app.json'}: {cause}; write it more simply in Obsidian") from None
