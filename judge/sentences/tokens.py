"""Text as cues see it: folded words, numbers and punctuation, and single characters where a script has no spaces."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from judge.search.analysis import JAPANESE, fold_with_spans, without_accents

V = TypeVar("V")

PUNCTUATION = ",.;:?!¿¡、。"
TOKEN = re.compile(
    rf"\d*d\d+|\d+(?:[.:]\d+)+|\d+|[{JAPANESE}{PUNCTUATION}+]"
    rf"|[^\W\d_{JAPANESE}]+(?:['’][a-z]+)?"
)
NUMBER = re.compile("[0-9]{1,6}")
NO_APOSTROPHES = str.maketrans("", "", "'’")
UNSPACED = re.compile(f"[{JAPANESE}]")

Phrase = tuple[str, ...]


class Token(NamedTuple):
    text: str
    start: int
    end: int
    """`start` and `end` are offsets into the text as it was written."""
    number: int | None = None


class Phrases(Generic[V]):
    """Runs of tokens to look for, each with what it stands for."""

    def __init__(self, meanings: Iterable[tuple[Phrase, V]]) -> None:
        self.by_first: dict[str, list[tuple[Phrase, V]]] = {}
        for phrase, meaning in sorted(dict.fromkeys(meanings), key=lambda entry: -len(entry[0])):
            if phrase:
                self.by_first.setdefault(phrase[0], []).append((phrase, meaning))

    def at(self, texts: Phrase, start: int) -> Iterator[tuple[int, V]]:
        """The end and meaning of each that starts there, the longest first."""
        for phrase, meaning in self.by_first.get(texts[start], ()):
            if texts[start : start + len(phrase)] == phrase:
                yield start + len(phrase), meaning


def tokenize(text: str) -> list[Token]:
    folded, spans = fold_with_spans(text)
    return [
        Token(
            found[0].translate(NO_APOSTROPHES),
            spans[found.start()][0],
            spans[found.end() - 1][1],
            int(found[0]) if NUMBER.fullmatch(found[0]) else None,
        )
        for found in TOKEN.finditer(folded)
    ]


def words_of(text: str) -> Phrase:
    """The texts of its tokens, without the work of finding their places."""
    return tuple(word.translate(NO_APOSTROPHES) for word in TOKEN.findall(without_accents(text)))


def texts_of(tokens: Sequence[Token]) -> Phrase:
    return tuple(token.text for token in tokens)


def number_words(words: Mapping[str, Iterable[str]]) -> Phrases[int]:
    """From the word lists whose names are numbers."""
    numbers = ((int(name), listed) for name, listed in words.items() if name.isdecimal())
    return Phrases((words_of(word), number) for number, listed in numbers for word in listed)


def in_digits(tokens: Sequence[Token], numbers: Phrases[int]) -> list[Token]:
    texts, written, place = texts_of(tokens), [], 0
    while place < len(tokens):
        end, number = next(numbers.at(texts, place), (place + 1, None))
        token = tokens[place]
        written.append(token if number is None else Token(str(number), token.start, tokens[end - 1].end, number))
        place = end
    return written


def width(texts: Iterable[str]) -> float:
    """In words. A character of a script without spaces is about half of one."""
    return sum(0.5 if UNSPACED.match(text) else 1 for text in texts)
