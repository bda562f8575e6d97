"""What the library's words can tell about a query's: completions, corrections, synonyms and filler."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice, takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from judge.library.library import Library
from judge.library.units import Unit
from judge.search.analysis import Term, name_key, runs, stem, tokens

MOST_COMPLETIONS = 30
MOST_CORRECTIONS = 3


class Vocabulary:
    def __init__(self, library: Library, units: Iterable[Unit], spellings: Iterable[tuple[str, str]]) -> None:
        self._terms: dict[str, set[str]] = defaultdict(set)
        for spelling, term in spellings:
            self._terms[spelling].add(term)
        self._spellings = sorted(self._terms)
        self.filler = {name_key(word) for language in library.languages.values() for word in language.filler}
        self.languages = sorted({*library.languages, *(book.lang for book in library.books.values())})
        self._synonyms: dict[str, list[tuple[Term, ...]]] = defaultdict(list)
        for unit in units:
            if unit.kind == "term":
                self._learn_synonyms(unit)

    def _learn_synonyms(self, entry: Unit) -> None:
        meaning = tuple(
            term
            for term, start, end in tokens(entry.title, entry.lang)
            if term.kind == "word" and name_key(entry.title[start:end]) not in self.filler
        )
        for alias in filter(None, (entry.also, *entry.aliases)):
            words = [word.surface for run in runs(alias) for word in run.words if word.surface not in self.filler]
            for key in {name_key(alias), "".join(stem(word, entry.lang) for word in words)}:
                if key and meaning:
                    self._synonyms[key].append(meaning)

    def synonyms(self, key: str) -> list[tuple[Term, ...]]:
        """The words of each glossary term that players also call this."""
        return self._synonyms.get(key, [])

    def completions(self, prefix: str) -> set[str]:
        following = islice(self._spellings, bisect_left(self._spellings, prefix), None)
        matching = takewhile(lambda spelling: spelling.startswith(prefix), following)
        return {term for spelling in islice(matching, MOST_COMPLETIONS) for term in self._terms[spelling]}

    def corrections(self, word: str) -> set[str]:
        """The nearest words: one slip away, or two in a long word."""
        if len(word) < 4 or any(char.isdigit() for char in word):
            return set()
        slips = 1 if len(word) < 8 else 2
        found = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=slips, limit=MOST_CORRECTIONS)
        return {term for spelling, distance, _ in found if distance == found[0][1] for term in self._terms[spelling]}
