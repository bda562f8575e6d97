"""One data directory, opened: what the web application and the commands both work on."""

import re
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from judge.errors import DataError, UserError
from judge.library.importing import read_manuscript
from judge.library.library import Library
from judge.library.shipped import Content
from judge.library.store import Store
from judge.library.units import Book
from judge.search.engine import SearchEngine

GAME_SLUG = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")


class Service:
    def __init__(self, content: Content, data_dir: Path) -> None:
        self._content = content
        self._data_dir = data_dir
        with self._using_data():
            data_dir.mkdir(parents=True, exist_ok=True)
            self._store = Store(data_dir / "judge.sqlite")
        self._library_lock = threading.Lock()
        self._engine_lock = threading.Lock()
        self._version: int | None = None
        self.shipped = self._library = Library(content)
        self._engine: SearchEngine | None = None

    def close(self) -> None:
        self._store.close()
        if self._engine:
            self._engine.close()

    def library(self) -> Library:
        """The current content, including what other processes have stored since the last call."""
        with self._library_lock, self._using_data():
            version = self._store.content_version()
            if version != self._version:
                self._library, self._version = Library(self._content, self._store.books()), version
            return self._library

    def search_engine(self) -> SearchEngine:
        with self._engine_lock, self._using_data():
            library = self.library()
            if self._engine is None or self._engine.library is not library:
                # The old engine is left to the garbage collector, as other threads may still be searching it.
                self._engine = SearchEngine(library, self._data_dir / "index")
            return self._engine

    def import_books(self, files: Sequence[Path], game: str, lang: str | None) -> list[tuple[Book, bool]]:
        """Import all the files or, if one is refused, none. Returns each book and whether it is new."""
        if not GAME_SLUG.fullmatch(game):
            raise UserError("error.slug", game=game)
        manuscripts = [read_manuscript(file, lang) for file in files]
        with self._using_data():
            stored = self._store.add_books(game, manuscripts)
        # Indexing now spares the next search the wait.
        books = self.search_engine().library.books
        return [(books[book_id], is_new) for book_id, is_new in stored]

    @contextmanager
    def _using_data(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise DataError("error.data", path=self._data_dir, detail=error) from error
