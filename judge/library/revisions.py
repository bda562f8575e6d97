"""Edits as stored: every save is a revision, and the latest of each unit is laid over the original."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlite_utils import Database

from judge.library.units import CLUB_RULING, Citation, Decision, Language, Reading, Unit

# The fields of a unit that a revision keeps.
TEXT_FIELDS = (
    "kind",
    "game",
    "book",
    "title",
    "text",
    "made_from",
    "basis",
    "rule",
    "reading",
    "also",
    "origin",
    "plural_rule",
)
LIST_FIELDS = ("plural_forms", "aliases", "equivalents", "dismissed")


@dataclass(frozen=True)
class Revision:
    unit: Unit
    """Of a club ruling, only the source is stored with its decision."""
    source_text: str
    """For a translation: its source as it then was, to show what has changed since."""
    original: str
    """The digest that the shipped or imported text then had, to notice an upgrade under the edit."""
    follows_original: bool
    """It went back to the original, and so takes part in upgrades again. Without an original, it was withdrawn."""
    author: str
    note: str
    created_at: str


@dataclass(frozen=True)
class StoredEdits:
    latest: dict[tuple[str, str], Revision] = field(default_factory=dict)
    """By unit id and language."""
    languages: tuple[Language, ...] = ()


def read_edits(db: Database) -> StoredEdits:
    rows = db.query("select * from revisions where id in (select max(id) from revisions group by unit_id, lang)")
    added = db.execute("""
        select code, name, removed is not null from languages left join withheld_languages using (code)
        where removed is not true order by languages.rowid""")
    languages = (Language(code, name, complete=False, hidden=bool(hidden)) for code, name, hidden in added)
    return StoredEdits({(row["unit_id"], row["lang"]): _revision(row) for row in rows}, tuple(languages))


def read_history(db: Database, unit_id: str, lang: str) -> list[Revision]:
    rows = db.table("revisions").rows_where("unit_id = ? and lang = ?", [unit_id, lang], order_by="id")
    return [_revision(row) for row in rows]


def read_rulings(db: Database, game: str) -> list[Revision]:
    """The last revision of the source of each of a game's club rulings."""
    rows = db.query(
        """select * from revisions where id in (
               select max(id) from revisions where unit_id glob ? and json_extract(unit, '$.club') is not null
               group by unit_id)""",
        [f"{game}/*club-*"],
    )
    return [_revision(row) for row in rows]


def write_revision(db: Database, revision: Revision) -> None:
    unit = revision.unit
    stored = {name: getattr(unit, name) for name in (*TEXT_FIELDS, *LIST_FIELDS)}
    stored["authority"] = [[citation.document, citation.place] for citation in unit.authority]
    if unit.club:
        stored["club"] = asdict(unit.club)
    about = [revision.source_text, revision.original, revision.follows_original, revision.author, revision.note]
    db.execute(
        "insert into revisions values (null, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [unit.id, unit.lang, json.dumps(stored, ensure_ascii=False), *about, revision.created_at],
    )
    mark_edited(db)
    if unit.kind == CLUB_RULING:
        db.execute("update content_version set club_changes = club_changes + 1")


def mark_edited(db: Database) -> None:
    db.execute("update content_version set edits = edits + 1")


def _revision(row: dict[str, Any]) -> Revision:
    stored = json.loads(row["unit"])
    stored |= {name: tuple(stored[name]) for name in LIST_FIELDS}
    stored["authority"] = tuple(Citation(*citation) for citation in stored["authority"])
    if club := stored.get("club"):
        reading = club["reading"] and Reading(**club["reading"])
        stored["club"] = Decision(**club | {"passages": tuple(club["passages"]), "reading": reading})
    unit = Unit(row["unit_id"], lang=row["lang"], revision=row["id"], **stored)
    about = row["author"], row["note"], row["created_at"]
    return Revision(unit, row["source_text"], row["original"], bool(row["follows_original"]), *about)
