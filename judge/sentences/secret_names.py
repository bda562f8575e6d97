"""Cues know only some ways to say who is who. For keeping a sentence private, a secret's name is enough."""

from collections.abc import Iterable

from judge.checker import AnyFact
from judge.sentences.patterns import Names
from judge.sentences.people import ANY_NAME, SPEAKER
from judge.sentences.phrasebook import Phrasebook
from judge.sentences.sentence import Sentence


def names_one_of(book: Phrasebook, secrets: Iterable[AnyFact], sentence: Sentence, finds_a_rule: bool) -> bool:
    """What finds a rule is a look-up, unless it is a guess or speaks of whoever types."""
    speaker = book.people((word, SPEAKER) for word in book.listed(SPEAKER))
    if finds_a_rule and not (sentence.marked["hedge"] or _is_among_other_words(speaker, sentence)):
        return False
    return any(_is_among_other_words(book.page_names(fact), sentence) for fact in secrets)


def _is_among_other_words(names: Names, sentence: Sentence) -> bool:
    return any(len(match.used) < len(sentence.texts) for match in ANY_NAME.matches(sentence, names))
