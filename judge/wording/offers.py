"""The questions offered for a sentence, as JSON and as a page lays them out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from judge.checker import AnyFact, Question, Value
from judge.games.catalogue import Catalogue
from judge.library.voice import Voice
from judge.search.engine import Results
from judge.sentences.offers import MOST_OFFERS, Offer, Offers
from judge.wording import Json
from judge.wording.questions import QuestionWording

OUTRIGHT_COVERAGE = 0.75


@dataclass(frozen=True)
class Chip:
    """Something that was read from the sentence, for the user to confirm, correct or drop."""

    fact: AnyFact
    value: Value
    words: str
    field_name: str
    names: Mapping[Value, str] = field(default_factory=dict)
    """For a role at a table: those who can have it."""
    at_table: tuple[Value, ...] = ()
    """What the table has instead."""


@dataclass(frozen=True)
class OfferCard:
    question: Question
    confirm_url: str
    chips: Sequence[Chip]


def chips_of(offer: Offer) -> list[Chip]:
    """In the sentence's order, so that the eye can follow both."""
    stated = sorted(offer.facts.items(), key=lambda named: min(named[1].places))
    return [Chip(offer.question.fact(name), statement.value, statement.words, name) for name, statement in stated]


def offers_json(voice: Voice, offers: Offers) -> Json:
    return {
        "candidates": [
            {
                "question": offer.question.id,
                "title": QuestionWording(voice, offer.question).title,
                "facts": {name: statement.value for name, statement in offer.facts.items()},
                "because": {name: statement.words for name, statement in offer.facts.items()},
            }
            for offer in offers.best
        ],
        "confident": offers.confident,
    }


def is_answered_outright(found: Results, offers: Offers) -> bool:
    """Whether the first result goes before the questions. The more facts were read, the more it is a dispute."""
    if not found.confident:
        return False
    first, facts = found.hits[0], len(offers.best[0].facts) if offers.best else 0
    is_faq = first.by_faq or first.unit.kind == "faq"
    return not facts or (first.coverage >= OUTRIGHT_COVERAGE and (is_faq or facts == 1))


def worth_showing(found: Results, offers: Offers) -> Offers:
    """Under a result that answers outright there are no guesses, and no runner-up that is about another rule."""
    if not is_answered_outright(found, offers):
        return offers
    if not offers.confident:
        return Offers()
    best, *others = offers.best
    return Offers([best, *(one for one in others if found.hits[0].unit.rule_id in one.question.passages)], True)


def questions_of_rule(games: Catalogue, found: Results, shown: Offers) -> list[Question]:
    """For a rule that was named, even by a slip or in kana, as no cue would have it."""
    if not (found.confident and found.hits[0].coverage >= OUTRIGHT_COVERAGE):
        return []
    offered = [offer.question.id for offer in shown.best]
    others = [question for question in games.questions_on(found.hits[0].unit.rule_id) if question.id not in offered]
    return others[: MOST_OFFERS - len(offered)]
