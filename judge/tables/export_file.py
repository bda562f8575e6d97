"""A table as a file. It holds what one link sees, and no tokens."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from judge.checker import Facts
from judge.checker.facts import require_value
from judge.errors import FactError, UserError
from judge.games.catalogue import Catalogue
from judge.json_input import parse_json
from judge.tables.admitting import read_draft, read_event_id
from judge.tables.announcements import digest
from judge.tables.limits import MOST_EVENTS, MOST_IMPORTED, require_importable
from judge.tables.log import ANNOUNCED, KEPT, REFEREE, SECRET_REASONS, UNDO, Event, Key, View
from judge.tables.obsolete_events import LONGEST_EVENT, could_be_obsolete
from judge.tables.pacing import giving_way
from judge.tables.setup import Setup, table_name
from judge.tabletop import Draft, State

FORMAT = "judge-table"
FORMAT_VERSION = 1
LARGEST_FILE = 16 * 1024 * 1024
YEARS = range(1971, 3000)
"""Those that every system can show in local time."""
ENVELOPE = ("id", "kind", "author", "secret", "override", "checksum")


class Export(NamedTuple):
    setup: Setup
    events: list[Event]
    started: datetime
    name: str


def event_json(event: Event) -> dict[str, Any]:
    return {
        "id": event.id,
        "kind": event.kind,
        **event.all_fields,
        "secret_of": event.secret_of,
        "author": event.author,
        "secret": event.secret_of is not None,
        "override": event.overridden,
    }


def export_table(view: View, started: datetime | None = None, name: str = "") -> dict[str, Any]:
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        **view.setup.to_json(),
        "name": name,
        **({"started": started.isoformat()} if started else {}),
        "events": [_with_checksum(event_json(event)) for event in giving_way(view.events)],
    }


def _with_checksum(event: dict[str, Any]) -> dict[str, Any]:
    """It tells an event that earlier rules allowed from one that was mistyped."""
    content = {name: value for name, value in event.items() if name not in ("checksum", "wording")}
    return event | {"checksum": digest(json.dumps(content, sort_keys=True))}


def read_export(games: Catalogue, data: bytes, *, club_log: bool = False) -> Export:
    """Checks that each event is well formed. Whether the rules allow it is for the history to mark.

    A copy is in the club's log only if whoever imports it says so, since its players may know only of another club.
    """
    try:
        export = parse_json(data)
    except ValueError:
        raise UserError("error.export-damaged") from None
    if not isinstance(export, dict) or export.get("format") != FORMAT or not isinstance(export.get("events"), list):
        raise UserError("error.export-foreign")
    version = export.get("format_version")
    if not isinstance(version, int):
        raise UserError("error.export-foreign")
    if version != FORMAT_VERSION:
        raise UserError("error.export-version", version=version)
    setup = replace(Setup.from_json(games, export), club_log=club_log, club_readings=_read_readings(export))
    if len(export["events"]) > MOST_IMPORTED:
        raise FactError("error.table-full", most=MOST_EVENTS)
    state = setup.blank_state()
    events: dict[Key, Event] = {}
    for stored in giving_way(export["events"]):
        if not isinstance(stored, dict):
            raise FactError("error.json-object", field="events")
        event = _read_event(setup, state, stored, events)
        if event.key in events:
            raise FactError("error.event-id-taken", id=event.id)
        events[event.key] = event
    require_importable(events.values())
    return Export(setup, list(events.values()), _read_start(export.get("started")), table_name(export.get("name")))


def _read_readings(export: Mapping[str, Any]) -> Facts:
    """They are not held to today's rules, which ignore a reading that they no longer have."""
    readings = export.get("club_readings", {})
    if not isinstance(readings, dict):
        raise FactError("error.json-object", field="club_readings")
    words = [*readings, *(value for value in readings.values() if not isinstance(value, int))]
    is_plain = all(isinstance(word, str) and word.isprintable() for word in words)
    if not is_plain or len(json.dumps(readings)) > LONGEST_EVENT:
        raise FactError("error.export-damaged")
    return readings


def _read_event(setup: Setup, state: State, stored: dict[str, Any], earlier: Mapping[Key, Event]) -> Event:
    event_id, kind, author = read_event_id(stored.get("id")), stored.get("kind", ""), stored.get("author")
    require_value("author", author, [REFEREE, *setup.seats] if setup.referee else setup.seats)
    require_value("override", stored.get("override", False), (True, False))
    # Whose secret an event is follows from the rest of it, but an undo finds its target by that.
    envelope = {*ENVELOPE, *(() if kind in (UNDO, KEPT) else ["secret_of"])}
    fields = {name: value for name, value in stored.items() if name not in envelope}
    wording = None if kind in (ANNOUNCED, SECRET_REASONS) else fields.pop("wording", None)
    is_intact = stored == _with_checksum(stored)
    try:
        fields, secret_of = read_draft(setup, state, Draft(kind, fields), earlier, str(author))
    except FactError:
        if not could_be_obsolete(setup, kind, fields, is_intact):
            raise
        secret_of = _read_owner(setup, stored)
    # The words of an event that has been altered would tell of another.
    words = {"wording": wording} if is_intact and _is_line(wording) else {}
    try:
        return Event.of(event_id, kind, fields | words, str(author), secret_of, stored.get("override", False))
    except UnicodeEncodeError:
        raise FactError("error.export-damaged") from None


def _read_owner(setup: Setup, stored: Mapping[str, Any]) -> str | None:
    """The first format tells only that an event is secret, and not whose it is."""
    likely = stored.get("player") or stored.get("subject") or stored["author"]
    owner: str | None = stored.get("secret_of", likely if stored.get("secret") else None)
    if owner is not None:
        require_value("secret_of", owner, [REFEREE, *setup.seats])
    return owner


def _is_line(wording: object) -> bool:
    if not isinstance(wording, dict) or not wording or len(json.dumps(wording)) > len(wording) * LONGEST_EVENT:
        return False
    return all(isinstance(said, dict) and isinstance(said.get("text"), str) for said in wording.values())


def _read_start(text: object) -> datetime:
    if text is None:
        return datetime.now(UTC)
    with suppress(ValueError):
        started = datetime.fromisoformat(str(text))
        if started.tzinfo and started.year in YEARS:
            return started
    raise FactError("error.started", value=text)
