"""From what the reader typed to weighted terms. There is no query syntax: every character is text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from judge.search.analysis import Run, Term, Word, fold_kana, grams, name_key, runs, stem
from judge.search.index import Index
from judge.search.vocabulary import Vocabulary

# What a match is worth, against 1 for the very word that was typed.
COMPLETION = 0.7
CORRECTION = 0.75
SYNONYM = 0.7
SAME_SOUND = 0.45
KANA_FRAGMENT = 0.5
ADJACENT_CHARACTERS = 0.25
FILLER = 0.08
WHOLE_NAME = 1.0
SECTION_NUMBER = 10.0

LONGEST_SYNONYM = 4
SECTION = re.compile(r"(?<![\d.])\d+(?:\.\d+)+|(?<=第)\d+(?=章)")


@dataclass(frozen=True)
class Option:
    """One way to satisfy a clause. A document needs all of its terms."""

    terms: tuple[Term, ...]
    weight: float


@dataclass
class Clause:
    """One thing that the query asks for. A document scores by its best option."""

    options: list[Option]
    share: float = 1.0
    """How much of the query's meaning this is. Zero for a clause that only helps the order."""
    forms: list[str] = field(default_factory=list)
    """As typed and as stemmed, for looking up synonyms."""


def section_numbers(text: str) -> list[str]:
    return list(dict.fromkeys(SECTION.findall(unicodedata.normalize("NFKC", text))))


class QueryReader:
    def __init__(self, index: Index, vocabulary: Vocabulary) -> None:
        self._index = index
        self._vocabulary = vocabulary

    def clauses(self, text: str) -> list[Clause]:
        all_runs = list(runs(text))
        only_filler = all(self._is_filler(word) for run in all_runs for word in run.words)
        clauses: list[Clause] = []
        for run in all_runs:
            unfinished = run is all_runs[-1] and not text[-1].isspace()
            if run.is_kana:
                clauses += self._kana(fold_kana(run.text), unfinished)
            elif run.is_japanese:
                clauses += self._japanese(run, unfinished, only_filler)
            else:
                clauses.append(self._alphabetic(run.words[0], unfinished, only_filler))
        self._add_synonyms([clause for clause in clauses if clause.forms])
        clauses.append(Clause([Option((Term("name", name_key(text)),), WHOLE_NAME)], share=0))
        for number in section_numbers(text):
            clauses.append(Clause([Option((Term("name", number),), SECTION_NUMBER)], share=100))
        return clauses

    def _is_filler(self, word: Word) -> bool:
        return word.is_function_word or (word.lemma or word.surface) in self._vocabulary.filler

    def _is_indexed(self, options: list[Option]) -> bool:
        return any(all(map(self._index.postings, option.terms)) for option in options)

    def _alphabetic(self, word: Word, unfinished: bool, only_filler: bool) -> Clause:
        # The query's language is not known, so it is stemmed as each of them.
        forms = [word.surface, *(stem(word.surface, lang) for lang in self._vocabulary.languages)]
        if self._is_filler(word) and not only_filler:
            return Clause(_words(forms, FILLER), share=0)
        options = _words(forms, 1.0)
        is_known = self._is_indexed(options)
        if unfinished and not word.surface[0].isdigit():
            options += _words(self._vocabulary.completions(word.surface), COMPLETION / 2 if is_known else COMPLETION)
        if not self._is_indexed(options):
            options += _words(self._vocabulary.corrections(word.surface), CORRECTION)
        return Clause(options, forms=forms)

    def _kana(self, kana: str, unfinished: bool) -> Iterator[Clause]:
        """Kana alone cannot be split into words reliably, so they are matched by sound, the same for every spelling."""
        if not kana:
            return
        options = _words([kana], 1.0)
        if not self._is_indexed(options):
            options += _words(self._vocabulary.completions(kana) if unfinished else (), COMPLETION)
        if not self._is_indexed([*options, Option(_sounds(kana), 1.0)]):
            options += _words(self._vocabulary.corrections(kana), CORRECTION)
        is_word = self._is_indexed(options) or bool(self._vocabulary.synonyms(kana))
        yield Clause(options, share=float(is_word), forms=[kana])
        for sound in _sounds(kana):
            yield Clause([Option((sound,), KANA_FRAGMENT)], share=0 if is_word else 1 / 3)

    def _japanese(self, run: Run, unfinished: bool, only_filler: bool) -> Iterator[Clause]:
        for word in run.words:
            if self._is_filler(word) and not only_filler:
                continue
            options = _words([word.lemma, word.surface], 1.0)
            if not self._is_indexed(options):
                # A wrong conversion by the IME (返信 for 変身), or a word that the text splits differently.
                if len(word.sound) > 2:
                    options.append(Option(_sounds(word.sound), SAME_SOUND))
                if len(word.surface) > 1:
                    options.append(Option(tuple(Term("pair", pair) for pair, _ in grams([word], 2)), COMPLETION))
                if unfinished and word is run.words[-1]:
                    options += _words(self._vocabulary.completions(word.surface), COMPLETION)
            if not self._is_indexed(options):
                options += _words(self._vocabulary.corrections(word.surface), CORRECTION)
            yield Clause(options, forms=[word.surface, word.lemma])
        for pair, words in grams(run.words, 2):
            if not all(map(self._is_filler, words)):
                weight = FILLER if any(map(self._is_filler, words)) else ADJACENT_CHARACTERS
                yield Clause([Option((Term("pair", pair),), weight)], share=0)

    def _add_synonyms(self, words: list[Clause]) -> None:
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST_SYNONYM, len(words)) + 1):
                phrase = words[start:end]
                for key in sorted({"".join(forms) for forms in zip(*(word.forms for word in phrase), strict=False)}):
                    for meaning in self._vocabulary.synonyms(key):
                        for word in phrase:
                            word.options.append(Option(meaning, SYNONYM / len(phrase)))


def _words(texts: Iterable[str], weight: float) -> list[Option]:
    return [Option((Term("word", text),), weight) for text in sorted(set(texts))]


def _sounds(kana: str) -> tuple[Term, ...]:
    return tuple(Term("sound", kana[start : start + 3]) for start in range(max(len(kana) - 2, 1)))
