"""Tables' logs in the database."""

import json
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import cast

from cachetools import LRUCache
from sqlite_utils import Database

from judge.errors import ConflictError, FactError, ForbiddenError, NotFoundError
from judge.games.catalogue import Catalogue
from judge.storage.database import DataFile, generation, stamp
from judge.tables.admitting import admit
from judge.tables.club_log import tell_club
from judge.tables.limits import few, require_room
from judge.tables.links import IS_HELD, LINK
from judge.tables.log import ONLOOKER, REFEREE, Event, Scribe, View, compact_json
from judge.tables.obsolete_events import TIMELESS, marked
from judge.tables.pacing import giving_way
from judge.tables.setup import Setup
from judge.tabletop import Draft

CACHED_BYTES = 128 * 2**20
# What a view takes besides its events' text, with its states and its history: about the peaks in `long_logs`.
VIEW_BYTES = 300_000
EVENT_BYTES = 2_000

# The one place where secrets are filtered. Everything that a link is told is made from what passes here.
VISIBLE = f"table_id = :table and (secret_of is null or secret_of = :role or :role = '{REFEREE}')"
VERSION = f"(select count(*) from table_events where {VISIBLE})"
NEXT_GAME = "(select id from tables where id = (select next_game from tables where id = :table) and deleted_at is null)"
PULSE = f"""(select coalesce(:version, {VERSION}) || '-' || generation || '-' || coalesce({NEXT_GAME}, 'last')
    || '-' || coalesce((select openings from table_links where {LINK}), 0) || '-' || club_changes
    from content_version)"""


class LogStore:
    def __init__(self, data: DataFile, games: Callable[[], Catalogue], scribe: Scribe) -> None:
        self._data = data
        self._games = games
        self.scribe = scribe
        self._views: LRUCache[tuple[str, str, str], tuple[int, View]] = LRUCache(CACHED_BYTES, getsizeof=_weight)
        self._views_lock = threading.Lock()

    def view(self, table_id: str, role: str) -> View:
        return self._read(table_id, role)[1]

    def pulse(self, table_id: str, role: str, version: int | None = None) -> str:
        """Changes whenever this link's screen would. `version` is that of a view that was read already."""
        return str(self._data.fetch_one(f"select {PULSE}", {"table": table_id, "role": role, "version": version})[0])

    def pulse_if_held(self, phone: str, table_id: str, role: str) -> str | None:
        """In one statement, since every phone asks every second."""
        parameters = {"phone": phone, "table": table_id, "role": role, "version": None}
        return cast(str | None, self._data.fetch_one(f"select case when {IS_HELD} then {PULSE} end", parameters)[0])

    def generation(self) -> str:
        with self._data.read() as db:
            return generation(db)

    def append(
        self,
        table_id: str,
        role: str,
        event_id: str,
        version: int,
        drafts: Callable[[View], Sequence[Draft]],
        override: bool = False,
    ) -> tuple[int, bool]:
        """Record all of the drafts or none. Returns the link's new version, and False if this was only a retry.

        Every other table waits while one writes, so the rules are applied first. If the log has grown meanwhile, the
        next turn of the loop finds a retry or a conflict.
        """
        if role == ONLOOKER:
            raise ForbiddenError("error.link-cannot-write")
        while True:
            read_from, view = self._read(table_id, role)
            if view.has_recorded(event_id):
                return view.version, False
            view.setup.require_open()
            if version != view.version:
                raise ConflictError("error.stale-version", version=view.version)
            by_id = {f"{event_id}+{n}" if n else event_id: draft for n, draft in enumerate(few(drafts(view)))}
            events = self._admit_all(view, by_id, override)
            rows = event_rows(events)
            with self._data.write() as db:
                (present,) = db.execute(f"select {VERSION}", {"table": table_id, "role": role}).fetchone()
                if (_open_log(db, table_id)[0], present) == (read_from, version):
                    insert_rows(db, table_id, rows)
                    tell_club(db, view, events)
                    db.execute("update tables set played_at = ? where id = ?", [stamp(), table_id])
                    return version + len(events), True

    def forget(self, table_id: str) -> None:
        """Frees the memory of a table that is gone."""
        with self._views_lock:
            for key in [key for key in self._views if key[1] == table_id]:
                del self._views[key]

    def _admit_all(self, view: View, drafts: Mapping[str, Draft], override: bool) -> list[Event]:
        """The drafts are by id."""
        events = []
        for event_id, draft in drafts.items():
            event = admit(view, event_id, draft, override)
            if event.key in view.by_key:
                raise FactError("error.event-id-taken", id=event.id)
            if not event.is_announcement and event.kind not in TIMELESS:
                fields = {**event.fields, "wording": self.scribe.line(view, event)}
                event = Event.of(event_id, event.kind, fields, event.author, event.secret_of, override)
            require_room(view.events, event)
            events.append(event)
            view = view.extended([event])
        return events

    def _read(self, table_id: str, role: str) -> tuple[str, View]:
        """With the log's epoch."""
        games = self._games()
        with self._data.read() as db:
            epoch, setup = _open_log(db, table_id)
            # Within one epoch a log only grows, so the last view of it needs only what came after.
            key = epoch, table_id, role
            with self._views_lock:
                cached = self._views.get(key)
            # After an upgrade of its game, the log is read again by the new rules.
            if cached and cached[1].setup.games is not games:
                cached = None
            position, view = cached or (0, View(table_id, Setup.stored(games, setup), role, ()))
            rows = db.execute(
                f"""select position, id, kind, fields, author, secret_of, overridden from table_events
                    where {VISIBLE} and position > :position order by position""",
                {"table": table_id, "role": role, "position": position},
            ).fetchall()
        if rows or not cached:
            stored = (Event.of(row[1], row[2], json.loads(row[3]), row[4], row[5], bool(row[6])) for row in rows)
            blank = view.setup.blank_state()
            events = [marked(view.setup, blank, event) for event in giving_way(stored)]
            cached = rows[-1][0] if rows else position, view.extended(events)
            with self._views_lock:
                self._views[key] = cached
        return key[0], cached[1]


def _open_log(db: Database, table_id: str) -> tuple[str, str]:
    """Its epoch, which changes when a backup is restored or a seat's secrets are erased, and its stored set-up."""
    row = db.execute("select erasures, setup from tables where id = ? and deleted_at is null", [table_id]).fetchone()
    if row is None:
        raise NotFoundError("error.table")
    return f"{generation(db)}-{row[0]}", row[1]


def event_rows(events: Iterable[Event]) -> str:
    """For `insert_rows`. This is the slow half, to be done before the database is locked."""
    return compact_json(
        [
            [event.id, event.kind, compact_json(event.all_fields), event.author, event.secret_of, event.overridden]
            for event in giving_way(events)
        ]
    )


def insert_rows(db: Database, table_id: str, rows: str) -> None:
    """In one statement, since after each one a thread may wait for a busy one to let it run."""
    (last,) = db.execute(
        "select coalesce(max(position), 0) from table_events where table_id = ?", [table_id]
    ).fetchone()
    columns = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(6))
    db.execute(f"insert into table_events select ?, ? + key + 1, {columns} from json_each(?)", [table_id, last, rows])


def _weight(cached: tuple[int, View]) -> int:
    # A character may take four bytes in memory where it took one in the file.
    text = sum(4 * (event.size - len(event.wording)) + len(event.wording) for event in cached[1].events)
    return min(VIEW_BYTES + EVENT_BYTES * cached[1].version + text, CACHED_BYTES)
