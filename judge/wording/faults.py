"""A fault in a game's files, as a sentence."""

from judge.errors import UserError
from judge.library.units import Problem
from judge.library.voice import Voice


def fault_text(voice: Voice, problem: Problem) -> str:
    """It may quote a stranger's file, so its arguments are cut short and cleaned as an error's are."""
    return voice.explain(UserError(problem.key, **problem.arguments))
