"""A fact is declared once. Forms, prompts, the API's listing and validation all come from that declaration."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from judge.errors import FactError

Value = str | int | bool
Facts = Mapping[str, Value]
"""What is known, by fact name. A fact that is absent is unknown."""

V = TypeVar("V", str, int, bool)

YES_NO = (True, False)
UNKNOWN = "unknown"
"""How "I don't know" is spelled in a URL or on the command line."""
EXCEPTIONS = "exceptions"
"""The screen that needs no heading of its own."""

MOST_BUTTONS = 24
"""A longer run of numbers is typed instead of picked."""
MOST_DIGITS = 15
"""As many as a browser's script holds exactly."""
WHOLE_NUMBER = re.compile(rf"-?[0-9]{{1,{MOST_DIGITS}}}")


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
    pictures: str = ""
    """A value's button shows the game's picture `PICTURES-VALUE`, if there is one."""
    dice: int = 0
    """For a roll: how many six-sided dice it adds up."""
    circumstance: bool = False
    """Its values are names, but they only describe the situation, so correcting it keeps the later answers."""
    screen: str = ""
    """Public facts with the same screen are asked together, as "does any of these apply?". `usually` sets it."""
    usual: tuple[V, ...] = ()
    """What "none of these" leaves of its values. If there are several, the rule must not tell them apart."""
    lasts: Literal["", "game", "player"] = ""
    """It holds from one ruling to the next, for the whole game or for one player, so a phone remembers it."""
    per: Literal["", "table", "player"] = ""
    """A plain live table keeps it, once for the table or for each player."""
    narrows: str = ""
    """It only shortens this other fact's list, through the question's `contradiction`, and is asked just before it."""
    or_more: bool = False
    """Any number above its last value is accepted too. Steps and verdicts must be the same as for that value."""
    common: tuple[V, ...] = ()
    """For a number that is typed: the values that also get a button."""

    def usually(self, *usual: V, screen: str = EXCEPTIONS) -> "Fact[V]":
        """This fact with each of its other values as a line of a shared screen."""
        return replace(self, usual=usual, screen=screen, circumstance=True)

    @cached_property
    def usual_answer(self) -> Value | None:
        """What "none of these" says of it. Several values are one answer, which claims none of them in particular."""
        return "-or-".join(map(spell, self.usual)) if len(self.usual) > 1 else next(iter(self.usual), None)

    def is_vague(self, answer: object) -> bool:
        """Whether the answer is "one of its usual values"."""
        return len(self.usual) > 1 and answer == self.usual_answer

    @property
    def is_typed(self) -> bool:
        """Whether it is a number that is entered on a keypad."""
        return self.or_more or (not self.dice and _is_long_run(self.values))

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
        if self.is_vague(typed):
            return typed
        if self.is_typed:
            return int(typed) if WHOLE_NUMBER.fullmatch(typed) else text
        return next((value for value in self.values if typed in (spell(value), str(value).lower())), text)

    def accepts(self, value: object) -> bool:
        last = self.values[-1]
        is_more = self.or_more and type(value) is int and isinstance(last, int) and value > last
        return is_more or self.is_vague(value) or _is_among(value, self.values)

    def capped(self, value: Value) -> Value:
        """The one of its values that an accepted answer is ruled on as."""
        if self.is_vague(value):
            return self.usual[0]
        return value if value in self.values else self.values[-1]

    def require(self, value: object) -> None:
        if self.accepts(value):
            return
        if self.or_more:
            raise FactError("error.number-or-more", fact=self.name, value=value, first=self.values[0])
        require_value(self.name, value, self.values)


AnyFact = Fact[Any]


@dataclass(frozen=True, eq=False, kw_only=True)
class Derived(Fact[V]):
    """A value that a rule works out from facts, and that has far fewer values than they have together.

    Nobody is asked for it. Whatever lists a rule's paths branches on it instead of on its inputs.
    """

    inputs: tuple[AnyFact, ...]
    formula: Callable[..., V]
    """Takes the inputs' values, in their order."""


def roll(name: str, dice: int) -> Fact[int]:
    return Fact(name, tuple(range(dice, 6 * dice + 1)), dice=dice)


def require_value(name: str, value: object, allowed: Sequence[Value]) -> None:
    if _is_among(value, allowed):
        return
    if _is_long_run(allowed):
        raise FactError("error.number", fact=name, value=value, first=allowed[0], last=allowed[-1])
    raise FactError("error.value", fact=name, value=value, values=", ".join(map(spell, allowed)))


def _is_among(value: object, allowed: Sequence[Value]) -> bool:
    # Types are compared too, because True == 1 in Python.
    return any(type(value) is type(other) and value == other for other in allowed)


def _is_long_run(values: Sequence[Value]) -> bool:
    if len(values) <= MOST_BUTTONS or not isinstance(first := values[0], int):
        return False
    return tuple(values) == tuple(range(first, first + len(values)))


def spell(value: Value | None) -> str:
    """An answer as it is written in a URL or on the command line."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return UNKNOWN if value is None else str(value)
