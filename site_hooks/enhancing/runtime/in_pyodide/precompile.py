"""Runs in Pyodide, whose bytecode it makes. It imports next to nothing, so that the packed library is enough for it."""

import marshal
from _frozen_importlib_external import MAGIC_NUMBER

# A header that zipimport accepts with no source beside it (PEP 552: by hash, unchecked).
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def main(request: bytes) -> bytes:
    """Takes the level of optimisation and each file's source by its path. Gives each file's bytecode."""
    optimize, sources = marshal.loads(request)
    compiled = {
        f"{path}c": HEADER + marshal.dumps(compile(source, path, "exec", optimize=optimize, dont_inherit=True))
        for path, source in sources.items()
    }
    # Version 2 of the format is read by any Python.
    return marshal.dumps(compiled, 2)
