"""Escaped HTML with the matches marked, on the letters as they were written."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from html import escape

import numpy as np

from judge.search.analysed import Analysed, term_hash
from judge.search.analysis import Term

SNIPPET_LENGTH = 170

Span = tuple[int, int]


class Highlighter:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._hashes = np.array(sorted(map(term_hash, terms)), np.uint32)

    def whole(self, analysed: Analysed) -> str:
        return _mark(analysed.text, self._matches(analysed), 0, len(analysed.text))

    def snippet(self, analysed: Analysed) -> str:
        """The stretch of the text that has the most different matches, or its beginning."""
        text = analysed.text
        length = SNIPPET_LENGTH // 2 if analysed.is_japanese else SNIPPET_LENGTH
        lead_in = length // 5
        spans = self._matches(analysed)
        start = _richest_start(text, spans, length, lead_in)
        end = min(start + length, len(text))
        if not analysed.is_japanese:
            start = text.rfind(" ", 0, start) + 1 if " " in text[max(start - lead_in, 0) : start] else start
            end = text.index(" ", end) if " " in text[end : end + lead_in] else end
        marked = _mark(text, spans, start, end)
        return ("…" if start else "") + (marked.rstrip(".,:") + "…" if end < len(text) else marked)

    def _matches(self, analysed: Analysed) -> list[Span]:
        if not len(self._hashes):
            return []
        is_wanted = self._hashes.take(self._hashes.searchsorted(analysed.hashes), mode="clip") == analysed.hashes
        merged: list[Span] = []
        for start, end in analysed.spans.compress(is_wanted, axis=0).tolist():
            if merged and start <= merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return merged


def _richest_start(text: str, spans: list[Span], length: int, lead_in: int) -> int:
    if not spans or spans[-1][1] <= length:
        return 0
    begins, ends = zip(*spans, strict=True)
    words = [text[begin:end].lower() for begin, end in spans]

    def variety(start: int) -> int:
        return len(set(words[bisect_left(begins, start) : bisect_right(ends, start + length)]))

    return max([0, *(begin - lead_in for begin in begins if begin > lead_in)], key=variety)


def _mark(text: str, spans: list[Span], start: int, end: int) -> str:
    parts = []
    for begin, finish in spans:
        if begin >= end:
            break
        if finish > start:
            begin, finish = max(begin, start), min(finish, end)
            parts.append(f"{escape(text[start:begin])}<mark>{escape(text[begin:finish])}</mark>")
            start = finish
    return "".join(parts) + escape(text[start:end])
