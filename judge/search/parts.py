"""The Whoosh indexes on disk. Each is a cache of some texts: named after them, and built again if it is damaged."""

import hashlib
import re
import shutil
import sys
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import whoosh.index
from filelock import FileLock
from numpy.typing import NDArray
from whoosh import fields
from whoosh.filedb.filestore import FileStorage

from judge.library import markup
from judge.library.library import Library
from judge.library.units import Unit
from judge.search import analysis

ZONES = ("title", "aliases", "body")
KINDS = ("word", "pair", "sound", "name")
SPELLINGS = "spellings"
RECENT_EDITS = 32


class Part:
    """Documents are numbered as in `units`."""

    def __init__(self, folder: Path, units: Sequence[Unit]) -> None:
        self.units = units
        # Whoosh copies all of a mapped file into memory, which takes its size twice.
        self.reader: Any = FileStorage(str(folder), supports_mmap=False).open_index().reader()
        self.spellings = [tuple(text.split("=")) for text in self.reader.field_terms(SPELLINGS)]
        """Each word as it is folded, the term that it is indexed under, and how it was written."""
        self._files = {file: _stamp(file) for file in folder.glob("*.seg")}
        self._lengths = {f"{zone}_{kind}": np.zeros(len(units), np.int32) for zone in ZONES for kind in KINDS}

    def lengths(self, field: str, documents: NDArray[np.intp]) -> NDArray[np.int32]:
        """Each is read when it is first needed, and kept: reading one takes longer than scoring a posting."""
        known = self._lengths[field]
        unread = documents[known[documents] == 0]
        known[unread] = [self.reader.doc_field_length(document, field, 1) for document in unread.tolist()]
        return known[documents]

    def is_untouched(self) -> bool:
        """Its file stays open, and damage to it would give wrong hits."""
        return all(_stamp(file) == stamp for file, stamp in self._files.items())


class Parts:
    """The shipped texts, each book and the edits are indexed apart, so that a change rebuilds only a little."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._open: dict[str, Part] = {}
        self._in_use: list[Part] = []

    def for_library(self, library: Library) -> list[Part]:
        wanted = {_fingerprint(units): units for units in _groups(library) if units}
        self._open = {name: part for name, part in self._open.items() if part.is_untouched()}
        if self._directory.is_file():
            self._directory.unlink()
        self._directory.mkdir(exist_ok=True)
        with FileLock(self._directory.with_suffix(".lock")):
            missing = [name for name in wanted.keys() - self._open.keys() if not _is_intact(self._directory / name)]
            for folder in self._directory.iterdir() if missing else ():
                if folder.name in missing or folder.name not in wanted:
                    # Windows refuses while a server has it open; it goes at a later rebuild.
                    shutil.rmtree(folder, ignore_errors=True)
            for name in missing:
                _build(self._directory / name, wanted[name])
            # One that is no longer wanted is left to the garbage collector, as other threads may still be reading it.
            self._open = {name: self._open.get(name) or Part(self._directory / name, wanted[name]) for name in wanted}
        self._in_use = list(self._open.values())
        return self._in_use

    def are_untouched(self) -> bool:
        return all(part.is_untouched() for part in self._in_use)

    def close(self) -> None:
        for part in self._open.values():
            part.reader.close()


def _groups(library: Library) -> list[Sequence[Unit]]:
    texts = filter(None, (library.exact(unit_id, lang) for unit_id, lang in library.edits.latest))
    edited = sorted(
        (unit for unit in texts if unit.revision and unit.kind != "message"), key=lambda unit: unit.revision
    )
    settled = edited[-1].revision // RECENT_EDITS * RECENT_EDITS if edited else 0
    # Superseded edits of the settled part drop out of it, which rebuilds it; that is rare, and it stays small.
    return [
        library.shipped_entries(),
        *(book.passages for book in library.books.values()),
        [unit for unit in edited if unit.revision <= settled],
        [unit for unit in edited if unit.revision > settled],
    ]


def _build(folder: Path, units: Sequence[Unit]) -> None:
    names = [f"{zone}_{kind}" for zone in ZONES for kind in KINDS]
    schema = fields.Schema(**{name: fields.KEYWORD(scorable=True) for name in names}, **{SPELLINGS: fields.KEYWORD})
    folder.mkdir(exist_ok=True)
    seen: set[str] = set()
    # A small pool keeps the server's memory down, since Python does not give it back. A large book needs more, or
    # most of its postings would be sorted on disk twice.
    with whoosh.index.create_in(folder, schema).writer(limitmb=4 + len(units) // 500) as writer:
        for unit in units:
            writer.add_document(**_document(unit, seen))
    (folder / "checksum").write_text(_checksum(folder), encoding="ascii")


def _document(unit: Unit, spellings_seen: set[str]) -> dict[str, Any]:
    other_names = [unit.also, unit.reading, *unit.aliases]
    zones = {"title": unit.title, "aliases": "\n".join(other_names), "body": markup.to_plain(unit.text)}
    document: dict[str, list[str]] = {SPELLINGS: []}
    for zone, text in zones.items():
        for term, start, end in analysis.tokens(text, unit.lang):
            document.setdefault(f"{zone}_{term.kind}", []).append(term.text)
            if term.kind == "word" and (seen := f"{text[start:end]}={term.text}") not in spellings_seen:
                spellings_seen.add(seen)
                written = re.sub(r"[\s=]", "", text[start:end]).lower()
                document[SPELLINGS].append(f"{analysis.name_key(written)}={term.text}={written}")
    # "Granja de cabras (山羊牧場)" goes by either half.
    titles = [unit.number, unit.title, unit.reading, *re.split(r"[()（）]", unit.title)]
    document["title_name"] = sorted({analysis.name_key(title) for title in titles})
    document["aliases_name"] = sorted({analysis.name_key(name) for name in [unit.also, *unit.aliases]})
    return {name: " ".join(terms) for name, terms in document.items()}


@cache
def _analysis_version() -> bytes:
    """Covers everything that turns texts into terms, so that an upgrade never meets an old index."""
    sources = (Path(source).read_bytes() for source in (__file__, analysis.__file__, markup.__file__))
    packages = [version(package) for package in ("whoosh-reloaded", "pystemmer", "sudachipy", "sudachidict-small")]
    return hashlib.sha256(b"".join([repr((sys.version_info[:2], packages)).encode(), *sources])).digest()


def _fingerprint(units: Sequence[Unit]) -> str:
    texts = "\n".join(f"{unit.id} {unit.lang} {unit.revision} {unit.digest} {unit.number}" for unit in units)
    return hashlib.sha256(_analysis_version() + texts.encode()).hexdigest()[:16]


def _checksum(folder: Path) -> str:
    digests = []
    for file in sorted([*folder.glob("*.toc"), *folder.glob("*.seg")]):
        with file.open("rb") as stream:
            digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
    return " ".join(digests)


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _is_intact(folder: Path) -> bool:
    """The checksum is written last, so this also catches a build that was interrupted."""
    record = folder / "checksum"
    return record.is_file() and record.read_bytes() == _checksum(folder).encode() != b""
