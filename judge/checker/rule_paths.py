"""Runs a rule over every way in which its unknown facts could turn out, branching only on facts that it reads."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

from judge.checker.deriving import agrees_with_inputs
from judge.checker.effort import bounded, spend
from judge.checker.facts import MOST_DIGITS, AnyFact, Facts, Value
from judge.checker.questions import Question, Situation, Step, UnknownFact, Verdict

T = TypeVar("T")


@dataclass(frozen=True)
class Path:
    facts: Facts
    """The known facts, then the assumed ones in the order in which they were read."""
    steps: list[Step]
    verdict: Verdict


def run(question: Question, known: Mapping[str, Value | None]) -> tuple[list[Step], Verdict | AnyFact]:
    """The steps that the rule notes, and its verdict or else the unknown fact that stopped it."""
    situation = Situation(known, question.is_outline)
    try:
        return situation.steps, question.rule(situation)
    except UnknownFact as unknown:
        return situation.steps, question.as_declared(unknown.fact)


def paths(question: Question, known: Facts) -> Iterator[Path]:
    """Every possible way through the rule, lazily, so that a caller can stop at its first counter-example."""
    if not is_possible(question, known):
        return
    steps, end = run(question, known)
    if isinstance(end, Verdict):
        yield Path(known, steps, end)
    else:
        for value in question.values(end):
            yield from paths(question, {**known, end.name: value})


def every_path(question: Question) -> Iterator[Path]:
    """All paths of its outline from nothing known, under every combination of readings."""
    readings = {fact.name: fact.values for fact in question.facts if fact.is_reading}
    for values in product(*readings.values()):
        yield from paths(question.outline, dict(zip(readings, values, strict=True)))


@bounded
def settled_verdict(question: Question, known: Facts) -> Verdict | None:
    """The verdict in which every path ends, if there is one."""
    return unanimous(path.verdict for path in paths(question, known))


def unanimous(verdicts: Iterator[Verdict]) -> Verdict | None:
    first = next(verdicts, None)
    return first if all(verdict == first for verdict in verdicts) else None


def contradictions(question: Question, known: Facts) -> Iterator[str | None]:
    """What the question's check says of each completion of the facts."""
    return _results(question, lambda facts: question.contradiction(Situation(facts)), known)


def is_possible(question: Question, known: Facts) -> bool:
    if not question.is_outline:
        return None in contradictions(question, known)

    def holds(facts: Facts) -> bool:
        return agrees_with_inputs(question, facts) and question.contradiction(Situation(facts)) is None

    return any(_results(question, holds, known))


def read_directly(question: Question) -> set[str]:
    """The facts that the rule or its check for contradictions reads by itself, and not just through a derived value."""
    names: set[str] = set()
    for path in every_path(question):
        names.update(path.facts, path.verdict.follow_up.passes_on if path.verdict.follow_up else ())

    def check(facts: Facts) -> None:
        names.update(facts)
        question.contradiction(Situation(facts))

    list(_results(question, check, {}))
    return names


def is_alike_above(question: Question, fact: AnyFact) -> bool:
    """Whether greater numbers get the very steps and verdicts of the fact's last value, as `or_more` promises."""
    last = fact.values[-1]
    return all(
        run(question, {**path.facts, fact.name: more}) == (path.steps, path.verdict)
        for path in paths(question, {fact.name: last})
        for more in (last + 1, 10**MOST_DIGITS - 1)
    )


def is_alike_when_usual(question: Question, fact: AnyFact) -> bool:
    """Whether its usual values all get the same steps and verdicts, so that the first can stand in for them."""

    def told_apart(known: Facts) -> bool:
        situations = [Situation({**known, fact.name: value}) for value in fact.usual]
        return len({question.contradiction(situation) is None for situation in situations}) > 1

    return len(fact.usual) < 2 or (
        not any(_results(question, told_apart, {}))
        and all(
            run(question.outline, {**path.facts, fact.name: other}) == (path.steps, path.verdict)
            for path in every_path(question)
            if path.facts.get(fact.name) == fact.usual[0]
            for other in fact.usual[1:]
        )
    )


@bounded
def matters(question: Question, known: Facts, fact: AnyFact) -> bool:
    """Whether two possible situations that differ in this unknown fact alone end differently."""
    return any(
        other.verdict != path.verdict and _both_possible(question, other.facts, {fact.name: path.facts[fact.name]})
        for path in paths(question, known)
        if fact.name in path.facts
        for value in question.values(fact)
        if value != path.facts[fact.name]
        for other in paths(question, {**path.facts, fact.name: value})
    )


def distinct(items: Iterable[T]) -> list[T]:
    """In order of first appearance. Steps and verdicts hold mappings, so they cannot go in a set."""
    found: list[T] = []
    for item in items:
        spend(len(found) // 2)
        if item not in found:
            found.append(item)
    return found


def _both_possible(question: Question, known: Facts, change: Facts) -> bool:
    """Whether one and the same completion is possible both with and without the change."""

    def contradiction(facts: Facts) -> str | None:
        return question.contradiction(Situation(facts)) or question.contradiction(Situation({**facts, **change}))

    return None in _results(question, contradiction, known)


def _results(question: Question, function: Callable[[Facts], T], known: Facts) -> Iterator[T]:
    try:
        result = function(known)
    except UnknownFact as unknown:
        for value in question.values(question.as_declared(unknown.fact)):
            yield from _results(question, function, {**known, unknown.fact.name: value})
    else:
        yield result
