"""The Whoosh index. It is a cache: named after what it was built from, and built again when that changes."""

import hashlib
import re
import shutil
import sys
import threading
from collections.abc import Sequence
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import whoosh.index
from filelock import FileLock
from whoosh import fields, query, scoring

from judge.library import markup
from judge.library.units import Unit
from judge.search import analysis
from judge.search.analysis import Term

ZONE_WEIGHTS = {"title": 2.2, "aliases": 1.3, "body": 1.0}
KINDS = ("word", "pair", "sound", "name")
# A long list of aliases is no reason to trust each of them less.
LENGTH_NORMALISATION = {f"aliases_{kind}_B": 0.2 for kind in KINDS}
SPELLINGS = "spellings"
CACHED_TERMS = 20_000


class Index:
    """Documents are numbered as in `units`. Safe to share between threads."""

    def __init__(self, directory: Path, units: Sequence[Unit]) -> None:
        self.units = units
        self._lock = threading.Lock()
        self.postings = lru_cache(CACHED_TERMS)(self._read_postings)

        directory.mkdir(exist_ok=True)
        folder = directory / _fingerprint(units)
        with FileLock(directory.with_suffix(".lock")):
            if not _is_intact(folder):
                for outdated in directory.iterdir():
                    # Windows refuses while a server has it open; it goes at a later rebuild.
                    shutil.rmtree(outdated, ignore_errors=True)
                _build(folder, units)
            self._searcher = whoosh.index.open_dir(folder).searcher(weighting=scoring.BM25F(**LENGTH_NORMALISATION))

    def close(self) -> None:
        self._searcher.close()

    def spellings(self) -> list[tuple[str, str]]:
        """Each word as it is spelled, with the term that it is indexed under."""
        with self._lock:
            pairs = [text.partition("=") for text in self._searcher.reader().field_terms(SPELLINGS)]
        return [(spelling, term) for spelling, _, term in pairs]

    def _read_postings(self, term: Term) -> dict[int, float]:
        """The BM25F score of this term in each document that has it."""
        scores: dict[int, float] = {}
        # A searcher that threads share returns wrong hits without an error.
        with self._lock:
            for zone, weight in ZONE_WEIGHTS.items():
                matcher = query.Term(f"{zone}_{term.kind}", term.text).matcher(self._searcher, self._searcher.context())
                while matcher.is_active():
                    scores[matcher.id()] = scores.get(matcher.id(), 0.0) + weight * matcher.score()
                    matcher.next()
        return scores


def _build(folder: Path, units: Sequence[Unit]) -> None:
    names = [f"{zone}_{kind}" for zone in ZONE_WEIGHTS for kind in KINDS]
    schema = fields.Schema(**{name: fields.KEYWORD(scorable=True) for name in names}, **{SPELLINGS: fields.KEYWORD})
    folder.mkdir(exist_ok=True)
    with whoosh.index.create_in(folder, schema).writer() as writer:
        for unit in units:
            writer.add_document(**_document(unit))
    (folder / "checksum").write_text(_checksum(folder), encoding="ascii")


def _document(unit: Unit) -> dict[str, Any]:
    other_names = [unit.also, unit.reading, *unit.aliases]
    zones = {"title": unit.title, "aliases": "\n".join(other_names), "body": markup.to_plain(unit.text)}
    document: dict[str, list[str]] = {SPELLINGS: []}
    for zone, text in zones.items():
        for term, start, end in analysis.tokens(text, unit.lang):
            document.setdefault(f"{zone}_{term.kind}", []).append(term.text)
            if term.kind == "word":
                document[SPELLINGS].append(f"{analysis.name_key(text[start:end])}={term.text}")
    # "Granja de cabras (山羊牧場)" goes by either half.
    titles = [unit.number, unit.title, unit.reading, *re.split(r"[()（）]", unit.title)]
    document["title_name"] = sorted({analysis.name_key(title) for title in titles})
    document["aliases_name"] = sorted({analysis.name_key(name) for name in [unit.also, *unit.aliases]})
    return {name: " ".join(terms) for name, terms in document.items()}


def _fingerprint(units: Sequence[Unit]) -> str:
    """Covers the texts and everything that turns them into terms, so that an upgrade never meets an old index."""
    digest = hashlib.sha256(repr(sys.version_info[:2]).encode())
    for source in (__file__, analysis.__file__, markup.__file__):
        digest.update(Path(source).read_bytes())
    for package in ("whoosh-reloaded", "pystemmer", "sudachipy", "sudachidict-small"):
        digest.update(version(package).encode())
    for unit in units:
        digest.update(repr((unit.id, unit.lang, unit.fingerprint, unit.number, unit.also, unit.reading)).encode())
        digest.update(repr(unit.aliases).encode())
    return digest.hexdigest()[:16]


def _checksum(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted([*folder.glob("*.toc"), *folder.glob("*.seg")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def _is_intact(folder: Path) -> bool:
    """The checksum is written last, so this also catches a build that was interrupted."""
    record = folder / "checksum"
    return record.is_file() and record.read_bytes() == _checksum(folder).encode()
