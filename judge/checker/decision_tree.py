"""A whole rule as a tree to be read: all of its paths, with the values that lead the same way put together."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from judge.checker.answers import Answers
from judge.checker.effort import bounded
from judge.checker.facts import AnyFact, Facts, Value
from judge.checker.questions import Question, Step, Title, Verdict
from judge.checker.rule_paths import distinct, run


@dataclass(frozen=True)
class Branch:
    """What the rule notes once a fork's fact has one of these values, up to the next fork or the verdict."""

    steps: list[Step]
    then: "Fork | Verdict"
    values: list[Value] = field(default_factory=list)
    at_most: AnyFact | None = None
    above: AnyFact | None = None
    """A roll against an earlier fact has one of these two instead of values."""

    def walk(self) -> "Iterator[Branch]":
        yield self
        for branch in self.then.branches if isinstance(self.then, Fork) else ():
            yield from branch.walk()


@dataclass(frozen=True)
class Fork:
    fact: AnyFact
    branches: list[Branch]


@bounded
def decision_tree(answers: Answers) -> Branch:
    """A fact that is given keeps its forks, with one branch each."""
    given = {name: (value,) for name, value in answers.known.items()}
    return _grow(answers.question.narrowed(given).outline, {}, 0)


def _grow(question: Question, known: Facts, noted: int) -> Branch:
    without_defaults = {fact.name: None for fact in question.facts if fact.is_reading}
    steps, end = run(question, {**without_defaults, **known})
    if isinstance(end, Verdict):
        return Branch(steps[noted:], end)
    options = Answers(question, known).options(end)
    branches = {value: _grow(question, {**known, end.name: value}, len(steps)) for value in options}
    return Branch(steps[noted:], Fork(end, list(_joined(end, branches))))


def _joined(fact: AnyFact, branches: dict[Value, Branch]) -> Iterator[Branch]:
    """Branches that differ only where they repeat their own value are one, with the fact in that value's place."""
    independent = {
        (step.key, name)
        for value, branch in branches.items()
        for step in (step for below in branch.walk() for step in below.steps)
        for name, argument in step.arguments.items()
        if argument not in (value, Title(f"{fact.named_under}/{value}"))
    }

    def general_step(step: Step) -> Step:
        repeats = {name: fact for name in step.arguments if (step.key, name) not in independent}
        return replace(step, arguments={**step.arguments, **repeats})

    def general(branch: Branch, value: Value, rolls: tuple[int, ...] = ()) -> Branch:
        steps = list(map(general_step, branch.steps))
        if isinstance(then := branch.then, Fork):
            totals = then.fact.values if then.fact.dice else ()
            then = Fork(then.fact, [general(below, value, totals) for below in then.branches])
        if rolls and steps != branch.steps and isinstance(value, int):
            if branch.values == [total for total in rolls if total <= value]:
                return Branch(steps, then, at_most=fact)
            if branch.values == [total for total in rolls if total > value]:
                return Branch(steps, then, above=fact)
        return replace(branch, steps=steps, then=then)

    forms = {value: general(branch, value) for value, branch in branches.items()}
    for form in distinct(forms.values()):
        values = [value for value in forms if forms[value] == form]
        yield replace(form if len(values) > 1 else branches[values[0]], values=values)
