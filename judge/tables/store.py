"""Tables in the database: starting, repeating and deleting one."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import asdict, replace
from datetime import UTC, datetime

from sqlite_utils import Database

from judge.database import DataFile
from judge.errors import ForbiddenError
from judge.play import Draft
from judge.tables.entry import admit
from judge.tables.lasting import lasting
from judge.tables.links import Links, make_links, seat_the_same_phones
from judge.tables.log import REFEREE, Event, View
from judge.tables.log_store import LogStore, event_rows, insert_rows, stored_setup
from judge.tables.setup import Setup


class Tables(LogStore):
    def __init__(self, data: DataFile) -> None:
        super().__init__(data)
        self.links = Links(data)

    def create(self, setup: Setup, events: Iterable[Event] = (), *, with_invitation: bool = False) -> str:
        rows = event_rows(events)
        with self._data.writing() as db:
            return _create(db, setup, rows, with_invitation)

    def play_again(self, table_id: str, role: str) -> str:
        """A new game with the same seats, house rules and phones. Asking twice gives the same one."""
        view = self.view(table_id, role)
        if not view.may_write():
            raise ForbiddenError("error.link-cannot-write")
        setup = replace(view.setup, under_way=False)
        # Copied unseen, since each seat keeps what it remembered in secret.
        rows = event_rows(lasting(self.view(table_id, REFEREE)))
        with self._data.writing() as db:
            if following := _next_game(db, table_id):
                return following
            following = _create(db, setup, rows, with_invitation=not setup.referee)
            seat_the_same_phones(db, table_id, following)
            db.execute("update tables set next_game = ? where id = ?", [following, table_id])
            return following

    def next_game(self, table_id: str) -> str | None:
        with self._data.reading() as db:
            return _next_game(db, table_id)

    def delete(self, table_id: str, role: str) -> None:
        if not self.view(table_id, role).may_write():
            raise ForbiddenError("error.link-cannot-write")
        with self._data.writing() as db:
            db.execute("delete from tables where id = ?", [table_id])
        self.forget(table_id)

    def describe(self, table_id: str | None = None) -> list[tuple[str, Setup, datetime]]:
        """One table or all of them, the newest first, with when each was started."""
        with self._data.reading() as db:
            rows = db.execute(
                "select id, setup, created_at from tables where id = coalesce(?, id) order by rowid desc", [table_id]
            )
            return [(found, stored_setup(setup), datetime.fromisoformat(created)) for found, setup, created in rows]


def first_events(setup: Setup, drafts: Iterable[Draft]) -> list[Event]:
    """The house rules that a table starts with, as events so that they can be changed like any other."""
    view = View("", setup, REFEREE if setup.referee else setup.seats[0], ())
    return [admit(view, f"start+{index}", draft, override=False) for index, draft in enumerate(drafts)]


def _create(db: Database, setup: Setup, rows: str, with_invitation: bool) -> str:
    table_id = secrets.token_hex(6)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    db.execute(
        "insert into tables (id, setup, created_at) values (?, ?, ?)", [table_id, json.dumps(asdict(setup)), now]
    )
    make_links(db, table_id, setup, with_invitation)
    insert_rows(db, table_id, rows)
    return table_id


def _next_game(db: Database, table_id: str) -> str | None:
    row = db.execute("select next_game from tables where id = ?", [table_id]).fetchone()
    return row[0] if row else None
