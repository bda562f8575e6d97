"""Which fact to ask for next, and which answers can be shared without giving a player away."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from judge.checker.answers import Answers
from judge.checker.effort import bounded
from judge.checker.facts import AnyFact, Value
from judge.checker.questions import Question
from judge.checker.rule_paths import is_possible, matters, paths, settled_verdict


@dataclass(frozen=True)
class Screen:
    """Several facts asked as one: "does any of these apply?"."""

    facts: list[AnyFact]
    lines: list[tuple[AnyFact, Value]]
    """The exceptions. Tapping one answers that fact alone, and those that still matter are asked again."""

    @property
    def none(self) -> dict[str, Value | None]:
        """The answers of "none of these"."""
        return {fact.name: fact.usual_answer for fact in self.facts}

    @property
    def unknown(self) -> dict[str, Value | None]:
        return {fact.name: None for fact in self.facts}


@bounded
def next_fact(answers: Answers) -> AnyFact | None:
    """The fact to ask for in an unsettled situation, or None if all that matter were answered "I don't know"."""
    return _next_fact(answers.question, frozenset(answers.given.items()))


# Showing that no public fact can settle a question takes thousands of paths, and each replay would show it again.
@lru_cache(maxsize=2048)
def _next_fact(question: Question, given: frozenset[tuple[str, Value | None]]) -> AnyFact | None:
    answers = Answers(question, dict(given))
    first = next(open_facts(answers, _unasked(answers)), None)
    if first and (shorter := _narrowing(answers, first)):
        return shorter
    if not (first and first.is_secret(answers.known)) or _lacks_subject(answers):
        return first
    return _rest_of_screen(answers) or (_first_public(answers) if _public_facts_could_settle(answers) else first)


def _rest_of_screen(answers: Answers) -> AnyFact | None:
    """A screen is finished before a secret is asked for. Whether it came back afterwards would hint at the secret."""
    begun = {fact.screen for fact in answers.question.facts if fact.screen and fact.name in answers.given}
    return next(open_facts(answers, [fact for fact in _unasked(answers) if fact.screen in begun]), None)


def _narrowing(answers: Answers, fact: AnyFact) -> AnyFact | None:
    """A deck changes no verdict by itself, but picking it first spares a search through every card."""
    narrowing = (other for other in _unasked(answers) if other.narrows == fact.name)
    return next((other for other in narrowing if len(answers.options(other)) > 1), None)


def _lacks_subject(answers: Answers) -> bool:
    """With "which card?" secret or unknown, sparing a secret would mean asking about every card in turn."""
    subject = answers.question.facts[0]
    return (
        subject.is_subject and subject.name not in answers.known and (subject.secret or subject.name in answers.given)
    )


@bounded
def screen_of(answers: Answers, fact: AnyFact) -> Screen | None:
    """With the facts that share this one's screen and can still change the verdict. None if it is asked alone."""
    alike = [other for other in _unasked(answers) if fact.screen and other.screen == fact.screen]
    if len(alike) < 2:
        return None
    options = {other: answers.options(other) for other in open_facts(answers, alike)}
    together = [other for other, values in options.items() if set(values) & set(other.usual)]
    lines = [(other, value) for other in together for value in options[other] if value not in other.usual]
    screen = Screen(together, lines)
    is_shared = len(together) > 1 and fact in together
    return screen if is_shared and is_possible(answers.question, answers.adding_all(screen.none).known) else None


def open_facts(answers: Answers, among: Collection[AnyFact]) -> Iterator[AnyFact]:
    """Those of the facts that are unknown and that the verdict hangs on, in the question's order."""
    question, known = answers.question, answers.known
    unknown = [fact for fact in question.facts if fact.name not in known and not fact.is_reading]
    wanted = [fact for fact in unknown if fact in among]
    found = False
    for fact in wanted:
        if matters(question, known, fact):
            found = True
            yield fact
    if wanted and not found and not any(matters(question, known, fact) for fact in unknown if fact not in among):
        # Facts that constrain each other can change the verdict together though none can alone.
        read = {name for path in paths(question, known) for name in path.facts}
        yield from (fact for fact in wanted if fact.name in read)


@bounded
def public_part(answers: Answers) -> Answers:
    """The answers that are safe to share.

    Dropping the secrets is not enough, since the questions that followed one betray it: only two characters are asked
    how many players are dead. So the asking is replayed, and stops at its first secret. Readings are left out
    too: only Dr. Wong has a use for his.
    """
    if not answers.holds_secret:
        return answers
    question = answers.question
    public = Answers(question)
    while settled_verdict(question, public.known) is None:
        fact = next_fact(public)
        if fact is None or fact.is_secret(answers.known):
            break
        screen = screen_of(public, fact)
        names = [each.name for each in (screen.facts if screen else [fact]) if each.name in answers.given]
        if not names:
            break
        public = public.adding_all({name: answers.given[name] for name in names})
    return public


def _unasked(answers: Answers) -> list[AnyFact]:
    return [fact for fact in answers.question.facts if fact.name not in answers.given]


def _first_public(answers: Answers) -> AnyFact | None:
    public = [fact for fact in _unasked(answers) if not fact.is_secret(answers.known)]
    return next(open_facts(answers, public), None)


def _public_facts_could_settle(answers: Answers) -> bool:
    if settled_verdict(answers.question, answers.known) is not None:
        return True
    fact = _first_public(answers)
    return fact is not None and any(
        _public_facts_could_settle(answers.adding(fact, value)) for value in answers.options(fact)
    )
