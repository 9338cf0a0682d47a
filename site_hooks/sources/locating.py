"""A book is a folder with a mkdocs.yml, or any folder of Markdown."""

from pathlib import Path

from pyengine.errors import InputError


def locate(path: Path | str) -> tuple[Path, Path | None]:
    """The book's folder, and its MkDocs configuration if it has one."""
    folder = Path(path)
    if not folder.is_dir():
        cause = "this is a file" if folder.exists() else "there is no such folder"
        raise InputError(f"{folder}: {cause}; name the folder that holds the book")
    return folder, next(filter(Path.is_file, (folder / "mkdocs.yml", folder / "mkdocs.yaml")), None)
