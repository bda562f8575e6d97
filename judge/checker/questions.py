"""What a rule is made of. A rule is a plain function that reads a situation, notes its steps and returns a verdict."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, cast

from judge.checker.facts import AnyFact, Derived, Fact, Facts, V, Value
from judge.errors import FactError

Tone = Literal["yes", "no", "info"]
"""Whether an outcome answers its question with a yes, a no or neither. It picks the verdict's colour."""


@dataclass(frozen=True)
class Title:
    """A message argument that stands for a passage's title in the reader's language."""

    passage: str


@dataclass(frozen=True)
class OneOf:
    """A message argument that is only partly known. An explanation makes these, never a rule."""

    values: "tuple[Argument, ...]"


Argument = int | Title | OneOf | AnyFact
"""In a decision tree, a fact stands for whichever value it has."""


@dataclass(frozen=True)
class Step:
    """One reason, as data: a message key, the passages behind it and the message's arguments."""

    key: str
    cites: tuple[str, ...]
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    is_reading: bool = False
    rests_on: frozenset[str] = field(default=frozenset(), compare=False)
    when: tuple[AnyFact, tuple[Value, ...]] | None = None
    """In an explanation: it holds for these of a partly known fact's values, and other steps for the rest."""


@dataclass(frozen=True)
class FollowUp:
    question: str
    facts: Facts = field(default_factory=dict)
    passes_on: tuple[str, ...] = ()
    """Facts of both questions. Each goes along if the answers settle it, and is never asked for that purpose."""


@dataclass(frozen=True)
class Verdict:
    outcome: str | None
    details: Mapping[str, int] = field(default_factory=dict)
    follow_up: FollowUp | None = None


NOT_COVERED = Verdict(None)


@dataclass(frozen=True)
class Example:
    """A situation that a rule's page opens with one tap."""

    key: str
    passage: str
    facts: Facts


class UnknownFact(Exception):
    """Interrupts a rule that reads an unknown fact, so that unknown can never pass for false."""

    def __init__(self, fact: AnyFact) -> None:
        self.fact = fact


class Situation:
    """The facts as one run of a rule sees them, and the steps that it has noted. None hides a reading's default."""

    def __init__(self, known: Mapping[str, Value | None], is_outline: bool = False) -> None:
        self._known = known
        self._is_outline = is_outline
        self._read_since_note: set[str] = set()
        self.steps: list[Step] = []

    def __getitem__(self, fact: Fact[V]) -> V:
        if isinstance(fact, Derived):
            if not self._is_outline:
                derived: V = fact.formula(*(self[source] for source in fact.inputs))
                return derived
            # A dispute about the formula still gets its fork.
            for reading in (source for source in fact.inputs if source.is_reading):
                self[reading]
        value = self._known.get(fact.name, fact.default)
        if value is None:
            raise UnknownFact(fact)
        self._read_since_note.add(fact.name)
        return cast(V, value)

    def note(self, key: str, /, *cites: str, reading: bool = False, **arguments: int | Title) -> None:
        """Note a step; `reading` marks one that is our interpretation.

        Its sentence may assert only the facts read since the previous note, or, if there are none, that note's facts.
        That is how an explanation tells a step that rests on an answer from one that rests on an assumption.
        """
        inherited = self.steps[-1].rests_on if self.steps else frozenset()
        self.steps.append(Step(key, cites, arguments, reading, frozenset(self._read_since_note) or inherited))
        self._read_since_note.clear()


@dataclass(frozen=True, eq=False)
class Question:
    id: str
    """`game/question`."""
    facts: tuple[AnyFact, ...]
    """Everything that the rule can read, in the order in which to ask."""
    outcomes: Mapping[str, Tone]
    rule: Callable[[Situation], Verdict]
    passages: tuple[str, ...]
    """The rules whose pages offer this question."""
    contradiction: Callable[[Situation], str | None] = lambda situation: None
    """Returns a message key for facts that cannot all be true."""
    moment: str | None = None
    """The moment of play under which it is listed. Without one, it is reached only as a follow-up."""
    examples: tuple[Example, ...] = ()
    derived: tuple[Derived[Any], ...] = ()
    """Those that the rule reads. No two may share an input."""
    remaining: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)
    """For facts that are partly known, the values that remain. Only `narrowed` sets it."""
    followed: Facts = field(default_factory=dict)
    """The readings that a club has chosen, which stand in for their defaults. Only `following` sets it."""
    is_outline: bool = False
    is_bounded: bool = False
    """It may be a stranger's, so each search through it gives up past a fixed effort."""

    @cached_property
    def outline(self) -> "Question":
        """This question with each derived value as a fact of its own: the same verdicts, by far fewer paths."""
        return replace(self, is_outline=True) if self.derived and not self.is_outline else self

    @cached_property
    def _by_name(self) -> Mapping[str, AnyFact]:
        return {fact.name: fact for fact in self.facts}

    def as_declared(self, fact: AnyFact) -> AnyFact:
        """A rule may read a shared fact of which this question has a version of its own."""
        return self._by_name.get(fact.name, fact)

    @cached_property
    def stand_ins(self) -> Mapping[tuple[str, Value | None], Value]:
        """By a fact's name and its answer "one of the usual values": the value that this is ruled on as."""
        return {(fact.name, fact.usual_answer): fact.usual[0] for fact in self.facts if len(fact.usual) > 1}

    def narrowed(self, remaining: Mapping[str, tuple[Value, ...]]) -> "Question":
        """This question where some values are ruled out, as when a table knows that two to four players are dead."""
        return _narrowed(self, frozenset(remaining.items())) if remaining else self

    def following(self, readings: Facts) -> "Question":
        """This question at a club that has chosen these readings. It takes those that it has."""
        own = frozenset(
            (fact.name, readings[fact.name])
            for fact in (self.facts if readings else ())
            if fact.is_reading and fact.accepts(readings.get(fact.name))
        )
        return _following(self, own) if own else self

    def values(self, fact: AnyFact) -> tuple[Value, ...]:
        """Those that an unknown fact may have."""
        return self.remaining.get(fact.name, fact.values)

    @property
    def game(self) -> str:
        return self.id.partition("/")[0]

    @property
    def name(self) -> str:
        return self.id.partition("/")[2]

    def fact(self, name: str) -> AnyFact:
        for fact in (*self.facts, *self.derived) if self.is_outline else self.facts:
            if fact.name == name:
                return fact
        raise FactError("error.fact", fact=name, facts=", ".join(fact.name for fact in self.facts))

    def message(self, key: str) -> str:
        """The id of one of this question's messages."""
        return f"{self.game}:{self.name}.{key}"

    def step_messages(self, step: Step) -> tuple[str, str]:
        """Where a step's wording may be: in this question, else among the steps that the game's questions share."""
        return self.message(f"step.{step.key}"), f"{self.game}:step.{step.key}"

    def fact_messages(self, fact: AnyFact, key: str) -> tuple[str, str]:
        """Where a fact's wording may be: in this question, else among the game's shared facts."""
        return self.message(f"{fact.name}.{key}"), f"{self.game}:fact.{fact.name}.{key}"


# Questions are compared by identity, and what is worked out about one is cached.
@lru_cache(maxsize=1024)
def _narrowed(question: Question, remaining: frozenset[tuple[str, tuple[Value, ...]]]) -> Question:
    return replace(question, remaining=dict(remaining))


@lru_cache(maxsize=1024)
def _following(question: Question, readings: frozenset[tuple[str, Value]]) -> Question:
    return replace(question, followed=dict(readings))
