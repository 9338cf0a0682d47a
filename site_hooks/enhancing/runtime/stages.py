"""Makes the generated files. Each stage runs again only when what it reads has changed."""

import hashlib
import io
import json
import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

import deflate
from filelock import FileLock

from site_hooks.enhancing.runtime import die_icon
from site_hooks.enhancing.runtime.assets import ASSETS, PACKAGE, ROOT
from site_hooks.enhancing.runtime.deno import IN_PYODIDE, bundle, bundle_for, precompile, run_in_pyodide, stock_pyodide
from site_hooks.enhancing.runtime.imports import Library, imports_in
from site_hooks.enhancing.runtime.trimming import trimmed

WEB = PACKAGE / "web"
ENGINE = ROOT / "pyengine"
OLDEST_BROWSERS = "chrome112,firefox114,safari16.4"
REM = re.compile(r"(?<!--rb-rem: )(?<!--rb-rem:)(?<![\w.-])(-?[\d.]+)rem\b")
"""A length that would follow the theme's root size. See `--rb-rem` in look.css."""
SYSTEM = re.compile(r"pyengine/systems/(\w+)/")
RELATIVE_IMPORT = re.compile(r'(?:from|import) "(\.[^"]+)"')

# The standard library imports these only when it comes to need them (`_pylong` for the huge numbers of exact odds).
LATE_IMPORTS = {"_ast_unparse", "_colorize", "_pylong", "annotationlib", "copy", "heapq", "warnings"}


def refresh() -> None:
    engine = sorted(ENGINE.rglob("*.py"))
    pinned = [ROOT / "deno.lock", Path(__file__), IN_PYODIDE.with_name("deno.py")]
    tools = [*pinned, *IN_PYODIDE.glob("*.*")]

    stage("pyodide", fetch_pyodide, [*tools, IN_PYODIDE.with_name("trimming.py")])
    stage("imports", lambda out: list_modules(out, engine), [*tools, IN_PYODIDE.with_name("imports.py"), *engine])
    stage("library", pack_library, [*tools, ASSETS / "packed.json"])
    stage("engine", lambda out: pack_engine(out, engine), tools + engine)
    stage("icons", draw_icons, [Path(die_icon.__file__)])
    for name, (entry, make) in BUNDLES.items():
        stage(name, lambda out: make(WEB / entry, out / name), [*pinned, *with_imports(WEB / entry)])  # noqa: B023


def stage(name: str, make: Callable[[Path], None], sources: Iterable[Path]) -> None:
    """Run `make` in an empty folder and move in what it wrote, unless it last ran on these very inputs."""
    digest = hashlib.sha256()
    for source in sorted(sources):
        digest.update(source.relative_to(ROOT).as_posix().encode() + source.read_bytes())
    stamp = ASSETS / ".stages" / name
    stamp.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{stamp}.lock"):
        if stamp.exists() and stamp.read_text() == digest.hexdigest():
            return
        with TemporaryDirectory(dir=stamp.parent) as out:
            make(Path(out))
            stamp.unlink(missing_ok=True)
            for file in Path(out).iterdir():
                file.replace(ASSETS / file.name)
        stamp.write_text(digest.hexdigest())


def fetch_pyodide(out: Path) -> None:
    stock = stock_pyodide()
    script, loader = ((stock / name).read_text("utf-8") for name in ("pyodide.asm.mjs", "pyodide.mjs"))
    (out / "pyodide.js").write_text(trimmed(script, loader), "utf-8")
    shutil.copyfile(stock / "python_stdlib.zip", out / "python_stdlib.zip")
    (out / "pyodide.bin").write_bytes(compress((stock / "pyodide.asm.wasm").read_bytes()))
    (out / "library.json").write_bytes(run_in_pyodide("survey.py", stock / "python_stdlib.zip"))


def list_modules(out: Path, engine: list[Path]) -> None:
    wanted = set(LATE_IMPORTS)
    for file in engine:
        for found in imports_in(file, package=".".join(file.parent.relative_to(ROOT).parts)):
            wanted |= {found.name, *found.members}
    (out / "packed.json").write_text(json.dumps(sorted(Library.read(ASSETS).needed_by(wanted))))


def pack_library(out: Path) -> None:
    paths = Library.read(ASSETS).paths(json.loads((ASSETS / "packed.json").read_bytes()))
    added = {name: (IN_PYODIDE / name).read_bytes() for name in ("sitecustomize.py", "_extras.py")}
    (out / "library.bin").write_bytes(library_of(paths, added))


def library_of(paths: Iterable[str], added: dict[str, bytes]) -> bytes:
    """Those files of the standard library, without their docstrings."""
    with ZipFile(whole := ASSETS / "python_stdlib.zip") as archive:
        sources = {path: archive.read(path) for path in paths} | added
    return compress(zipped(precompile(sources, whole, optimize=2)))


def pack_engine(out: Path, files: list[Path]) -> None:
    """Each of our systems is a file of its own, which only a book that uses it carries."""
    sources = {file.relative_to(ROOT).as_posix(): file.read_bytes() for file in files}
    parts: defaultdict[str, dict[str, bytes]] = defaultdict(dict)
    # Pyodide starts in a third of the time from the library that is already compiled.
    with TemporaryDirectory() as scratch:
        library = Path(scratch, "library.zip")
        library.write_bytes(deflate.gzip_decompress((ASSETS / "library.bin").read_bytes()))
        for path, bytecode in precompile(sources, library).items():
            parts[f"system-{found[1]}" if (found := SYSTEM.match(path)) else "engine"][path] = bytecode
    for name, part in parts.items():
        (out / f"{name}.bin").write_bytes(compress(zipped(part)))


def zipped(files: dict[str, bytes]) -> bytes:
    """Stored, not deflated: it travels gzipped whole."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content)
    return buffer.getvalue()


def compress(content: bytes) -> bytes:
    # Plain gzip, but 4% smaller than zlib makes it.
    return bytes(deflate.gzip_compress(content, 12))


def draw_icons(out: Path) -> None:
    for size in die_icon.SIZES:
        (out / f"icon-{size}.bin").write_bytes(die_icon.pixels(size))


def with_imports(entry: Path) -> set[Path]:
    """A script or stylesheet, and every file of ours that it leads to."""
    found, waiting = set(), [entry]
    while waiting:
        if (file := waiting.pop().resolve()) not in found and file.exists():
            found.add(file)
            waiting += (file.parent / path for path in RELATIVE_IMPORT.findall(file.read_text("utf-8")))
    return found


def bundle_worker(source: Path, target: Path) -> None:
    # Pyodide's loader names these for Node alone.
    bundle(source, target, "--external=node:*", "--external=ws")


def bundle_classic(source: Path, target: Path) -> None:
    """A page opened from a folder cannot import a module."""
    bundle(source, target, "--format=iife")


def bundle_head(source: Path, target: Path) -> None:
    """It must parse in a browser that is too old, to say so."""
    bundle_for("es2017", source, target)


def bundle_styles(source: Path, target: Path) -> None:
    bundle_for(OLDEST_BROWSERS, source, target)
    target.write_text(REM.sub(r"calc(\1*var(--rb-rem))", target.read_text("utf-8")), "utf-8")


BUNDLES = {
    "worker.js": ("worker/main.ts", bundle_worker),
    "page.js": ("main.ts", bundle_classic),
    "head.js": ("head/index.ts", bundle_head),
    "shell.js": ("packed/shell.ts", bundle_classic),
    "service-worker.js": ("offline/service-worker.ts", bundle_classic),
    "page.css": ("main.css", bundle_styles),
}
