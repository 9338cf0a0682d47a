"""Each patch in docs/manual/runtime.md counts on some code that is not ours. These fail when that code changes."""

import re
import subprocess
import sys
from functools import cache
from importlib.resources import files
from zipfile import ZipFile

import pytest

from site_hooks.enhancing.runtime import RULEBOOKS, ensure_assets
from site_hooks.enhancing.runtime.deno import stock_pyodide
from site_hooks.enhancing.runtime.imports import Library
from site_hooks.enhancing.runtime.trimming import ALL_EXPORTS, ASSIGNMENTS

IPAD = r'navigator\.platform==="MacIntel"&&typeof navigator\.maxTouchPoints'

# For each patch, the files that it counts on and what it expects to find in each.
TARGETS = {
    "Trimmed script": {"pyodide.asm.mjs": [re.escape(ALL_EXPORTS), ASSIGNMENTS.pattern, "export default "]},
    "Stub modules": {
        "pyodide.asm.mjs": [r"_package_loader", r"init_loaded_packages\(\)", "SITE_PACKAGES", "DSO_DIR"],
        "pyodide/__init__.py": [r"from \.webloop import _initialize_event_loop"],
        "traceback.py": [r"\nimport _colorize\n"],
    },
    "Snapshot": {"pyodide.mjs": ["_loadSnapshot"], "pyodide.asm.mjs": ["_makeSnapshot", "makeMemorySnapshot"]},
    "Handed files": {"pyodide.mjs": [r"WebAssembly\.instantiateStreaming\(", r"fetch\(", "createPyodideModule"]},
    "Touch points": {"pyodide.mjs": [IPAD], "pyodide.asm.mjs": [IPAD]},
    "Delayed search index": {"material": ["new XMLHttpRequest", r'new URL\("search/search_index\.json"']},
    "Unwatched contents": {"material": [r'\("\.md-ellipsis"\)', "new IntersectionObserver"]},
    "Held pages": {"material": ["new XMLHttpRequest", r'\.open\("GET",']},
    "Relocated sitemap": {"material": [r'parseFromString\(\w+,"text/xml"\)', r'new URL\("sitemap\.xml"', '"loc"']},
    "First popstate listener": {"material": [r'\(window,"popstate"\)']},
    "Packed navigation": {"material": [r"window\.document\$=", r"window\.location\$=", 'search/search_index.js"']},
}


@cache
def source(name):
    if name == "material":
        scripts = files("material").joinpath("templates/assets/javascripts").iterdir()
        return next(file for file in scripts if re.fullmatch(r"bundle\.\w+\.min\.js", file.name)).read_text("utf-8")
    if name.endswith(".py"):
        with ZipFile(ensure_assets() / "python_stdlib.zip") as library:
            return library.read(name).decode()
    return (stock_pyodide() / name).read_text("utf-8")


@pytest.mark.parametrize("patch", TARGETS)
def test_a_patchs_target_is_as_it_was(patch):
    targets = TARGETS[patch].items()
    assert [(name, each) for name, expected in targets for each in expected if not re.search(each, source(name))] == []
    assert f"| {patch} |" in (RULEBOOKS / "docs/manual/runtime.md").read_text("utf-8")


def test_python_still_collects_at_exit_unless_the_collector_is_frozen():
    cycle = "class Cycle:\n def __del__(self, say=print): say('collected')\nit = Cycle(); it.self = it; del it"
    for first, said in {"": "collected", "atexit.register(gc.freeze)": ""}.items():
        script = f"import atexit, gc\n{first}\n{cycle}"
        assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == said


def test_python_still_collects_again_and_again_while_many_objects_are_made_unless_told_otherwise():
    def collections(first):
        count = "sum(each['collections'] for each in gc.get_stats())"
        script = f"import gc, json\n{first}\nbefore = {count}; json.loads(str([[]] * 100_000)); print({count} - before)"
        return int(subprocess.check_output([sys.executable, "-c", script]))

    assert collections("") > 25
    assert collections("from site_hooks.commands.cli import collect_seldom; collect_seldom()") == 0


def test_the_stubs_keep_the_real_modules_out_of_a_start():
    assert {"asyncio", "asyncio.events", "pyodide.webloop"} & {*Library.read(ensure_assets()).at_start} == {
        "pyodide.webloop"
    }
