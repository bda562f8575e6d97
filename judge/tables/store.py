"""Tables and their logs in the database."""

import json
import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import cast

from cachetools import LRUCache
from sqlite_utils import Database

from judge.database import DataFile, generation
from judge.errors import ConflictError, FactError, ForbiddenError, NotFoundError
from judge.play import Draft
from judge.tables.entry import admit, few
from judge.tables.history import lasting
from judge.tables.links import IS_HELD, Links, make_links, seat_the_same_phones
from judge.tables.log import ONLOOKER, REFEREE, Event, View
from judge.tables.setup import Setup

MOST_EVENTS = 10_000
CACHED_EVENTS = 200_000

# The one place where secrets are filtered. Everything that a link is told is made from what passes here.
VISIBLE = f"table_id = :table and (secret_of is null or secret_of = :role or :role = '{REFEREE}')"
PULSE = f"""(select coalesce(:version, (select count(*) from table_events where {VISIBLE})) || '-' || generation || '-'
    || coalesce((select next_game from tables where id = :table), 'last') from content_version)"""


class Tables:
    def __init__(self, data: DataFile) -> None:
        self._data = data
        self.links = Links(data)
        self._views: LRUCache[tuple[str, str, str], tuple[int, View]] = LRUCache(CACHED_EVENTS, getsizeof=_weight)
        self._views_lock = threading.Lock()

    def create(self, setup: Setup, events: Iterable[Event] = (), *, with_invitation: bool = False) -> str:
        with self._data.writing() as db:
            return _create(db, setup, events, with_invitation)

    def view(self, table_id: str, role: str) -> View:
        with self._data.reading() as db:
            return self._read(db, table_id, role)

    def pulse(self, table_id: str, role: str, version: int | None = None) -> str:
        """Changes whenever this link's screen would. `version` is that of a view that was read already."""
        return str(self._data.fetch_one(f"select {PULSE}", {"table": table_id, "role": role, "version": version})[0])

    def pulse_if_held(self, phone: str, table_id: str, role: str) -> str | None:
        """In one statement, since every phone asks every second."""
        parameters = {"phone": phone, "table": table_id, "role": role, "version": None}
        return cast(str | None, self._data.fetch_one(f"select case when {IS_HELD} then {PULSE} end", parameters)[0])

    def generation(self) -> str:
        with self._data.reading() as db:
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
        """Record all of the drafts or none. Returns the link's new version, and False if this was only a retry."""
        if role == ONLOOKER:
            raise ForbiddenError("error.link-cannot-write")
        with self._data.writing() as db:
            view = self._read(db, table_id, role)
            if view.has_recorded(event_id):
                return view.version, False
            if version != view.version:
                raise ConflictError("error.stale-version", version=view.version)
            for index, draft in enumerate(few(drafts(view))):
                if view.version >= MOST_EVENTS:
                    raise FactError("error.table-full", most=MOST_EVENTS)
                event = admit(view, f"{event_id}+{index}" if index else event_id, draft, override)
                if event.key in view.by_key:
                    raise FactError("error.event-id-taken", id=event.id)
                _insert(db, table_id, event)
                view = view.extended([event])
            return view.version, True

    def play_again(self, table_id: str, role: str) -> str:
        """A new game with the same seats, house rules and phones. Asking twice gives the same one."""
        with self._data.writing() as db:
            view = self._read(db, table_id, role)
            if not view.may_write():
                raise ForbiddenError("error.link-cannot-write")
            if following := _next_game(db, table_id):
                return following
            setup = replace(view.setup, under_way=False)
            # Copied unseen, since each seat keeps what it remembered in secret.
            kept = lasting(self._read(db, table_id, REFEREE))
            following = _create(db, setup, kept, with_invitation=not setup.referee)
            seat_the_same_phones(db, table_id, following)
            db.execute("update tables set next_game = ? where id = ?", [following, table_id])
            return following

    def next_game(self, table_id: str) -> str | None:
        with self._data.reading() as db:
            return _next_game(db, table_id)

    def delete(self, table_id: str, role: str) -> None:
        with self._data.writing() as db:
            if not self._read(db, table_id, role).may_write():
                raise ForbiddenError("error.link-cannot-write")
            db.execute("delete from tables where id = ?", [table_id])

    def describe(self, table_id: str | None = None) -> list[tuple[str, Setup, datetime]]:
        """One table or all of them, the newest first, with when each was started."""
        with self._data.reading() as db:
            rows = db.execute(
                "select id, setup, created_at from tables where id = coalesce(?, id) order by rowid desc", [table_id]
            )
            return [(found, _setup(setup), datetime.fromisoformat(created)) for found, setup, created in rows]

    def _read(self, db: Database, table_id: str, role: str) -> View:
        setup = db.execute("select setup from tables where id = ?", [table_id]).fetchone()
        if setup is None:
            raise NotFoundError("error.table")
        # Short of a restore, a log only grows, so the last view of it needs only what came after.
        key = generation(db), table_id, role
        with self._views_lock:
            position, view = self._views.get(key) or (0, View(table_id, _setup(setup[0]), role, ()))
        rows = db.execute(
            f"""select position, id, kind, fields, author, secret_of, overridden from table_events
                where {VISIBLE} and position > :position order by position""",
            {"table": table_id, "role": role, "position": position},
        ).fetchall()
        view = view.extended([Event(row[1], row[2], json.loads(row[3]), row[4], row[5], bool(row[6])) for row in rows])
        with self._views_lock:
            self._views[key] = rows[-1][0] if rows else position, view
        return view


def first_events(setup: Setup, drafts: Iterable[Draft]) -> list[Event]:
    """The house rules that a table starts with, as events so that they can be changed like any other."""
    view = View("", setup, REFEREE if setup.referee else setup.seats[0], ())
    return [admit(view, f"start+{index}", draft, override=False) for index, draft in enumerate(drafts)]


def _create(db: Database, setup: Setup, events: Iterable[Event], with_invitation: bool) -> str:
    table_id = secrets.token_hex(6)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    db.execute("insert into tables values (?, ?, ?, null)", [table_id, json.dumps(asdict(setup)), now])
    make_links(db, table_id, setup, with_invitation)
    for event in events:
        _insert(db, table_id, event)
    return table_id


def _insert(db: Database, table_id: str, event: Event) -> None:
    db.execute(
        """insert into table_events
           select :table, coalesce(max(position), 0) + 1, :id, :kind, :fields, :author, :secret_of, :overridden
           from table_events where table_id = :table""",
        {**vars(event), "table": table_id, "fields": json.dumps(event.fields)},
    )


def _weight(cached: tuple[int, View]) -> int:
    """In events. A state takes about as much room as a hundred."""
    return min(cached[1].version + 100, CACHED_EVENTS)


def _setup(stored: str) -> Setup:
    fields = json.loads(stored)
    return Setup(**fields | {"players": tuple(fields["players"]), "track": tuple(fields["track"])})


def _next_game(db: Database, table_id: str) -> str | None:
    row = db.execute("select next_game from tables where id = ?", [table_id]).fetchone()
    return row[0] if row else None
