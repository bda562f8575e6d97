"""How much a sentence's words resemble each question's: its wording, its cues, and the names of its rules."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from math import log

import numpy as np

from judge.checker import Question
from judge.checker.facts import UNKNOWN
from judge.search.analysis import JAPANESE, stem, without_accents
from judge.sentences.cues import TOPIC, cues_in
from judge.sentences.phrasebook import LIST_NAME, Phrasebook
from judge.sentences.tokens import PUNCTUATION, words_of

UNSPACED_PAIR = re.compile(f"(?=([{JAPANESE}]{{2}}))")
KANA = re.compile("[ぁ-ー]")
WEIGHTS = {"title": 3.0, "topic": 2.0, "example": 1.0, "fact": 0.5, "rule": 1.0}
SATURATION = 2.0
LENGTH_PENALTY = 0.5
"""These two are BM25's k1 and b."""


class Likeness:
    def __init__(self, books: Mapping[Question, Phrasebook]) -> None:
        self._questions = list(books)
        self._rows: dict[str, int] = {}
        columns = [self._count(book, question) for question, book in books.items()]
        counts = np.zeros((len(self._rows), len(columns)), np.float32)
        for number, column in enumerate(columns):
            counts[list(column), number] = list(column.values())
        lengths = counts.sum(axis=0)
        damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * lengths * len(columns) / max(lengths.sum(), 1))
        self._weights = counts / (counts + damping)

    def _count(self, book: Phrasebook, question: Question) -> dict[int, float]:
        counts: dict[int, float] = defaultdict(float)
        for kind, text in _texts(book, question):
            for term in terms_of(text, book.lang):
                counts[self._rows.setdefault(term, len(self._rows))] += WEIGHTS[kind]
        return counts

    def scores(self, terms: Collection[str]) -> dict[Question, float]:
        """From 0 to 1. A word that no question has counts as the rarest, so that other subjects score low."""
        weights = self._weights[[self._rows[term] for term in terms if term in self._rows]]
        rarity = np.log((len(self._questions) + 1) / (np.count_nonzero(weights, axis=1) + 0.5))
        total = rarity.sum() + (len(terms) - len(weights)) * log(2 * len(self._questions) + 2)
        return dict(zip(self._questions, (rarity @ weights / (total or 1)).tolist(), strict=True))


def terms_of(text: str, lang: str) -> set[str]:
    """Stems, and where there are no spaces, pairs of characters and each kanji. Numbers tell no question."""
    pairs = UNSPACED_PAIR.findall(without_accents(text))
    words = (word for word in set(words_of(text)) if not (word.isdecimal() or word in PUNCTUATION or KANA.match(word)))
    return {*pairs, *(stem(word, lang) for word in words)}


def _texts(book: Phrasebook, question: Question) -> Iterator[tuple[str, str]]:
    yield from (("title", book.text(question.message(key))) for key in ("title", "summary"))
    yield "fact", "\n".join(book.text(question.message(f"outcome.{outcome}")) for outcome in question.outcomes)
    for cue in cues_in(book.text(question.message("cues"))):
        if cue.value == UNKNOWN:
            continue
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
