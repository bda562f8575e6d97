"""Each term's scores, read through Whoosh once and then kept as arrays."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from whoosh import query, scoring
from whoosh.reading import MultiReader
from whoosh.searching import Searcher

from judge.search.analysis import Term
from judge.search.parts import KINDS, Part

ZONE_WEIGHTS = {"title": 1.8, "aliases": 1.5, "body": 1.0}
# A long list of aliases is no reason to trust each of them less.
LENGTH_NORMALISATION = {f"aliases_{kind}_B": 0.2 for kind in KINDS}
CACHED_BYTES = 48 * 1024 * 1024
ENTRY_BYTES = 600

# A reader that threads share returns wrong hits without an error, and successive indexes share their readers.
_reading = threading.Lock()


class Postings(NamedTuple):
    documents: NDArray[np.intp]
    """In ascending order."""
    scores: NDArray[np.float32]


class Index:
    """Documents are numbered through all the parts, in order. Safe to share between threads."""

    def __init__(self, parts: Sequence[Part]) -> None:
        weighting = scoring.BM25F(**LENGTH_NORMALISATION)
        self._searcher = Searcher(MultiReader([part.reader for part in parts]), weighting, closereader=False)
        self._cache: LRUCache[Term, Postings] = LRUCache(
            CACHED_BYTES, lambda found: ENTRY_BYTES + 12 * len(found.scores)
        )
        self._cache_lock = threading.Lock()

    def postings(self, term: Term) -> Postings:
        """The BM25F score of this term in each document that has it."""
        with self._cache_lock:
            found = self._cache.get(term)
        if found is None:
            found = self._read(term)
            with self._cache_lock:
                self._cache[term] = found
        return found

    def has(self, term: Term) -> bool:
        return len(self.postings(term).documents) > 0

    def _read(self, term: Term) -> Postings:
        scores: dict[int, float] = {}
        with _reading:
            for searcher, first in self._searcher.leaf_searchers():
                for zone, weight in ZONE_WEIGHTS.items():
                    matcher = query.Term(f"{zone}_{term.kind}", term.text).matcher(searcher, searcher.context())
                    while matcher.is_active():
                        document = first + matcher.id()
                        scores[document] = scores.get(document, 0.0) + weight * matcher.score()
                        matcher.next()
        documents = sorted(scores)
        return Postings(np.array(documents, np.intp), np.array([scores[found] for found in documents], np.float32))
