"""Each term's scores, read through Whoosh once and then kept as arrays."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from whoosh import scoring
from whoosh.reading import MultiReader
from whoosh.searching import Searcher

from judge.search.analysis import Term
from judge.search.memo import Memo
from judge.search.parts import KINDS, Part

ZONE_WEIGHTS = {"title": 1.8, "aliases": 1.5, "body": 1.0}
# A long list of aliases is no reason to trust each of them less.
LENGTH_NORMALISATION = {f"aliases_{kind}_B": 0.2 for kind in KINDS}
CACHED_BYTES = 48 * 1024 * 1024

# A reader that threads share returns wrong hits without an error, and successive indexes share their readers.
_reading = threading.Lock()


class Postings(NamedTuple):
    documents: NDArray[np.intp]
    """In ascending order."""
    scores: NDArray[np.float32]


NOWHERE = Postings(np.empty(0, np.intp), np.empty(0, np.float32))


class Index:
    """Documents are numbered through all the parts, in order. Safe to share between threads."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = parts
        self._weighting = scoring.BM25F(**LENGTH_NORMALISATION)
        self._searcher = Searcher(MultiReader([part.reader for part in parts]), self._weighting, closereader=False)
        self.postings = Memo(self._read, lambda _, found: found.documents.nbytes + found.scores.nbytes, CACHED_BYTES)
        """The BM25F score of a term in each document that has it."""

    def has(self, term: Term) -> bool:
        return len(self.postings[term].documents) > 0

    def _read(self, term: Term) -> Postings:
        scores = np.zeros(self._searcher.doc_count_all(), np.float32)
        for part, (searcher, first) in zip(self._parts, self._searcher.leaf_searchers(), strict=True):
            for zone, weight in ZONE_WEIGHTS.items():
                field = f"{zone}_{term.kind}"
                with _reading:
                    if (field, term.text) in part.reader:
                        documents, found = self._scores_in(part, searcher, field, term.text)
                        scores[first + documents] += weight * found
        documents = (scores > 0).nonzero()[0]
        return Postings(documents, scores[documents]) if len(documents) else NOWHERE

    def _scores_in(self, part: Part, searcher: Any, field: str, text: str) -> Postings:
        """Whoosh's formula with Whoosh's statistics, on whole arrays instead of one document at a time."""
        matcher = part.reader.postings(field, text)
        documents, counts = [], []
        while matcher.is_active():
            documents.append(matcher.id())
            counts.append(matcher.weight())
            matcher.next()
        found = np.array(documents, np.intp)
        scorer = self._weighting.scorer(searcher, field, text)
        lengths = part.lengths(field, found)
        return Postings(found, scoring.bm25(scorer.idf, np.array(counts), lengths, scorer.avgfl, scorer.B, scorer.K1))
