"""A question's answers in its address: those that anyone may read, and those that are sealed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from urllib.parse import parse_qsl, urlencode

from flask import request
from rapidfuzz import fuzz

from judge.checker import AnyFact, Question
from judge.checker.answers import Answers
from judge.checker.facts import MOST_DIGITS, spell
from judge.web.questions.sealing import seal, unseal
from judge.web.visitor import games

SEALED = "sealed"
CHANGE = "change"
TYPED = "typed"
READERS_OWN = ("lang", "beside")
ALIKE = 70
"""How similar to a fact's name, out of 100, a parameter has to be to pass for a misspelling of it."""
BESIDES_FACTS = 100
"""Room in a seal for the name of a follow-up, whom a question is about, and the answer that is being changed."""

Pairs = list[tuple[str, str]]


@dataclass(frozen=True)
class Sealed:
    follow_up: str
    """The question that a private ruling led to, if any. In the path it would give that ruling away."""
    parameters: Pairs


def spelled(answers: Answers, change: str = "") -> dict[str, str]:
    return {name: spell(value) for name, value in answers.given.items()} | ({CHANGE: change} if change else {})


def sealed_parameter(game: str, parameters: Mapping[str, object], follow_up: str = "") -> dict[str, str]:
    return {SEALED: seal(f"{follow_up}?{urlencode(parameters)}", _room_for_answers(*games().questions_of(game)))}


def read_sealed() -> Sealed | None:
    """What this request's address has under seal, if this browser can open it."""
    text = unseal(request.args[SEALED]) if SEALED in request.args else None
    if text is None:
        return None
    follow_up, _, query = text.partition("?")
    return Sealed(follow_up, parse_qsl(query, keep_blank_values=True))


def is_sealed_elsewhere() -> bool:
    return SEALED in request.args and read_sealed() is None


def open_parameters() -> Pairs:
    return [pair for pair in request.args.items(multi=True) if pair[0] not in (SEALED, TYPED, *READERS_OWN)]


def sort_parameters(parameters: Pairs, facts: Iterable[AnyFact]) -> tuple[Pairs, list[str]]:
    """The parameters that are meant as facts, and the names of others that hold what could be an answer.

    Apps add parameters of their own to a shared link, under names that no list keeps up with. A name that resembles a
    fact's is kept, for validation to refuse.
    """
    by_name = {fact.name: fact for fact in facts}
    meant, doubtful = [], []
    for name, text in parameters:
        if name == CHANGE:
            continue
        if any(fuzz.ratio(name.lower(), known) >= ALIKE for known in by_name):
            meant.append((name, text))
        elif any(fact.accepts(fact.parse(text)) for fact in by_name.values()):
            doubtful.append(name)
    return meant, doubtful


@cache
def _room_for_answers(*questions: Question) -> int:
    """Enough for any question of the game with every fact answered, so that no seal's length tells anything."""
    return BESIDES_FACTS + max(
        len(urlencode({fact.name: _longest_answer(fact) for fact in question.facts})) for question in questions
    )


def _longest_answer(fact: AnyFact) -> str:
    return "9" * MOST_DIGITS if fact.or_more else max(map(spell, (*fact.values, fact.usual_answer, None)), key=len)
