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
        for call, asks in sorted(dict(_calls_used_as_values(tree, {}, {})).items(), key=lambda each: each[0].lineno):
            if _asks(call.func, names) if asks is None else asks:
                called = ast.unparse(call.func)
                yield f"{path}.py:{call.lineno}: {called}() asks questions, so it must be called with `yield from`"


def _calls_used_as_values(
    scope: ast.AST, local: dict[str, bool], given: dict[str, ast.expr]
) -> Iterator[tuple[ast.Call, bool | None]]:
    """Each call that is used as a plain value, either at once or under a name that is given only once.

    With it comes whether it makes a generator, if it calls a nested function or a method, which no import can reach.
    """
    nodes = list(_own_nodes(scope))
    if not isinstance(scope, ast.Module):
        owner = "self." * isinstance(scope, ast.ClassDef)
        local = local | {owner + node.name: _is_generator(node) for node in nodes if isinstance(node, ast.FunctionDef)}
    stores = Counter(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    stores.update(node.arg for node in nodes if isinstance(node, ast.arg))
    assigned = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
    given = {name: value for name, value in given.items() if name not in stores}
    given |= {name: value for name, value in assigned.items() if stores[name] == 1}
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield from _calls_used_as_values(node, local, given)
        for used in _used_as_values(node):
            if isinstance(call := given.get(used.id) if isinstance(used, ast.Name) else used, ast.Call):
                yield call, local.get(ast.unparse(call.func))


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """All within it, but not within the functions and classes that it defines."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield from _own_nodes(child)


def _is_generator(function: ast.FunctionDef) -> bool:
    """A decorator, such as `contextmanager`, may make anything of it."""
    yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in _own_nodes(function))
    hinted = function.returns is not None and ast.unparse(function.returns).startswith("Asking[")
    return (yields or hinted) and not function.decorator_list


def _used_as_values(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Expr(value) | ast.UnaryOp(operand=value) | ast.FormattedValue(value) | ast.AugAssign(value=value):
            return [value]
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test):
            return [test.value] if isinstance(test, ast.NamedExpr) else getattr(test, "values", [test])
        case ast.BoolOp(values=[*values, _]) | ast.comprehension(ifs=values):
            return values
        case ast.Call(ast.Name("bool" | "int" | "str"), [value]):
            return [value]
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
