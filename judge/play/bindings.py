"""How one of the checker's questions reads a table, so that no rule is written a second time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from judge.checker import Facts, Question, Value, Verdict
from judge.checker.facts import AnyFact
from judge.checker.paths import settled_verdict
from judge.play.state import HOUSE, TABLE, State, Who

SET = "set"

About = Mapping[str, Value]
"""Who or what a question is asked about: `{"declarer": "p1"}`, `{"pod": 2}`."""


@dataclass(frozen=True)
class Draft:
    """An event that is not recorded yet."""

    kind: str
    fields: Mapping[str, Any] = field(default_factory=dict)


def setting(subject: str, fact: AnyFact, value: Value | None) -> Draft:
    """The event that sets a fact directly."""
    return Draft(SET, {"subject": subject, "fact": fact.name, "value": value})


@dataclass(frozen=True, eq=False)
class Binding:
    question: Question
    about: tuple[Who, ...] = ()
    slots: Mapping[str, tuple[str, AnyFact]] = field(default_factory=dict)
    """Where the table keeps a fact under another name: a role from `about` (or two, as a pair) and the table's fact."""
    derive: Callable[[State, About], Mapping[str, Value | None]] = lambda state, about: {}
    """The facts that follow from the state. They win over stored ones, and None hides one that may be out of date."""
    record: Callable[[About, Facts, Verdict], list[Draft]] = lambda about, facts, verdict: []
    """The events that put a verdict into effect."""
    presume: Callable[[State], About] = lambda state: {}
    """Who it is plainly about at this point of the game, so that a page need not ask. It sees no secrets."""
    goes_round: bool = False
    """Whether a follow-up to this same question is about the next player."""
    _slots_seen: dict[object, list[tuple[AnyFact, tuple[str, str] | None]]] = field(default_factory=dict, init=False)

    def slot(self, state: State, about: About, fact: AnyFact) -> tuple[str, str] | None:
        """The subject and name under which the table would keep one of the question's facts."""
        subjects = {role.name: role.subject(about[role.name]) for role in self.about if role.name in about}
        if fact.name in self.slots:
            roles, kept = self.slots[fact.name]
            subject = ">".join(subjects.get(role, "") for role in roles.split(">"))
            return (subject, kept.name) if subject in state.kinds else None
        if fact.is_reading:
            return HOUSE, fact.name
        kept_by = (subject for subject in [TABLE, *subjects.values()] if fact.name in state.keeps[state.kinds[subject]])
        return next(((subject, fact.name) for subject in kept_by), None)

    def _all_slots(self, state: State, about: About) -> list[tuple[AnyFact, tuple[str, str] | None]]:
        """Worked out once, since a long log asks the same few things over and over."""
        key = (len(state.players), *about.items())
        if key not in self._slots_seen:
            self._slots_seen[key] = [(fact, self.slot(state, about, fact)) for fact in self.question.facts]
        return self._slots_seen[key]

    def facts(self, state: State, about: About) -> dict[str, Value]:
        """What the table knows of this question's facts."""
        derived = self.derive(state, about)
        known = {}
        for fact, slot in self._all_slots(state, about):
            value = derived.get(fact.name, state.facts[slot[0]].get(slot[1]) if slot else None)
            if value is not None and value in fact.values:
                known[fact.name] = value
        return known

    def outcome(self, state: State, about: About, **given: Value) -> str | None:
        """The outcome, if the table's facts and the given ones decide it."""
        verdict = _settled(self.question, frozenset((self.facts(state, about) | given).items()))
        return verdict.outcome if verdict else None


@lru_cache(maxsize=4096)
def _settled(question: Question, facts: frozenset[tuple[str, Value]]) -> Verdict | None:
    return settled_verdict(question, dict(facts))
