"""Runs in Pyodide, whose bytecode it makes. The zip is stored, not deflated: it travels gzipped whole."""

import importlib.util
import io
import marshal
import zipfile
from pathlib import Path

# A header that zipimport accepts with no source beside it (PEP 552: by hash, unchecked).
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def main(source: str, *paths: str) -> bytes:
    root = zipfile.Path("/lib/python314.zip") if source == "library" else Path("/checkout")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in paths:
            # Pyodide's own package reads its docstrings as it starts. The engine keeps its asserts.
            optimize = 0 if source == "checkout" else 1 if "pyodide" in path else 2
            code = compile((root / path).read_bytes(), path, "exec", optimize=optimize, dont_inherit=True)
            archive.writestr(zipfile.ZipInfo(f"{path}c"), HEADER + marshal.dumps(code))
    return packed.getvalue()
