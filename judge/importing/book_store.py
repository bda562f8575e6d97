"""The user's books in the database, and the content version that caches follow."""

import itertools
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlite_utils import Database

from judge.errors import DataError, NotFoundError
from judge.importing import corrections, matching, original_store, references, stored_passages, stored_ties
from judge.importing.corrections import Corrections
from judge.importing.manuscripts import Manuscript
from judge.importing.splitting import Section
from judge.library.content_folder import Content
from judge.library.units import Book, Tie
from judge.storage.database import DataFile, stamp
from judge.storage.schema import migrations

Row = dict[str, Any]

# Otherwise deleted text stays in the file's free pages.
ERASING = "pragma secure_delete = on"


class Change(NamedTuple):
    """What an import does to one passage."""

    id: str
    before: Section | None
    after: Section | None


@dataclass(frozen=True)
class Comparison:
    """What storing a manuscript does, or would do."""

    outcome: Literal["new", "edition", "same"]
    book: str
    lang: str
    passages: list[Change]
    """The manuscript's, in reading order."""
    removed: list[Change]
    namesake: str = ""
    """A book with the same title or file name, but too different for this to be its new edition."""
    corrections: Corrections = field(default_factory=dict)
    """Those made at the desk, which `passages` already show."""
    lost_corrections: Sequence[str] = ()
    """The headings of the passages whose corrections no longer apply."""

    @property
    def added(self) -> list[Change]:
        return [change for change in self.passages if not change.before]

    @property
    def changed(self) -> list[Change]:
        """In number, title or text. Moving to another page is no change."""
        return [change for change in self.passages if change.before and not _is_unchanged(change)]

    @property
    def unchanged(self) -> list[Change]:
        return [change for change in self.passages if _is_unchanged(change)]


class Rehearsal(NamedTuple):
    version: tuple[object, ...]
    """Of the content that it started from."""
    comparisons: list[Comparison]
    books: list[Book]
    """As they would be stored."""


def _is_unchanged(change: Change) -> bool:
    _, old, new = change
    return bool(old and new and (old.number, old.title, old.text) == (new.number, new.title, new.text))


class BookStore:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def books(self, content: Content) -> list[Book]:
        with self._data.read() as db:
            ties, rows = stored_ties.read(db), list(db.table("books").rows_where(order_by="rowid"))
            return [
                _read_book(db, row, tie := ties.get(row["id"]), _rules_of_faq(db, content, row["game"], tie))
                for row in rows
            ]

    def rehearse(self, game: str, manuscripts: Sequence[Manuscript], replacing: str | None) -> Rehearsal:
        """Stores them in a copy in memory, since files that come together may repeat each other."""
        with Database(memory=True, execute_plugins=False) as copy:
            migrations.apply(copy)
            with self._data.read() as db:
                version = _version(db)
                _copy_books(db, copy, game)
            done: list[Comparison] = []
            for manuscript in manuscripts:
                done.append(_compare(copy, game, manuscript, replacing, {other.book for other in done}))
                _write(copy, game, manuscript, done[-1])
            stored = dict.fromkeys(comparison.book for comparison in done)
            return Rehearsal(version, done, [_read_book(copy, _require_book(copy, book)) for book in stored])

    def write(self, game: str, manuscripts: Sequence[Manuscript], rehearsal: Rehearsal) -> bool:
        """All of them as rehearsed, or none if the books have changed since."""
        try:
            with self._data.write() as db:
                if _version(db) != rehearsal.version:
                    return False
                db.execute(ERASING)
                for manuscript, comparison in zip(manuscripts, rehearsal.comparisons, strict=True):
                    _write(db, game, manuscript, comparison)
                    original_store.write(db, comparison.book, manuscript.originals)
                bump_version(db)
                return True
        finally:
            self._empty_log()

    def publish_book(self, book_id: str, published: bool) -> str:
        """Returns its title."""
        with self._data.write() as db:
            book = _require_book(db, book_id)
            if book["published"] != published:
                db.table("books").update(book_id, {"published": published})
                bump_version(db)
            return str(book["title"])

    def remove_book(self, book_id: str) -> str:
        """With its edits, translations and notes, which quote it. Returns its title."""
        with self._data.write() as db:
            book = _require_book(db, book_id)
            db.execute(ERASING)
            for table in db.tables:
                if "unit_id" in table.columns_dict:
                    table.delete_where("unit_id glob ?", [f"{book_id}/*"])
            original_store.remove(db, book_id)
            stored_ties.remove(db, book_id)
            db.execute("delete from book_passages where book = ?", [book_id])
            db.execute("delete from books where id = ?", [book_id])
            bump_version(db)
        self._empty_log()
        return str(book["title"])

    def _empty_log(self) -> None:
        """SQLite's log keeps the size and the old pages of a large write, even of one that failed."""
        with suppress(DataError):
            self._data.fetch_one("pragma wal_checkpoint(truncate)")


def _version(db: Database) -> tuple[object, ...]:
    return tuple(db.execute("select generation, version from content_version").fetchone())


def _copy_books(db: Database, copy: Database, game: str) -> None:
    """Every book's record, and this game's passages."""
    copy.table("last_ids").insert_all(db.table("last_ids").rows)
    copy.table("books").insert_all(db.table("books").rows_where(order_by="rowid"))
    for table in ("book_passages", "book_corrections"):
        rows = db.execute(f"select * from {table} where book glob ?", [f"{game}/*"])
        copy.conn.executemany(f"insert into {table} values ({', '.join('?' * len(rows.description))})", rows)


