"""What importing a file would do, row by row. It never overwrites an edit that the file's author had not seen."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Literal, get_args

from judge.desk.fields import editable, fields_of, tidy, with_fields
from judge.desk.revision_store import Edit, RevisionStore, latest_revision
from judge.desk.translation_files import read_file
from judge.desk.translation_files.damage import damage, is_copy
from judge.desk.translation_files.moved_books import follow_books
from judge.desk.translation_files.rows import VERSION, Row, text_digest
from judge.errors import UserError
from judge.library.snapshot import Library
from judge.library.units import Unit
from judge.lint.finding import Finding
from judge.lint.text_checks import open_findings, quantities

Outcome = Literal["changed", "unchanged", "conflict", "unmatched", "refused"]


@dataclass(frozen=True)
class PlannedRow:
    row: Row
    outcome: Outcome
    current: str = ""
    fault: Finding | None = None
    warnings: tuple[Finding, ...] = ()
    """About the whole text that it is a field of."""


@dataclass
class Plan:
    encoding: str
    note: str
    """For the revisions."""
    rows: list[PlannedRow] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)

    @property
    def digest(self) -> str:
        """Tells whether applying it does what an earlier preview showed."""
        return text_digest(
            repr([(edit.unit.id, edit.unit.digest, edit.unit.made_from, edit.based_on) for edit in self.edits])
        )

    @property
    def warned(self) -> list[PlannedRow]:
        return [planned for planned in self.rows if planned.warnings]

    def conflicting_fields(self) -> dict[str, dict[str, str]]:
        """What the file says, by unit id and field."""
        fields: dict[str, dict[str, str]] = defaultdict(dict)
        for planned in self.having("conflict"):
            fields[planned.row.unit_id][planned.row.field] = planned.row.target
        return fields

    def having(self, outcome: Outcome) -> list[PlannedRow]:
        return [planned for planned in self.rows if planned.outcome == outcome]

    @property
    def counts(self) -> dict[str, int]:
        return {outcome: len(self.having(outcome)) for outcome in get_args(Outcome)}

    def summary(self) -> dict[str, object]:
        return {
            "changed": len(self.having("changed")),
            "unchanged": len(self.having("unchanged")),
            "conflicts": [planned.row.id for planned in self.having("conflict")],
            "unmatched": [planned.row.id for planned in self.having("unmatched")],
        }


def plan_import(
    library: Library, revisions: RevisionStore, file_name: str, data: bytes, lang: str, encoding: str | None = None
) -> Plan:
    file = read_file(file_name, data, lang, encoding)
    by_unit: dict[str, dict[str, Row]] = defaultdict(dict)
    plan = Plan(file.encoding, note=PurePath(file_name).name[:100].encode(errors="replace").decode())
    for row in follow_books(library, file.rows):
        if row.lang and library.language(row.lang) != lang:
            raise UserError("error.exchange-language", line=row.line, found=row.lang, language=lang)
        if library.source(row.unit_id) is None or row.field not in fields_of(editable(library, row.unit_id, lang)):
            plan.rows.append(PlannedRow(row, "unmatched"))
        elif tidy(by_unit[row.unit_id].setdefault(row.field, row).target) != tidy(row.target):
            raise UserError("error.exchange-twice", line=row.line, id=row.id)

    for unit_id, rows in by_unit.items():
        unit = editable(library, unit_id, lang)
        earlier = list(revisions.versions(library, unit).values()) if (unit_id, lang) in library.edits.latest else []
        planned = {
            name: _judge_row(library, unit, row, earlier, file.encoding or "utf-8") for name, row in rows.items()
        }
        _plan_unit(plan, library, unit, planned)
    plan.rows.sort(key=lambda planned: planned.row.line)
    return plan


def _judge_row(library: Library, unit: Unit, row: Row, earlier: list[Unit], encoding: str) -> PlannedRow:
    source, current = library.require_source(unit.id), fields_of(unit)[row.field]
    if not row.target.strip() or is_copy(row.target, current, encoding):
        return PlannedRow(row, "unchanged", current)
    version = VERSION.fullmatch(row.version)
    past = [text for old in earlier if (text := fields_of(old).get(row.field, ""))]
    was_edited = any(text != current for text in past)
    # Nobody has written this field here: it is empty, or holds the source in a translation's stead.
    is_vacant = (
        source.lang != unit.lang
        and not (was_edited or library.original(unit.id, unit.lang))
        and (not unit.whole_text or current in ("", fields_of(source).get(row.field)))
    )
    # The text that the file was exported with, if the file says, or else any that this field has had.
    exported = [text for text in past if not version or text_digest(text) == version["target"]]
    is_untouched = _is_as_exported(row) or any(is_copy(row.target, old, encoding) for old in exported)
    # An untouched row still brings a translation from another data directory, or from before a restore.
    if is_untouched and not (is_vacant and version and version["source"] == source.fingerprint):
        return PlannedRow(row, "unchanged", current)
    if fault := damage(row.target, current, encoding):
        return PlannedRow(row, "refused", current, fault)
    if not is_vacant and (text_digest(current) != version["target"] if version else was_edited):
        return PlannedRow(row, "conflict", current)
    return PlannedRow(row, "changed", current)


def _is_as_exported(row: Row) -> bool:
    version = VERSION.fullmatch(row.version)
    return bool(version and version["target"] in (text_digest(row.target), text_digest(row.target.replace("\r", ""))))


def _plan_unit(plan: Plan, library: Library, unit: Unit, rows: dict[str, PlannedRow]) -> None:
    source = library.require_source(unit.id)
    changes = {name: planned.row.target for name, planned in rows.items() if planned.outcome == "changed"}
    wording = [planned for name, planned in rows.items() if name in ("text", "title") or name.startswith("form-")]
    if changes and not unit.whole_text and "title" in fields_of(unit):
        # What a first translation leaves out stays in the source language, and readers are told so of a body.
        changes = {"title": source.title, "text": source.text} | changes
    try:
        edited = with_fields(library, unit, changes) if changes else unit
    except UserError:
        edited, found = unit, [Finding("lint.bad-line", blocks=True)]
    else:
        if source.lang != unit.lang and edited.whole_text:
            edited = replace(edited, made_from=_made_from(library, unit, source, wording))
        found = list(_findings(library, source, edited)) if changes else []
    fault = next((finding for finding in found if finding.blocks), None)

    flag_changed = edited.made_from != unit.made_from and not changes
    warnings = tuple(found)
    for planned in rows.values():
        if fault and planned.outcome == "changed":
            planned = replace(planned, outcome="refused", fault=fault)
        elif planned.outcome == "changed" and edited.digest == unit.digest:
            planned = replace(planned, outcome="unchanged")
        elif planned.outcome == "changed":
            planned, warnings = replace(planned, warnings=warnings), ()
        plan.rows.append(replace(planned, outcome="changed") if flag_changed and planned is wording[0] else planned)
    if not fault and (edited.digest != unit.digest or flag_changed):
        plan.edits.append(Edit(edited, latest_revision(library, unit.id, unit.lang)))


def _findings(library: Library, source: Unit, edited: Unit) -> Iterator[Finding]:
    """The editor's checks, and what its page would tell."""
    found = open_findings(library, edited)
    if source.club and source.lang == edited.lang:
        yield Finding("lint.ruling-source", blocks=True)
    if edited.has_body_of(source):
        yield Finding("lint.body-untranslated")
        found = [finding for finding in found if finding.blocks]
    elif edited.lang != source.lang and library.is_stale(edited):
        yield Finding("lint.comes-in-stale")
    yield from found
    if edited.lang == source.lang:
        before, after = (Counter(quantities(library, unit)) for unit in (source, edited))
        if before != after:
            lost, added = (", ".join(counted) or "∅" for counted in (before - after, after - before))
            yield Finding("lint.source-numbers", f"{lost} → {added}")


