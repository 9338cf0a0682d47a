"""Runs in Pyodide. Imports each module of its standard library, to learn which ones work and what each one needs."""

import sys

AT_START = sorted(sys.modules)

# Importing these does something: prints a poem, opens a browser, runs a program.
NOT_LIBRARIES = {"this", "antigravity", "__hello__", "__phello__", "__main__"}


def main(_: bytes) -> bytes:
    # Imported here, so that they are not taken for what Pyodide itself starts with.
    import builtins
    import importlib.util
    import json
    import warnings
    import zipfile
    from typing import Any

    files = [file for file in zipfile.ZipFile("/lib/python314.zip").namelist() if file.endswith(".py")]
    paths = {file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file for file in files}
    needs: dict[str, set[str]] = {}
    underway: list[str] = []
    plain_import = builtins.__import__

    def noting_import(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        caller = globals or {}
        wanted = importlib.util.resolve_name("." * level + name, caller.get("__package__"))
        # A module written in C has no frame, so its imports seem to come from the import system.
        importer = caller.get("__name__", "")
        if importer == "importlib._bootstrap":
            importer = underway[-1]
        needs.setdefault(importer, set()).update([wanted], (f"{wanted}.{part}" for part in fromlist or ()))
        underway.append(wanted)
        try:
            return plain_import(name, globals, locals, fromlist, level)
        finally:
            underway.pop()

    # Modules that are already loaded must run again for their imports to be seen.
    for name in set(sys.modules) - set(AT_START):
        del sys.modules[name]
    builtins.__import__ = noting_import
    warnings.simplefilter("ignore")
    working = set(AT_START)
    for name in sorted({*paths, *sys.builtin_module_names}):
        if NOT_LIBRARIES.isdisjoint(name.split(".")):
            try:
                noting_import(name, {"__name__": "the survey"})
            except Exception:
                continue
            working.add(name)

    def path_of(name: str) -> str | None:
        # Stubs have no spec, and frozen modules are inside the interpreter.
        spec = getattr(sys.modules.get(name), "__spec__", None)
        return paths.get(name) if spec and spec.origin != "frozen" else None

    modules = {name: {"path": path_of(name), "needs": sorted(needs.get(name, set()) & working)} for name in working}
    return json.dumps({"at_start": AT_START, "modules": modules}, sort_keys=True).encode()
