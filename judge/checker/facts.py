"""A fact is declared once. Forms, prompts, the API's listing and validation all come from that declaration."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from judge.errors import FactError

Value = str | int | bool
Facts = Mapping[str, Value]
"""What is known, by fact name. A fact that is absent is unknown."""

V = TypeVar("V", str, int, bool)

YES_NO = (True, False)
UNKNOWN = "unknown"
"""How "I don't know" is spelled in a URL or on the command line."""


@dataclass(frozen=True, eq=False)
class Fact(Generic[V]):
    name: str
    values: tuple[V, ...]
    default: V | None = None
    """Only a disputed reading has a default. It is never asked for."""
    cites: tuple[str, ...] = ()
    """For a reading: the passages that set out the dispute."""
    secret: bool = False
    revealed_by: "Fact[bool] | None" = None
    """A secret becomes public once this other fact is true."""
    named_under: str | None = None
    """Each value is a passage under this id, and is shown by that passage's title, unless a message names it."""
    dice: int = 0
    """For a roll: how many six-sided dice it adds up."""
    circumstance: bool = False
    """Its values are names, but they only describe the situation, so correcting it keeps the later answers."""

    @property
    def is_subject(self) -> bool:
        """Whether it says what is asked about, like a card or an action, so that the later answers belong to it."""
        return bool(self.values) and isinstance(self.values[0], str) and not (self.circumstance or self.is_reading)

    @property
    def is_reading(self) -> bool:
        return self.default is not None

    def is_secret(self, known: Facts) -> bool:
        return self.secret and not (self.revealed_by and known.get(self.revealed_by.name))

    def parse(self, text: str) -> Value | None:
        """The value that `text` spells, None for "I don't know", or else `text` itself for validation to refuse."""
        typed = unicodedata.normalize("NFKC", text).strip().lower()
        if typed == UNKNOWN:
            return None
        return next((value for value in self.values if typed in (spell(value), str(value).lower())), text)


AnyFact = Fact[Any]


def roll(name: str, dice: int) -> Fact[int]:
    return Fact(name, tuple(range(dice, 6 * dice + 1)), dice=dice)


def require_value(name: str, value: object, allowed: Sequence[Value]) -> None:
    # Types are compared too, because True == 1 in Python.
    if not any(type(value) is type(other) and value == other for other in allowed):
        raise FactError("error.value", fact=name, value=value, values=", ".join(map(spell, allowed)))


def spell(value: Value | None) -> str:
    """An answer as it is written in a URL or on the command line."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return UNKNOWN if value is None else str(value)
