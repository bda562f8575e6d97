"""One game's declaration of what its tables track."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from judge.checker import Facts, Question, Value
from judge.checker.facts import AnyFact
from judge.errors import NotFoundError, nearest
from judge.tabletop.bindings import About, Binding, Derived, Draft, remaining
from judge.tabletop.events import EventKind
from judge.tabletop.state import HOUSE, PLAYER, Note, State


@dataclass(frozen=True)
class Check:
    """A question at the table, with some of its answers."""

    question: str
    about: About = field(default_factory=dict)
    facts: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class Action:
    """A button. Whatever its event or question still lacks is asked for next."""

    label: str
    """A message key. Empty for a button that sets a fact, which shows the value."""
    target: Draft | Check | list[Draft]


@dataclass(frozen=True)
class Prompt:
    """Something that needs a person."""

    note: Note
    actions: tuple[Action, ...] = ()
    rulings: tuple[tuple[Note, Check], ...] = ()
    """Rulings that bear on it, each with a few words before its verdict."""


@dataclass(frozen=True, eq=False)
class TableGame:
    id: str
    player_counts: range
    subjects: Callable[[list[str]], Mapping[str, str]]
    """For these players: the subjects besides them and the table, each with its kind."""
    facts: Mapping[str, tuple[AnyFact, ...]]
    """By kind of subject. Only a player's facts can be secret."""
    start: Callable[[State], None]
    """Enters what is true of every new game."""
    tracking: Mapping[str, Callable[[State], None]]
    """What a table may choose to track, with how each begins. The rest stays unknown."""
    events: tuple[EventKind, ...]
    bindings: tuple[Binding, ...]
    """A question without one is about a player, and reads the facts that the table keeps under the same names."""
    derive: Callable[[State, About], Derived]
    """For the questions without a binding."""
    after_set: Callable[[State, str, str], None]
    """Given a subject and a fact that was set directly, brings the facts that go with it into line."""
    settle: Callable[[State], None]
    """Draws the consequences that can follow from any event."""
    prompts: Callable[[State], Iterable[Prompt]]
    actions: Callable[[State], Iterable[Action]]
    """The likely next ones."""
    worked_out: tuple[AnyFact, ...] = ()
    """A player's facts that are never entered. `derive` gives them, and they are shown beside those that are."""
    retired: frozenset[str] = frozenset()
    """Names of events, facts and values that logs may still hold, and that today's rules can do without."""
    is_plain: bool = False
    """It has no code, and so no picture of its own."""
    questions: tuple[Question, ...] = ()
    """All of the game's. The catalogue fills them in."""

    @cached_property
    def event_kinds(self) -> dict[str, EventKind]:
        return {kind.name: kind for kind in self.events}

    @cached_property
    def question_bindings(self) -> dict[str, Binding]:
        """For every question, by its name."""
        declared = {binding.question: binding for binding in self.bindings}
        personal = {fact.name for fact in (*self.facts["player"], *self.worked_out)}

        def default(question: Question) -> Binding:
            is_personal = any(fact.name in personal for fact in question.facts)
            return Binding(question, (PLAYER,) if is_personal else (), derive=self.derive)

        return {question.name: declared.get(question) or default(question) for question in self.questions}

    @cached_property
    def readings(self) -> dict[str, tuple[Question, AnyFact]]:
        """Each disputed reading by name, with the first question that has it."""
        found: dict[str, tuple[Question, AnyFact]] = {}
        for question in self.questions:
            for fact in question.facts:
                if fact.is_reading:
                    found.setdefault(fact.name, (question, fact))
        return found

    @cached_property
    def kept_facts(self) -> dict[str, dict[str, AnyFact]]:
        """By kind of subject and name."""
        kept = {kind: {fact.name: fact for fact in facts} for kind, facts in self.facts.items()}
        return kept | {HOUSE: {name: fact for name, (_, fact) in self.readings.items()}}

    def values_of(self, state: State, player: str) -> dict[AnyFact, tuple[Value, ...]]:
        """The values that remain for each worked-out fact of which something is known."""
        derived = self.derive(state, {PLAYER.name: player}) if self.worked_out else {}
        found = {fact: remaining(derived.get(fact.name)) for fact in self.worked_out}
        return {fact: values for fact, values in found.items() if values and set(values) != set(fact.values)}

    def binding(self, question: object) -> Binding:
        if not isinstance(question, str) or question not in self.question_bindings:
            raise NotFoundError(
                "error.question", question=question, questions=nearest(question, self.question_bindings)
            )
        return self.question_bindings[question]

    def fact_messages(self, fact: AnyFact, key: str, kind: str | None = None) -> Iterator[str]:
        """Where a fact's wording may be: in the event, among the shared facts, or in a question that has the fact."""
        if kind:
            yield f"{self.id}:event.{kind}.{fact.name}.{key}"
        yield f"{self.id}:fact.{fact.name}.{key}"
        yield from (question.fact_messages(fact, key)[0] for question in self.questions if fact in question.facts)
