"""Bundles a book's own Python with all that it imports. What cannot run on a phone fails the build, by name."""

import gzip
import json
import marshal
import os
import subprocess
import sys
from collections.abc import Iterable
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from pyengine.errors import BookError
from site_hooks.enhancing.runtime.imports import Import, Library, imports_in, with_parents

PYODIDES_PYTHON = (3, 14)


def bundle(modules: Iterable[str], folder: Path, assets: Path) -> tuple[bytes, set[str]]:
    """The file that `in_pyodide/_extras.py` unpacks, and the modules of `pyengine` that the book's Python imports."""
    library = Library.read(assets)
    search = Search(folder.resolve(), library)
    for module in modules:
        search.add(module, "mkdocs.yml")

    packed = set(json.loads((assets / "packed.json").read_bytes()))
    added = library.needed_by(search.standard) - packed
    with ZipFile(assets / "python_stdlib.zip") as whole:
        files = search.files | {path: whole.read(path) for path in library.paths(added)}
    if sys.version_info[:2] == PYODIDES_PYTHON and find_spec("pyodide_build"):
        files = compiled(files)
    others = sorted(library.modules.keys() - packed - added)
    # Version 2 of the format does not depend on what the building process has in memory.
    return gzip.compress(marshal.dumps((dict(sorted(files.items())), others), 2), mtime=0), search.engine


def compiled(files: dict[str, bytes]) -> dict[str, bytes]:
    """The same files with bytecode for source, which otherss each phone the compiling."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "book.zip")
        with ZipFile(path, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        command = [sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", str(path)]
        # With any date set that a zip can hold, bytecode carries no timestamp: the same source gives the same file.
        environment = os.environ | {"SOURCE_DATE_EPOCH": "1000000000"}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise BookError(f"pyodide py-compile failed: {' '.join(done.stderr.split()[-40:])}")
        with ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}


class Search:
    """Follows imports without running them: through the book's folder, then the installed packages."""

    def __init__(self, folder: Path, library: Library) -> None:
        self.folder = folder
        self.library = library
        self.standard: set[str] = set()
        self.engine: set[str] = set()
        self.files: dict[str, bytes] = {}
        self.specs: dict[str, ModuleSpec] = {}

    def add(self, module: str, place: str) -> None:
        if _is_standard(module):
            self._add_standard(module, place)
        elif module.partition(".")[0] == "pyengine":
            self.engine.add(module)
        else:
            for name in with_parents(module):
                if name not in self.specs:
                    self._add_module(name, place)

    def _add_standard(self, module: str, place: str) -> None:
        if (twin := self.folder / f"{module}.py").exists():
            raise BookError(f'{twin.name}: Python has a "{module}" of its own; give this file another name')
        if module not in self.library.modules:
            raise BookError(f'{place}: "{module}" is not in the Python that runs in a browser; do without it')
        self.standard.add(module)

    def _add_module(self, name: str, place: str) -> None:
        spec = self._find(name)
        if spec is None:
            raise BookError(f'{place}: there is no module "{name}"; install it, or put it beside mkdocs.yml')
        if spec.origin and not spec.origin.endswith(".py"):
            raise BookError(f'{place}: "{name}" is compiled code, which cannot run in a browser; do without it')
        self.specs[name] = spec
        if spec.origin:
            self._add_source(name, Path(spec.origin), place)

    def _add_source(self, name: str, file: Path, place: str) -> None:
        is_package = file.stem == "__init__"
        root = file.parents[name.count(".") + is_package]
        own = root == self.folder
        path = file.relative_to(root).as_posix()
        # A package may pick its modules by name. An installed one may also read data; a book's might be private.
        for member in file.parent.rglob("*.py" if own else "*") if is_package else [file]:
            if member.is_file() and not member.name.endswith((".pyc", ".pyi", *EXTENSION_SUFFIXES)):
                self.files[member.relative_to(root).as_posix()] = member.read_bytes()
        try:
            imports = list(imports_in(file, name if is_package else name.rpartition(".")[0]))
        except SyntaxError as error:
            raise BookError(f"{path}:{error.lineno}: {error.msg}; correct it") from None
        for found in imports:
            here = f"{path}:{found.line}" if own else f'{place}: by way of "{name}"'
            # What an installed package imports in its functions is mostly for extras that no book asks for.
            extra = found.late and not own
            if extra and _is_standard(found.name):
                continue
            if found.optional or extra:
                self._try(found, here)
            else:
                self._follow(found, here)

    def _follow(self, found: Import, place: str) -> None:
        self.add(found.name, place)
        for member in found.members:
            if (
                member in self.library.modules
                or member.startswith("pyengine.")
                or (found.name in self.specs and self._find(member))
            ):
                self.add(member, place)

    def _try(self, found: Import, place: str) -> None:
        before = dict(self.specs), dict(self.files), set(self.standard)
        try:
            self._follow(found, place)
        except BookError:
            self.specs, self.files, self.standard = before

    def _find(self, name: str) -> ModuleSpec | None:
        parent, _, last = name.rpartition(".")
        within = self.specs[parent].submodule_search_locations if parent else [str(self.folder), *sys.path]
        # By its last part alone, or a package with no __init__.py would look for its parent among the imported.
        return PathFinder.find_spec(last, list(within or []))


def _is_standard(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names
