"""Saving, restoring and withdrawing texts. Each is a new revision, and none is ever lost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.desk.fields import one_line
from judge.desk.receipts import is_repeat, was_written
from judge.errors import ConflictError, ForbiddenError, NotFoundError, UserError
from judge.library.revisions import Revision, read_history, write_revision
from judge.library.snapshot import Library
from judge.library.terms import terms_in
from judge.library.units import CLUB_RULING, Unit
from judge.lint.finding import Finding
from judge.lint.text_checks import findings, quantities
from judge.storage.database import DataFile, stamp

MOST_EQUIVALENTS = 100
UNCONFIRMED = "?"
"""After `made_from`: reworded while stale, so it may match neither that source nor the present one."""


class BlockedError(UserError):
    """The text has a fault that would break a page."""

    def __init__(self, unit_id: str, finding: Finding) -> None:
        super().__init__("error.blocked", id=unit_id)
        self.finding = finding


@dataclass(frozen=True)
class Edit:
    """What someone asks to have saved."""

    unit: Unit
    based_on: int
    """The latest revision that its author had seen."""
    minor: bool = False
    follows_original: bool = False
    has_read_upgrade: bool = False
    """Its author has seen how the shipped text changed under the earlier edit."""


def latest_revision(library: Library, unit_id: str, lang: str) -> int:
    revision = library.edits.latest.get((unit_id, lang))
    return revision.unit.revision if revision else 0


def is_upgraded(library: Library, unit: Unit) -> bool:
    """Whether the shipped text has changed under this edit."""
    original = library.original(unit.id, unit.lang)
    if not (unit.revision and original):
        return False
    return original.digest not in (library.edits.latest[unit.id, unit.lang].original, unit.digest)


def require_storable(library: Library, unit: Unit) -> None:
    for finding in findings(library, unit):
        if finding.blocks:
            raise BlockedError(unit.id, finding)


def restore_note(revision: int) -> str:
    """A page puts it into words, with the number that the revision has in its own text's history."""
    return f"↩ {revision}"


class RevisionStore:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def history(self, unit_id: str, lang: str) -> list[Revision]:
        with self._data.read() as db:
            return read_history(db, unit_id, lang)

    def versions(self, library: Library, unit: Unit) -> dict[int, Unit]:
        """By revision, the oldest first. 0 is the text as shipped or imported."""
        units = [library.original(unit.id, unit.lang), *(past.unit for past in self.history(unit.id, unit.lang))]
        return {version.revision: version for version in units if version}

    def has_written(self, intention: str) -> bool:
        with self._data.read() as db:
            return was_written(db, intention)

    def save(self, library: Library, edits: Sequence[Edit], author: str, note: str = "", intention: str = "") -> None:
        """All of them or none, and only once for one `intention`."""
        revisions = [_revision(library, edit, author, one_line(note, "note")) for edit in edits]
        terms = [edit.unit for edit in edits if edit.unit.kind == "term"]
        rechecks = [row for term in terms for row in _rechecks(library, term)]
        with self._data.write() as db:
            if is_repeat(db, intention):
                return
            for edit, revision in zip(edits, revisions, strict=True):
                key = [edit.unit.id, edit.unit.lang]
                latest = db.execute("select coalesce(max(id), 0) from revisions where unit_id = ? and lang = ?", key)
                if latest.fetchone()[0] != edit.based_on:
                    raise ConflictError("error.edited-meanwhile", id=edit.unit.id)
                write_revision(db, revision)
            for term in terms:
                # Texts that still use the name that it has again need no look.
                db.execute("delete from rechecks where (term, lang, was) = (?, ?, ?)", [term.id, term.lang, term.title])
            db.conn.executemany("insert or ignore into rechecks values (?, ?, ?, ?)", rechecks)

    def restore(self, library: Library, unit: Unit, revision: int, based_on: int, author: str, intention: str) -> None:
        restored = self.versions(library, unit).get(revision)
        if restored is None:
            raise NotFoundError("error.page")
        edit = Edit(restored, based_on, follows_original=not revision)
        self.save(library, [edit], author, restore_note(revision), intention)

    def withdraw(self, library: Library, entry: Unit, based_on: int, author: str, intention: str) -> None:
        """An entry that was added here goes back to its original, which is none. Its revisions are kept."""
        if entry is not library.source(entry.id) or library.original(entry.id, entry.lang):
            raise NotFoundError("error.page")
        self.save(library, [Edit(entry, based_on, follows_original=True)], author, intention=intention)


def _revision(library: Library, edit: Edit, author: str, note: str) -> Revision:
    unit, source = edit.unit, library.source(edit.unit.id)
    if unit.kind == CLUB_RULING:
        if source is None or source.lang == unit.lang:
            raise ForbiddenError("error.ruling-source")
        unit = replace(unit, club=None)
    require_storable(library, unit)
    if source and source.lang == unit.lang and unit.fingerprint != source.fingerprint and not edit.follows_original:
        if edit.minor and quantities(library, source) != quantities(library, unit):
            raise UserError("error.not-minor")
        unit = replace(unit, equivalents=equivalents_after(library, source) if edit.minor else ())
    source_text, original = _source_text(library, unit), _original_digest(library, edit)
    return Revision(unit, source_text, original, edit.follows_original, author, note, stamp())


def equivalents_after(library: Library, source: Unit) -> tuple[str, ...]:
    """A minor edit: the latest, for files that are out with translators, and any that a translation is made from."""
    every = [*source.equivalents, source.fingerprint]
    in_use = {unit.made_from for lang in library.languages if (unit := library.exact(source.id, lang))}
    return (*(old for old in every[:-MOST_EQUIVALENTS] if old in in_use), *every[-MOST_EQUIVALENTS:])


def _source_text(library: Library, unit: Unit) -> str:
    """A translation that stays stale keeps the source that it was made from."""
    source, earlier = library.source(unit.id), library.edits.latest.get((unit.id, unit.lang))
    if source and source.lang != unit.lang and unit.made_from == source.fingerprint:
        return source.whole_text
    is_same = earlier and unit.made_from in (earlier.unit.made_from, earlier.unit.made_from + UNCONFIRMED)
    return earlier.source_text if earlier and is_same else ""


def _original_digest(library: Library, edit: Edit) -> str:
    """An upgrade under an edit stays noticed until someone has read it, or gone back to the original."""
    key = edit.unit.id, edit.unit.lang
    present, original = library.exact(*key), library.original(*key)
    if present and is_upgraded(library, present) and not (edit.has_read_upgrade or edit.follows_original):
        return library.edits.latest[key].original
    return original.digest if original else ""


def _rechecks(library: Library, term: Unit) -> list[tuple[str, str, str, str]]:
    """If the term is being renamed, a row for each text that uses its former name."""
    before = library.exact(term.id, term.lang)
    if before is None or before.title == term.title:
        return []
    texts = (library.exact(source.id, term.lang) for source in library.sources() if source.game == term.game)
    users = (text for text in texts if text and text.id != term.id and term.id in terms_in(library, text))
    return [(user.id, term.lang, term.id, before.title) for user in users]
