"""Saving a text as a new revision."""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages.plurals import get_plural
from sqlite_utils import Database

from judge.database import DataFile
from judge.errors import ConflictError, NotFoundError, UserError
from judge.library.library import Library
from judge.library.revisions import Revision, mark_edited, read_history, write_revision
from judge.library.terms import terms_in
from judge.library.units import ORIGINS, Kind, Unit
from judge.translate.quality import Finding, findings, quantities

LONGEST_LINE = 500
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class BlockedError(UserError):
    """The text has a fault that would break a page."""

    def __init__(self, unit_id: str, finding: Finding) -> None:
        super().__init__("error.blocked", id=unit_id)
        self.finding = finding


@dataclass(frozen=True)
class Edit:
    unit: Unit
    based_on: int
    """The latest revision that its author had seen."""
    minor: bool = False
    follows_original: bool = False


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def require_source(library: Library, unit_id: str) -> Unit:
    if source := library.source(unit_id):
        return source
    raise NotFoundError("error.passage", id=unit_id)


def latest_revision(library: Library, unit_id: str, lang: str) -> int:
    revision = library.edits.latest.get((unit_id, lang))
    return revision.unit.revision if revision else 0


def editable(library: Library, unit_id: str, lang: str) -> Unit:
    """The text in this language, or an empty one of the right shape."""
    source = require_source(library, unit_id)
    blank = Unit(source.id, source.kind, source.game, lang, "", origin="coined" if source.kind == "term" else "")
    if source.plural_forms:
        plural = get_plural(lang.replace("-", "_"))
        blank = replace(blank, plural_forms=("",) * plural.num_plurals, plural_rule=plural.plural_expr)
    return library.exact(unit_id, lang) or replace(blank, book=source.book)


def tidy(text: str) -> str:
    """Line ends, trailing spaces and decomposed accents are an editor's doing."""
    lines = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join([*(line.rstrip() for line in lines[:-1]), lines[-1]])


def one_line(text: str, field: str) -> str:
    line = " ".join(re.split(r"[ \t\n]+", tidy(text).strip()))
    if len(line) > LONGEST_LINE or UNPRINTABLE.search(line):
        raise UserError("error.text", field=field, most=LONGEST_LINE)
    return line


def with_fields(library: Library, unit: Unit, fields: dict[str, str]) -> Unit:
    """`fields` are named as in `fields_of`. Those left out stay as they are."""
    source = library.source(unit.id) or unit
    # A separator such as ", " is its spaces.
    keeps_spaces = unit.kind == "message" and source.text != source.text.strip()

    def prose(name: str) -> str:
        return tidy(given[name]) if keeps_spaces else tidy(given[name]).strip()

    given = fields_of(unit) | fields
    if unit.plural_forms:
        forms = tuple(prose(f"form-{number}") for number in range(len(unit.plural_forms)))
        return replace(unit, text=forms[0], plural_forms=forms)
    if unit.kind == "message":
        return replace(unit, text=prose("text"))
    lines: dict[str, Any] = {
        name: one_line(given.get(name, ""), name) for name in ("title", "reading", "also", "origin")
    }
    if unit.kind == "term" and lines["origin"] not in ORIGINS:
        raise UserError("error.value", fact="origin", value=lines["origin"], values=", ".join(ORIGINS))
    aliases = filter(None, map(str.strip, re.split("[,、]", one_line(given["aliases"], "aliases"))))
    return replace(unit, text=prose("text"), aliases=tuple(aliases), **lines)


def fields_of(unit: Unit) -> dict[str, str]:
    """All that can be edited, by the names that forms and exchanged files use."""
    if unit.plural_forms:
        return {f"form-{number}": form for number, form in enumerate(unit.plural_forms)}
    if unit.kind == "message":
        return {"text": unit.text}
    fields = {"text": unit.text, "title": unit.title, "aliases": ", ".join(unit.aliases), "reading": unit.reading}
    return fields | {"also": unit.also, "origin": unit.origin} if unit.kind == "term" else fields


def new_entry(library: Library, kind: Kind, rule_id: str, title: str, text: str, basis: str) -> Unit:
    """An FAQ entry or a term, in its game's source language. It cites what its rule cites."""
    rule = require_source(library, rule_id)
    if rule.kind != "passage" or rule.book:
        raise NotFoundError("error.passage", id=rule_id)
    words = re.findall("[a-z0-9]+", unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower())
    unit_id = f"{rule.game}/{kind}/{'-'.join([*words[:5], secrets.token_hex(2)])}"
    entry = Unit(unit_id, kind, rule.game, rule.lang, "", rule=rule.id)
    entry = replace(entry, origin="coined") if kind == "term" else replace(entry, basis=basis, authority=rule.authority)
    return with_fields(library, entry, {"title": title, "text": text})


