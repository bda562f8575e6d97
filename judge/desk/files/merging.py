"""What importing a file would do, row by row. It never overwrites an edit that the file's author had not seen."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from judge.desk.editing import Edit, editable, fields_of, latest_revision, tidy, with_fields
from judge.desk.files.rows import Row, Sheet, text_digest
from judge.errors import UserError
from judge.library.library import Library
from judge.library.revisions import Revision
from judge.library.units import Unit
from judge.translate.quality import Finding, findings, garbled_in

Outcome = Literal["changed", "unchanged", "conflict", "unmatched", "refused"]
VERSION = re.compile(r"v(?P<target>[0-9a-f]{8})-(?P<source>[0-9a-f]{8})(?P<stale>-stale)?")


@dataclass(frozen=True)
class Verdict:
    row: Row
    outcome: Outcome
    current: str = ""
    fault: Finding | None = None


@dataclass
class Plan:
    verdicts: list[Verdict] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)

    def having(self, outcome: Outcome) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.outcome == outcome]

    def summary(self) -> dict[str, object]:
        return {
            "changed": len(self.having("changed")),
            "unchanged": len(self.having("unchanged")),
            "conflicts": [verdict.row.id for verdict in self.having("conflict")],
            "unmatched": [verdict.row.id for verdict in self.having("unmatched")],
        }


def plan_import(library: Library, sheet: Sheet, lang: str, history: Callable[[str, str], list[Revision]]) -> Plan:
    by_unit: dict[str, dict[str, Row]] = defaultdict(dict)
    plan = Plan()
    for row in sheet.rows:
        if row.lang and library.language(row.lang) != lang:
            raise UserError("error.exchange-language", line=row.line, found=row.lang, language=lang)
        unit_id, _, name = row.id.partition("#")
        if library.source(unit_id) is None or (name or "text") not in fields_of(editable(library, unit_id, lang)):
            plan.verdicts.append(Verdict(row, "unmatched"))
        elif by_unit[unit_id].setdefault(name or "text", row).target != row.target:
            raise UserError("error.exchange-twice", line=row.line, id=row.id)

    for unit_id, rows in by_unit.items():
        unit = editable(library, unit_id, lang)
        edits = history(unit_id, lang) if (unit_id, lang) in library.edits.latest else []
        earlier = [*filter(None, [library.original(unit_id, lang)]), *(edit.unit for edit in edits)] if edits else []
        verdicts = {name: _judge_row(library, unit, name, row, earlier, sheet.encoding) for name, row in rows.items()}
        _plan_unit(plan, library, unit, verdicts)
    plan.verdicts.sort(key=lambda verdict: verdict.row.line)
    return plan


def _judge_row(library: Library, unit: Unit, name: str, row: Row, earlier: list[Unit], encoding: str) -> Verdict:
    current = fields_of(unit)[name]
    version = VERSION.fullmatch(row.version)
    if not row.target.strip() or _is_copy(row.target, current, encoding):
        return Verdict(row, "unchanged", current)
    # The text that the file was exported with, if the file says, or else any that this field has had.
    past = [text for old in earlier if (text := fields_of(old).get(name, ""))]
    exported = [text for text in past if not version or text_digest(text) == version["target"]]
    if (version and text_digest(row.target) == version["target"]) or any(
        _is_copy(row.target, old, encoding) for old in exported
    ):
        return Verdict(row, "unchanged", current)
    if damage := _damage(row.target, current, encoding):
        return Verdict(row, "refused", current, damage)
    if text_digest(current) != version["target"] if version else any(text != current for text in past):
        return Verdict(row, "conflict", current)
    return Verdict(row, "changed", current)


def _is_copy(saved: str, text: str, encoding: str) -> bool:
    """The same but for what saving does: line ends, outer spaces, and characters that the encoding lacks."""
    saved, text = (tidy(either).replace("\xa0", " ").strip() for either in (saved, text))
    if saved == text or len(saved) != len(text):
        return saved == text
    return all(mine == theirs or not _can_encode(mine, encoding) for mine, theirs in zip(text, saved, strict=True))


def _can_encode(char: str, encoding: str) -> bool:
    return char.encode(encoding, "ignore").decode(encoding) == char


def _damage(saved: str, current: str, encoding: str) -> Finding | None:
    if (garbled := garbled_in(saved)) and garbled not in current:
        return Finding("lint.garbled", garbled)
    lost = [char for char in current if not _can_encode(char, encoding)]
    # Excel writes "?" for a character that the code page lacks, or drops its accent.
    if lost and (saved.count("?") > current.count("?") or any(char.isalpha() and char < "ɐ" for char in lost)):
        return Finding("lint.lost-in-encoding", f"{lost[0]}, {encoding}")
    return Finding("lint.garbled", "?") if re.search(r"[a-zA-Z]\?[a-z]|^\W*\?\W*$", saved) else None


def _plan_unit(plan: Plan, library: Library, unit: Unit, verdicts: dict[str, Verdict]) -> None:
    source = library.source(unit.id)
    assert source
    changes = {name: verdict.row.target for name, verdict in verdicts.items() if verdict.outcome == "changed"}
    wording = [verdict for name, verdict in verdicts.items() if name in ("text", "title") or name.startswith("form-")]
    if changes and not unit.whole_text:
        # Whatever a first translation leaves out stays in the source language, where the checks point it out.
        originals = fields_of(source)
        changes = {
            name: originals.get(name, source.text)
            for name in fields_of(unit)
            if name in ("text", "title") or "form-" in name
        } | changes
    fault: Finding | None
    try:
        edited = with_fields(library, unit, changes) if changes else unit
    except UserError:
        edited, fault = unit, Finding("lint.bad-line")
    else:
        if source.lang != unit.lang and edited.whole_text:
            edited = replace(edited, made_from=_made_from(library, unit, source, wording))
        fault = next((finding for finding in findings(library, edited) if finding.blocks), None) if changes else None

    flag_changed = edited.made_from != unit.made_from and not changes
    for verdict in verdicts.values():
        if fault and verdict.outcome == "changed":
            verdict = replace(verdict, outcome="refused", fault=fault)
        elif verdict.outcome == "changed" and edited.digest == unit.digest:
            verdict = replace(verdict, outcome="unchanged")
        plan.verdicts.append(replace(verdict, outcome="changed") if flag_changed and verdict is wording[0] else verdict)
    if not fault and (edited.digest != unit.digest or flag_changed):
        plan.edits.append(Edit(edited, latest_revision(library, unit.id, unit.lang)))


def _made_from(library: Library, unit: Unit, source: Unit, wording: list[Verdict]) -> str:
    """A translation is of the source that its author saw, and only they can say that it is up to date."""
    versions = [VERSION.fullmatch(verdict.row.version) for verdict in wording]
    seen = next((version["source"] for version in versions if version), source.fingerprint)
    was_stale = any(version and version["stale"] for version in versions)
    is_untouched_here = all(
        version and version["target"] == text_digest(verdict.current)
        for version, verdict in zip(versions, wording, strict=True)
    )
    changed = [verdict for verdict in wording if verdict.outcome == "changed"]
    is_stale = bool(unit.whole_text) and library.is_stale(unit)
    if any(verdict.row.fuzzy for verdict in wording):
        return "" if not is_stale and (changed or (is_untouched_here and not was_stale)) else unit.made_from
    confirmed = was_stale and is_untouched_here and all(verdict.row.fuzzy is False for verdict in wording)
    if confirmed or not unit.whole_text or any(not verdict.row.id.endswith("#title") for verdict in changed):
        return seen
    return unit.made_from
