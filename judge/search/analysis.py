"""Text to terms, for the index, the query and the highlighter alike.

Japanese is recognised by its script wherever it stands, since Spanish passages quote Japanese names.
"""

import re
import threading
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

import snowballstemmer
import sudachipy
from babel import Locale

from judge.library.bounded_cache import memoized

TermKind = Literal["word", "pair", "sound", "name"]
"""A stem or morpheme; two adjacent Japanese characters; two or three kana of a reading; a whole title or number."""

JAPANESE = "ぁ-ゖァ-ヺー々一-鿿"
# Sudachi refuses long input, so a run without punctuation is cut.
RUN = re.compile(
    rf"(?P<japanese>[{JAPANESE}]{{1,2000}})"
    rf"|\d+(?:\.\d+)+|(?P<initials>(?<![a-z])[a-z](?:\.[a-z](?![a-z]))+)|[^\W_{JAPANESE}]{{1,64}}"
)
JAPANESE_TEXT = re.compile(f"[{JAPANESE}]")
DASH = "[-‐‑–—−ー・]"
KANA_ONLY = re.compile("[ぁ-ゖァ-ヺー]+")
# A character with its combining marks, half-width voicing marks included. Unicode needs no more than 30.
CLUSTER = re.compile(r".[\u0300-\u036f\u3099\u309a\uff9e\uff9f]{0,30}", re.DOTALL)
NOTE_MARKS = frozenset("⁰¹²³⁴⁵⁶⁷⁸⁹")
"""Folded like other signs, they would make 31 of 3¹."""
TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
V_SOUNDS = {"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ", "ヴ": "ブ"}
MINOR_KANA = str.maketrans("ァィゥェォヅヂ", "アイウエオズジ", "ー")
LARGE_KANA = str.maketrans("ャュョ", "ヤユヨ")
SPELLED_BY_EAR = re.compile(
    r"(ll)|(c(?=[ei]))|(qu(?=[ei])|c(?!h))|(g(?=[ei]))|((?<!c)h|(?P<doubled>\w)(?=(?P=doubled)))"
)
SOUNDS = ("", "y", "s", "k", "j", "")
ONE_SOUND = str.maketrans("vzq", "bsk")
FUNCTION_WORDS = {"助詞", "助動詞", "代名詞", "連体詞", "接続詞", "感動詞", "補助記号"}


class Term(NamedTuple):
    kind: TermKind
    text: str


class Token(NamedTuple):
    term: Term
    start: int
    end: int


class Word(NamedTuple):
    """`start` and `end` are offsets into the text as it was written."""

    surface: str
    start: int
    end: int
    lemma: str = ""
    sound: str = ""
    is_function_word: bool = False


@dataclass(frozen=True)
class Run:
    """One word in an alphabet, or an unbroken stretch of Japanese."""

    text: str
    words: list[Word]
    is_japanese: bool

    @property
    def is_kana(self) -> bool:
        return bool(KANA_ONLY.fullmatch(self.text))


def runs(text: str) -> Iterator[Run]:
    folded, spans = fold_with_spans(text)
    for match in RUN.finditer(folded):
        run_spans = spans[match.start() : match.end()]
        if match["japanese"]:
            yield Run(match[0], list(_morphemes(match[0], run_spans)), is_japanese=True)
        else:
            surface = _surface(match)
            yield Run(surface, [Word(surface, run_spans[0][0], run_spans[-1][1])], is_japanese=False)


def tokens(text: str, lang: str) -> Iterator[Token]:
    for run in runs(text):
        for word in run.words:
            if not run.is_japanese:
                yield Token(Term("word", stem(word.surface, lang)), word.start, word.end)
            elif not word.is_function_word:
                yield Token(Term("word", word.lemma), word.start, word.end)
        if run.is_japanese:
            for gram, words in grams(run.words, 2):
                yield Token(Term("pair", gram), words[0].start, words[-1].end)
            for size in (2, 3):
                for gram, words in grams(run.words, size, by_sound=True):
                    yield Token(Term("sound", gram), words[0].start, words[-1].end)


