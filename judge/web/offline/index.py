"""The edition's search index. Stems and readings are worked out here, so the script needs no dictionary of its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log

from judge.library.library import Library
from judge.library.markup import to_plain
from judge.library.units import Unit
from judge.replies import Json
from judge.search.analysis import JAPANESE, fold_kana, name_key, runs, stem

TITLE_WEIGHT = 2.2
ALIAS_WEIGHT = 1.3
KANA = [*map(chr, range(ord("ぁ"), ord("ー") + 1)), *(v + small for v in "ゔヴ" for small in "ぁぃぇぉァィェォ")]


def search_index(library: Library, units: Sequence[Unit]) -> Json:
    """Documents are numbered as in `units`."""
    spellings: dict[str, set[str]] = defaultdict(set)

    def count_terms(text: str, lang: str) -> Counter[str]:
        counts = Counter[str]()
        for term, forms in _words(text, lang):
            for form in forms:
                spellings[form].update([term] if term else [])
            counts.update([term] if term else [])
        return counts

    scores: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    zones = [
        (TITLE_WEIGHT, [count_terms(unit.title, unit.lang) for unit in units]),
        (ALIAS_WEIGHT, [count_terms("\n".join([unit.also, *unit.aliases]), unit.lang) for unit in units]),
        (1.0, [count_terms(to_plain(unit.text), unit.lang) for unit in units]),
    ]
    for weight, documents in zones:
        for term, document, score in _bm25(documents):
            scores[term][document] += weight * score

    return {
        "documents": [[unit.id, unit.kind, unit.game, unit.rule_id] for unit in units],
        "scores": _pairs(
            {term: [[document, round(score, 1)] for document, score in found.items()] for term, found in scores.items()}
        ),
        "spellings": _pairs({spelling: sorted(terms) for spelling, terms in spellings.items()}),
        "names": _pairs(_names(units)),
        "filler": sorted({name_key(word) for language in library.languages.values() for word in language.filler}),
        "japanese": JAPANESE,
        "kana": {kana: fold_kana(kana) for kana in KANA if fold_kana(kana) != kana},
    }


def _words(text: str, lang: str) -> Iterator[tuple[str, list[str]]]:
    """Each word's term, and the ways to type it. A particle has no term, but helps to split a query."""
    for run in runs(text):
        for word in run.words:
            if not run.is_japanese:
                term = stem(word.surface, lang)
                yield term, [word.surface, term]
            elif word.is_function_word:
                yield "", [word.surface]
            else:
                yield word.lemma, [word.surface, word.lemma, word.sound]


def _bm25(documents: list[Counter[str]]) -> Iterator[tuple[str, int, float]]:
    lengths = [counts.total() for counts in documents if counts]
    having = Counter(term for counts in documents for term in counts)
    usual = sum(lengths) / max(len(lengths), 1)
    for document, counts in enumerate(documents):
        length = counts.total()
        for term, count in counts.items():
            saturated = 2.2 * count / (count + 1.2 * (0.4 + 0.6 * length / usual))
            yield term, document, saturated * log(1 + len(documents) / having[term])


def _names(units: Sequence[Unit]) -> dict[str, list[tuple[int, float]]]:
    """Whole titles, numbers and aliases, as written and as read."""
    names: dict[str, dict[int, float]] = defaultdict(dict)
    for document, unit in enumerate(units):
        titles = [unit.number, unit.title, unit.reading, *re.split(r"[()（）]", unit.title)]
        for weight, texts in ((ALIAS_WEIGHT, [unit.also, *unit.aliases]), (TITLE_WEIGHT, titles)):
            for text in filter(name_key, texts):
                sound = "".join(word.sound or word.surface for run in runs(text) for word in run.words)
                names[name_key(text)][document] = names[sound][document] = weight
    return {name: list(found.items()) for name, found in names.items()}


def _pairs(mapping: Json) -> list[tuple[str, object]]:
    """For a JavaScript Map. An object would also answer to `constructor`, which is a Spanish word."""
    return sorted(mapping.items())
