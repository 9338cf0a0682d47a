"""Finding a missing `yield from` at build. A generator that is only called does nothing, and Python does not say so."""

import ast
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pyengine.play.play import Play


def unasked_questions(package: str) -> Iterator[str]:
    """Each statement in a system's modules that makes a generator and throws it away."""
    modules = [module for name, module in sys.modules.items() if f"{name}.".startswith(f"{package}.")]
    for module in modules:
        if not (file := getattr(module, "__file__", None)):
            continue
        tree = ast.parse(Path(file).read_bytes())
        path = module.__name__.replace(".", "/") + "/__init__" * hasattr(module, "__path__")
        names = {"play": Play, **vars(module)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and _asks(node.value.func, names):
                called = ast.unparse(node.value.func)
                yield f"{path}.py:{node.lineno}: {called}() asks questions, so it must be called with `yield from`"


def _asks(called: ast.expr, names: dict[str, Any]) -> bool:
    match called:
        case ast.Name(name):
            function = names.get(name)
        case ast.Attribute(ast.Name(name), attribute):
            function = getattr(names.get(name), attribute, None)
        case _:
            return False
    return inspect.isgeneratorfunction(getattr(function, "__wrapped__", function))
