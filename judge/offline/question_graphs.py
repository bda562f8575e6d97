"""Every way through a question with definite answers, recorded from the checker as a graph with shared nodes."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Generic, TypeVar

from judge.checker import Facts, Question, Step, Verdict
from judge.checker.answers import Answers
from judge.checker.asking import Screen, public_part, screen_of
from judge.checker.deciding import decide
from judge.checker.effort import spend
from judge.checker.explaining import EitherWay
from judge.checker.facts import spell
from judge.checker.rule_paths import distinct, every_path, is_possible, read_directly
from judge.checker.varying import Variation
from judge.wording import Json

T = TypeVar("T")
State = frozenset[tuple[str, object]]
ONE_OPENING = 500
"""The effort of keeping a way into a question, under each of its readings."""


class Numbered(Generic[T]):
    """Distinct items, each kept once. They hold mappings and cannot be hashed, so their repr tells them apart."""

    def __init__(self) -> None:
        self.items: list[T] = []
        self._numbers: dict[str, int] = {}

    def number(self, item: T) -> int:
        number = self._numbers.setdefault(repr(item), len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number


class QuestionGraph:
    """One question's graph. It is in no language: a node names its reasons and its verdict by number."""

    def __init__(self, question: Question, openings: Iterable[Facts]) -> None:
        self.question = question
        self.nodes = Numbered[Json]()
        self.reasons = Numbered[Step | EitherWay]()
        self.sources = Numbered[list[str]]()
        """The passages behind a verdict's deciding steps."""
        self.verdicts = Numbered[Verdict]()
        self.alternatives = Numbered[tuple[Variation, Verdict]]()
        """Each with the verdict that it stands beside."""
        self.starts: list[Json] = []
        """Where to enter the graph when some facts are known already, and which of them may be shown openly."""

        readings = {fact.name: fact.values for fact in question.facts if fact.is_reading}
        self._read_directly = read_directly(question) if question.derived else set()
        self._visited: dict[State, int] = {}
        self._waiting: deque[Facts] = deque(
            {**dict(zip(readings, values, strict=True)), **_capped(question, facts)}
            for facts in openings
            for values in product(*readings.values())
        )
        while self._waiting:
            known = self._waiting.popleft()
            spend(len(known))
            if self._state(known) not in self._visited and is_possible(question, known):
                spelled = {name: spell(value) for name, value in known.items()}
                public = list(public_part(Answers(question, known)).given)
                self.starts.append({"facts": spelled, "public": public, "node": self._visit(known)})

    def _state(self, known: Facts) -> State:
        """Answers that count only through a derived value are one and the same if it is, under every reading."""
        state: dict[str, object] = dict(known)
        for derived in self.question.derived:
            if all(fact.name in known for fact in derived.inputs):
                choices = (fact.values if fact.is_reading else [known[fact.name]] for fact in derived.inputs)
                results = tuple(derived.formula(*values) for values in product(*choices))
                state |= {fact.name: results for fact in derived.inputs if fact.name not in self._read_directly}
        return frozenset(state.items())

    def _visit(self, known: Facts) -> int:
        state = self._state(known)
        if state not in self._visited:
            self._visited[state] = self.nodes.number(self._node(known))
        return self._visited[state]

    def _node(self, known: Facts) -> Json:
        answers = Answers(self.question, known)
        ruling = decide(answers, with_changes=False)
        followed = frozenset(self.question.followed)
        reasons: list[Step | EitherWay] = [replace(step, rests_on=step.rests_on & followed) for step in ruling.steps]
        reasons += [ruling.either_way] if ruling.either_way else []
        node: Json = {"reasons": [self.reasons.number(reason) for reason in reasons], "secret": answers.holds_secret}
        if fact := ruling.ask:
            following = {spell(value): self._visit({**known, fact.name: value}) for value in answers.options(fact)}
            if screen := screen_of(answers, fact):
                node["screen"] = self._screen(answers, screen)
            return node | {"ask": fact.name, "private": answers.is_private(fact), "next": following}

        assert ruling.verdict, 'only "I don\'t know" leaves a ruling open'
        # Taking up another reading keeps the answers, so it is one more way into the graph.
        self._waiting += ({**known, other.fact.name: other.values[0]} for other in ruling.alternatives)
        return node | {
            "deciding": [
                self.reasons.number(replace(step, rests_on=step.rests_on & followed)) for step in ruling.deciding_steps
            ],
            "sources": self.sources.number(ruling.deciding_cites),
            "verdict": self.verdicts.number(ruling.verdict),
            "alternatives": [self.alternatives.number((other, ruling.verdict)) for other in ruling.alternatives],
        }

    def _screen(self, answers: Answers, screen: Screen) -> Json:
        """Where each of its lines leads, by fact and value, and where "none of these" does."""
        lines: Json = {fact.name: {} for fact in screen.facts}
        for fact, value in screen.lines:
            lines[fact.name][spell(value)] = self._visit(answers.adding(fact, value).known)
        return {"lines": lines, "none": self._visit(answers.adding_all(screen.none).known)}


def _capped(question: Question, facts: Facts) -> Facts:
    return {name: question.fact(name).capped(value) for name, value in facts.items()}


def graphs_of(questions: list[Question]) -> list[QuestionGraph]:
    """A question opens with nothing known, with an example's facts, or with those that another one hands over."""
    openings: dict[str, list[Facts]] = {
        question.id: [{}, *(example.facts for example in question.examples)] for question in questions
    }
    for question in questions:
        for follow_up in distinct(filter(None, (path.verdict.follow_up for path in every_path(question)))):
            passed = ([None, *question.fact(name).values] for name in follow_up.passes_on)
            for values in product(*passed):
                spend(ONE_OPENING)
                settled = {name: one for name, one in zip(follow_up.passes_on, values, strict=True) if one is not None}
                openings[follow_up.question].append({**settled, **follow_up.facts})
    return [QuestionGraph(question, openings[question.id]) for question in questions]
