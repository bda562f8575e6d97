"""The words of some texts, by their spelling, their beginning and their sound."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from judge.search.analysis import sound_alike


class Spellings:
    def __init__(self, words: Iterable[str]) -> None:
        """Each as `document` lists it: the folded word, its term in the index and how it was written, joined by `=`."""
        self.terms: dict[str, tuple[str, ...]] = {}
        self.written: dict[str, str] = {}
        for word in words:
            spelling, term, written = word.split("=")
            self.terms[spelling] = (*self.terms.get(spelling, ()), term)
            self.written.setdefault(spelling, written)
        self._sorted = sorted(self.terms)
        self.by_sound: dict[str, list[str]] = defaultdict(list)
        for spelling in self._sorted:
            self.by_sound[sound_alike(spelling)].append(spelling)
        self._sounds = list(self.by_sound)

    def beginning_with(self, prefix: str, most: int) -> list[str]:
        start = bisect_left(self._sorted, prefix)
        return [word for word in self._sorted[start : start + most] if word.startswith(prefix)]

    def sounds_near(self, sound: str, slips: int, most: int) -> list[tuple[float, str]]:
        """Each with how many slips away it is, the nearest first."""
        found = process.extract(sound, self._sounds, scorer=OSA.distance, score_cutoff=slips, limit=most)
        return [(distance, near) for near, distance, _ in found]
