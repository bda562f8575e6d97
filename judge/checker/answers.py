"""What a user has said about a situation, validated against the question's declaration."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import cast

from judge.checker.effort import bounded
from judge.checker.facts import AnyFact, Facts, Value
from judge.checker.questions import Question
from judge.checker.rule_paths import contradictions, is_possible
from judge.errors import FactError


@dataclass(frozen=True)
class Answers:
    question: Question
    given: Mapping[str, Value | None] = field(default_factory=dict)
    """By fact name. None is "I don't know": the fact stays unknown and is not asked for again."""

    @classmethod
    def from_values(cls, question: Question, given: Mapping[str, object]) -> "Answers":
        for name, value in given.items():
            fact = question.fact(name)
            if value is not None:
                fact.require(value)
        answers = cls(question, cast(Mapping[str, Value | None], given))
        if not is_possible(question, answers.known):
            raise FactError(question.message(f"impossible.{next(contradictions(question, answers.known))}"))
        return answers

    @classmethod
    def from_text(cls, question: Question, pairs: Iterable[tuple[str, str]]) -> "Answers":
        given: dict[str, Value | None] = {}
        for name, text in pairs:
            value = question.fact(name).parse(text)
            if given.setdefault(name, value) != value:
                raise FactError("error.fact-twice", fact=name)
        return cls.from_values(question, given)

    @property
    def known(self) -> Facts:
        """What the rule is run on. The first of a fact's usual values stands in for "one of them"."""
        stand_ins = self.question.stand_ins
        given = {name: stand_ins.get((name, value), value) for name, value in self.given.items() if value is not None}
        return {**self.question.followed, **given} if self.question.followed else given

    @property
    def exact(self) -> Facts:
        """Without those stand-ins, which nobody has affirmed: for whatever is stored, worded or passed on."""
        return {name: value for name, value in self.known.items() if self.given.get(name) in (value, None)}

    @property
    def holds_secret(self) -> bool:
        known = self.known
        return any(fact.name in known and fact.is_secret(known) for fact in self.question.facts)

    def is_private(self, fact: AnyFact) -> bool:
        """Whether to ask for this fact out of the others' sight. What is asked after a secret hints at it."""
        return fact.is_secret(self.known) or self.holds_secret

    def adding(self, fact: AnyFact, value: Value | None) -> "Answers":
        return Answers(self.question, {**self.given, fact.name: value})

    def adding_all(self, answers: Mapping[str, Value | None]) -> "Answers":
        return Answers(self.question, {**self.given, **answers})

    def without(self, facts: Iterable[AnyFact]) -> "Answers":
        names = {fact.name for fact in facts}
        return Answers(self.question, {name: value for name, value in self.given.items() if name not in names})

    def replaces_subject(self, fact: AnyFact, value: Value | None) -> bool:
        return fact.is_subject and self.given.get(fact.name) not in (None, value)

    @bounded
    def correcting(self, fact: AnyFact, value: Value | None, lasting: Collection[str] = ()) -> "Answers":
        """With this answer changed, and without the others that belonged to its old value or would contradict it.

        The roll for one card is no answer about another. `lasting` answers hold whatever is asked about.
        """
        given = self.adding(fact, value).given
        if self.replaces_subject(fact, value):
            names = [other.name for other in self.question.facts if not other.is_reading]
            belonged = set(names[names.index(fact.name) + 1 :]).difference(lasting)
            given = {name: other for name, other in given.items() if name not in belonged}
        kept = Answers(self.question, {fact.name: value})
        for name, other in given.items():
            candidate = Answers(self.question, {**kept.given, name: other})
            if is_possible(self.question, candidate.known):
                kept = candidate
        return Answers(self.question, {name: other for name, other in given.items() if name in kept.given})

    @bounded
    def options(self, fact: AnyFact) -> list[Value]:
        """The values of a fact that agree with the other answers."""
        values = self.question.values(fact)
        return [value for value in values if is_possible(self.question, {**self.known, fact.name: value})]
