"""What Git, Jekyll, Hugo and Obsidian leave out of a plain folder."""

import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec

from pyengine.errors import BookError
from site_hooks.sources.exclusions import Exclusions
from site_hooks.sources.front_matter import Fields
from site_hooks.sources.other_tools import JEKYLL, MDBOOK, hugo_config, read_config, texts

JEKYLL_PARTS = {"_data", "_includes", "_layouts", "_plugins", "_sass", "vendor/bundle"}
HUGO_PARTS = {"archetypes", "layouts", "resources/_gen", "themes"}

Exclusion = tuple[Callable[[str], object], str]
"""Whether a path is left out, and the reason to give."""


class FolderExclusions(Exclusions):
    """A plain folder also loses what its author's own tools leave out."""

    def __init__(self, folder: Path, include: Iterable[str]) -> None:
        super().__init__(folder, include)
        self.rules = [*jekyll_rules(folder), *obsidian_rules(folder)]
        if hugo_config(folder) is not None:
            self.rules.append((lambda path: path.rstrip("/") in HUGO_PARTS, "a part of Hugo's theme"))
        self.ignores: dict[PurePosixPath, GitIgnoreSpec] = {}

    def reason(self, path: str) -> str | None:
        if path.endswith("/") and is_built_site(self.folder / path):
            return "a site that another program built"
        reasons = (reason for applies, reason in self.rules if applies(path))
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


def is_built_site(folder: Path) -> bool:
    """A vault may well keep its notes in `public`."""
    usual = folder.name in ("public", "_book") or (folder.name == "book" and (folder.parent / MDBOOK[0]).is_file())
    home = (folder / "index.html").is_file() and not any((folder / name).is_file() for name in JEKYLL)
    return folder.name == "_site" or (home and (usual or (folder / "sitemap.xml").is_file()))


def read_gitignore(path: Path) -> GitIgnoreSpec:
    lines = path.read_text("utf-8-sig", "replace").lower().splitlines() if path.is_file() else []
    # Git passes over a pattern that ends in a backslash, and pathspec refuses it.
    return GitIgnoreSpec.from_lines(line for line in lines if line.strip() != "!" and not line.rstrip().endswith("\\"))


def jekyll_rules(folder: Path) -> list[Exclusion]:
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


def obsidian_rules(folder: Path) -> list[Exclusion]:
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
