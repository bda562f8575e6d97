"""The SQLite file in the data directory: its schema, and transactions that threads and processes can share."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, LifoQueue
from typing import Any

from filelock import FileLock
from sqlite_utils import Database

from judge.errors import DataError
from judge.schema import migrations

LOCK_PATIENCE = 10
"""Seconds to wait for another writer."""


class DataFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: LifoQueue[Database] = LifoQueue()
        # Two commands may meet an empty directory at the same moment.
        with self._connection() as db, FileLock(path.with_suffix(".lock")):
            db.enable_wal()
            if len(migrations.applied(db)) > _migrations_known():
                raise DataError("error.newer-data", path=path)
            migrations.apply(db)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    def fetch_one(self, sql: str) -> tuple[Any, ...]:
        """For what every request asks: a single statement needs no transaction."""
        with self._connection() as db:
            return tuple(db.conn.execute(sql).fetchall()[0])

    @contextmanager
    def reading(self) -> Iterator[Database]:
        """One consistent snapshot."""
        with self._connection() as db, db.atomic():
            yield db

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All or nothing, and on disk when it returns. It locks first, so that what it reads cannot be overtaken."""
        with self._connection() as db:
            db.execute("begin immediate")
            try:
                yield db
                db.conn.commit()
            finally:
                db.conn.rollback()

    @contextmanager
    def _connection(self) -> Iterator[Database]:
        with data_errors(self.path.parent):
            try:
                db = self._idle.get_nowait()
            except Empty:
                connection = sqlite3.connect(self.path, timeout=LOCK_PATIENCE, check_same_thread=False)
                db = Database(connection, execute_plugins=False)
                for pragma in ("foreign_keys = on", "synchronous = full"):
                    db.execute(f"pragma {pragma}")
            try:
                yield db
            finally:
                self._idle.put(db)


@contextmanager
def data_errors(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise DataError("error.data", path=data_dir, detail=error) from error


def _migrations_known() -> int:
    with Database(memory=True, execute_plugins=False) as empty:
        return len(migrations.pending(empty))
