import gzip
import marshal
import sys
from importlib.util import find_spec
from textwrap import dedent

import pytest

from pyengine.errors import BookError
from site_hooks.enhancing.runtime import ensure_assets
from site_hooks.enhancing.runtime.own_python import PYODIDES_PYTHON, bundle


@pytest.fixture(scope="module")
def assets():
    return ensure_assets()


@pytest.fixture
def bundled(tmp_path, assets):
    """The paths in the bundle of a book whose system is `own`, as source whether or not they were compiled."""

    def bundled(source, **others):
        for name, text in {"own.py": source, **others}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(dedent(text))
        files, _ = marshal.loads(gzip.decompress(bundle(["own"], tmp_path, assets)[0]))
        assert ("own.pyc" in files) == (sys.version_info[:2] == PYODIDES_PYTHON and bool(find_spec("pyodide_build")))
        return {path.replace(".pyc", ".py") for path in files}

    return bundled


def test_what_is_packed_already_is_not_bundled(bundled):
    assert bundled("import json, math, os.path\nfrom pyengine import System") == {"own.py"}


@pytest.mark.parametrize(
    ("source", "path"),
    [
        ("import statistics", "random.py"),
        ("def late():\n    import csv", "csv.py"),
        ("from xml.dom import minidom", "xml/dom/minidom.py"),
        ("import importlib\nimportlib.import_module('graphlib')", "graphlib.py"),
        ("import asyncio", "asyncio/base_events.py"),
        ("import d20", "d20/grammar.lark"),
        ("import d20", "lark/lark.py"),
    ],
)
def test_imports_are_followed(bundled, source, path):
    assert path in bundled(source)


def test_only_the_books_code_in_use_is_published(bundled):
    others = {
        "rules/__init__.py": "from . import dice",
        "rules/dice.py": "from .deep import table",
        "rules/deep/table.py": "import colorsys",
        "rules/secret.md": "The innkeeper did it.",
        "deploy.py": "TOKEN = 1",
    }
    expected = {"own.py", "rules/__init__.py", "rules/dice.py", "rules/deep/table.py", "colorsys.py"}
    assert bundled("import rules", **others) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def late():\n    import tkinter", 'own.py:2: "tkinter" is not in the Python that runs in a browser'),
        ("def late():\n    import nowhere", 'own.py:2: there is no module "nowhere"'),
        ("from lxml import etree", 'own.py:1: "lxml.etree" is compiled code'),
        ("import nh3", 'own.py:1: by way of "nh3": "nh3.nh3" is compiled code'),
        ("from parts import bad", 'parts/bad.py:1: "curses" is not in'),
        ("def late():\n    import typo", "typo.py:1: invalid syntax"),
        ("from . import sibling", "own.py:1: a relative import"),
        ("import calendar", 'calendar.py: Python has a "calendar" of its own'),
        ("try:\n    import parts.bad\nexcept ImportError:\n    pass\nimport parts.bad", 'bad.py:1: "curses"'),
    ],
)
def test_what_cannot_run_fails_by_name(bundled, source, message):
    with pytest.raises(BookError, match=message):
        bundled(source, **{"parts/bad.py": "import curses", "typo.py": "def", "calendar.py": ""})


@pytest.mark.parametrize(
    "source",
    [
        "try:\n    import lxml.etree\nexcept ImportError:\n    pass",
        "import typing\nif typing.TYPE_CHECKING:\n    import nowhere",
        "if __name__ == '__main__':\n    import tkinter",
        "import sys\nif sys.platform == 'win32':\n    import winreg",
    ],
)
def test_an_import_that_the_code_can_do_without_is_left_out(bundled, source):
    assert bundled(source) == {"own.py"}
