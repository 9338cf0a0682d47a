"""What Python source imports, and which parts of Pyodide's standard library that takes."""

import ast
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypedDict


class Import(NamedTuple):
    name: str
    line: int


def imports_in(source: bytes, file: str) -> Iterator[Import]:
    for node in ast.walk(ast.parse(source, file)):
        if isinstance(node, ast.Import):
            yield from (Import(alias.name, node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield Import(node.module, node.lineno)
            yield from (Import(f"{node.module}.{alias.name}", node.lineno) for alias in node.names)


def with_parents(name: str) -> list[str]:
    """`a.b.c` takes `a`, `a.b` and itself."""
    parts = name.split(".")
    return [".".join(parts[: end + 1]) for end in range(len(parts))]


class Module(TypedDict):
    path: str | None
    """In the library's zip. None for a module that is built into the interpreter."""
    needs: list[str]


@dataclass(frozen=True)
class Library:
    """The modules that work in Pyodide, as `in_pyodide/survey.py` found them."""

    at_start: list[str]
    modules: dict[str, Module]

    @classmethod
    def read(cls, assets: Path) -> "Library":
        return cls(**json.loads((assets / "library.json").read_bytes()))

    def needed_by(self, names: Iterable[str]) -> set[str]:
        """The modules that are loaded once Pyodide has started and imported `names`."""
        found: set[str] = set()
        waiting = [*self.at_start, *names]
        while waiting:
            for name in with_parents(waiting.pop()):
                if name in self.modules and name not in found:
                    found.add(name)
                    waiting += self.modules[name]["needs"]
        return found

    def paths(self, names: Iterable[str]) -> list[str]:
        return sorted(path for name in names if (path := self.modules[name]["path"]))
