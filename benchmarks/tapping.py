"""Counts the taps that a quick check takes."""

from judge.checker import Facts, Question
from judge.checker.answers import Answers
from judge.checker.asking import screen_of
from judge.checker.deciding import decide


def taps_to_verdict(question: Question, given: Facts, truth: Facts) -> int:
    """A fact that `truth` lacks gets its first possible answer. A number on a keypad takes its digits and OK."""
    answers, taps = Answers(question, given), 0
    while fact := decide(answers, with_changes=False).ask:
        taps += 1
        if screen := screen_of(answers, fact):
            true_lines = [{one.name: value} for one, value in screen.lines if truth.get(one.name) == value]
            answers = answers.adding_all(true_lines[0] if true_lines else screen.none)
        else:
            options = answers.options(fact)
            value = truth[fact.name] if fact.name in truth and fact.capped(truth[fact.name]) in options else options[0]
            taps += len(str(value)) if fact.is_typed and value not in fact.common else 0
            answers = answers.adding(fact, value)
    return taps
