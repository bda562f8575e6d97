"""Runs the rulings in cases/. docs/data-files.md has the format."""

import tomllib

import pytest

from judge.checker.answers import Answers
from judge.checker.deciding import decide
from judge.checker.facts import spell
from judge.errors import FactError
from tests.support import GAMES, ROOT

FILES = {f"{file.parent.name}/{file.stem}": file for file in sorted(ROOT.glob("tests/cases/*/*.toml"))}
CASES = [
    pytest.param(question, case, id=f"{question}: {case['about']}")
    for question, file in FILES.items()
    for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]
]
RESULTS = {"outcome", "asks", "possible", "impossible"}


def parse(facts):
    return [fact.split("=") for fact in facts]


def outcome_of(verdict):
    return "open" if verdict is None else verdict.outcome or "not-covered"


@pytest.mark.parametrize(("question", "case"), CASES)
def test_ruling(question, case):
    assert len(RESULTS & case.keys()) == 1
    assert case.keys() <= {"about", "facts", "details", "alternatives", "says", "cites", "reading", "next", *RESULTS}
    if "impossible" in case:
        with pytest.raises(FactError, match=r"\.impossible\."):
            Answers.from_text(GAMES.question(question), parse(case["facts"].split()))
        return

    ruling = decide(Answers.from_text(GAMES.question(question), parse(case["facts"].split())))

    assert outcome_of(ruling.verdict) == case.get("outcome", "open")
    assert (ruling.ask.name if ruling.ask else None) == case.get("asks")
    assert {outcome_of(possibility.verdict) for possibility in ruling.possibilities} == set(case.get("possible", []))
    assert (ruling.verdict.details if ruling.verdict else {}) == case.get("details", {})
    assert {
        f"{other.fact.name}={spell(value)}": outcome_of(other.verdict)
        for other in ruling.alternatives
        for value in other.values
    } == case.get("alternatives", {})
    assert [step.key for step in ruling.steps if step.key in case.get("says", [])] == case.get("says", [])
    assert set(case.get("cites", [])) <= {cite for step in ruling.steps for cite in step.cites}
    if "reading" in case:
        assert any(step.is_reading for step in ruling.steps) == case["reading"]
    if "next" in case:
        following, *facts = case["next"].split()
        assert ruling.verdict.follow_up.question == following
        assert ruling.verdict.follow_up.facts == Answers.from_text(GAMES.question(following), parse(facts)).given


@pytest.mark.parametrize("question", GAMES.questions.values(), ids=GAMES.questions)
def test_every_outcome_has_a_case(question):
    labelled = {case.values[1].get("outcome") for case in CASES if case.values[0] == question.id}
    assert set(question.outcomes) <= labelled
