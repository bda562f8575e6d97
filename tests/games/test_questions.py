"""What must hold for every question of every game."""

import random
import re

import pytest

from judge.checker.answers import Answers
from judge.checker.asking import next_fact, screen_of
from judge.checker.deciding import decide
from judge.checker.rule_paths import every_path, is_alike_above, is_alike_when_usual, settled_verdict
from judge.library.snapshot import Library
from judge.library.voice import Voice
from judge.wording.question_json import ruling_json
from judge.wording.questions import QuestionWording
from tests.support import GAMES

MOST_PATHS = 50_000
MOST_LINES = 7
UNFILLED = re.compile(r"\$|\b\w+:[\w-]+\.[\w-]+")


@pytest.fixture(scope="module", params=GAMES.questions)
def question(request):
    return GAMES.question(request.param)


@pytest.fixture(scope="module")
def all_paths(question):
    return list(every_path(question))


@pytest.fixture(scope="module")
def library(content):
    return Library(content)


@pytest.fixture(params=["es", "ja", "en"])
def voice(request, library):
    """Without a data directory, whose search index would take longer to build than all of these tests."""
    return Voice(library, request.param)


def test_paths_are_few_enough_to_enumerate(all_paths):
    assert 0 < len(all_paths) <= MOST_PATHS


def test_paths_reach_exactly_the_declared_outcomes(question, all_paths):
    assert {path.verdict.outcome for path in all_paths} - {None} == set(question.outcomes)


def test_rule_reads_exactly_the_declared_facts(question, all_paths):
    inputs = [fact.name for derived in question.derived for fact in derived.inputs]
    declared = {fact.name for fact in (*question.facts, *question.derived) if not fact.narrows}
    assert {name for path in all_paths for name in path.facts}.union(inputs) == declared
    assert len(inputs) == len(set(inputs))


def test_a_number_above_the_last_value_is_ruled_on_as_that_value_is(question):
    assert all(is_alike_above(question, fact) for fact in question.facts if fact.or_more)


def test_usual_values_are_public_and_ruled_on_alike(question):
    for fact in (fact for fact in question.facts if fact.screen):
        assert not fact.secret and set(fact.usual) < set(fact.values) and is_alike_when_usual(question, fact)


def test_a_shared_screen_is_short_and_its_lines_differ(question, voice):
    chance, wording = random.Random(question.id), QuestionWording(voice, question)
    for _ in range(20 if any(fact.screen for fact in question.facts) else 0):
        answers = Answers(question)
        while settled_verdict(question, answers.known) is None:
            fact = next_fact(answers)
            if screen := screen_of(answers, fact):
                assert len({wording.line(*line) for line in screen.lines}) == len(screen.lines) <= MOST_LINES
            answers = answers.adding(fact, chance.choice(answers.options(fact)))


def test_every_verdict_has_reasons_and_every_reason_a_rule(all_paths, voice):
    assert all(path.steps and all(step.cites for step in path.steps) for path in all_paths)
    for cite in {cite for path in all_paths for step in path.steps for cite in step.cites}:
        passage = voice.library.entry(cite, voice.lang)
        assert passage.text and passage.lang == voice.lang


def test_follow_ups_carry_valid_facts(all_paths):
    for follow_up in {repr(path.verdict.follow_up): path.verdict.follow_up for path in all_paths}.values():
        if follow_up:
            assert Answers.from_values(GAMES.question(follow_up.question), follow_up.facts).known == follow_up.facts


def test_examples_need_no_further_answers(question):
    for example in question.examples:
        assert decide(Answers.from_values(question, example.facts)).verdict


def test_every_step_and_verdict_is_a_whole_sentence(question, all_paths, voice):
    wording = QuestionWording(voice, question)
    steps = {(step.key, *step.arguments.items()): step for path in all_paths for step in path.steps}
    verdicts = {(path.verdict.outcome, *path.verdict.details.items()): path.verdict for path in all_paths}.values()
    sentences = [*map(wording.step, steps.values()), *map(wording.verdict, verdicts)]
    assert [text for text in [*sentences, *map(wording.consequence, verdicts)] if UNFILLED.search(text)] == []


def test_asking_ends_and_never_repeats_a_fact(question, voice):
    chance = random.Random(question.id)
    for _ in range(8):
        ruling = decide(Answers(question))
        while ruling.ask:
            assert ruling.ask.name not in ruling.answers.given and not ruling.ask.is_reading
            answer = None if chance.random() < 0.15 else chance.choice(ruling.answers.options(ruling.ask))
            ruling = decide(ruling.answers.adding(ruling.ask, answer))
        assert ruling.verdict or len(ruling.possibilities) > 1
        assert not UNFILLED.search(ruling_json(voice, ruling)["text"])
