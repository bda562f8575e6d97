"""Bounds the work on a stranger's question. It is counted, not timed, so every computer accepts the same games."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from judge.errors import FactError

ONE_SEARCH = 2_000_000
"""In units of about one comparison."""

Search = TypeVar("Search", bound=Callable[..., Any])


class TooHardError(FactError):
    def __init__(self) -> None:
        super().__init__("error.too-hard")


@dataclass(slots=True)
class Allowance:
    left: int


_allowance: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


def spend(units: int) -> None:
    if current := _allowance.get():
        current.left -= units
        if current.left < 0:
            raise TooHardError


@contextmanager
def allowing(units: int) -> Iterator[Allowance]:
    """Within another allowance, it is spent from that one too."""
    outer = _allowance.get()
    granted = min(units, outer.left) if outer else units
    own = Allowance(granted)
    token = _allowance.set(own)
    try:
        yield own
    finally:
        _allowance.reset(token)
        if outer:
            outer.left -= granted - own.left


def bounded(search: Search) -> Search:
    """For a function whose first argument is a question, or answers to one."""

    @wraps(search)
    def within_bounds(subject: Any, /, *arguments: Any, **options: Any) -> Any:
        if not getattr(subject, "question", subject).is_bounded:
            return search(subject, *arguments, **options)
        with allowing(ONE_SEARCH):
            return search(subject, *arguments, **options)

    return cast(Search, within_bounds)
