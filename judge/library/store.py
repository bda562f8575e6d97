"""The user's books in the database, and the content version that caches follow."""

from collections.abc import Sequence
from datetime import UTC, datetime

from sqlite_utils import Database

from judge.database import DataFile
from judge.library.importing import Manuscript
from judge.library.importing.plain_text import to_markdown
from judge.library.units import Book, Unit


class Store:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def content_version(self) -> int:
        with self._data.reading() as db:
            return int(db.execute("select version from content_version").fetchone()[0])

    def books(self) -> list[Book]:
        with self._data.reading() as db:
            return [_read_book(db, row) for row in list(db.table("books").rows_where(order_by="rowid"))]

    def add_books(self, game: str, manuscripts: Sequence[Manuscript]) -> list[tuple[str, bool]]:
        """Store them all or none. Returns each one's book id and whether it is new to this game."""
        with self._data.writing() as db:
            db.execute("update content_version set version = version + 1")
            return [_add_book(db, game, manuscript) for manuscript in manuscripts]


def _add_book(db: Database, game: str, manuscript: Manuscript) -> tuple[str, bool]:
    books = db.table("books")
    existing = {row["digest"]: row["id"] for row in books.rows_where("game = ?", [game])}
    if manuscript.digest in existing:
        # Importing again with --lang is how a wrong guess of the language is put right.
        books.update(existing[manuscript.digest], {"lang": manuscript.lang})
        return existing[manuscript.digest], False
    book_id = f"{game}/book-{len(existing) + 1}"
    books.insert(
        {
            "id": book_id,
            "game": game,
            "title": manuscript.title,
            "lang": manuscript.lang,
            "file_name": manuscript.file_name,
            "digest": manuscript.digest,
            "imported_at": datetime.now(UTC).isoformat(timespec="seconds"),
        }
    )
    db.table("book_passages").insert_all(
        {
            "id": f"{book_id}/{position}",
            "book": book_id,
            "position": position,
            "number": section.number,
            "title": section.title,
            "text": section.text,
        }
        for position, section in enumerate(manuscript.sections, 1)
    )
    return book_id, True


def _read_book(db: Database, book: dict[str, str]) -> Book:
    passages = tuple(
        Unit(
            row["id"],
            "passage",
            book["game"],
            book["lang"],
            text=to_markdown(row["text"]),
            title=row["title"],
            number=row["number"],
            book=book["id"],
        )
        for row in db.table("book_passages").rows_where("book = ?", [book["id"]], order_by="position")
    )
    return Book(book["id"], book["game"], book["title"], book["lang"], passages)
