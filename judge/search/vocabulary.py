"""What the library's words can tell about a query's: completions, corrections, synonyms, sections and filler."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from judge.library.bounded_cache import memoized
from judge.library.snapshot import Library
from judge.search.analysis import Term, name_key, runs, sound_alike, stem, tokens
from judge.search.other_languages import filler_of
from judge.search.sections import Sections
from judge.search.spellings import Spellings

MOST_COMPLETIONS = 30
MOST_CORRECTIONS = 3
STEM_CHANGING = re.compile(r"(?P<start>\w+)(?P<vowel>ue|ie)(?P<end>[^aeiou]+)(?:o|[ae][sn]?)")
PLAIN_VOWELS = {"ue": "o", "ie": "e"}


class Vocabulary:
    def __init__(self, library: Library, spellings: Sequence[Spellings]) -> None:
        self._spellings = spellings
        self.corrections = memoized(megabytes=4)(partial(_corrections, spellings))
        self.languages = sorted({*library.languages, *(book.lang for book in library.books.values())})
        ours = (word for language in library.languages.values() for word in language.filler)
        others = (word for book in library.books.values() for word in filler_of(book.lang))
        self.filler = frozenset(map(name_key, {*ours, *others}))
        self.sections = Sections(unit.number for unit in library.entries())
        self.synonyms: dict[str, list[tuple[Term, ...]]] = defaultdict(list)
        """By what players also call a glossary term: that term's words."""
        for unit in library.entries():
            if unit.kind == "term":
                for key, meaning in _synonyms_of(unit.title, (unit.also, *unit.aliases), unit.lang, self.filler):
                    self.synonyms[key].append(meaning)

    def terms(self, spellings: Iterable[str]) -> set[str]:
        return {term for spelling in spellings for known in self._spellings for term in known.terms.get(spelling, ())}

    def infinitive_stems(self, word: str) -> set[str]:
        """A Spanish verb can change its vowel (`cierro`, `duermen`), which the stemmer does not undo."""
        verb = STEM_CHANGING.fullmatch(word)
        if not verb:
            return set()
        return self.terms(
            verb["start"] + PLAIN_VOWELS[verb["vowel"]] + verb["end"] + kind for kind in ("ar", "er", "ir")
        )

    def written(self, spelling: str) -> str:
        """With its accents, and in its own script."""
        return next(known.written[spelling] for known in self._spellings if spelling in known.written)

    def completions(self, prefix: str) -> list[str]:
        found = {word for known in self._spellings for word in known.beginning_with(prefix, MOST_COMPLETIONS)}
        return sorted(found)[:MOST_COMPLETIONS]


def _sounding(spellings: Sequence[Spellings], sound: str) -> list[str]:
    return sorted({spelling for known in spellings for spelling in known.by_sound.get(sound, ())})


def _corrections(spellings: Sequence[Spellings], word: str) -> list[str]:
    """The words that sound the same, or else the nearest: one slip away, or two in a long word."""
    if len(word) < 3 or re.search(r"\d", word):
        return []
    sound = sound_alike(word)
    if same := _sounding(spellings, sound):
        return same[:MOST_CORRECTIONS]
    slips = 0 if len(sound) < 4 else 1 if len(sound) < 8 else 2
    near_ones = (near for known in spellings for near in known.sounds_near(sound, slips, MOST_CORRECTIONS))
    found = sorted(dict.fromkeys(near_ones), key=lambda near: near[0])[:MOST_CORRECTIONS]
    # Two slips that include the first letter are more likely another word.
    nearest = [near for distance, near in found if distance == found[0][0] and (distance < 2 or near[0] == sound[0])]
    return [spelling for near in nearest for spelling in _sounding(spellings, near)]


@memoized(megabytes=16)
def _synonyms_of(
    title: str, aliases: tuple[str, ...], lang: str, filler: frozenset[str]
) -> list[tuple[str, tuple[Term, ...]]]:
    meaning = tuple(
        term
        for term, start, end in tokens(title, lang)
        if term.kind == "word" and name_key(title[start:end]) not in filler
    )
    keys = set()
    for alias in filter(None, aliases):
        # As a query is read: 心を読む is looked up without its particle, and in any inflection.
        words = (word for run in runs(alias) for word in run.words if not word.is_function_word)
        stems = (word.lemma or stem(word.surface, lang) for word in words if (word.lemma or word.surface) not in filler)
        keys |= {name_key(alias), "".join(stems)}
    return [(key, meaning) for key in sorted(keys) if key and meaning]
