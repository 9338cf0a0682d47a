"""One rulebook alone, as an author has changed it."""

import shutil

from pyengine.tables import Book
from site_hooks.book import read_book
from tests.engine.playing import PROJECT

CONFIG = """
site_name: Rewritten
markdown_extensions: [admonition, attr_list]
plugins:
  - rollbook:
      systems: [pyengine.systems.{module}]
"""


def rewritten(folder, system, changes):
    """Each page in `changes` gets new text, or has one passage replaced: `(old, new)`."""
    pages = shutil.copytree(PROJECT / "docs" / system, folder / "docs" / system)
    for name, change in changes.items():
        text = (pages / name).read_text("utf-8")
        assert isinstance(change, str) or change[0] in text
        (pages / name).write_text(change if isinstance(change, str) else text.replace(*change), "utf-8")
    (folder / "mkdocs.yml").write_text(CONFIG.format(module=system.replace("-", "_")), "utf-8")
    return Book(read_book(folder)[1])
