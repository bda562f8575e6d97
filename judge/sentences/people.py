"""Whom a sentence at a table is about."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.checker import Question
from judge.sentences.cues import ROLE
from judge.sentences.patterns import NAME, Item, Pattern
from judge.sentences.phrasebook import Phrasebook
from judge.sentences.sentence import Sentence
from judge.sentences.statements import Find, Statement, agreed, finds_of
from judge.sentences.tokens import Phrases
from judge.tabletop import Who

ANY_NAME = Pattern((Item(NAME, Phrases(()), after_gap=False),), ())
SPEAKER = "self"


class Company(NamedTuple):
    players: Mapping[str, str]
    """Their names, by seat."""
    own_seat: str = ""
    """That of whoever typed the sentence, if they have one."""


def mentions(book: Phrasebook, sentence: Sentence, company: Company) -> set[int]:
    """The places of players' names. Someone who is called Marian is not that character."""
    names = book.people((name, seat) for seat, name in company.players.items())
    return {place for match in ANY_NAME.matches(sentence, names) for place in match.used}


def stated_roles(
    book: Phrasebook, question: Question, roles: Sequence[Who], sentence: Sentence, company: Company
) -> dict[str, Statement]:
    named = [(name, seat) for seat, name in company.players.items()]
    names = book.people([*named, *((word, company.own_seat or SPEAKER) for word in book.listed(SPEAKER))])
    cues = book.cues(question)
    finds = [find for role in roles for find in finds_of(role, cues.get(ROLE + role.name, ()), sentence, names)]
    seats = [role for role in roles if role.kind == "player"]
    if len(seats) == 1 and not any(find.fact is seats[0] for find in finds):
        # With one role to fill, the only person in the sentence has it. "Ana attacks me" has two.
        matches = ANY_NAME.matches(sentence, names)
        finds += [Find(seats[0], None if one.value == SPEAKER else one.value, one.used) for one in matches]
    stated = agreed(sentence, finds)
    subjects = [role.subject(stated[role.name].value) for role in roles if role.name in stated]
    return stated if len(set(subjects)) == len(subjects) else {}
