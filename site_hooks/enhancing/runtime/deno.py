"""Runs Deno, which fetches Pyodide, runs Python in it, and bundles the browser's code."""

import marshal
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

from pyengine.errors import RollbookError
from site_hooks.enhancing.runtime.assets import ROOT

IN_PYODIDE = Path(__file__).parent / "in_pyodide"


def deno(command: str, *arguments: str, stdin: bytes = b"") -> bytes:
    # An environment's own programs are not on PATH unless it has been activated.
    program = shutil.which("deno", path=os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()]))
    if program is None:
        raise RollbookError("a checkout needs Deno to pack its runtime; run: pip install -e '.[dev]'")
    # Deno takes certificates from the system, as pip does, so that it works behind the same proxies.
    environment = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, "NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1"}
    line = [program, command, "--quiet", "--frozen", *arguments]
    done = subprocess.run(line, cwd=ROOT, env=environment, input=stdin, capture_output=True)
    if done.returncode:
        raise RollbookError(f"deno {command} failed:\n{done.stderr.decode().strip()}")
    return done.stdout


def bundle(source: Path, target: Path, *options: str) -> None:
    deno("bundle", str(source), "--platform=browser", "--minify", f"--output={target}", *options)


def bundle_for(browsers: str, source: Path, target: Path) -> None:
    """Deno's own bundler leaves new syntax as it is. This one rewrites it, but cannot find packages."""
    options = ["--bundle", "--minify", f"--target={browsers}", f"--outfile={target}"]
    deno("run", "--allow-all", "esbuild", str(source), *options)


def stock_pyodide() -> Path:
    """The folder of Pyodide's own files, as published."""
    return Path(deno("run", "--allow-read", str(IN_PYODIDE / "where.ts")).decode().strip())


def run_in_pyodide(script: str, library: Path, stdin: bytes = b"") -> bytes:
    """`library` is a zip of the standard library, or of as much as the script needs."""
    return deno("run", "--allow-read", "--allow-env", str(IN_PYODIDE / "run.ts"), script, str(library), stdin=stdin)


def precompile(sources: dict[str, bytes], library: Path, optimize: int = 0) -> dict[str, bytes]:
    """Pyodide's bytecode for each source file, by its path."""
    return dict(marshal.loads(run_in_pyodide("precompile.py", library, marshal.dumps((optimize, sources), 2))))
