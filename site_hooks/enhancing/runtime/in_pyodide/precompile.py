"""Runs in Pyodide, whose bytecode it makes. The zip is stored, not deflated: it travels gzipped whole."""

import importlib.util
import io
import marshal
import zipfile
from pathlib import Path

CHECKOUT = Path("/checkout")
# A header that zipimport accepts with no source beside it (PEP 552: by hash, unchecked).
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def main(source: str, *paths: str) -> bytes:
    """Compile `paths` from the "library" or the "checkout". The modules that the worker adds go with the library."""
    root = zipfile.Path("/lib/python314.zip") if source == "library" else CHECKOUT
    files = {path: root / path for path in paths}
    if source == "library":
        files |= {
            name: CHECKOUT / "site_hooks/enhancing/runtime/in_pyodide" / name
            for name in ("sitecustomize.py", "_extras.py")
        }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, file in files.items():
            # The library loses its docstrings, and the engine keeps its asserts.
            optimize = 2 if source == "library" else 0
            code = compile(file.read_bytes(), path, "exec", optimize=optimize, dont_inherit=True)
            archive.writestr(zipfile.ZipInfo(f"{path}c"), HEADER + marshal.dumps(code))
    return packed.getvalue()
