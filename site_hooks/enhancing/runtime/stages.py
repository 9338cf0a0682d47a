"""Makes the generated files, with Deno. Each stage runs again only when what it reads has changed."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sysconfig
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import deflate
from filelock import FileLock

from pyengine.errors import RollbookError
from site_hooks.enhancing.runtime import die_icon
from site_hooks.enhancing.runtime.assets import ASSETS, PACKAGE, ROOT
from site_hooks.enhancing.runtime.imports import Library, imports_in
from site_hooks.enhancing.runtime.trimming import trimmed

IN_PYODIDE = Path(__file__).parent / "in_pyodide"
WEB = PACKAGE / "web"
ENGINE = ROOT / "pyengine"
OLDEST_BROWSERS = "chrome112,firefox114,safari16.4"
REM = re.compile(r"(?<!--rb-rem: )(?<!--rb-rem:)(?<![\w.-])(-?[\d.]+)rem\b")
"""A length that would follow the theme's root size. See `--rb-rem` in look.css."""

# The standard library imports these only when it comes to need them (`_pylong` for the huge numbers of exact odds).
LATE_IMPORTS = {"_ast_unparse", "_colorize", "_pylong", "annotationlib", "copy", "heapq", "warnings"}


def refresh() -> None:
    engine = sorted(ENGINE.rglob("*.py"))
    pinned = [ROOT / "deno.lock", Path(__file__)]
    tools = [*pinned, *IN_PYODIDE.glob("*.*")]

    stage("pyodide", fetch_pyodide, [*tools, IN_PYODIDE.with_name("trimming.py")])
    stage("imports", lambda out: list_modules(out, engine), [*tools, IN_PYODIDE.with_name("imports.py"), *engine])
    stage("library", pack_library, [*tools, ASSETS / "packed.json"])
    stage("engine", lambda out: pack_engine(out, engine), tools + engine)
    stage("icons", draw_icons, [Path(die_icon.__file__)])
    stage("worker", bundle_worker, [*pinned, *(WEB / "worker").iterdir()])
    stage("page", bundle_page, [*pinned, *WEB.rglob("*.*"), *(PACKAGE / "enhancing" / "words").rglob("*.json")])


def stage(name: str, make: Callable[[Path], None], sources: Iterable[Path]) -> None:
    """Run `make` in an empty folder and move in what it wrote, unless it last ran on these very inputs."""
    digest = hashlib.sha256()
    for source in sorted(sources):
        digest.update(source.relative_to(ROOT).as_posix().encode() + source.read_bytes())
    stamp = ASSETS / ".stages" / name
    stamp.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(stamp.with_suffix(".lock")):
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
    (out / "pyodide.bin").write_bytes(squeeze((stock / "pyodide.asm.wasm").read_bytes()))
    (out / "library.json").write_bytes(run_in_pyodide("survey.py"))


def list_modules(out: Path, engine: list[Path]) -> None:
    wanted = set(LATE_IMPORTS)
    for file in engine:
        for found in imports_in(file, package=".".join(file.parent.relative_to(ROOT).parts)):
            wanted |= {found.name, *found.members}
    (out / "packed.json").write_text(json.dumps(sorted(Library.read(ASSETS).needed_by(wanted))))


def pack_library(out: Path) -> None:
    paths = Library.read(ASSETS).paths(json.loads((ASSETS / "packed.json").read_bytes()))
    (out / "library.bin").write_bytes(squeeze(run_in_pyodide("precompile.py", "library", *paths)))


def pack_engine(out: Path, files: list[Path]) -> None:
    paths = [file.relative_to(ROOT).as_posix() for file in files]
    (out / "engine.bin").write_bytes(squeeze(run_in_pyodide("precompile.py", "checkout", *paths)))


def draw_icons(out: Path) -> None:
    for size in die_icon.SIZES:
        (out / f"icon-{size}.bin").write_bytes(die_icon.pixels(size))


def bundle_worker(out: Path) -> None:
    # Pyodide's loader names these for Node alone.
    bundle(WEB / "worker" / "main.ts", out / "worker.js", "--external=node:*", "--external=ws")


def bundle_page(out: Path) -> None:
    # Classic scripts: a page opened from a folder cannot import a module.
    bundle(WEB / "main.ts", out / "page.js", "--format=iife")
    bundle(WEB / "head" / "index.ts", out / "head.js", "--format=iife")
    bundle(WEB / "packed" / "shell.ts", out / "shell.js", "--format=iife")
    bundle(WEB / "offline" / "service-worker.ts", out / "service-worker.js", "--format=iife")
    # Deno's own bundler would leave nested rules as they are, and the oldest browsers that run Pyodide skip those.
    options = ["--bundle", "--minify", f"--target={OLDEST_BROWSERS}", f"--outfile={out / 'page.css'}"]
    deno("run", "--allow-all", "esbuild", str(WEB / "main.css"), *options)
    styles = out / "page.css"
    styles.write_text(REM.sub(r"calc(\1*var(--rb-rem))", styles.read_text("utf-8")), "utf-8")


def stock_pyodide() -> Path:
    """The folder of Pyodide's own files, as published."""
    return Path(deno("run", "--allow-read", str(IN_PYODIDE / "where.ts")).decode().strip())


def squeeze(content: bytes) -> bytes:
    # Plain gzip, but 4% smaller than zlib makes it.
    return bytes(deflate.gzip_compress(content, 12))


def bundle(source: Path, target: Path, *options: str) -> None:
    deno("bundle", str(source), "--platform=browser", "--minify", f"--output={target}", *options)


def run_in_pyodide(script: str, *arguments: str) -> bytes:
    return deno("run", "--allow-read", "--allow-env", str(IN_PYODIDE / "run.ts"), script, *arguments)


def deno(command: str, *arguments: str) -> bytes:
    # An environment's own programs are not on PATH unless it has been activated.
    program = shutil.which("deno", path=os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()]))
    if program is None:
        raise RollbookError("a checkout needs Deno to pack its runtime; run: pip install -e '.[dev]'")
    # Deno takes certificates from the system, as pip does, so that it works behind the same proxies.
    environment = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, "NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1"}
    line = [program, command, "--quiet", "--frozen", *arguments]
    done = subprocess.run(line, cwd=ROOT, env=environment, capture_output=True)
    if done.returncode:
        raise RollbookError(f"deno {command} failed:\n{done.stderr.decode().strip()}")
    return done.stdout