def _made_from(library: Library, unit: Unit, source: Unit, wording: list[PlannedRow]) -> str:
    """A translation is of the source that its author saw, and only they can say that it is up to date."""
    versions = [VERSION.fullmatch(planned.row.version) for planned in wording]
    body = [planned for planned in wording if planned.row.field != "title"]
    is_stale = bool(unit.whole_text) and library.is_stale(unit)
    # Without a version, only the source beside the row shows that its author has read a change.
    shows_source = any(tidy(planned.row.source).strip() == tidy(source.text).strip() for planned in body)
    assumed = unit.made_from if is_stale and not shows_source else source.fingerprint
    seen = next((version["source"] for version in versions if version), assumed)
    was_stale = any(version and version["stale"] for version in versions)
    is_untouched_here = all(
        version and version["target"] == text_digest(planned.current)
        for version, planned in zip(versions, wording, strict=True)
    )
    changed = [planned for planned in wording if planned.outcome == "changed"]
    if any(planned.row.fuzzy for planned in wording):
        return "" if not is_stale and (changed or (is_untouched_here and not was_stale)) else unit.made_from
    if was_stale and body and all(planned.row.fuzzy is False for planned in wording) and is_untouched_here:
        return seen
    if any(planned in changed and not (was_stale and _is_as_exported(planned.row)) for planned in body):
        return seen
    return unit.made_from if unit.whole_text or was_stale else seen
