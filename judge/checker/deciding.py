"""From answers to a ruling: a verdict and its reasons, or the next question, or the verdicts that remain."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from judge.checker.answers import Answers
from judge.checker.asking import next_fact, open_facts
from judge.checker.facts import AnyFact, Value
from judge.checker.paths import Path, is_possible, paths, settled_verdict
from judge.checker.questions import Situation, Step, UnknownFact, Verdict

T = TypeVar("T")


@dataclass(frozen=True)
class EitherWay:
    """Unknown facts that the rule reads but that cannot change the verdict, and the rules that they would bring in."""

    facts: list[AnyFact]
    cites: list[str]


@dataclass(frozen=True)
class Variation:
    """The verdict if one fact had one of these values instead; None if it would take more facts."""

    fact: AnyFact
    values: list[Value]
    verdict: Verdict | None


@dataclass(frozen=True)
class Possibility:
    """A verdict that is still possible, and for each open fact the values that allow it."""

    verdict: Verdict
    depends_on: dict[AnyFact, list[Value]]


@dataclass(frozen=True)
class Ruling:
    answers: Answers
    steps: list[Step]
    verdict: Verdict | None = None
    either_way: EitherWay | None = None
    alternatives: list[Variation] = field(default_factory=list)
    changes: list[Variation] = field(default_factory=list)
    ask: AnyFact | None = None
    possibilities: list[Possibility] = field(default_factory=list)


def decide(answers: Answers) -> Ruling:
    question, known = answers.question, answers.known
    verdict = settled_verdict(question, known)
    if verdict is None:
        fact = next_fact(answers)
        return Ruling(answers, _steps_so_far(answers), ask=fact, possibilities=[] if fact else _possibilities(answers))

    readings = [fact for fact in question.facts if fact.is_reading]
    answered = [fact for fact in question.facts if fact.name in known and not fact.is_reading]
    steps, either_way = _explain(answers, list(paths(question, known)))
    return Ruling(
        answers,
        steps,
        verdict,
        either_way,
        alternatives=[variation for fact in readings for variation in _variations(answers, fact, verdict)],
        changes=[variation for fact in answered for variation in _variations(answers, fact, verdict)],
    )


def _steps_so_far(answers: Answers) -> list[Step]:
    situation = Situation(answers.known)
    with suppress(UnknownFact):
        answers.question.rule(situation)
    return situation.steps


def _explain(answers: Answers, all_paths: list[Path]) -> tuple[list[Step], EitherWay | None]:
    """The steps that hold whatever the unknown facts are. An assumed value is never presented as a fact."""
    assumed = {name for path in all_paths for name in path.facts} - answers.known.keys()
    shared = [step for step in all_paths[0].steps if all(step in path.steps for path in all_paths)]
    # A player who was seen cannot reject, alive or dead. Only some paths say so, yet it is the reason to give.
    decisive = [step for path in all_paths for step in path.steps[-1:] if not step.rests_on & assumed]
    steps = _distinct([*shared, *decisive])
    cites = _distinct(cite for path in all_paths for step in path.steps if step not in steps for cite in step.cites)
    if not cites:
        return steps, None
    return steps, EitherWay([fact for fact in answers.question.facts if fact.name in assumed], cites)


def _variations(answers: Answers, fact: AnyFact, verdict: Verdict) -> list[Variation]:
    current = answers.known.get(fact.name, fact.default)
    results = {
        value: settled_verdict(answers.question, answers.adding(fact, value).known)
        for value in answers.options(fact)
        if value != current
    }
    return [
        Variation(fact, [value for value, result in results.items() if result == other], other)
        for other in _distinct(results.values())
        if other != verdict
    ]


def _possibilities(answers: Answers) -> list[Possibility]:
    question = answers.question
    facts = list(open_facts(answers, question.facts))
    all_paths = list(paths(question, answers.known))

    def allowing(fact: AnyFact, ways: list[Path]) -> list[Value]:
        read = {path.facts[fact.name] for path in ways if fact.name in path.facts}
        unread = [path.facts for path in ways if fact.name not in path.facts]
        return [
            value
            for value in question.values(fact)
            if value in read or any(is_possible(question, {**known, fact.name: value}) for known in unread)
        ]

    possibilities = []
    for verdict in _distinct(path.verdict for path in all_paths):
        ways = [path for path in all_paths if path.verdict == verdict]
        possibilities.append(Possibility(verdict, {fact: allowing(fact, ways) for fact in facts}))
    return possibilities


def _distinct(items: Iterable[T]) -> list[T]:
    """In order of first appearance. Steps and verdicts hold mappings, so they cannot go in a set."""
    distinct: list[T] = []
    for item in items:
        if item not in distinct:
            distinct.append(item)
    return distinct