class Editor:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def history(self, unit_id: str, lang: str) -> list[Revision]:
        with self._data.reading() as db:
            return read_history(db, unit_id, lang)

    def save(self, library: Library, edits: Sequence[Edit], author: str, note: str = "") -> None:
        """All of them or none."""
        revisions = [_revision(library, edit, author, one_line(note, "note")) for edit in edits]
        with self._data.writing() as db:
            for edit, revision in zip(edits, revisions, strict=True):
                key = [edit.unit.id, edit.unit.lang]
                latest = db.execute("select coalesce(max(id), 0) from revisions where unit_id = ? and lang = ?", key)
                if latest.fetchone()[0] != edit.based_on:
                    raise ConflictError("error.edited-meanwhile", id=edit.unit.id)
                write_revision(db, revision)
                db.execute("delete from rechecks where unit_id = ? and lang = ?", key)
                _queue_users_of_term(db, library, edit.unit)

    def restore(self, library: Library, unit_id: str, lang: str, revision: int, based_on: int, author: str) -> None:
        """Revision 0 is the text as shipped or imported."""
        earlier = {found.unit.revision: found.unit for found in self.history(unit_id, lang)}
        unit = earlier.get(revision) if revision else library.original(unit_id, lang)
        if unit is None:
            raise NotFoundError("error.page")
        self.save(library, [Edit(unit, based_on, follows_original=not revision)], author, f"↩ {revision}")

    def withdraw(self, library: Library, entry: Unit, based_on: int, author: str) -> None:
        """An entry that was added here goes back to its original, which is none. Its revisions are kept."""
        if entry is not library.source(entry.id) or library.original(entry.id, entry.lang):
            raise NotFoundError("error.page")
        self.save(library, [Edit(entry, based_on, follows_original=True)], author)

    def add_language(self, library: Library, tag: str, name: str = "") -> str:
        try:
            locale = Locale.parse(tag.strip().replace("-", "_"))
        except (ValueError, TypeError, UnknownLocaleError):
            raise UserError("error.language-code", language=tag) from None
        code = str(locale).replace("_", "-")
        if code in library.languages:
            raise UserError("error.language-exists", language=code)
        own_name = one_line(name, "name") or (locale.display_name or code).capitalize()
        with self._data.writing() as db:
            db.execute("insert or ignore into languages values (?, ?)", [code, own_name])
            mark_edited(db)
        return code


def _revision(library: Library, edit: Edit, author: str, note: str) -> Revision:
    unit = edit.unit
    for finding in findings(library, unit):
        if finding.blocks:
            raise BlockedError(unit.id, finding)
    source = library.source(unit.id)
    if source and source.lang == unit.lang and unit.fingerprint != source.fingerprint and not edit.follows_original:
        if edit.minor and not _says_the_same_numbers(library, source, unit):
            raise UserError("error.not-minor")
        unit = replace(unit, equivalents=(*source.equivalents, source.fingerprint) if edit.minor else ())
    original = library.original(unit.id, unit.lang)
    # A stale translation that is saved as it is keeps the source that it was made from.
    earlier = library.edits.latest.get((unit.id, unit.lang))
    is_current = source and source.lang != unit.lang and unit.made_from == source.fingerprint
    kept = earlier.source_text if earlier and earlier.unit.made_from == unit.made_from else ""
    source_text = source.whole_text if source and is_current else kept
    return Revision(unit, source_text, original.digest if original else "", edit.follows_original, author, note, now())


def _says_the_same_numbers(library: Library, before: Unit, after: Unit) -> bool:
    language = library.languages.get(before.lang)
    return quantities(before.whole_text, language) == quantities(after.whole_text, language)


def _queue_users_of_term(db: Database, library: Library, term: Unit) -> None:
    before = library.exact(term.id, term.lang)
    if term.kind != "term" or before is None or before.title == term.title:
        return
    for source in library.sources():
        text = library.exact(source.id, term.lang)
        if text and text.game == term.game and text.id != term.id and term.id in terms_in(library, text):
            db.execute("insert or ignore into rechecks values (?, ?, ?, '')", [text.id, term.lang, term.id])
