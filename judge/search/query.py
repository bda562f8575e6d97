"""From what the reader typed to weighted terms. There is no query syntax: every character is text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from judge.search.analysis import (
    JAPANESE_TEXT,
    Run,
    Term,
    Word,
    fold_kana,
    fold_text,
    grams,
    name_key,
    runs,
    sound_alike,
    stem,
)
from judge.search.vocabulary import Vocabulary

# What a match is worth, against 1 for the very word that was typed.
OTHER_STEM = 0.8
COMPLETION = 0.7
CORRECTION = 0.75
SYNONYM = 0.85
SAME_SOUND = 0.45
KANA_FRAGMENT = 0.5
ADJACENT_CHARACTERS = 0.2
FILLER = 0.05
WHOLE_NAME = 1.0
NAME_WITHIN = 0.8
SECTION_NUMBER = 10.0
DIVISION = 50.0
DIVISION_SIGNS = {"chapter": "章|(?:^| )ch?ap", "article": "条|(?:^| )art"}
"""A book may have both a chapter 2 and an article 2, and the chapter may be only a heading."""

GUESSED = 0.7
SHORT_WORD = 6
SECTION_SHARE = 100
UNKNOWN_SHARE = 1.5
"""A word that no text has is the best sign that the query is about something else."""
LONGEST_SYNONYM = 4


class Option(NamedTuple):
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
    certainty: float = 1.0
    """How far a match shows that the query was understood. A guess at a slip shows less."""
    is_doubtful: bool = False
    """It is a guess that needs another word of the query to bear it out."""
    correction: tuple[int, int, str] | None = None
    """Where the query has a slip, and the word that it was taken for."""


class QueryReader:
    def __init__(self, has_term: Callable[[Term], bool], vocabulary: Vocabulary) -> None:
        self._has_term = has_term
        self._vocabulary = vocabulary

    def read(self, typed: str) -> tuple[list[Clause], str | None]:
        """The clauses, and the query as it was understood if it seems to have slips."""
        text = self._respaced(typed)
        clauses = self._clauses(text)
        for start, end, word in sorted((clause.correction for clause in clauses if clause.correction), reverse=True):
            text = text[:start] + word + text[end:]
        return clauses, text if text != typed else None

    def _clauses(self, text: str) -> list[Clause]:
        all_runs = list(runs(text))
        only_filler = all(self._is_filler(word) for run in all_runs for word in run.words)
        clauses: list[Clause] = []
        for run in all_runs:
            unfinished = run is all_runs[-1] and not text[-1].isspace()
            if run.is_kana:
                clauses += self._kana(run, unfinished, only_filler)
            elif run.is_japanese:
                clauses += self._japanese(run, unfinished, only_filler)
            else:
                clauses.append(self._alphabetic(run.words[0], unfinished, only_filler))
        self._add_synonyms([clause for clause in clauses if clause.forms])
        clauses.append(_whole_name(name_key(text)))
        clauses.append(self._names_within([word for run in all_runs for word in run.words]))
        sections = self._vocabulary.sections
        for number in sections.named_in(text):
            name = Term("name", sections.found_at.get(number, number))
            clauses.append(Clause([Option((name,), SECTION_NUMBER)], share=SECTION_SHARE))
            for division, sign in DIVISION_SIGNS.items():
                if re.search(sign, fold_text(text)):
                    clauses.append(Clause([Option((Term("name", division + number),), DIVISION)], share=0))
        return clauses

    def _names_within(self, words: list[Word]) -> Clause:
        """A question that names a card is about it, more than about the rules that mention it and its other words."""
        telling = [place for place, word in enumerate(words) if not self._is_filler(word)]
        parts = (
            words[first : last + 1]
            for rank, first in enumerate(telling)
            for last in telling[rank : rank + LONGEST_SYNONYM]
        )
        names = sorted({"".join(word.surface for word in part) for part in parts if len(part) < len(words)})
        return Clause([Option((Term("name", name),), NAME_WITHIN) for name in names], share=0)

    def _is_filler(self, word: Word) -> bool:
        return word.is_function_word or (word.lemma or word.surface) in self._vocabulary.filler

    def _is_indexed(self, options: list[Option]) -> bool:
        return any(all(map(self._has_term, option.terms)) for option in options)

    def _alphabetic(self, word: Word, unfinished: bool, only_filler: bool) -> Clause:
        # The query's language is not known, so it is stemmed as each of them.
        forms = [word.surface, *(stem(word.surface, lang) for lang in self._vocabulary.languages)]
        if self._is_filler(word) and not only_filler:
            return Clause(_words(forms, FILLER), share=0)
        options = _words(forms, 1.0) + _words(self._vocabulary.infinitive_stems(word.surface), OTHER_STEM)
        is_known = self._is_indexed(options)
        if unfinished and not word.surface[0].isdigit():
            options += self._completions(word.surface, COMPLETION / 2 if is_known else COMPLETION)
        clause = Clause(options, forms=forms)
        if not self._is_indexed(options):
            self._correct(clause, word.surface, word.start, word.end)
        return clause

    def _completions(self, prefix: str, weight: float = COMPLETION) -> list[Option]:
        return _words(self._vocabulary.terms(self._vocabulary.completions(prefix)), weight)

    def _correct(self, clause: Clause, word: str, start: int, end: int) -> None:
        spellings = self._vocabulary.corrections(word)
        if all(spelling in self._vocabulary.filler for spelling in spellings):
            # With a letter of its own, it is more likely another word than a slip for filler: piro is not pero.
            is_filler = any(set(sound_alike(word)) <= set(sound_alike(spelling)) for spelling in spellings)
            clause.share = 0 if is_filler else UNKNOWN_SHARE
        else:
            clause.options += _words(self._vocabulary.terms(spellings), CORRECTION)
            clause.forms = [spellings[0], *(stem(spellings[0], lang) for lang in self._vocabulary.languages)]
            typed, guessed = sound_alike(word), sound_alike(spellings[0])
            clause.certainty = 1.0 if typed == guessed else GUESSED
            clause.is_doubtful = _may_be_another_word(typed, guessed)
            clause.correction = start, end, self._vocabulary.written(spellings[0])

    def _respaced(self, text: str) -> str:
        """Joins two words that are one (`auto destrucción`), and splits one that is two (`heridagrave`)."""
        return re.sub(r"[^\W\d]+(?: [^\W\d]+)*", lambda phrase: " ".join(self._respace(phrase[0].split())), text)

    def _respace(self, words: list[str]) -> Iterator[str]:
        while words:
            word, *words = words
            if JAPANESE_TEXT.search(word):
                yield word
            elif words and self._are_one_word(name_key(word), name_key(words[0])):
                yield word + words.pop(0)
            else:
                yield from self._two_words(name_key(word)) or [word]

    def _are_one_word(self, first: str, second: str) -> bool:
        if min(len(first), len(second)) < 2 or (self._is_word(first) and self._is_word(second)):
            return False
        if {first, second} & self._vocabulary.filler:
            # Beside filler, a slip more would make any word another: cómo paro is not compara.
            return self._is_word(first + second)
        shortest = max(len(first), len(second), 5) + 2
        return any(len(word) >= shortest for word in self._vocabulary.corrections(first + second))

    def _two_words(self, word: str) -> list[str] | None:
        if (
            len(word) < 8
            or self._is_word(word)
            or self._vocabulary.completions(word)
            or self._vocabulary.corrections(word)
        ):
            return None
        halves = ([word[:cut], word[cut:]] for cut in range(2, len(word) - 2))
        return next((both for both in halves if all(self._vocabulary.terms([half]) for half in both)), None)

    def _is_word(self, word: str) -> bool:
        return word in self._vocabulary.filler or bool(self._vocabulary.terms([word]))

    def _kana(self, run: Run, unfinished: bool, only_filler: bool) -> Iterator[Clause]:
        """Kana alone cannot be split into words reliably, so they are matched by sound, the same for every spelling.

        Only what is neither a word nor a reading is split, as a sentence (ノヴァってなに) or a compound (ソロモード).
        """
        kana = fold_kana(run.text)
        if not kana:
            return
        clause = Clause(_words([kana], 1.0), forms=[kana])
        if unfinished and not self._is_indexed(clause.options):
            clause.options += self._completions(kana)
        is_known = self._is_indexed([*clause.options, Option(_sounds(kana), 1.0)])
        telling = [word for word in run.words if not self._is_filler(word)]
        if not is_known:
            if not telling and not only_filler:
                return
            self._correct(clause, kana, run.words[0].start, run.words[-1].end)
        is_word = self._is_indexed(clause.options) or kana in self._vocabulary.synonyms
        is_split = not (is_known or is_word) and any(
            len(word.sound) > 1 and self._is_indexed(_words([word.lemma], 1.0)) for word in telling
        )
        if is_split:
            yield from self._japanese(run, unfinished, only_filler)
        else:
            clause.share = float(is_word)
            yield clause
        for sound in _sounds(kana):
            yield Clause([Option((sound,), KANA_FRAGMENT)], share=0 if is_word or is_split else 1 / 3)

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
                    options += self._completions(word.surface)
            clause = Clause(options, forms=[word.surface, word.lemma])
            if not self._is_indexed(options):
                self._correct(clause, word.surface, word.start, word.end)
            yield clause
        for pair, words in grams(run.words, 2):
            if not all(map(self._is_filler, words)):
                weight = FILLER if any(map(self._is_filler, words)) else ADJACENT_CHARACTERS
                yield Clause([Option((Term("pair", pair),), weight)], share=0)

    def _add_synonyms(self, words: list[Clause]) -> None:
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST_SYNONYM, len(words)) + 1):
                phrase = words[start:end]
                for key in sorted({"".join(forms) for forms in zip(*(word.forms for word in phrase), strict=False)}):
                    for meaning in self._vocabulary.synonyms.get(key, ()):
                        for word in phrase:
                            word.options.append(Option(meaning, SYNONYM / len(phrase)))


def _whole_name(name: str) -> Clause:
    """A name is listed in the singular, and often typed in the plural: cápsulas."""
    options = [Option((Term("name", name),), WHOLE_NAME)]
    if name.endswith("s"):
        options.append(Option((Term("name", name[:-1]),), WHOLE_NAME * OTHER_STEM))
    return Clause(options, share=0)


def _may_be_another_word(typed: str, guessed: str) -> bool:
    """With one letter for another, or another beginning, a short word is as likely a word of its own.

    Gato is not gano, and taco is not atacó.
    """
    is_changed = len(typed) == len(guessed) or typed[:1] != guessed[:1]
    return len(typed) <= SHORT_WORD and is_changed and sorted(typed) != sorted(guessed)


def _words(texts: Iterable[str], weight: float) -> list[Option]:
    return [Option((Term("word", text),), weight) for text in sorted(set(texts))]


def _sounds(kana: str) -> tuple[Term, ...]:
    return tuple(Term("sound", kana[start : start + 3]) for start in range(max(len(kana) - 2, 1)))
