"""Ranks rules for a query."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from judge.errors import UserError
from judge.library.bounded_cache import memoized
from judge.library.snapshot import Library
from judge.library.units import CLUB_RULING, Unit
from judge.search.analysis import Term
from judge.search.documents import Shown
from judge.search.outside import named_outside, outside_patterns
from judge.search.query import Clause, QueryReader
from judge.search.shards import Shard
from judge.search.term_scores import Postings, term_scores
from judge.search.vocabulary import Vocabulary

LONGEST_QUERY = 500
MOST_RESULTS = 100

KIND_WEIGHTS = {"passage": 1.0, "faq": 0.85, "term": 0.7, "card": 0.9, CLUB_RULING: 1.0, "signpost": 0.35}
"""Many cards are named after a rule, like the Self-Destruct Key, and the rule is more often the one wanted."""
FULL_LENGTH = 700
"""In bytes. A book's shorter passages are often captions and summaries, which BM25 would put before the rule."""
LEAST_COVERAGE_WEIGHT = 0.5
SECOND_MATCH = 0.15
"""A rule whose FAQ entry or term matches as well is more likely the one."""
RULE_PREFERRED = 0.75
"""The rule itself is shown, rather than its FAQ entry, when it matches nearly as well."""
WEAKEST_SHOWN = 0.12
CONFIDENT_COVERAGE = 0.5
TEXTS_PER_RESULT = 8
"""A rule can match through several texts, so more of them are looked at than rules are shown."""
TOO_COMMON = 2000
"""A term that only helps the order is left out if more texts have it: it would cost the most and tell the least."""

Scores = NDArray[np.float32]
NOWHERE = Postings(np.empty(0, np.intp), np.empty(0, np.float32))


class Hit(NamedTuple):
    unit: Unit
    """The text that matched, in whichever language it did."""
    score: float
    coverage: float
    """How much of the query it matches, from 0 to 1, with rare words counting for more."""
    by_faq: bool = False
    """An FAQ entry or a club ruling of the same rule covers as much of the query."""


@dataclass(frozen=True)
class Results:
    library: Library
    hits: list[Hit]
    terms: frozenset[Term]
    """What to highlight."""
    absent_sections: list[str]
    """Section numbers in the query that no passage has."""
    corrected: str | None
    """The query as it was understood, if a word in it was taken for a slip."""
    shown: Callable[[Unit], Shown]
    """For any entry of the library."""
    confident: bool
    is_outside: bool = False
    """The query names something that we do not have, such as an expansion."""


