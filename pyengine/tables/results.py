"""Reads a result together with the rolls that it led to."""

from collections.abc import Iterable

from pyengine.data import Result


def all_results(results: Iterable[Result]) -> list[Result]:
    """Each result, followed by those that it led to."""
    return [each for result in results for each in (result, *all_results(result["then"]))]


def row_indexes(result: Result) -> list[int]:
    """The rows that came up: none in a gap, and any number where a table is rolled for each row."""
    row = result.get("row")
    return result.get("rows", [] if row is None else [row])
