"""Which fact to ask for next, and which answers can be shared without giving a player away."""

from collections.abc import Iterator
from functools import lru_cache

from judge.checker.answers import Answers
from judge.checker.facts import AnyFact, Value
from judge.checker.paths import matters, paths, settled_verdict
from judge.checker.questions import Question


def next_fact(answers: Answers) -> AnyFact | None:
    """The fact to ask for in an unsettled situation, or None if all that matter were answered "I don't know"."""
    return _next_fact(answers.question, frozenset(answers.given.items()))


# Showing that no public fact can settle a question takes thousands of paths, and each replay would show it again.
@lru_cache(maxsize=2048)
def _next_fact(question: Question, given: frozenset[tuple[str, Value | None]]) -> AnyFact | None:
    answers = Answers(question, dict(given))
    first = next(_worth_asking(answers), None)
    if first and first.is_secret(answers.known) and _public_facts_could_settle(answers):
        return _first_public(answers)
    return first


def open_facts(answers: Answers) -> Iterator[AnyFact]:
    """The unknown facts that the verdict hangs on, in the question's order."""
    question, known = answers.question, answers.known
    unknown = [fact for fact in question.facts if fact.name not in known and not fact.is_reading]
    found = False
    for fact in unknown:
        if matters(question, known, fact):
            found = True
            yield fact
    if not found:
        # Facts that constrain each other can change the verdict together though none can alone.
        read = {name for path in paths(question, known) for name in path.facts}
        yield from (fact for fact in unknown if fact.name in read)


def public_part(answers: Answers) -> Answers:
    """The answers that are safe to share.

    Dropping the secrets is not enough, since the questions that followed one betray it: only two characters are asked
    how many players are dead. So the interview is replayed, and stops at its first secret.
    """
    if not answers.holds_secret:
        return answers
    question = answers.question
    readings = {fact.name for fact in question.facts if fact.is_reading}
    public = Answers(question, {name: value for name, value in answers.given.items() if name in readings})
    while settled_verdict(question, public.known) is None:
        fact = next_fact(public)
        if fact is None or fact.name not in answers.given or fact.is_secret(answers.known):
            break
        public = public.adding(fact, answers.given[fact.name])
    return public


def _worth_asking(answers: Answers) -> Iterator[AnyFact]:
    return (fact for fact in open_facts(answers) if fact.name not in answers.given)


def _first_public(answers: Answers) -> AnyFact | None:
    return next((fact for fact in _worth_asking(answers) if not fact.is_secret(answers.known)), None)


def _public_facts_could_settle(answers: Answers) -> bool:
    if settled_verdict(answers.question, answers.known) is not None:
        return True
    fact = _first_public(answers)
    return fact is not None and any(
        _public_facts_could_settle(answers.adding(fact, value)) for value in answers.options(fact)
    )
