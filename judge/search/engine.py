"""Ranks rules for a query."""

from collections import defaultdict
from dataclasses import dataclass
from math import log
from pathlib import Path

from judge.errors import UserError
from judge.library.library import Library
from judge.library.units import Unit
from judge.search.analysis import Term
from judge.search.index import Index
from judge.search.query import Clause, Option, QueryReader, section_numbers
from judge.search.vocabulary import Vocabulary

LONGEST_QUERY = 500
MOST_RESULTS = 100

KIND_WEIGHTS = {"passage": 1.0, "faq": 0.85, "term": 0.8}
SECOND_MATCH = 0.15
"""A rule whose FAQ entry or term matches as well is more likely the one."""
RULE_PREFERRED = 0.75
"""The rule itself is shown, rather than its FAQ entry, when it matches nearly as well."""
WEAKEST_SHOWN = 0.12
CONFIDENT_COVERAGE = 0.5


@dataclass(frozen=True)
class Hit:
    unit: Unit
    """The text that matched, in whichever language it did."""
    score: float
    coverage: float
    """How much of the query it matches, from 0 to 1, with rare words counting for more."""


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    terms: frozenset[Term]
    """What to highlight."""
    absent_sections: list[str]
    """Section numbers in the query that no passage has."""

    @property
    def confident(self) -> bool:
        return bool(self.hits) and self.hits[0].coverage >= CONFIDENT_COVERAGE


class SearchEngine:
    def __init__(self, library: Library, directory: Path) -> None:
        self.library = library
        self._units = list(library.entries())
        self._index = Index(directory, self._units)
        self._reader = QueryReader(self._index, Vocabulary(library, self._units, self._index.spellings()))
        self._numbers = {unit.number for unit in self._units}

    def close(self) -> None:
        self._index.close()

    def search(self, text: str, *, game: str | None = None, faq_only: bool = False, limit: int = 10) -> Results:
        if not text.strip():
            raise UserError("error.query-empty")
        if len(text) > LONGEST_QUERY:
            raise UserError("error.query-long", most=LONGEST_QUERY)
        if not 1 <= limit <= MOST_RESULTS:
            raise UserError("error.limit", most=MOST_RESULTS)
        if game:
            self.library.require_game(game)

        clauses = self._reader.clauses(text)
        by_rule: dict[str, list[Hit]] = defaultdict(list)
        for hit in self._match(clauses):
            if (not game or hit.unit.game == game) and (hit.unit.kind == "faq" or not faq_only):
                by_rule[hit.unit.rule_id].append(hit)
        hits = sorted(map(_best_for_rule, by_rule.values()), key=lambda hit: (-hit.score, hit.unit.id))
        return Results(
            [hit for hit in hits[:limit] if hit.score >= WEAKEST_SHOWN * hits[0].score],
            frozenset(term for clause in clauses if clause.share for option in clause.options for term in option.terms),
            [number for number in section_numbers(text) if number not in self._numbers],
        )

    def _match(self, clauses: list[Clause]) -> list[Hit]:
        scores: dict[int, float] = defaultdict(float)
        covered: dict[int, float] = defaultdict(float)
        total = 0.0
        for clause in clauses:
            best: dict[int, float] = {}
            for option in clause.options:
                for document, score in self._scores(option).items():
                    best[document] = max(best.get(document, 0.0), score)
            importance = clause.share * log(1 + len(self._units) / (len(best) + 3))
            total += importance
            for document, score in best.items():
                scores[document] += score
                covered[document] += importance
        return [
            Hit(unit, score * KIND_WEIGHTS[unit.kind] * (0.25 + coverage**2), coverage)
            for document, score in scores.items()
            for unit, coverage in [(self._units[document], covered[document] / total if total else 0.0)]
        ]

    def _scores(self, option: Option) -> dict[int, float]:
        postings = [self._index.postings(term) for term in option.terms]
        weight = option.weight / len(postings)
        return {
            document: weight * sum(scores[document] for scores in postings)
            for document in min(postings, key=len)
            if all(document in scores for scores in postings)
        }


def _best_for_rule(hits: list[Hit]) -> Hit:
    best, *others = sorted(hits, key=lambda hit: -hit.score)
    support = next((hit.score for hit in others if hit.unit.id != best.unit.id), 0.0)
    shown = best
    rule = next((hit for hit in others if hit.unit.id == best.unit.rule), None)
    if rule and not best.unit.book and (best.unit.kind == "term" or rule.score >= RULE_PREFERRED * best.score):
        shown = rule
    return Hit(shown.unit, best.score + SECOND_MATCH * support, max(best.coverage, shown.coverage))
