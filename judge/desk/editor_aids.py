"""What the editor shows beside a text."""

import gettext
import re
from dataclasses import replace

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel

from judge.desk.queues import Standing, approval_digest, area_of
from judge.desk.revision_store import UNCONFIRMED, RevisionStore, is_upgraded
from judge.games.catalogue import Catalogue
from judge.library.snapshot import Library
from judge.library.terms import terms_in
from judge.library.units import Unit
from judge.wording.club_bearing import citations_of

LEAST_SIMILARITY = 55
EXAMPLES_SHOWN = 4
# Some languages have a form for millions alone.
COUNTS = (*range(200), 1_000_000)
# Any two words share a few letters. Shown as unchanged, they would shred the difference.
COINCIDENCE = re.compile(r"[a-zà-ÿ ]{1,3}")
NUMBER_OR_CHARACTER = re.compile(r"\d+|.", re.DOTALL)


def aids(standing: Standing, revisions: RevisionStore, games: Catalogue, unit: Unit, seen: str) -> dict[str, object]:
    """`seen` is the fingerprint of the source that the editor's form began with."""
    library, source = standing.library, standing.library.require_source(unit.id)
    translated = unit if unit.whole_text and library.is_stale(unit) else replace(unit, made_from=seen)
    is_behind = library.is_stale(translated)
    questions = games.questions_of(source.game) if source.kind == "passage" else []
    return {
        "source": source,
        "area": area_of(source),
        "status": standing.status(unit.id, unit.lang),
        "reviewer": standing.reviewer(unit),
        "digest": approval_digest(unit),
        "renamed": standing.renamed_terms(unit),
        "to_recheck": sum(unit.id in terms for (_, lang), terms in standing.rechecks.items() if lang == unit.lang),
        "is_added": library.original(unit.id, source.lang) is None,
        "is_behind": is_behind,
        "last_translated": _source_last_translated(library, revisions, translated) if is_behind else None,
        "shipped": library.original(unit.id, unit.lang) if is_upgraded(library, unit) else None,
        "terms": [term for term in terms_in(library, source) if term != unit.id] if source.game else [],
        "similar": _similar(library, source, unit.lang) if source.lang != unit.lang else [],
        "questions": [question for question in questions if source.id in citations_of(question)],
    }


def differences(before: str, after: str) -> list[tuple[str, str]]:
    """Character by character, but with numbers whole: pieces that are `equal`, or to `delete` or `insert`."""
    pieces, deleted, inserted = [], "", ""
    earlier, later = NUMBER_OR_CHARACTER.findall(before), NUMBER_OR_CHARACTER.findall(after)
    for edit in Indel.opcodes(earlier, later):
        old, new = "".join(earlier[edit.src_start : edit.src_end]), "".join(later[edit.dest_start : edit.dest_end])
        if edit.tag != "equal" or ((deleted or inserted) and COINCIDENCE.fullmatch(old)):
            deleted, inserted = deleted + old, inserted + new
        else:
            pieces += [("delete", deleted), ("insert", inserted), ("equal", old)]
            deleted = inserted = ""
    return [piece for piece in [*pieces, ("delete", deleted), ("insert", inserted)] if piece[1]]


def plural_examples(unit: Unit, form: int) -> str:
    """The first numbers that take this form. Empty for one that only fractions take."""
    form_of = gettext.c2py(unit.plural_rule or "0")
    counts = [str(count) for count in COUNTS if form_of(count) == form]
    return ", ".join(counts[:EXAMPLES_SHOWN]) + "…" * (len(counts) > EXAMPLES_SHOWN)


def _source_last_translated(library: Library, revisions: RevisionStore, unit: Unit) -> str | None:
    """The source as it was when this translation was made, however often it has changed since."""
    for version in revisions.versions(library, library.require_source(unit.id)).values():
        if version.fingerprint == unit.made_from.removesuffix(UNCONFIRMED):
            return version.whole_text
    revision = library.edits.latest.get((unit.id, unit.lang))
    return revision.source_text or None if revision and unit.revision else None


def _similar(library: Library, source: Unit, lang: str) -> list[tuple[Unit, Unit]]:
    """Other sources like this one, with their translations."""
    pairs = [
        (other, translation)
        for other in library.sources()
        if other.lang == source.lang
        and other.id != source.id
        and (other.kind == "message") == (source.kind == "message")
        if (translation := library.exact(other.id, lang)) and not library.is_stale(translation)
    ]
    texts = [other.text for other, _ in pairs]
    found = process.extract(source.text, texts, scorer=fuzz.ratio, score_cutoff=LEAST_SIMILARITY, limit=3)
    return [pairs[index] for _, _, index in found]
