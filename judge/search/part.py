"""One Whoosh index, opened. What has been read from it is kept for as long as it is in use, through any edits."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from whoosh.filedb.filestore import FileStorage

from judge.library.units import Unit
from judge.search.analysis import Term
from judge.search.memo import Memo
from judge.search.spellings import Spellings

ZONES = ("title", "aliases", "body")
KINDS = ("word", "pair", "sound", "name")
SPELLINGS = "spellings"
CACHED_BYTES_PER_TEXT = 4096
MOST_CACHED_BYTES = 32 * 1024 * 1024
FEW_TEXTS = 100


class Occurrences(NamedTuple):
    zone: str
    rows: NDArray[np.int32]
    """The documents in ascending order, how often the term is in each, and the length of the zone there."""


class Part:
    """Documents are numbered as in `units`. Safe to share between threads."""

    def __init__(self, folder: Path, units: Sequence[Unit]) -> None:
        self.units = units
        # Whoosh copies all of a mapped file into memory, which takes its size twice.
        self._reader: Any = FileStorage(str(folder), supports_mmap=False).open_index().reader()
        # A reader that threads share returns wrong hits without an error.
        self._reading = threading.Lock()
        self._files = {file: _stamp(file) for file in folder.glob("*.seg")}
        self.spellings = Spellings(tuple(text.split("=")) for text in self._reader.field_terms(SPELLINGS))
        fields = [f"{zone}_{kind}" for zone in ZONES for kind in KINDS]
        self.total_lengths: dict[str, int] = {field: self._reader.field_length(field) for field in fields}
        self._lengths = {field: np.zeros(len(units), np.int32) for field in fields}
        # Most terms are not in a small part, and Whoosh would go to the disk for each to say so.
        self._texts = {text.decode() for _, text in self._reader.all_terms()} if len(units) <= FEW_TEXTS else None
        room = min(len(units) * CACHED_BYTES_PER_TEXT, MOST_CACHED_BYTES)
        self._occurrences = Memo(self._read, lambda _, found: sum(each.rows.nbytes for each in found), room)

    def close(self) -> None:
        self._reader.close()

    def is_untouched(self) -> bool:
        """Its file stays open, and damage to it would give wrong hits."""
        return all(_stamp(file) == stamp for file, stamp in self._files.items())

    def occurrences(self, term: Term) -> Sequence[Occurrences]:
        return self._occurrences[term] if self._texts is None or term.text in self._texts else ()

    def _read(self, term: Term) -> list[Occurrences]:
        fields = {zone: f"{zone}_{term.kind}" for zone in ZONES}
        with self._reading:
            return [
                Occurrences(zone, self._rows(field, term.text))
                for zone, field in fields.items()
                if (field, term.text) in self._reader
            ]

    def _rows(self, field: str, text: str) -> NDArray[np.int32]:
        matcher = self._reader.postings(field, text)
        documents, counts = [], []
        while matcher.is_active():
            documents.append(matcher.id())
            counts.append(matcher.weight())
            matcher.next()
        # Each length is read only once, since that takes longer than the rest of a posting.
        lengths, found = self._lengths[field], np.array(documents)
        unread = found[lengths[found] == 0]
        lengths[unread] = [self._reader.doc_field_length(document, field, 1) for document in unread.tolist()]
        return np.array([found, counts, lengths[found]], np.int32)


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
