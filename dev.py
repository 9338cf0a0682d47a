"""Run Rollbook from this checkout, in an environment of its own (.venv). Needs only Python 3.11 or later.

python3 dev.py serve [--port N]     build the five rulebooks and serve them on this computer
python3 dev.py test [PYTEST ARGS]   run the tests; it gets a browser for them if there is none
python3 dev.py lint                 run the linters and type checkers
python3 dev.py bench [TOPIC ...]    measure Rollbook beside its peers
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")

COMMANDS = {
    # The finished site, which saves itself for offline use. `rollbook serve` is the live preview, which does not.
    "serve": ["rollbook host --bind 127.0.0.1"],
    "test": ["pytest --numprocesses 3 --dist worksteal"],
    "lint": [
        "ruff check",
        "ruff format --check",
        "mypy",
        "lint-imports --no-cache",
        "deno lint",
        "deno fmt --check",
        "deno check --frozen site_hooks/web site_hooks/enhancing/runtime",
    ],
    "bench": ["python -m benchmarks"],
}


def run(program: str, *arguments: str) -> int:
    path = os.pathsep.join([str(PROGRAMS), *os.get_exec_path()])
    environment = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, "PATH": path}
    return subprocess.call([shutil.which(program, path=PROGRAMS) or program, *arguments], cwd=ROOT, env=environment)


def install(extras: str) -> None:
    """Make the environment, unless it was made from this same pyproject.toml, in this same place."""
    version = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    if (VENV / f"installed-{version}{extras}").exists():
        return
    print("Installing into .venv, which takes a minute the first time", flush=True)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Python could not make an environment; on Debian or Ubuntu, install python3-venv")
    if run("python", "-m", "pip", "install", "--quiet", "--editable", f".{extras}"):
        sys.exit("The installation failed; it needs to reach PyPI")
    for installed in {"", extras}:
        (VENV / f"installed-{version}{installed}").touch()


def main(command: str = "", *arguments: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Rollbook needs Python 3.11 or later")
    if command not in COMMANDS:
        sys.exit(__doc__)
    install("" if command == "serve" else "[dev]")
    if command == "test" and run("python", "-m", "tests.browser.chromium"):
        return 1
    return max(abs(run(*line.split(), *arguments)) for line in COMMANDS[command])


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
