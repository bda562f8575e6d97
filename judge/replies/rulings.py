"""Questions and rulings as whole sentences."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from judge.checker import Example, Question, Step, Title, Value, Verdict
from judge.checker.deciding import Possibility, Ruling, Variation
from judge.checker.facts import AnyFact
from judge.games import all_questions
from judge.library.voice import Voice
from judge.replies import Json


@dataclass(frozen=True)
class FactWording(ABC):
    """Facts and their values in one language."""

    voice: Voice

    @abstractmethod
    def _messages(self, fact: AnyFact, key: str) -> Iterable[str]:
        """Where to look for one of a fact's messages, in order."""

    def _of_fact(self, fact: AnyFact, key: str) -> str:
        return next(filter(None, map(self.voice.optional, self._messages(fact, key))), "")

    def _title_of(self, passage: str) -> str:
        return self.voice.library.entry(passage, self.voice.lang).title

    def label(self, fact: AnyFact) -> str:
        return self._of_fact(fact, "label")

    def prompt(self, fact: AnyFact) -> str:
        return self._of_fact(fact, "question")

    def help(self, fact: AnyFact) -> str:
        return self._of_fact(fact, "help")

    def unknown(self, fact: AnyFact) -> str:
        return self._of_fact(fact, "unknown")

    def value(self, fact: AnyFact, value: Value | None) -> str:
        if value is None:
            return self.voice.say("answer.unknown")
        if isinstance(value, bool):
            return self.voice.say("answer.yes") if value else self.voice.say("answer.no")
        if named := self._of_fact(fact, f"is.{value}"):
            return named
        return self._title_of(f"{fact.named_under}/{value}") if fact.named_under else str(value)


@dataclass(frozen=True)
class Wording(FactWording):
    """One question's messages in one language."""

    question: Question

    def _messages(self, fact: AnyFact, key: str) -> Iterable[str]:
        return self.question.fact_messages(fact, key)

    def _say(self, key: str, /, **arguments: object) -> str:
        return self.voice.say(self.question.message(key), **arguments)

    @property
    def title(self) -> str:
        return self._say("title")

    @property
    def summary(self) -> str:
        return self._say("summary")

    def example(self, example: Example) -> str:
        return self._say(f"example.{example.key}")

    def condition(self, fact: AnyFact, values: list[Value]) -> str:
        """`Jugadores muertos: de 3 a 5`, or whichever way of listing the values is shortest."""
        rest = [value for value in fact.values if value not in values]
        start = fact.values.index(values[0])
        if len(values) > 2 and type(values[0]) is int and tuple(values) == fact.values[start : start + len(values)]:
            listed = self.voice.say("ruling.range", first=values[0], last=values[-1])
        elif len(values) > 4 and len(rest) < len(values):
            listed = self.voice.say("ruling.all-but", values=self._values(fact, rest))
        else:
            listed = self._values(fact, values)
        return self.voice.say("ruling.condition", fact=self.label(fact), values=listed)

    def _values(self, fact: AnyFact, values: Iterable[Value]) -> str:
        return " / ".join(self.value(fact, value) for value in values)

    def verdict(self, verdict: Verdict | None) -> str:
        if verdict is None:
            return self.voice.say("ruling.needs-more")
        return self._say(f"outcome.{verdict.outcome or 'not-covered'}", **verdict.details)

    def consequence(self, verdict: Verdict | None) -> str:
        """What to do next, where the verdict alone does not say."""
        if verdict is None:
            return ""
        key = self.question.message(f"outcome.{verdict.outcome or 'not-covered'}.then")
        return self.voice.optional(key, **verdict.details)

    def step(self, step: Step) -> str:
        arguments = {
            name: self._title_of(value.passage) if isinstance(value, Title) else value
            for name, value in step.arguments.items()
        }
        own, shared = self.question.step_messages(step)
        return self.voice.optional(own, **arguments) or self.voice.say(shared, **arguments)

    def headline(self, ruling: Ruling) -> str:
        if ruling.verdict:
            return self.verdict(ruling.verdict)
        return self.prompt(ruling.ask) if ruling.ask else self.voice.say("ruling.open")

    def steps(self, ruling: Ruling) -> list[Json]:
        steps = [
            {"text": self.step(step), "cites": list(step.cites), "reading": step.is_reading} for step in ruling.steps
        ]
        if ruling.either_way:
            text = self.voice.say("ruling.either-way", facts=self.voice.join(map(self.label, ruling.either_way.facts)))
            steps.append({"text": text, "cites": ruling.either_way.cites, "reading": False})
        return steps

    def variation(self, variation: Variation) -> str:
        condition = self.condition(variation.fact, variation.values)
        return self.voice.say("ruling.variation", condition=condition, verdict=self.verdict(variation.verdict))

    def dependence(self, possibility: Possibility) -> str:
        needed = [
            self.condition(fact, values)
            for fact, values in possibility.depends_on.items()
            if len(values) < len(fact.values)
        ]
        if needed:
            return self.voice.say("ruling.only-if", conditions=self.voice.say("ruling.and").join(needed))
        return self.voice.say("ruling.depends-on", facts=self.voice.join(map(self.label, possibility.depends_on)))


def checks_json(voice: Voice) -> Json:
    return {"checks": [_check_json(Wording(voice, question)) for question in all_questions().values()]}


def _check_json(wording: Wording) -> Json:
    return {
        "id": wording.question.id,
        "title": wording.title,
        "outcomes": list(wording.question.outcomes),
        "facts": [
            {
                "name": fact.name,
                "values": list(fact.values),
                "question": wording.prompt(fact),
                "labels": [wording.value(fact, value) for value in fact.values],
                "secret": fact.secret,
                "default": fact.default,
            }
            for fact in wording.question.facts
        ],
    }


def ruling_json(voice: Voice, ruling: Ruling) -> Json:
    wording = Wording(voice, ruling.answers.question)
    verdict = ruling.verdict
    follow_up = verdict.follow_up if verdict else None
    return {
        "status": "needs-facts" if verdict is None else "decided" if verdict.outcome else "not-covered",
        "outcome": _outcome(verdict),
        "details": dict(verdict.details) if verdict else {},
        "next": {"question": follow_up.question, "facts": dict(follow_up.facts)} if follow_up else None,
        "text": voice.sentences(wording.headline(ruling), wording.consequence(verdict)),
        "needs": [ruling.ask.name] if ruling.ask else [],
        "private": ruling.answers.is_private(ruling.ask) if ruling.ask else ruling.answers.holds_secret,
        "steps": wording.steps(ruling),
        "alternatives": [
            {
                "fact": other.fact.name,
                "value": value,
                "outcome": _outcome(other.verdict),
                "text": wording.variation(Variation(other.fact, [value], other.verdict)),
            }
            for other in ruling.alternatives
            for value in other.values
        ],
        "changes": [
            {
                "fact": change.fact.name,
                "values": change.values,
                "outcome": _outcome(change.verdict),
                "text": wording.variation(change),
            }
            for change in ruling.changes
        ],
        "possible": [
            {
                "outcome": possibility.verdict.outcome,
                "details": dict(possibility.verdict.details),
                "depends_on": {fact.name: values for fact, values in possibility.depends_on.items()},
                "text": voice.sentences(wording.verdict(possibility.verdict), wording.dependence(possibility)),
            }
            for possibility in ruling.possibilities
        ],
    }


def _outcome(verdict: Verdict | None) -> str | None:
    return verdict.outcome if verdict else None
