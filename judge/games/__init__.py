"""The games' rules. Each folder here is a game, and lists its questions as `QUESTIONS`."""

import importlib
import pkgutil
from functools import cache

from judge.checker import Question
from judge.errors import NotFoundError


@cache
def all_questions() -> dict[str, Question]:
    games = (importlib.import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return {question.id: question for game in games for question in game.QUESTIONS}


def questions_on(passage: str) -> list[Question]:
    """The questions that a rule's page offers."""
    return [question for question in all_questions().values() if passage in question.passages]


def find_question(question_id: str) -> Question:
    questions = all_questions()
    if question_id not in questions:
        raise NotFoundError("error.question", question=question_id, questions=", ".join(questions))
    return questions[question_id]
