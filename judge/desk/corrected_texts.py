"""Edits and translations lie over a book's passages, and have to follow when those are split, joined or retitled."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from sqlite_utils import Database

from judge.errors import UserError
from judge.importing import corrections
from judge.importing.splitting import Section
from judge.library.revisions import Revision, read_history, write_revision
from judge.library.snapshot import Library
from judge.library.units import Unit
from judge.storage.database import stamp


class Text(NamedTuple):
    id: str
    lang: str
    title: str
    """Empty for that of the corrected passage."""
    text: str


def split(edit: Unit, before: str, after: str, new_id: str, second: Section) -> list[Text]:
    """`before` and `after` are the two parts without the edit, and `second` is what the latter became."""
    likeness, offset = corrections.same_place(f"{before}\n{after}", len(before) + 1, edit.text)
    if likeness < corrections.SAME_PLACE:
        raise UserError("error.split-edited")
    first = corrections.with_text(_section(edit), edit.text[:offset].strip())
    rest = corrections.split_off(second, edit.text[offset:].strip()).text
    return [Text(edit.id, edit.lang, first.title, first.text), Text(new_id, edit.lang, "", rest)]


def joined(library: Library, first: Unit, second: Unit) -> list[Text]:
    """In each language in which both are up to date. In any other, the first one's translation goes stale."""
    texts = []
    for lang in dict.fromkeys([first.lang, *library.languages]):
        one, other = library.exact(first.id, lang), library.exact(second.id, lang)
        if one and other and (one.revision or other.revision) and not any(map(library.is_stale, (one, other))):
            both = corrections.joined(_section(one), _section(other))
            texts.append(Text(first.id, lang, both.title, both.text))
    return texts


def retitled(source: Unit, title: str) -> list[Text]:
    text = source.text if title else corrections.untitled(_section(source)).text
    return [Text(source.id, source.lang, title, text)] if source.revision else []


def save(
    db: Database,
    library: Library,
    texts: list[Text],
    originals: Mapping[str, Unit],
    touched: Collection[str],
    author: str,
) -> None:
    """`library` is from before the correction, and `originals` are the book's passages after it."""
    sources: dict[str, Unit] = {}
    for passage_id, lang, title, text in texts:
        original = originals[passage_id]
        unit = replace(library.exact(passage_id, lang) or original, title=title or original.title, text=text)
        if lang == original.lang:
            sources[passage_id] = unit = replace(unit, equivalents=())
            write_revision(db, Revision(unit, "", original.digest, unit.digest == original.digest, author, "", stamp()))
        else:
            _save_translation(db, unit, sources.get(passage_id, original), author)
    for passage_id in originals.keys() & touched:
        before = library.require_source(passage_id)
        source = sources.get(passage_id) or (before if before.revision else originals[passage_id])
        for lang in library.languages.keys() - {source.lang} if source.fingerprint != before.fingerprint else ():
            # A correction that is taken back gets back the translation that it had.
            history = [past.unit for past in read_history(db, passage_id, lang)]
            fitting = [unit for unit in history if unit.made_from == source.fingerprint]
            if fitting and fitting[-1] is not history[-1]:
                _save_translation(db, fitting[-1], source, author)


def share_rulings(db: Database, library: Library, passage: Unit, new_id: str, author: str) -> None:
    """Nothing tells which part of a split passage a club ruling is about, so it stands above both."""
    for shown in library.club.shown_on(passage):
        if passage.id in (shown.subject_id, *shown.decision.passages):
            stored = library.edits.latest[shown.id, shown.lang].unit
            decision = replace(stored.decision, passages=(*stored.decision.passages, new_id))
            write_revision(db, Revision(replace(stored, club=decision), "", "", False, author, "", stamp()))


def _save_translation(db: Database, unit: Unit, source: Unit, author: str) -> None:
    translation = replace(unit, made_from=source.fingerprint)
    write_revision(db, Revision(translation, source.whole_text, "", False, author, "", stamp()))


def _section(unit: Unit) -> Section:
    return Section(unit.number, unit.title, unit.text)
