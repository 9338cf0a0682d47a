"""What Python source imports, and which parts of Pyodide's standard library that takes."""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple, TypedDict

BY_NAME = re.compile(r"\b(import_module|__import__)$")
NEVER_TRUE = re.compile(r"(\w+\.)?TYPE_CHECKING|__name__ == '__main__'")
BY_PLATFORM = re.compile(r"\b(sys\.(platform|version_info)|os\.name)\b")
CATCHES = re.compile(r"\b(ImportError|ModuleNotFoundError)\b")


class Import(NamedTuple):
    name: str
    members: list[str]
    """The `a.b` of `from a import b`, which may or may not be a module."""
    line: int
    optional: bool
    """The code is written to do without it."""
    late: bool
    """It stands in a function."""


def imports_in(file: Path, package: str) -> Iterator[Import]:
    """Every import that may run once `file` is imported. Relative ones are resolved against `package`."""

    def visit(node: ast.AST, optional: bool, late: bool) -> Iterator[Import]:
        children: Iterable[ast.AST] = ast.iter_child_nodes(node)
        match node:
            case ast.Import(names):
                yield from (Import(alias.name, [], node.lineno, optional, late) for alias in names)
            case ast.ImportFrom(module, names, level):
                if level > (package.count(".") + 1 if package else 0):
                    raise SyntaxError("a relative import reaches outside any package", (str(file), node.lineno, 0, ""))
                name = resolve_name("." * level + (module or ""), package)
                yield Import(name, [f"{name}.{alias.name}" for alias in names], node.lineno, optional, late)
            case ast.Call(function, [ast.Constant(str(name)), *_]) if BY_NAME.search(ast.unparse(function)):
                # A relative name is in a package that is bundled whole.
                if not name.startswith("."):
                    yield Import(name, [], node.lineno, optional, late)
            case ast.If(test) if NEVER_TRUE.fullmatch(ast.unparse(test)):
                children = node.orelse
            case ast.If(test):
                optional |= bool(BY_PLATFORM.search(ast.unparse(test)))
            case ast.Try(handlers=handlers):
                optional |= any(not one.type or CATCHES.search(ast.unparse(one.type)) for one in handlers)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                late = True
        for child in children:
            yield from visit(child, optional, late)

    return visit(ast.parse(file.read_bytes(), file), optional=False, late=False)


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
