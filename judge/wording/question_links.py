"""How pages lead to a question: from a list, from a rule, and by the buttons of its answers."""

from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import parse_qsl, urlencode, urlsplit

from judge.checker import Example, Question, Value
from judge.checker.answers import Answers
from judge.checker.facts import spell
from judge.games.catalogue import Catalogue


def check_url(answers: Answers) -> str:
    """It shows every answer, so it is not for a player's secrets."""
    query = urlencode({name: spell(value) for name, value in answers.given.items()})
    return f"/checks/{answers.question.id}?{query}".removesuffix("?")


def query_of(url: str) -> list[tuple[str, str]]:
    """For hidden fields, since a form that is not posted drops the query of its address."""
    return parse_qsl(urlsplit(url).query, keep_blank_values=True)


def question_url(question: Question, passage: str = "") -> str:
    """From a card's page, the question starts with that card. A secret is never put in an address."""
    under, _, name = passage.rpartition("/")
    facts = (fact for fact in question.facts if fact.named_under == under and name in fact.values and not fact.secret)
    return check_url(Answers(question, {fact.name: name for fact in facts}))


def examples_of(games: Catalogue, passage: str) -> list[tuple[Example, Answers]]:
    return [
        (example, Answers(question, example.facts))
        for question in games.questions.values()
        for example in question.examples
        if example.passage == passage
    ]


def by_moment(questions: Iterable[Question]) -> dict[tuple[str, str], list[Question]]:
    groups: dict[tuple[str, str], list[Question]] = {}
    for question in questions:
        if question.moment:
            groups.setdefault((question.game, question.moment), []).append(question)
    return groups


def memory_keys(question: Question, answers: Mapping[str, Value | None]) -> str:
    """How tonight.js names those of the answers that last."""
    lasting = (name for name in answers if question.fact(name).lasts)
    return " ".join(f"{question.game}/{name}={spell(answers[name])}" for name in lasting)


def layout(values: Sequence[Value]) -> str:
    """How to arrange a fact's buttons: numbers on a pad, yes and no or a long list in pairs, the rest one per row."""
    if type(values[0]) is int and len(values) > 2:
        return "pad"
    return "pairs" if isinstance(values[0], int) or len(values) > 9 else ""
