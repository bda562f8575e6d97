"""Whom a sentence at a table is about."""

from collections.abc import Mapping, Sequence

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


def mentions(book: Phrasebook, sentence: Sentence, players: Mapping[str, str]) -> set[int]:
    """The places of players' names. Someone who is called Marian is not that character."""
    names = book.naming((name, seat) for seat, name in players.items())
    return {place for match in ANY_NAME.matches(sentence, names) for place in match.used}


def stated_roles(
    book: Phrasebook, question: Question, roles: Sequence[Who], sentence: Sentence, players: Mapping[str, str], own: str
) -> dict[str, Statement]:
    """`players` are names by seat, and `own` is the seat of whoever typed it, if they have one."""
    named = [(name, seat) for seat, name in players.items()]
    names = book.naming([*named, *((word, own or SPEAKER) for word in book.listed(SPEAKER))])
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
