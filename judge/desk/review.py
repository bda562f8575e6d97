"""Where each text stands, and what people have said about it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, get_args

from judge.database import DataFile
from judge.desk.editing import now, one_line
from judge.errors import ConflictError, UserError
from judge.library.library import Library
from judge.library.units import Kind, Unit
from judge.translate.quality import Finding, open_findings

Status = Literal["untranslated", "stale", "upgraded", "failing", "waiting", "approved"]
STATUSES: tuple[Status, ...] = get_args(Status)


def approval_digest(unit: Unit) -> str:
    return f"{unit.digest}-{unit.made_from}"


@dataclass(frozen=True)
class Standing:
    """The review state of one library."""

    library: Library
    approvals: dict[tuple[str, str], tuple[str, str]]
    """The approved digest and its reviewer, by unit id and language."""
    rechecks: dict[tuple[str, str], list[str]]

    def findings(self, unit: Unit) -> list[Finding]:
        terms = (self.library.get(term, unit.lang) for term in self.rechecks.get((unit.id, unit.lang), ()))
        return [
            *open_findings(self.library, unit),
            *(Finding("lint.term-changed", term.title) for term in terms if term),
        ]

    def is_upgraded(self, unit: Unit) -> bool:
        """Whether the shipped text has changed under this edit."""
        original = self.library.original(unit.id, unit.lang)
        if not (unit.revision and original):
            return False
        return original.digest not in (self.library.edits.latest[unit.id, unit.lang].original, unit.digest)

    def reviewer(self, unit: Unit) -> str | None:
        digest, reviewer = self.approvals.get((unit.id, unit.lang), (None, None))
        return reviewer if digest == approval_digest(unit) else None

    def status(self, unit_id: str, lang: str) -> Status:
        unit = self.library.exact(unit_id, lang)
        if unit is None or unit.has_body_of(self.library.source(unit_id) or unit):
            return "untranslated"
        if self.library.is_stale(unit):
            return "stale"
        if self.is_upgraded(unit):
            return "upgraded"
        if self.findings(unit):
            return "failing"
        return "approved" if self.reviewer(unit) else "waiting"

    def texts(self, area: str, lang: str) -> Iterator[tuple[Unit, Status]]:
        """Each source of a game, of a book or (for `interface`) of the interface, with its status in this language."""
        sources = (source for source in self.library.sources() if area_of(source) == area)
        for source in sorted(sources, key=lambda source: get_args(Kind).index(source.kind)):
            yield source, self.status(source.id, lang)


def area_of(unit: Unit) -> str:
    return unit.book or unit.game or "interface"


def areas(library: Library) -> list[str]:
    return sorted(dict.fromkeys(map(area_of, library.sources())), key=lambda area: area == "interface")


class Review:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def standing(self, library: Library) -> Standing:
        with self._data.reading() as db:
            approvals = {(row[0], row[1]): (row[2], row[3]) for row in db.execute("select * from approvals")}
            rechecks = defaultdict(list)
            for unit_id, lang, term in db.execute("select unit_id, lang, term from rechecks"):
                rechecks[unit_id, lang].append(term)
        return Standing(library, approvals, dict(rechecks))

    def approve(self, library: Library, unit: Unit, seen: str, reviewer: str) -> None:
        """`seen` is the digest of the text that the reviewer read."""
        if seen != approval_digest(unit):
            raise ConflictError("error.edited-meanwhile", id=unit.id)
        if library.is_stale(unit) or open_findings(library, unit):
            raise UserError("error.not-approvable")
        with self._data.writing() as db:
            db.execute("insert or replace into approvals values (?, ?, ?, ?)", [unit.id, unit.lang, seen, reviewer])
            db.execute("delete from rechecks where unit_id = ? and lang = ?", [unit.id, unit.lang])

    def notes(self, unit_id: str) -> list[dict[str, Any]]:
        with self._data.reading() as db:
            return list(db.table("notes").rows_where("unit_id = ?", [unit_id], order_by="id"))

    def add_note(self, unit_id: str, author: str, text: str) -> None:
        if note := one_line(text, "note"):
            with self._data.writing() as db:
                db.execute("insert into notes values (null, ?, ?, ?, ?)", [unit_id, author, note, now()])
