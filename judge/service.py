"""One data directory, opened: what the web application and the commands both work on."""

import re
import threading
from collections.abc import Sequence
from pathlib import Path
from time import monotonic

from judge.database import FILE_NAME, DataFile, data_errors
from judge.desk.accounts import Accounts
from judge.desk.editing import Editor
from judge.desk.inbox import Inbox
from judge.desk.languages import Languages
from judge.desk.review import Review
from judge.errors import DataError, UserError
from judge.library.importing import Manuscript
from judge.library.library import Library
from judge.library.revisions import read_edits
from judge.library.shipped import Content
from judge.library.store import Comparison, Store
from judge.search.engine import SearchEngine
from judge.search.parts import Parts
from judge.tables.store import Tables

GAME_SLUG = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
INDEX_PATIENCE = 2.0
"""Seconds. An edit is indexed well within them, and a book may take minutes."""


class Service:
    def __init__(self, content: Content, data_dir: Path) -> None:
        self.content = content
        self._data_dir = data_dir
        with data_errors(data_dir):
            data_dir.mkdir(parents=True, exist_ok=True)
        self._data = DataFile(data_dir / FILE_NAME)
        self._store = Store(self._data)
        self.tables = Tables(self._data)
        self.accounts = Accounts(self._data)
        self.editor = Editor(self._data)
        self.languages = Languages(self._data)
        self.review = Review(self._data)
        self.inbox = Inbox(self._data)
        self._library_lock = threading.Lock()
        self._engine_lock = threading.Lock()
        self._versions: tuple[object, ...] = ()
        self._library = self._unedited = Library(content)
        self._parts = Parts(data_dir / "index")
        self._engine: SearchEngine | None = None
        self._indexing_since = 0.0

    def close(self) -> None:
        self._data.close()
        self._parts.close()

    def library(self) -> Library:
        """The current content, including what other processes have stored since the last call."""
        with self._library_lock:
            try:
                self._follow_content()
            except DataError:
                # The rules stay readable, and the error can be told in the reader's language.
                if not self._versions:
                    raise
            return self._library

    def _follow_content(self) -> None:
        versions = self._data.fetch_one("select generation, version, edits from content_version")
        if versions != self._versions:
            if versions[:2] != self._versions[:2]:
                self._unedited = Library(self.content, self._store.books())
            with self._data.reading() as db:
                self._library, self._versions = self._unedited.with_edits(read_edits(db)), versions

    def search_engine(self) -> SearchEngine:
        """Of the current content, unless another thread has long been indexing: waiting would use up a server's."""
        while not self._engine_lock.acquire(timeout=0.05):
            if self._engine and monotonic() > self._indexing_since + INDEX_PATIENCE:
                return self._engine
        try:
            return self._follow_library()
        finally:
            self._engine_lock.release()

    def _follow_library(self) -> SearchEngine:
        self._indexing_since = monotonic()
        library = self.library()
        if self._engine is None or self._engine.library is not library or not self._parts.are_untouched():
            try:
                with data_errors(self._data_dir):
                    self._engine = SearchEngine(library, self._parts.for_library(library))
            except DataError:
                # Without room for a new index, a search that lacks the latest edits is better than none.
                if self._engine is None:
                    raise
        return self._engine

    def import_books(
        self, manuscripts: Sequence[Manuscript], game: str, replacing: str | None = None, *, dry_run: bool = False
    ) -> list[Comparison]:
        """Store all the manuscripts or none. `replacing` is the book of which the only one is a new edition."""
        if not GAME_SLUG.fullmatch(game):
            raise UserError("error.slug", game=game)
        if replacing and len(manuscripts) > 1:
            raise UserError("error.replace-several")
        if dry_run:
            return [self._store.compare(game, manuscript, replacing) for manuscript in manuscripts]
        stored = self._store.add_books(game, manuscripts, replacing)
        # Indexing now spares the next search the wait.
        with self._engine_lock:
            self._follow_library()
        return stored

    def publish_book(self, book_id: str, published: bool = True) -> str:
        """Returns its title."""
        return self._store.publish_book(book_id, published)

    def remove_book(self, book_id: str) -> str:
        """Returns its title."""
        return self._store.remove_book(book_id)
