"""Ids for records. An action is replayed at every tap, so its ids count up from a seed that is saved with it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count

_source: ContextVar[Iterator[str] | None] = ContextVar("ids", default=None)


def new_seed() -> str:
    return os.urandom(5).hex()


def new_id() -> str:
    """An id that no other record has, on this phone or another."""
    source = _source.get()
    return next(source) if source else new_seed()


def ids_of(seed: str) -> Iterator[str]:
    return (f"{seed}.{number}" for number in count(1))


@contextmanager
def using_ids(source: Iterator[str]) -> Iterator[None]:
    token = _source.set(source)
    try:
        yield
    finally:
        _source.reset(token)
