"""Runs in Pyodide. Imports each module of its standard library, to learn which ones work and what each one needs."""

import sys

AT_START = sorted(sys.modules)

# Importing these does something: prints a poem, opens a browser, runs a program.
NOT_LIBRARIES = ("this", "antigravity", "__hello__", "__phello__", "__main__")


def main() -> bytes:
    # Imported here, so that they are not taken for what Pyodide itself starts with.
    import builtins
    import importlib.util
    import json
    import warnings
    import zipfile
    from typing import Any

    files = zipfile.ZipFile("/lib/python314.zip").namelist()
    paths = {
        file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
        for file in files
        if file.endswith(".py")
    }
    needs: dict[str, set[str]] = {}
    plain_import = builtins.__import__

    def noting_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        module = plain_import(name, globals, locals, fromlist, level)
        importer = globals or {}
        name = importlib.util.resolve_name("." * level + name, importer.get("__package__"))
        needs.setdefault(importer.get("__name__", ""), set()).update([name], (f"{name}.{x}" for x in fromlist or ()))
        return module

    # Modules that are already loaded must run again for their imports to be seen.
    for name in set(sys.modules) - set(AT_START):
        del sys.modules[name]
    builtins.__import__ = noting_import
    warnings.simplefilter("ignore")
    working = set(AT_START)
    for name in sorted({*paths, *sys.builtin_module_names}):
        if not set(name.split(".")) & set(NOT_LIBRARIES):
            try:
                importlib.import_module(name)
            except Exception:
                continue
            working.add(name)
    modules = {
        name: {"path": paths.get(name), "needs": sorted(needs.get(name, set()) & working)} for name in sorted(working)
    }
    return json.dumps({"at_start": AT_START, "modules": modules}).encode()
