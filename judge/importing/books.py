"""Importing, publishing and removing the user's books, with the database and the index kept in step."""

import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from judge.errors import ConflictError, DataError, UserError
from judge.importing.book_store import BookStore, Comparison, Rehearsal
from judge.importing.manuscripts import Manuscript
from judge.library.snapshot import Library
from judge.search.live_index import LiveIndex
from judge.storage.database import data_errors

GAME_SLUG = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
ROW_BYTES = 200
"""What the database takes for a passage, besides its text."""
SPARE_BYTES = 1024 * 1024
"""An import leaves this much of the disk, for the tables that are being played."""


class Books:
    def __init__(self, store: BookStore, index: LiveIndex, library: Callable[[], Library], data_dir: Path) -> None:
        self._store, self._index, self._library, self._data_dir = store, index, library, data_dir

    def add(
        self,
        manuscripts: Sequence[Manuscript],
        game: str,
        replacing: str | None = None,
        *,
        dry_run: bool = False,
        previewed: Sequence[Comparison] = (),
    ) -> list[Comparison]:
        """Store all the manuscripts or none. `replacing` is the book of which the only one is a new edition.

        It is a conflict if they would now overwrite anything but what was `previewed`.
        """
        if not GAME_SLUG.fullmatch(game):
            raise UserError("error.slug", game=game)
        if replacing and len(manuscripts) > 1:
            raise UserError("error.replace-several")
        # A regional language is the book's own if it has been added here, and otherwise its base will do.
        ours = {code.lower(): code for code in self._library().languages}
        manuscripts = [replace(one, lang=ours.get(one.lang_tag.replace("_", "-"), one.lang)) for one in manuscripts]
        while True:
            # Matching a large edition takes seconds, during which tables should be able to write.
            rehearsal = self._store.rehearse(game, manuscripts, replacing)
            for seen, found in zip(previewed, rehearsal.comparisons, strict=False):
                if found.outcome != "same" and (seen.changed, seen.removed) != (found.changed, found.removed):
                    raise ConflictError("error.books-changed")
            if dry_run or self._index_and_write(game, manuscripts, rehearsal):
                return rehearsal.comparisons

    def publish(self, book_id: str, published: bool = True) -> str:
        """Returns its title."""
        return self._store.publish_book(book_id, published)

    def remove(self, book_id: str) -> str:
        """Returns its title."""
        title = self._store.remove_book(book_id)
        self._index.sweep()
        return title

    def _index_and_write(self, game: str, manuscripts: Sequence[Manuscript], rehearsal: Rehearsal) -> bool:
        """The index comes first. It takes the most time and space, and giving up on it leaves nothing behind."""
        passages = [book.passages for book in rehearsal.books]
        size = sum(len(passage.whole_text.encode()) + ROW_BYTES for book in passages for passage in book)
        size += sum(manuscript.originals.size for manuscript in manuscripts)
        with data_errors(self._data_dir):
            self._require_room(size)
            with self._index.prepared(passages):
                self._require_room(size)
                is_written = self._store.write(game, manuscripts, rehearsal)
        if is_written:
            self._index.sweep()
        return is_written

    def _require_room(self, size: int) -> None:
        # SQLite writes it twice: to its log, and then to the file.
        if shutil.disk_usage(self._data_dir).free < 2 * size + SPARE_BYTES:
            raise DataError("error.disk-full", path=self._data_dir)
