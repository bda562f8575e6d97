"""Texts with the places of their terms. The index stores them, since finding those takes longer than a whole search."""

from collections.abc import Iterable
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from judge.search.analysis import JAPANESE_TEXT, Term, Token


@dataclass(frozen=True, eq=False, slots=True)
class Analysed:
    """The tokens are in reading order. As objects they would take ten times the room."""

    text: str
    hashes: NDArray[np.uint32]
    spans: NDArray[np.int32]
    is_japanese: bool

    @classmethod
    def of(cls, text: str, tokens: Iterable[Token]) -> "Analysed":
        found = sorted({(start, end, term_hash(term)) for term, start, end in tokens})
        hashes = np.array([token[2] for token in found], np.uint32)
        spans = np.array([token[:2] for token in found], np.int32).reshape(-1, 2)
        return cls(text, hashes, spans, _is_japanese(text))

    def followed_by(self, separator: str, other: "Analysed") -> "Analysed":
        text = self.text + separator + other.text
        spans = np.concatenate([self.spans, other.spans + len(self.text + separator)])
        return Analysed(text, np.concatenate([self.hashes, other.hashes]), spans, _is_japanese(text))

    def __sizeof__(self) -> int:
        return 2 * len(self.text) + self.hashes.nbytes + self.spans.nbytes


def term_hash(term: Term) -> int:
    """The same in every process, unlike `hash`. A collision would only mark a word too many."""
    return crc32(f"{term.kind} {term.text}".encode())


def _is_japanese(text: str) -> bool:
    return len(JAPANESE_TEXT.findall(text[:100])) > len(text[:100]) / 2