def grams(words: list[Word], size: int, *, by_sound: bool = False) -> Iterator[tuple[str, list[Word]]]:
    """Every `size` adjacent characters, across the words, with the word that each character is from."""
    owned = [(char, word) for word in words for char in (word.sound if by_sound else word.surface)]
    for start in range(len(owned) - size + 1):
        window = owned[start : start + size]
        yield "".join(char for char, _ in window), [word for _, word in window]


def name_key(text: str) -> str:
    """A title or a query without its spacing, punctuation and differences of spelling."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return fold_kana("".join(map(_surface, RUN.finditer(_fold_letters(text)))))


def fold_text(text: str) -> str:
    """Without accents, case, width and differences of kana."""
    return fold_kana(_fold_letters(text))


def _fold_letters(text: str) -> str:
    return "".join(map(_fold_cluster, CLUSTER.findall(text)))


def dotted(number: str) -> str:
    """A section's number, which a book may print as 1-2-1."""
    return re.sub(DASH, ".", number)


def fold_kana(text: str) -> str:
    text = text.translate(TO_KATAKANA)
    for sound, plain in V_SOUNDS.items():
        text = text.replace(sound, plain)
    return text.translate(MINOR_KANA)


def sound_alike(word: str) -> str:
    """The same for a folded word and its usual misspellings: Spanish by ear, doubled letters, small and voiced kana."""
    if not word.isascii():
        return re.sub("[\u3099\u309aッ]", "", unicodedata.normalize("NFD", word)).translate(LARGE_KANA)
    return SPELLED_BY_EAR.sub(lambda found: SOUNDS[found.lastindex or 0], word).translate(ONE_SOUND)


@memoized(megabytes=32)
def stem(word: str, lang: str) -> str:
    algorithm = _algorithms().get(lang.partition("-")[0].lower())
    # A stemmer is cheap to make, and not thread-safe.
    return str(snowballstemmer.stemmer(algorithm).stemWord(word)) if algorithm else word


@cache
def _algorithms() -> dict[str, str]:
    """By language code. Snowball names each after its language in English, and has one for both kinds of Norwegian."""
    available = set(snowballstemmer.algorithms())
    names = {code: name.lower().split()[0] for code, name in Locale("en").languages.items()}
    return {code: name for code, name in names.items() if name in available}


def _surface(run: re.Match[str]) -> str:
    return run[0].replace(".", "") if run["initials"] else run[0]


def fold_with_spans(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Folded text, and for each of its characters the span of the original that it came from."""
    clusters = [(_fold_cluster(cluster[0]), cluster.span()) for cluster in CLUSTER.finditer(text)]
    return "".join(folded for folded, _ in clusters), [span for folded, span in clusters for _ in folded]


def without_accents(text: str) -> str:
    """Nor case or width. Only Latin accents go: without its voicing mark, パートナー would become ハートナー."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare)


@lru_cache(maxsize=8192)
def _fold_cluster(cluster: str) -> str:
    return " " if cluster in NOTE_MARKS else without_accents(cluster)


def _morphemes(text: str, spans: list[tuple[int, int]]) -> Iterator[Word]:
    for morpheme in _tokenizer().tokenize(text):
        if surface := fold_kana(morpheme.surface()):
            yield Word(
                surface,
                spans[morpheme.begin()][0],
                spans[morpheme.end() - 1][1],
                lemma=fold_kana(morpheme.normalized_form()) or surface,
                sound=fold_kana(morpheme.reading_form()) or surface,
                is_function_word=morpheme.part_of_speech()[0] in FUNCTION_WORDS,
            )


_per_thread = threading.local()


def _tokenizer() -> Any:
    """Threads can share the dictionary but not a tokenizer."""
    if not hasattr(_per_thread, "tokenizer"):
        _per_thread.tokenizer = _dictionary().tokenizer(mode=sudachipy.SplitMode.A)
    return _per_thread.tokenizer


@cache
def _dictionary() -> Any:
    return sudachipy.Dictionary(dict="small")
