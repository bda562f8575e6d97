"""How much a sentence's words resemble each question's: its wording, its cues, and the names of its rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import log

from judge.checker import Question
from judge.library.bounded_cache import memoized
from judge.search.analysis import stem
from judge.sentences.cues import TOPIC, cues_in
from judge.sentences.phrasebook import LIST_NAME, Phrasebook
from judge.sentences.tokens import PUNCTUATION, UNSPACED, texts_of, tokenize

WEIGHTS = {"title": 3.0, "topic": 2.0, "example": 1.0, "fact": 0.5, "rule": 1.0}
SATURATION = 2.0
LENGTH_PENALTY = 0.5
"""These two are BM25's k1 and b."""


class Likeness:
    def __init__(self, questions: Iterable[tuple[Question, Phrasebook]]) -> None:
        counts = {question: _term_counts(book.lang, tuple(_texts(book, question))) for question, book in questions}
        lengths = {question: sum(terms.values()) for question, terms in counts.items()}
        usual_length = sum(lengths.values()) / max(len(lengths), 1) or 1
        self._weights: dict[str, dict[Question, float]] = defaultdict(dict)
        for question, terms in counts.items():
            damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * lengths[question] / usual_length)
            for term, count in terms.items():
                self._weights[term][question] = count / (count + damping)
        self._questions = len(counts)

    def knows(self, term: str) -> bool:
        return term in self._weights

    def scores(self, terms: Iterable[str]) -> dict[Question, float]:
        """From 0 to 1. A word that no question has counts as the rarest, so that other subjects score low."""
        scores: dict[Question, float] = defaultdict(float)
        total = 0.0
        for term in terms:
            weights = self._weights.get(term, {})
            rarity = log((self._questions + 1) / (len(weights) + 0.5))
            total += rarity
            for question, weight in weights.items():
                scores[question] += rarity * weight
        return {question: score / total for question, score in scores.items()}


def terms_of(text: str, lang: str) -> set[str]:
    """Stems, and where there are no spaces, pairs of characters and each kanji. Numbers tell no question."""
    words = texts_of(tokenize(text))
    pairs = {one + other for one, other in pairwise(words) if UNSPACED.match(one) and UNSPACED.match(other)}
    singles = (word for word in words if not (word.isdecimal() or word in PUNCTUATION or "ぁ" <= word <= "ー"))
    return pairs | {stem(word, lang) for word in singles}


@memoized(megabytes=8)
def _term_counts(lang: str, texts: tuple[tuple[str, str], ...]) -> dict[str, float]:
    """It outlives a library, so that one edit does not make every question be read again."""
    counts: dict[str, float] = defaultdict(float)
    for kind, text in texts:
        for term in terms_of(text, lang):
            counts[term] += WEIGHTS[kind]
    return counts


def _texts(book: Phrasebook, question: Question) -> Iterator[tuple[str, str]]:
    yield from (("title", book.text(question.message(key))) for key in ("title", "summary"))
    yield "fact", "\n".join(book.text(question.message(f"outcome.{outcome}")) for outcome in question.outcomes)
    for cue in cues_in(book.text(question.message("cues"))):
        words = LIST_NAME.sub(lambda name: f" | {' | '.join(book.listed(name[1]))} | ", " | ".join(cue.patterns))
        yield "topic" if cue.target == TOPIC else "fact", words.replace("/", ",").replace(" ", ",")
        yield "example", cue.example
    for fact in (fact for fact in question.facts if not fact.is_reading):
        keys = ("label", "question", *(f"is.{value}" for value in fact.values if isinstance(value, str)))
        messages = (next(filter(None, map(book.text, question.fact_messages(fact, key))), "") for key in keys)
        yield "fact", ",".join(messages)
        pages = (book.library.exact(f"{fact.named_under}/{value}", book.lang) for value in fact.values)
        yield "rule", ",".join(f"{page.title},{page.also}" for page in pages if page)
    rules = filter(None, (book.library.exact(passage, book.lang) for passage in question.passages))
    yield "rule", ",".join(name for rule in rules for name in (rule.title, *rule.aliases))
