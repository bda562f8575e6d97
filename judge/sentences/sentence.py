"""A sentence in one language: its clauses, and what is negated or in doubt in them."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, get_args

from judge.search.analysis import stem
from judge.sentences.tokens import PUNCTUATION, Phrases, Token, texts_of, width

Mark = Literal[
    "small", "break", "not-before", "not-after", "hedge", "other-time", "other-person", "harmless", "look-up"
]
MARKS: tuple[Mark, ...] = get_args(Mark)
"""The word lists that mean something by themselves."""
DOUBTS: tuple[Mark, ...] = ("hedge", "other-time", "other-person")

MOST_SMALL_WORDS = 3
WIDEST_GAP = 5
NEGATION_REACH = {"not-before": 4, "not-after": 3}


class Sentence:
    def __init__(
        self,
        text: str,
        lang: str,
        tokens: Sequence[Token],
        marks: Phrases[Mark],
        articles: Collection[int],
        name_ends: Collection[int],
    ) -> None:
        self.text, self.tokens, self.written = text, tokens, texts_of(tokens)
        self.texts = tuple(stem(token.text, lang) for token in tokens)
        self.articles = articles
        """Where a number may be no more than "a"."""
        self.stems = frozenset(self.texts)
        # Not by their stems, which would take "llevo" for "llevaba".
        self.marked = _marked(self.written, marks)
        # いが ends a clause, but not in ゆいが where someone is called ゆい.
        self.marked["break"] = [span for span in self.marked["break"] if not any(one in name_ends for one in span[1:])]
        punctuation = {place for place, word in enumerate(self.texts) if word in PUNCTUATION}
        self._breaks = self._places("break") | punctuation
        self._small = self._places("small") | set(articles)
        self._negations = self._places("not-before", "not-after")
        self._doubted = list(self._doubts())

    def _places(self, *marks: Mark) -> set[int]:
        return {place for mark in marks for span in self.marked[mark] for place in span}

    def _doubts(self) -> Iterator[tuple[range, range]]:
        """Each doubting phrase, and the stretch that it puts in doubt."""
        for span in (span for mark in DOUBTS for span in self.marked[mark]):
            start, end = self._clause(span)
            # A clause that says nothing else, like ", I think", is about its neighbour.
            if all(place in span or place in self._small for place in range(start, end)):
                start, end = self._clause(range(start - 1, end) if start else range(start, end + 1))
            yield span, range(start, end)

    def _clause(self, span: range) -> tuple[int, int]:
        start = max((place + 1 for place in self._breaks if place < span.start), default=0)
        return start, min((place for place in self._breaks if place >= span.stop), default=len(self.texts))

    def onward(self, start: int, after_gap: bool) -> Iterator[int]:
        """Where a cue's next word may stand. It never passes a number, or the end of a clause."""
        passed = 0.0
        for place in range(start, len(self.texts)):
            yield place
            passed += width([self.texts[place]])
            if place in self._breaks or (self.tokens[place].number is not None and place not in self.articles):
                return
            if not (after_gap or place in self._small or place in self._negations):
                return
            if passed > (WIDEST_GAP if after_gap else MOST_SMALL_WORDS):
                return

    def is_doubted(self, used: Collection[int], verbatim: Collection[int]) -> bool:
        """A doubting word that the cue itself asks for, like "before", is no doubt."""
        others = (stretch for span, stretch in self._doubted if not any(place in verbatim for place in span))
        return any(place in stretch for stretch in others for place in used)

    def negations(self, used: Sequence[int]) -> list[range | None]:
        """Those that bear on these places. None stands for one that is near, but may be about another word."""
        found: list[range | None] = []
        for mark in ("not-before", "not-after"):
            for span in self.marked[mark]:
                if any(place in used for place in span):
                    continue
                if mark == "not-before":
                    stretches = [range(span.stop, place) for place in used if place >= span.stop][:1]
                else:
                    stretches = [range(place + 1, span.start) for place in used if place < span.start][-1:]
                for between in (stretch for stretch in stretches if self._breaks.isdisjoint(stretch)):
                    if self._small.issuperset(between):
                        found.append(span)
                    elif width(self.texts[between.start : between.stop]) <= NEGATION_REACH[mark]:
                        found.append(None)
        return found

    def has_negation(self, places: Collection[int]) -> bool:
        return not self._negations.isdisjoint(places)

    def quote(self, places: Collection[int]) -> str:
        """As it was typed, and on to the end of a word that a cue knows by its beginning."""
        last = max(places)
        while last + 1 in self._small and self.tokens[last].end == self.tokens[last + 1].start:
            last += 1
        return self.text[self.tokens[min(places)].start : self.tokens[last].end]


def _marked(texts: tuple[str, ...], marks: Phrases[Mark]) -> dict[Mark, list[range]]:
    found = [(range(start, end), mark) for start in range(len(texts)) for end, mark in marks.at(texts, start)]
    # "Can't" asks whether it is allowed, and "no sé" doubts: neither denies anything.
    hiding = [span for span, mark in found if mark == "harmless" or mark in DOUBTS]
    marked: dict[Mark, list[range]] = {mark: [] for mark in MARKS}
    for span, mark in found:
        if mark == "small" or not any(_is_inside(span, other) for other in (*hiding, *marked[mark])):
            marked[mark].append(span)
    return marked


def _is_inside(span: range, other: range) -> bool:
    return span != other and other.start <= span.start and span.stop <= other.stop
