"""What charts and questions that are written as data have in common: they are checked as they are read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

Table = Mapping[str, Any]
"""As TOML reads it."""

WRONG_KIND: dict[type, str] = {
    str: "lint.not-a-text",
    int: "lint.not-a-whole-number",
    bool: "lint.not-true-or-false",
    list: "lint.not-a-list",
    dict: "lint.not-a-table",
}


class DeclarationError(ValueError):
    """A mistake in a game's data, as a message for its author. The argument `name` is the word to look for."""

    def __init__(self, key: str, /, **arguments: object) -> None:
        self.key, self.arguments = key, arguments
        self.places: list[str] = []
        """Such as `row 2`, the outermost first."""

    def __str__(self) -> str:
        what = " ".join([self.key.removeprefix("lint."), *map(str, self.arguments.values())])
        return ": ".join([*self.places, what])


@contextmanager
def within(place: str) -> Iterator[None]:
    """Says where a mistake is."""
    try:
        yield
    except DeclarationError as error:
        error.places.insert(0, place)
        raise


def require(holds: object, key: str, /, **arguments: object) -> None:
    if not holds:
        raise DeclarationError(key, **arguments)


def require_keys(table: object, required: Mapping[str, type], optional: Mapping[str, type]) -> None:
    """A misspelt key is refused: ignoring a `wehn` would give its verdict to everyone. A list holds texts."""
    if not isinstance(table, dict):
        raise DeclarationError("lint.needs-braces")
    known = {**required, **optional}
    for key, value in table.items():
        require(key in known, "lint.not-one-of", name=key, names=", ".join(known))
        if known[key] not in (object, type(value)):
            raise DeclarationError(WRONG_KIND[known[key]], name=key)
        if known[key] is list:
            require(all(type(item) is str for item in value), "lint.not-texts", name=key)
    for key in required:
        require(key in table, "lint.key-missing", key=key)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