class SearchEngine:
    def __init__(self, library: Library, shards: Sequence[Shard]) -> None:
        self.library = library
        self._shards = shards
        self._limited: dict[Library, SearchEngine] = {}
        self._units: list[Unit] = []
        self._documents: dict[Unit, tuple[Shard, int]] = {}
        weights = []
        for shard, number, indexed in ((one, *each) for one in shards for each in enumerate(one.units)):
            unit = library.exact(indexed.id, indexed.lang) or indexed
            self._units.append(unit)
            # A text that has been edited stays in its shard, and counts for nothing there.
            is_current = library.source(unit.id) and unit.revision == indexed.revision and is_findable(library, unit)
            weights.append(weight_of(library, unit) if is_current else 0.0)
            if is_current:
                self._documents[unit] = shard, number
        self._weights = np.array(weights, np.float32)
        self._games = {game: np.array([unit.game == game for unit in self._units]) for game in library.games}
        self._is_faq = np.array([unit.kind == "faq" for unit in self._units])
        # Not a method: in a cycle, each edit's cache would stay until a full garbage collection.
        self._postings = postings = memoized(megabytes=48)(partial(term_scores, shards))
        self.vocabulary = Vocabulary(library, [shard.spellings for shard in shards])
        self._outside = outside_patterns(library)
        self._reader = QueryReader(lambda term: len(postings(term).documents) > 0, self.vocabulary)

    def limited_to(self, seen: Library) -> "SearchEngine":
        """Knows nothing of the books and languages that `seen` lacks, not even their spellings."""
        library = self.library.limited_to(seen.books, seen.languages)
        if library is self.library:
            return self
        if library not in self._limited:
            shards = [shard for shard in self._shards if any(library.exact(unit.id, unit.lang) for unit in shard.units)]
            self._limited[library] = SearchEngine(library, shards)
        return self._limited[library]

    def search(self, text: str, *, game: str | None = None, faq_only: bool = False, limit: int = 10) -> Results:
        if not text.strip():
            raise UserError("error.query-empty")
        if len(text) > LONGEST_QUERY:
            raise UserError("error.query-long", most=LONGEST_QUERY)
        if not 1 <= limit <= MOST_RESULTS:
            raise UserError("error.limit", most=MOST_RESULTS)
        weights = self._weights * self._games[self.library.require_game(game).id] if game else self._weights

        clauses, corrected = self._reader.read(text)
        scores, coverage = self._score(clauses, weights * self._is_faq if faq_only else weights)
        hits = self._best_rules(scores, coverage, limit)
        is_covered = bool(hits) and hits[0].coverage >= CONFIDENT_COVERAGE
        hits = [hit for hit in hits if hit.score >= WEAKEST_SHOWN * hits[0].score]
        # A club may have imported the very book.
        outside = None if is_covered and hits[0].unit.book else self._page_outside(text, game)
        if outside and not faq_only:
            others = (hit for hit in hits if hit.unit.id != outside.id)
            hits = [Hit(outside, hits[0].score if hits else 0.0, 1.0), *others][:limit]
        return Results(
            self.library,
            hits,
            frozenset(term for clause in clauses if clause.share for option in clause.options for term in option.terms),
            self.vocabulary.sections.lacking(text),
            corrected if is_covered else None,
            self._shown,
            confident=is_covered and not outside and not all(clause.is_doubtful for clause in clauses if clause.share),
            is_outside=outside is not None,
        )

    def _page_outside(self, text: str, game: str | None) -> Unit | None:
        pages = filter(None, map(self.library.source, named_outside(self._outside, text)))
        return next((page for page in pages if game in (None, "", page.game)), None)

    def _shown(self, unit: Unit) -> Shown:
        shard, number = self._documents[unit]
        return shard.shown(number)

    def _score(self, clauses: list[Clause], weights: Scores) -> tuple[Scores, Scores]:
        """Each document's score and coverage."""
        scores, coverage = np.zeros((2, len(weights)), np.float32)
        total = 0.0
        for clause in clauses:
            documents, found = self._match(clause)
            if len(documents):
                np.add.at(scores, documents, found)
            if clause.share:
                importance = clause.share * log(1 + len(weights) / (len(documents) + 3))
                total += importance
                np.add.at(coverage, documents, np.float32(importance * clause.certainty))
        coverage /= total or 1.0
        scores *= weights * (LEAST_COVERAGE_WEIGHT + coverage * coverage)
        return scores, coverage

    def _best_rules(self, scores: Scores, coverage: Scores, limit: int) -> list[Hit]:
        """One text for each of the best rules, the best first."""
        count = max(limit, 10) * TEXTS_PER_RESULT
        # A text that is too weak to be shown, or to support one that is, need not be sorted.
        best = (scores > scores.max(initial=0) * WEAKEST_SHOWN / 2).nonzero()[0]
        if len(best) > count:
            best = best[scores[best] >= np.partition(scores[best], -count)[-count]]
        by_rule: dict[str, list[int]] = defaultdict(list)
        for document in best[(-scores[best]).argsort(kind="stable")[:count]].tolist():
            by_rule[self._units[document].rule_id].append(document)
        hits: list[Hit] = []
        to_beat = 0.0
        for documents in by_rule.values():
            if len(hits) >= limit:
                # Only a second match can lift a rule above those before it.
                if len(documents) == 1:
                    continue
                to_beat = to_beat or min(hit.score for hit in hits)
                if scores.item(documents[0]) * (1 + SECOND_MATCH) < to_beat:
                    break
            texts = [Hit(self._units[found], scores.item(found), coverage.item(found)) for found in documents]
            hits.append(_best_for_rule(texts))
        return [self._as_its_rule(hit) for hit in sorted(hits, key=lambda hit: (-hit.score, hit.unit.id))[:limit]]

    def _as_its_rule(self, hit: Hit) -> Hit:
        """A club ruling is shown above its rule or FAQ entry, and never without it."""
        return hit._replace(unit=self.library.require_source(hit.unit.subject_id)) if hit.unit.club else hit

    def _match(self, clause: Clause) -> Postings:
        """Each document's score by its best option."""
        options = []
        for option in clause.options:
            documents, scores = reduce(_both, map(self._postings, option.terms))
            if len(documents) and (clause.share or len(documents) <= TOO_COMMON):
                weight = option.weight / len(option.terms)
                options.append(Postings(documents, scores if weight == 1 else scores * weight))
        if len(options) < 2:
            return options[0] if options else NOWHERE
        best = np.zeros(len(self._units), np.float32)
        for documents, scores in options:
            np.maximum.at(best, documents, scores)
        documents = (best > 0).nonzero()[0]
        return Postings(documents, best[documents])


def is_findable(library: Library, unit: Unit) -> bool:
    """A new edition can take away the rule that a club ruling is found as."""
    return not unit.club or library.source(unit.subject_id) is not None


def weight_of(library: Library, unit: Unit) -> float:
    weight = KIND_WEIGHTS[ranked_as(library, unit)]
    if not unit.book or unit.club or unit.is_signpost:
        return weight
    return round(weight * float(min((len(unit.text[:FULL_LENGTH].encode()) + 50) / FULL_LENGTH, 1) ** 0.25), 2)


def ranked_as(library: Library, unit: Unit) -> str:
    if unit.is_signpost:
        return "signpost"
    game = library.games.get(unit.game)
    return "card" if game and game.cards.shown_on(unit.id) else unit.kind


def _both(one: Postings, other: Postings) -> Postings:
    shared, in_one, in_other = np.intersect1d(one.documents, other.documents, assume_unique=True, return_indices=True)
    return Postings(shared, one.scores[in_one] + other.scores[in_other])


def _best_for_rule(hits: list[Hit]) -> Hit:
    best, *others = hits
    if not others:
        return best
    support = next((hit.score for hit in others if hit.unit.id != best.unit.id), 0.0)
    shown = best
    rule = next((hit for hit in others if hit.unit.id == best.unit.rule), None)
    if rule and not best.unit.book and (best.unit.kind == "term" or rule.score >= RULE_PREFERRED * best.score):
        shown = rule
    coverage = max(best.coverage, shown.coverage)
    by_faq = any(hit.unit.kind in ("faq", CLUB_RULING) and hit.coverage >= coverage for hit in hits)
    return Hit(shown.unit, best.score + SECOND_MATCH * support, coverage, by_faq)
