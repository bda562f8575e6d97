"""Divides the library into shards. One on disk is a cache: named after its texts, and built again if it is damaged."""

import hashlib
import shutil
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib.metadata import distributions
from itertools import chain
from operator import attrgetter
from pathlib import Path

import whoosh.index
from filelock import FileLock
from whoosh import fields

from judge.library import markup
from judge.library.snapshot import Library
from judge.library.units import Unit
from judge.search import analysis, documents, everyday_words, highlighting
from judge.search.documents import FIELDS, SHOWN, SPELLINGS, document
from judge.search.progress import Progress
from judge.search.shards import MemoryShard, Shard, StoredShard

FEW_EDITS = 64
# snowballstemmer hands its work to PyStemmer if that happens to be installed.
ANALYSING_PACKAGES = (
    "whoosh-reloaded",
    "markdown",
    "numpy",
    "snowballstemmer",
    "pystemmer",
    "sudachipy",
    "sudachidict-small",
)


class IndexFolder:
    """The shipped texts, each book and the edits are indexed apart, so that a change rebuilds only a little."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: dict[str, StoredShard] = {}
        self._small: dict[str, MemoryShard] = {}
        self.progress = Progress()

    def for_library(self, library: Library) -> list[Shard]:
        large, small = _divide(library)
        named = {_fingerprint(units): units for units in small}
        self._small = {name: self._small.get(name) or MemoryShard(units) for name, units in named.items()}
        return [*self._stored({self._name(units): units for units in large}), *self._small.values()]

    @contextmanager
    def prepared(self, texts: Iterable[Sequence[Unit]]) -> Iterator[None]:
        """Indexes texts that are about to be stored, and takes that back if they are not."""
        with self._locked(), ExitStack() as undoing:
            for units in texts:
                folder = self._folder / _fingerprint(units)
                if not _is_intact(folder):
                    undoing.callback(_delete, folder)
                    _build(folder, units, Progress(len(units)))
            yield
            undoing.pop_all()

    def sweep(self, library: Library) -> None:
        """Deletes the indexes of texts that are gone."""
        with self._locked():
            self._delete_all_but(set(map(self._name, _divide(library)[0])))

    def _locked(self) -> FileLock:
        if self._folder.is_file():
            self._folder.unlink()
        self._folder.mkdir(exist_ok=True)
        return FileLock(self._folder.with_suffix(".lock"))

    def _delete_all_but(self, names: Container[str]) -> None:
        for folder in self._folder.iterdir():
            if folder.name not in names:
                _delete(folder)

    def _name(self, units: Sequence[Unit]) -> str:
        return next((name for name, shard in self._open.items() if shard.units is units), "") or _fingerprint(units)

    def _stored(self, wanted: dict[str, Sequence[Unit]]) -> list[StoredShard]:
        kept = {name: shard for name, shard in self._open.items() if shard.is_untouched()}
        with self._locked():
            missing = [name for name in wanted.keys() - kept.keys() if not _is_intact(self._folder / name)]
            if missing:
                self._delete_all_but(wanted)
            self.progress = Progress(sum(len(wanted[name]) for name in missing))
            for name in missing:
                _build(self._folder / name, wanted[name], self.progress)
            # One that is no longer wanted is left to the garbage collector, as other threads may still be reading it.
            self._open = {name: kept.get(name) or StoredShard(self._folder / name, wanted[name]) for name in wanted}
        return list(self._open.values())

    def is_untouched(self) -> bool:
        return all(shard.is_untouched() for shard in self._open.values())

    def close(self) -> None:
        for shard in self._open.values():
            shard.close()


def in_memory(library: Library) -> list[Shard]:
    """For a disk without room."""
    return [MemoryShard(units) for units in chain(*_divide(library))]


def _divide(library: Library) -> tuple[list[Sequence[Unit]], list[Sequence[Unit]]]:
    """The texts of each shard that is worth storing, and of each that is not."""
    edits = _edits_by_age(library)
    books = (book.passages for book in library.books.values())
    large = [
        library.shipped_entries,
        *library.added_entries.values(),
        *books,
        *(units for units in edits if len(units) > FEW_EDITS),
    ]
    return list(filter(None, large)), [units for units in edits if len(units) <= FEW_EDITS]


def _edits_by_age(library: Library) -> list[Sequence[Unit]]:
    texts = filter(None, (library.exact(unit_id, lang) for unit_id, lang in library.edits.latest))
    edited = sorted((unit for unit in texts if unit.revision and unit.kind != "message"), key=attrgetter("revision"))
    added = {language.code for language in library.edits.languages}
    groups: dict[tuple[str, str, int], list[Unit]] = {}
    for unit in edited:
        # Like the digits of a binary counter: there are few groups, and a new edit mostly rebuilds the smallest.
        age = (unit.revision ^ (edited[-1].revision + 1)).bit_length()
        # A book or an added language may be hidden from a reader, and a shard's spellings would give its words away.
        groups.setdefault((unit.book, unit.lang if unit.lang in added else "", age), []).append(library.placed(unit))
    return list(groups.values())


def _delete(folder: Path) -> None:
    # Windows refuses while a server has it open; it goes at a later rebuild.
    shutil.rmtree(folder, ignore_errors=True)


def _build(folder: Path, units: Sequence[Unit], progress: Progress) -> None:
    _delete(folder)
    try:
        _write_index(folder, units, progress)
    except BaseException:
        # What was written would keep a disk full.
        _delete(folder)
        raise


def _write_index(folder: Path, units: Sequence[Unit], progress: Progress) -> None:
    scored = {name: fields.KEYWORD(scorable=True) for name in FIELDS}
    schema = fields.Schema(**scored, **{SPELLINGS: fields.KEYWORD, SHOWN: fields.STORED})
    folder.mkdir(exist_ok=True)
    seen: set[str] = set()
    # A small pool keeps the server's memory down, since Python does not give it back. A large book needs more, or
    # most of its postings would be sorted on disk twice.
    with whoosh.index.create_in(folder, schema).writer(limitmb=4 + len(units) // 500) as writer:
        for unit in progress.counting(units):
            terms, shown = document(unit, seen)
            writer.add_document(**{field: " ".join(found) for field, found in terms.items()}, **{SHOWN: shown})
    (folder / "checksum").write_text(_checksum(folder), encoding="ascii")


@cache
def _analysis_version() -> bytes:
    """Covers everything that turns texts into terms, so that an upgrade never meets an old index."""
    files = (
        __file__,
        *(str(module.__file__) for module in (documents, everyday_words, highlighting, analysis, markup)),
    )
    sources = (Path(source).read_bytes() for source in files)
    packages = [(name, found.version) for name in ANALYSING_PACKAGES for found in distributions(name=name)]
    return hashlib.sha256(b"".join([repr((sys.version_info[:2], packages)).encode(), *sources])).digest()


def _fingerprint(units: Sequence[Unit]) -> str:
    texts = repr(
        [(one.id, one.lang, one.revision, one.digest, one.number, one.division, one.titles_above) for one in units]
    )
    return hashlib.sha256(_analysis_version() + texts.encode()).hexdigest()[:16]


def _checksum(folder: Path) -> str:
    digests = []
    for file in sorted([*folder.glob("*.toc"), *folder.glob("*.seg")]):
        with file.open("rb") as stream:
            digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
    return " ".join(digests)


def _is_intact(folder: Path) -> bool:
    """The checksum is written last, so this also catches a build that was interrupted."""
    record = folder / "checksum"
    return record.is_file() and record.read_bytes() == _checksum(folder).encode() != b""
