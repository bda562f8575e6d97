"""The SQLite file in the data directory: the user's books, and the content version that caches follow."""

import sqlite3
import threading
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock
from sqlite_utils import Database, Migrations

from judge.errors import UserError
from judge.library.importing import Manuscript
from judge.library.importing.plain_text import to_markdown
from judge.library.units import Book, Unit

migrations = Migrations("judge")


@migrations()
def create_books(db: Database) -> None:
    db.table("content_version").create({"version": int}, not_null={"version"}).insert({"version": 0})
    book = {"id": str, "game": str, "title": str, "lang": str, "file_name": str, "digest": str, "imported_at": str}
    db.table("books").create(book, pk="id", not_null=set(book))
    passage = {"id": str, "book": str, "position": int, "number": str, "title": str, "text": str}
    db.table("book_passages").create(passage, pk="id", not_null=set(passage), foreign_keys=[("book", "books", "id")])
    db.table("book_passages").create_index(["book", "position"])


class Store:
    def __init__(self, file: Path) -> None:
        self._lock = threading.Lock()
        self._db = Database(sqlite3.connect(file, timeout=30, check_same_thread=False), execute_plugins=False)
        # Two commands may meet an empty directory at the same moment.
        with FileLock(file.with_suffix(".lock")):
            self._db.enable_wal()
            if len(migrations.applied(self._db)) > len(_known_migrations()):
                raise UserError("error.newer-data", path=file)
            migrations.apply(self._db)

    def close(self) -> None:
        self._db.close()

    def content_version(self) -> int:
        with self._lock:
            return int(self._db.execute("select version from content_version").fetchone()[0])

    def books(self) -> list[Book]:
        with self._lock, self._db.atomic():
            return [self._read_book(row) for row in list(self._db.table("books").rows_where(order_by="rowid"))]

    def add_books(self, game: str, manuscripts: Sequence[Manuscript]) -> list[tuple[str, bool]]:
        """Store them all or none. Returns each one's book id and whether it is new to this game."""
        with self._lock, self._db.atomic():
            # Writing first takes the write lock, so that the reads below cannot be overtaken by another import.
            self._db.execute("update content_version set version = version + 1")
            return [self._add_book(game, manuscript) for manuscript in manuscripts]

    def _add_book(self, game: str, manuscript: Manuscript) -> tuple[str, bool]:
        books = self._db.table("books")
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
        self._db.table("book_passages").insert_all(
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

    def _read_book(self, book: dict[str, str]) -> Book:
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
            for row in self._db.table("book_passages").rows_where("book = ?", [book["id"]], order_by="position")
        )
        return Book(book["id"], book["game"], book["title"], book["lang"], passages)


def _known_migrations() -> Sequence[object]:
    with Database(memory=True, execute_plugins=False) as empty:
        return migrations.pending(empty)
