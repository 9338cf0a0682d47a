"""Finding a missing `yield from` at build. A generator that is only called does nothing, and Python does not say so."""

import ast
import inspect
import sys
from collections import Counter
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, get_origin

from pyengine.play.play import Play


def unasked_questions(package: str) -> Iterator[str]:
    """Each place in a system's modules that makes a generator and throws it away, tests it or reckons with it."""
    modules = [module for name, module in sys.modules.items() if f"{name}.".startswith(f"{package}.")]
    for module in modules:
        if not (file := getattr(module, "__file__", None)):
            continue
        tree = ast.parse(Path(file).read_bytes())
        path = module.__name__.replace(".", "/") + "/__init__" * hasattr(module, "__path__")
        names = {"play": Play, **vars(module)}
        for node in sorted(set(_values_in(tree)), key=lambda node: node.lineno):
            if isinstance(node, ast.Call) and _asks(node.func, names):
                called = ast.unparse(node.func)
                yield f"{path}.py:{node.lineno}: {called}() asks questions, so it must be called with `yield from`"


def _values_in(tree: ast.Module) -> Iterator[ast.expr]:
    """What is used as a plain value, either at once or under a name that is given only once."""
    for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
        nodes = list(ast.walk(function))
        stores = Counter(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        given = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
        for used in (each for node in nodes for each in _used_as_values(node)):
            yield given.get(used.id, used) if isinstance(used, ast.Name) and stores[used.id] == 1 else used


def _used_as_values(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Expr(value) | ast.UnaryOp(operand=value) | ast.FormattedValue(value) | ast.AugAssign(value=value):
            return [value]
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test):
            return [test.value] if isinstance(test, ast.NamedExpr) else getattr(test, "values", [test])
        case ast.BoolOp(values=[*values, _]) | ast.comprehension(ifs=values):
            return values
        case ast.BinOp(left, _, right):
            return [left, right]
        case ast.Compare(left, [ast.In() | ast.NotIn()], _):
            return [left]
        case ast.Compare(left, _, others):
            return [left, *others]
    return []


def _asks(called: ast.expr, names: dict[str, Any]) -> bool:
    match called:
        case ast.Name(name):
            function = names.get(name)
        case ast.Attribute(ast.Name(name), attribute):
            function = getattr(names.get(name), attribute, None)
        case _:
            return False
    if not inspect.isfunction(function) and not inspect.ismethod(function):
        return False
    # A helper such as `play.confirm` hands on another's generator, and only its hint says so.
    hint = function.__annotations__.get("return")
    return inspect.isgeneratorfunction(getattr(function, "__wrapped__", function)) or get_origin(hint) is Generator
