"""From answers to a ruling: a verdict and its reasons, or the next question, or the verdicts that remain."""

from dataclasses import dataclass, field, replace

from judge.checker.answers import Answers
from judge.checker.asking import next_fact, open_facts
from judge.checker.deriving import values_left
from judge.checker.effort import bounded
from judge.checker.explaining import EitherWay, PartlyKnown, explain
from judge.checker.facts import AnyFact, Value
from judge.checker.questions import Step, Verdict
from judge.checker.rule_paths import Path, distinct, is_possible, paths, run, settled_verdict, unanimous
from judge.checker.varying import Variation, alternatives, as_told, changes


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
    partly_known: list[PartlyKnown] = field(default_factory=list)

    @property
    def _last_to_read(self) -> int:
        """The index of the step that read the last fact. Those after it only follow from it."""
        last = len(self.steps) - 1
        while last > 0 and self.steps[last - 1].rests_on == self.steps[last].rests_on:
            last -= 1
        return last

    @property
    def deciding_steps(self) -> list[Step]:
        """That step with the next, or else with the one before: "the roll is 7" needs the number that was wanted."""
        return self.steps[: self._last_to_read + 2][-2:] if self.verdict else []

    @property
    def deciding_cites(self) -> list[str]:
        """Their passages, starting with that step's."""
        steps = [*self.steps[self._last_to_read :][:1], *self.deciding_steps]
        return distinct(cite for step in steps for cite in step.cites)


@bounded
def decide(answers: Answers, with_changes: bool = True) -> Ruling:
    """Finding what would change the verdict is most of the work, so a caller that does not show it can skip it."""
    question, known = answers.question, answers.known
    verdict = settled_verdict(question, known)
    fact = None if verdict else next_fact(answers)
    if not (verdict or fact):
        verdict = _whatever_follows(answers)
    if verdict is None:
        steps_so_far, _ = run(question, known)
        return Ruling(answers, steps_so_far, ask=fact, possibilities=[] if fact else _possibilities(answers))

    readings = [fact for fact in question.facts if fact.is_reading]
    answered = [fact for fact in question.facts if fact.name in {*known, *question.remaining} and not fact.is_reading]
    steps, partly_known, either_way = explain(answers)
    return Ruling(
        answers,
        steps,
        _passing_on(answers, verdict),
        either_way,
        alternatives=[other for fact in readings for other in alternatives(answers, fact, verdict)],
        changes=[change for fact in answered for change in changes(answers, fact, verdict)] if with_changes else [],
        partly_known=partly_known,
    )


def _whatever_follows(answers: Answers) -> Verdict | None:
    """The verdict, if all that nobody knows is where it leads. Its follow-up keeps what holds in every case."""
    verdicts = [path.verdict for path in paths(answers.question, answers.known)]
    told = unanimous(map(as_told, verdicts))
    follow_ups = [verdict.follow_up for verdict in verdicts if verdict.follow_up]
    if not told or len(follow_ups) < len(verdicts) or len({each.question for each in follow_ups}) > 1:
        return told
    first = follow_ups[0]
    shared = {
        name: value for name, value in first.facts.items() if all(each.facts.get(name) == value for each in follow_ups)
    }
    return replace(told, follow_up=replace(first, facts=shared))


def _passing_on(answers: Answers, verdict: Verdict) -> Verdict:
    follow_up, known = verdict.follow_up, answers.known
    if not (follow_up and follow_up.passes_on):
        return verdict
    settled = {}
    for name in follow_up.passes_on:
        fact = answers.question.fact(name)
        value = known.get(name, fact.default)
        left = answers.options(fact) if value is None else [value]
        if len(left) == 1 and not fact.is_vague(answers.given.get(name)):
            settled[name] = left[0]
    return replace(verdict, follow_up=replace(follow_up, facts={**settled, **follow_up.facts}))


def _possibilities(answers: Answers) -> list[Possibility]:
    question = answers.question
    facts = list(open_facts(answers, question.facts))
    all_paths = [(as_told(path.verdict), path) for path in paths(question.outline, answers.known)]

    def allowing(fact: AnyFact, ways: list[Path]) -> list[Value]:
        found = {path.facts[fact.name] for path in ways if fact.name in path.facts}
        for known in (path.facts for path in ways if fact.name not in path.facts):
            others = values_left(question, known, fact) - found
            found |= {value for value in others if is_possible(question.outline, {**known, fact.name: value})}
        return [value for value in question.values(fact) if value in found]

    possibilities = []
    for verdict in distinct(told for told, _ in all_paths):
        ways = [path for told, path in all_paths if told == verdict]
        possibilities.append(Possibility(verdict, {fact: allowing(fact, ways) for fact in facts}))
    return possibilities
