"""Publishing, amending and withdrawing the club's rulings. Each step is a revision of the ruling's source text."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlite_utils import Database

from judge.desk.club_drafts import Draft, ruling_text, signature
from judge.desk.receipts import is_repeat
from judge.desk.revision_store import equivalents_after
from judge.errors import ConflictError, NotFoundError, UserError
from judge.games.catalogue import Catalogue
from judge.library.revisions import Revision, StoredEdits, read_history, read_rulings, write_revision
from judge.library.snapshot import Library
from judge.library.units import CLUB_RULING, Decision, Unit
from judge.lint.text_checks import quantities
from judge.storage.database import DataFile, stamp
from judge.tables.proposals import close_proposal, may_become


class ClubRulingStore:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def publish(self, draft: Draft, by: str, intention: str = "", proposal: int | None = None) -> str | None:
        """Its id, or None for a form that was sent before. The same words on the same thing are one ruling."""
        by = signature(by)
        with self._data.write() as db:
            if is_repeat(db, intention):
                return None
            in_force = [last.unit for last in read_rulings(db, draft.game) if not last.follows_original]
            ruling_id = next((unit.id for unit in in_force if draft.repeats(unit)), None)
            if proposal is not None and not may_become(db, proposal, ruling_id):
                raise ConflictError("error.proposal-closed")
            if ruling_id is None:
                for outdated in filter(draft.replaces, in_force):
                    _write(db, outdated, by, withdraws=True)
                ruling_id = _create(db, draft, by)
            if proposal is not None:
                close_proposal(db, proposal, ruling_id)
            return ruling_id

    def amend(
        self, library: Library, ruling: Unit, text: str, nature: str, by: str, *, minor: bool, intention: str = ""
    ) -> None:
        """`ruling` is the revision that its author saw. A ruling that was withdrawn comes back into force."""
        if ruling.decision.reading:
            raise UserError("error.amend-reading")
        by, amended = signature(by), replace(ruling, text=ruling_text(text))
        if minor and quantities(library, ruling) != quantities(library, amended):
            raise UserError("error.not-minor")

        def change(db: Database, last: Revision) -> None:
            is_same = (amended.text, nature) == (ruling.text, ruling.decision.nature)
            if is_same and not last.follows_original:
                return
            decision, equivalents = replace(ruling.decision, nature=nature), ruling.equivalents
            if amended.text != ruling.text:
                equivalents = equivalents_after(library, ruling) if minor else ()
            is_quiet = minor and nature == ruling.decision.nature and not last.follows_original
            if not is_quiet:
                decision = replace(decision, by=by, at=stamp(), serial=_next_serial(db))
            _write(db, replace(amended, club=decision, equivalents=equivalents), by)

        self._change(ruling, intention, change)

    def withdraw(self, ruling: Unit, by: str, intention: str = "") -> None:
        def change(db: Database, last: Revision) -> None:
            if not last.follows_original:
                _write(db, ruling, by and signature(by), withdraws=True)

        self._change(ruling, intention, change)

    def _change(self, ruling: Unit, intention: str, change: Callable[[Database, Revision], None]) -> None:
        with self._data.write() as db:
            if not is_repeat(db, intention):
                history = read_history(db, ruling.id, ruling.lang)
                if not history or history[-1].unit.revision != ruling.revision:
                    raise ConflictError("error.ruling-changed")
                change(db, history[-1])


def every_ruling(library: Library) -> list[Revision]:
    """The last revision of each, in force or withdrawn, the latest first."""
    found = (last for last in library.edits.latest.values() if last.unit.club)
    return sorted(found, key=lambda last: -last.unit.revision)


def require_ruling(library: Library, ruling_id: str) -> Revision:
    for last in every_ruling(library):
        if last.unit.id == ruling_id:
            return last
    raise NotFoundError("error.club-ruling", id=ruling_id)


def steps_of(history: Sequence[Revision]) -> list[tuple[str, Revision]]:
    """What each revision of a ruling's source did, the oldest first."""

    def step(before: Revision | None, revision: Revision) -> str:
        if revision.follows_original:
            return "withdrawn"
        if before is None or before.follows_original:
            return "published"
        return "corrected" if revision.unit.decision.serial == before.unit.decision.serial else "amended"

    return [(step(before, revision), revision) for before, revision in zip([None, *history], history, strict=False)]


def without_lapsed_readings(edits: StoredEdits, games: Catalogue) -> StoredEdits:
    """A release may settle a dispute. No verdict could follow the club's side then, so it counts as withdrawn."""

    def has_lapsed(unit: Unit) -> bool:
        reading = unit.club and unit.club.reading
        if not reading or unit.game in games.failures:
            return False
        return not any(fact.accepts(reading.value) for _, fact in games.readings_of(unit.game).get(reading.fact, ()))

    lapsed = {key: replace(last, follows_original=True) for key, last in edits.latest.items() if has_lapsed(last.unit)}
    return replace(edits, latest=edits.latest | lapsed) if lapsed else edits


def _create(db: Database, draft: Draft, by: str) -> str:
    # Under its book, a ruling is erased with it.
    owner = f"{draft.book or draft.game}/club"
    db.execute("insert into last_ids values (?, 1) on conflict (owner) do update set last = last + 1", [owner])
    (number,) = db.execute("select last from last_ids where owner = ?", [owner]).fetchone()
    ruling_id = f"{owner}-{number}"
    on = draft.passages, draft.question, draft.reading, draft.entry
    decision = Decision(draft.nature, by, stamp(), _next_serial(db), *on)
    source = Unit(
        ruling_id, CLUB_RULING, draft.game, draft.lang, draft.text, rule=draft.rule, book=draft.book, club=decision
    )
    _write(db, source, by)
    for lang, text in draft.translations.items():
        _write(db, replace(source, lang=lang, text=text, made_from=source.fingerprint, club=None), by)
    return ruling_id


def _next_serial(db: Database) -> int:
    return int(db.execute("select club_changes + 1 from content_version").fetchone()[0])


def _write(db: Database, unit: Unit, by: str, *, withdraws: bool = False) -> None:
    write_revision(db, Revision(unit, "", "", withdraws, by, "", stamp()))
