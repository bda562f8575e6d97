"""Escaped HTML with the matches marked, on the letters as they were written."""

from functools import lru_cache
from html import escape

from judge.search.analysis import JAPANESE_TEXT, Term, tokens

SNIPPET_LENGTH = 170
Span = tuple[int, int]


def highlight(text: str, lang: str, terms: frozenset[Term]) -> str:
    return _mark(text, _matches(text, lang, terms), 0, len(text))


def snippet(text: str, lang: str, terms: frozenset[Term]) -> str:
    """The stretch of the text that has the most different matches, or its beginning."""
    is_japanese = len(JAPANESE_TEXT.findall(text[:100])) > len(text[:100]) / 2
    length = SNIPPET_LENGTH // 2 if is_japanese else SNIPPET_LENGTH
    lead_in = length // 5
    spans = _matches(text, lang, terms)

    def variety(start: int) -> int:
        return len({text[begin:end].lower() for begin, end in spans if start <= begin and end <= start + length})

    start = max([0, *(begin - lead_in for begin, _ in spans if begin > lead_in)], key=variety)
    end = min(start + length, len(text))
    if not is_japanese:
        start = text.rfind(" ", 0, start) + 1 if " " in text[max(start - lead_in, 0) : start] else start
        end = text.index(" ", end) if " " in text[end : end + lead_in] else end
    return ("…" if start else "") + _mark(text, spans, start, end) + ("…" if end < len(text) else "")


def _matches(text: str, lang: str, terms: frozenset[Term]) -> list[Span]:
    positions = _positions(text, lang)
    merged: list[Span] = []
    for start, end in sorted(span for term in terms for span in positions.get(term, ())):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


@lru_cache(maxsize=1024)
def _positions(text: str, lang: str) -> dict[Term, list[Span]]:
    positions: dict[Term, list[Span]] = {}
    for term, start, end in tokens(text, lang):
        positions.setdefault(term, []).append((start, end))
    return positions


def _mark(text: str, spans: list[Span], start: int, end: int) -> str:
    parts = []
    for begin, finish in spans:
        begin, finish = max(begin, start), min(finish, end)
        if begin < finish:
            parts.append(f"{escape(text[start:begin])}<mark>{escape(text[begin:finish])}</mark>")
            start = finish
    return "".join(parts) + escape(text[start:end])
