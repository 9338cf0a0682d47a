"""Start a book, with a workflow that publishes it on GitHub Pages. No file is ever overwritten.

A folder that already holds Markdown stays as it is, and gains only what publishing needs.

examples:
  rollbook new my-book               a small book to start from
  rollbook new my-book --rulebooks   a copy of the five rulebooks, to change as you like
  rollbook new ~/vault               publish the notes that you have
"""

import re
import secrets
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

import yaml

from pyengine.errors import InputError
from site_hooks.commands.origin import UNKNOWN, installed_from
from site_hooks.enhancing.runtime import RULEBOOKS
from site_hooks.sources.files import NOTES, list_contents
from site_hooks.sources.locating import locate
from site_hooks.sources.settings import SETTINGS, id_from_name, title_of

STARTER = Path(__file__).with_name("starter")
REQUIREMENTS = "requirements.txt"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new folder, or one that holds Markdown")
    parser.add_argument("--rulebooks", action="store_true", help="copy the five rulebooks")


def run(args: Namespace) -> None:
    folder: Path = args.folder
    if not folder.exists():
        folder.mkdir(parents=True)
    _, config_file = locate(folder)
    written = bool(config_file) or holds_markdown(folder)
    if written and args.rulebooks:
        raise InputError(f"{folder}: there is a book here already; name a new folder for the rulebooks")
    if not written:
        files = copy_of(RULEBOOKS, None) if args.rulebooks else copy_of(STARTER / "book", title_of(folder))
    else:
        files = {} if config_file else {SETTINGS: settings_for(folder)}
    source = installed_from()
    files |= {
        ".github/workflows/publish.yml": (STARTER / "publish.yml").read_bytes(),
        ".gitignore": b"/site/\n/_site/\n/.venv/\n__pycache__/\n",
        REQUIREMENTS: requirements(source).encode(),
    }
    kept = [name for name, content in files.items() if not create(folder / name, content)]
    print(f"{'Added publishing to' if written else 'Started a book in'} {folder}.")
    for name in kept:
        print(f"Kept your {name}." + f" It needs this line: rollbook[compile] @ {source}" * (name == REQUIREMENTS))
    print(f"\nTo read it:     rollbook serve {shlex.quote(str(folder))}")
    print('To publish it:  push the folder to GitHub, and under Settings > Pages set Source to "GitHub Actions".')
    if source == UNKNOWN or source.startswith("git+file:"):
        print(f"                First put a git URL of Rollbook that GitHub can reach in {REQUIREMENTS}.")
    if written:
        print("                Private notes stay off the site, but a public repository shows every file in it.")


def holds_markdown(folder: Path) -> bool:
    contents = list_contents(folder.resolve())
    return bool(contents.notes or contents.faults) or any(Path(file).suffix in NOTES for file in contents.skipped)


def copy_of(book: Path, title: str | None) -> dict[str, bytes]:
    """With an id of its own, or it would share its saves with every other copy."""
    paths = [*book.glob("docs/**/*"), *(book.glob("*.py") if title else ())]
    config = (book / "mkdocs.yml").read_text("utf-8")
    config = re.sub(r"(?m)^( +id): .*", rf"\1: book-{secrets.token_hex(6)}", config, count=1)
    if title:
        config = yaml.safe_dump({"site_name": title}, allow_unicode=True) + config.partition("\n")[2]
    files = {path.relative_to(book).as_posix(): path.read_bytes() for path in paths if path.is_file()}
    return files | {"mkdocs.yml": config.encode()}


def settings_for(folder: Path) -> bytes:
    """No other book has the id. It starts with the folder's id so far, by which games begun on it are found."""
    book_id = f"{id_from_name(folder)}-{secrets.token_hex(4)}"
    text = yaml.safe_dump({"title": title_of(folder), "language": "en"}, allow_unicode=True, sort_keys=False)
    return f'{text}# Players\' saves are kept under this id: leave it as it is.\nid: "{book_id}"\n'.encode()


def requirements(source: str) -> str:
    advice = "Fill in the git URL of Rollbook's repository." if source == UNKNOWN else "Where Rollbook came from."
    return f"# {advice} It is not on PyPI, so keep the URL.\nrollbook[compile] @ {source}\n"


def create(path: Path, content: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        return False
    return True
