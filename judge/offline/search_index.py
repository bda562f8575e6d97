"""The server's index as the bundle's script reads it: where each term is, and what only a dictionary could tell."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, pairwise
from re import Pattern

from judge.library.snapshot import Library
from judge.library.units import Unit
from judge.offline.packing import packed_numbers, packed_words
from judge.search import engine, query, sections, term_scores, vocabulary
from judge.search.analysis import JAPANESE_TEXT, Term, runs, stem
from judge.search.documents import FIELDS, ZONES
from judge.search.outside import outside_patterns
from judge.search.shards import MemoryShard
from judge.wording import Json


def search_index(library: Library) -> Json:
    """Mappings are lists of pairs, for a Map. An object would also answer to `constructor`, which is a Spanish word."""
    # A term's texts are mostly in one language, and then lie close together.
    units = sorted(
        (unit for unit in library.entries() if engine.is_findable(library, unit)), key=lambda unit: unit.lang
    )
    # The server indexes a shipped translation as it is in its file, without the number that it shares with its source.
    shard = MemoryShard(
        [library.placed(one) if one.revision else library.original(one.id, one.lang) or one for one in units]
    )
    known = vocabulary.Vocabulary(library, [shard.spellings])
    alphabetic = sorted(word for word in {*shard.spellings.terms, *known.filler} if not JAPANESE_TEXT.search(word))
    texts = filter(JAPANESE_TEXT.search, (unit.whole_text for unit in units))
    japanese = [word for text in texts for run in runs(text) if run.is_japanese for word in run.words]
    return {
        "documents": [
            [_found_as(unit), engine.ranked_as(library, unit), unit.game, unit.rule_id, engine.weight_of(library, unit)]
            for unit in units
        ],
        "postings": _postings(shard),
        "spellings": _with_stems(shard.spellings.terms),
        "stems": _with_stems({word: [stem(word, lang) for lang in known.languages] for word in alphabetic}),
        "functionWords": sorted({word.surface for word in japanese if word.is_function_word}),
        "readings": sorted({(word.sound, word.surface) for word in japanese if word.sound != word.surface}),
        "synonyms": sorted(known.synonyms.items()),
        "outside": sorted(outside_patterns(library).items()),
        "filler": sorted(known.filler),
        "sections": sorted(known.sections.found_at.items()),
        "constants": _constants(),
    }


def _constants() -> Json:
    """Under the names that they have on the server, and a regular expression as its source."""
    constants: Json = {}
    for module in (engine, query, sections, term_scores, vocabulary):
        for name, value in vars(module).items():
            if name.isupper() and isinstance(value, int | float | list | dict | Pattern):
                written = getattr(value, "pattern", value)
                if constants.setdefault(name, written) != written:
                    raise ValueError(f"two modules of the search give {name} different values")
    return constants


def _found_as(unit: Unit) -> str:
    return unit.subject_id if unit.club else unit.id


def _postings(shard: MemoryShard) -> Json:
    """What the script works out scores from. Nearly all counts are 1, so they pack far better than the scores would."""
    terms = sorted(shard.terms())
    found = [_counts(shard, term) for term in terms]
    # How often a term is in each zone of a text. The commonest combination gets the shortest number.
    combinations = [counts for counts, _ in Counter(chain(*(texts.values() for texts in found))).most_common()]
    numbers = {counts: number for number, counts in enumerate(combinations)}
    lengths = {field: [0] * len(shard.units) for field in FIELDS}
    for term in terms:
        for zone, (documents, _, sizes) in shard.occurrences(term):
            for document, size in zip(documents.tolist(), sizes.tolist(), strict=True):
                lengths[f"{zone}_{term.kind}"][document] = size
    return {
        "terms": packed_words(" ".join(term) for term in terms),
        "distances": packed_numbers((later - earlier for earlier, later in pairwise([0, *texts])) for texts in found),
        "counts": packed_numbers((numbers[counts] for counts in texts.values()) for texts in found),
        "combinations": combinations,
        "zones": ZONES,
        "lengths": lengths,
        "totalLengths": shard.total_lengths,
    }


def _counts(shard: MemoryShard, term: Term) -> dict[int, tuple[int, ...]]:
    """By text in ascending order, the term's count in each zone."""
    counts: dict[int, list[int]] = defaultdict(lambda: [0] * len(ZONES))
    for zone, (documents, in_zone, _) in shard.occurrences(term):
        for document, count in zip(documents.tolist(), in_zone.tolist(), strict=True):
            counts[document][ZONES.index(zone)] = count
    return {document: tuple(counts[document]) for document in sorted(counts)}


def _with_stems(stems: Mapping[str, Iterable[str]]) -> Json:
    """A stem that begins its word is written as how many characters to cut off."""
    words = sorted(stems)
    short = [[len(word) - len(one) if word.startswith(one) else one for one in stems[word]] for word in words]
    return {"words": packed_words(words), "stems": short}