def bump_version(db: Database) -> None:
    db.execute("update content_version set version = version + 1")


def _require_book(db: Database, book_id: str) -> Row:
    # SQLite cannot be handed the lone surrogates that a command line may hold.
    for book in list(db.table("books").rows):
        if book["id"] == book_id:
            return book
    raise NotFoundError("error.book", id=book_id)


def _compare(
    db: Database, game: str, manuscript: Manuscript, replacing: str | None, just_stored: Collection[str]
) -> Comparison:
    if replacing:
        book = _require_book(db, replacing)
        if book["game"] != game:
            raise NotFoundError("error.book-game", id=replacing, game=game)
        return _compare_with(db, book, manuscript)

    books = list(db.table("books").rows_where("game = ?", [game], order_by="rowid"))
    for book in books:
        if book["digest"] == manuscript.digest:
            return _compare_with(db, book, manuscript)
    namesakes = [
        _compare_with(db, book, manuscript)
        for book in books
        if book["id"] not in just_stored
        and (book["title"].casefold() == manuscript.title.casefold() or book["file_name"] == manuscript.file_name)
    ]
    share, closest = max(((_share_kept(one), one) for one in namesakes), key=lambda pair: pair[0], default=(0, None))
    if closest and share > 0.5:
        return closest
    book_id = f"{game}/book-{stored_passages.last_id(db, game) + 1}"
    passages = [Change(f"{book_id}/{count}", None, section) for count, section in enumerate(manuscript.sections, 1)]
    return Comparison("new", book_id, manuscript.lang, passages, [], closest.book if closest else "")


def _compare_with(db: Database, book: Row, manuscript: Manuscript) -> Comparison:
    stored = stored_passages.read(db, book["id"])
    new = manuscript.sections
    carried = earlier = stored_passages.read_corrections(db, book["id"])
    lost: list[str] = []
    if earlier:
        as_read = stored_passages.as_read(db, book["id"])
        carried, lost = corrections.carried(as_read, earlier, new)
        new = list(corrections.corrected(new, carried).values())
        # A passage that is no longer joined gets back its id, and with it its translations and club rulings.
        still_joined = {"", *(correction.joined_id for correction in carried.values())}
        for place, correction in earlier.items():
            if correction.joined_id not in still_joined:
                stored[correction.joined_id] = corrections.starting_at(as_read, place)
    ids, old = list(stored), list(stored.values())
    pairs = matching.match(old, new)
    fresh = itertools.count(stored_passages.last_id(db, book["id"]) + 1)
    passages = [
        Change(ids[pairs[position]], old[pairs[position]], section)
        if position in pairs
        else Change(f"{book['id']}/{next(fresh)}", None, section)
        for position, section in enumerate(new)
    ]
    kept = {change.id for change in passages}
    removed = [Change(passage_id, section, None) for passage_id, section in stored.items() if passage_id not in kept]
    outcome: Literal["same", "edition"] = "same" if book["digest"] == manuscript.digest else "edition"
    comparison = Comparison(outcome, book["id"], manuscript.lang, passages, removed, "", carried, lost)
    # A language that was put right once is not guessed wrong again.
    if manuscript.lang_is_guess and manuscript.lang != book["lang"] and _share_kept(comparison) > 0.5:
        return replace(comparison, lang=book["lang"])
    return comparison


def _share_kept(comparison: Comparison) -> float:
    """By text, since any two rulebooks have a "Setup"."""
    kept = sum(bool(old and new and matching.is_similar(old, new)) for _, old, new in comparison.passages)
    old_count = len(comparison.passages) - len(comparison.added) + len(comparison.removed)
    return kept / max(len(comparison.passages), old_count)


def _write(db: Database, game: str, manuscript: Manuscript, comparison: Comparison) -> None:
    book_id = comparison.book
    if comparison.outcome == "same":
        db.table("books").update(book_id, {"lang": comparison.lang})
    else:
        book = {
            "game": game,
            "title": manuscript.title,
            "lang": comparison.lang,
            "file_name": manuscript.file_name,
            "digest": manuscript.digest,
            "imported_at": stamp(),
        }
        if comparison.outcome == "new":
            db.table("books").insert({"id": book_id, **book})
        else:
            db.table("books").update(book_id, book)
    stored_passages.use_ids(db, game, comparison.outcome == "new")
    stored_passages.use_ids(db, book_id, len(comparison.added))
    stored_passages.write(db, book_id, {change.id: change.after for change in comparison.passages if change.after})
    stored_passages.write_corrections(db, book_id, manuscript.sections, comparison.corrections)


def _rules_of_faq(db: Database, content: Content, game: str, tie: Tie | None) -> references.Targets | None:
    if not (tie and tie.kind == "faq"):
        return None
    own = (unit for unit in content.units.values() if unit.game == game and unit.kind == "passage" and unit.number)
    return references.targets(stored_passages.read(db, tie.other) if tie.other else {unit.id: unit for unit in own})


def _read_book(db: Database, book: Row, tie: Tie | None = None, rules: references.Targets | None = None) -> Book:
    passages = stored_passages.units(db, book["id"], book["game"], book["lang"], rules)
    imported_at = datetime.fromisoformat(book["imported_at"])
    about = book["file_name"], imported_at, bool(book["published"])
    return Book(
        book["id"],
        book["game"],
        book["title"],
        book["lang"],
        passages,
        *about,
        original_store.facsimile(db, book["id"]),
        joined=stored_passages.joined_ids(db, book["id"], [passage.id for passage in passages]),
        tie=tie,
    )
