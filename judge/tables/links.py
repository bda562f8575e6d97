"""A link is an unguessable token for one role at one table. A phone that has opened one is remembered."""

import secrets

from sqlite_utils import Database

from judge.database import DataFile
from judge.errors import ConflictError, UnauthorizedError
from judge.tables.log import INVITATION, ONLOOKER, REFEREE
from judge.tables.setup import Setup

IS_HELD = """exists (select 1 from table_phones join table_links using (token)
    where phone = :phone and table_id = :table and role = :role)"""


def new_token() -> str:
    return secrets.token_urlsafe(18)


def make_links(db: Database, table_id: str, setup: Setup, with_invitation: bool) -> None:
    # With a referee there is no invitation: a seat may hold secrets before its player has taken it.
    first = [REFEREE] if setup.referee else [INVITATION] if with_invitation else []
    for role in [*first, ONLOOKER, *setup.seats]:
        db.execute("insert into table_links values (?, ?, ?)", [new_token(), table_id, role])


def seat_the_same_phones(db: Database, old_table: str, new_table: str) -> None:
    db.execute(
        """insert into table_phones select phone, new.token
           from table_phones join table_links as old using (token) join table_links as new using (role)
           where old.table_id = ? and new.table_id = ?""",
        [old_table, new_table],
    )


class Links:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def tokens(self, table_id: str) -> dict[str, str]:
        """By role."""
        with self._data.reading() as db:
            return dict(db.execute("select role, token from table_links where table_id = ? order by rowid", [table_id]))

    def resolve(self, token: str) -> tuple[str, str]:
        """The table and role of a token."""
        with self._data.reading() as db:
            row = db.execute("select table_id, role from table_links where token = ?", [token]).fetchone()
        if row is None:
            raise UnauthorizedError("error.link")
        return row[0], row[1]

    def replace(self, table_id: str, role: str, keeping_phone: str | None = None) -> None:
        """The old link stops working, also on the phones that had opened it."""
        with self._data.writing() as db:
            had_it = keeping_phone and (table_id, role) in _held(db, keeping_phone)
            if db.execute("delete from table_links where table_id = ? and role = ?", [table_id, role]).rowcount:
                db.execute("insert into table_links values (?, ?, ?)", [new_token(), table_id, role])
            if keeping_phone and had_it:
                _remember(db, keeping_phone, table_id, role)

    def remember(self, phone: str, table_id: str, role: str) -> None:
        with self._data.writing() as db:
            _remember(db, phone, table_id, role)

    def held_by(self, phone: str) -> list[tuple[str, str]]:
        """The table and role of each link that a phone has opened, the latest first."""
        with self._data.reading() as db:
            return _held(db, phone)

    def is_held(self, phone: str, table_id: str, role: str) -> bool:
        return bool(self._data.fetch_one(f"select {IS_HELD}", {"phone": phone, "table": table_id, "role": role})[0])

    def free_seats(self, table_id: str) -> list[str]:
        with self._data.reading() as db:
            return _free_seats(db, table_id)

    def take_seat(self, phone: str, table_id: str, seat: str) -> None:
        with self._data.writing() as db:
            if seat not in _free_seats(db, table_id) and (table_id, seat) not in _held(db, phone):
                raise ConflictError("error.seat-taken")
            _remember(db, phone, table_id, seat)


def _remember(db: Database, phone: str, table_id: str, role: str) -> None:
    db.execute(
        "insert or ignore into table_phones select ?, token from table_links where table_id = ? and role = ?",
        [phone, table_id, role],
    )


def _held(db: Database, phone: str) -> list[tuple[str, str]]:
    return db.execute(
        """select table_id, role from table_phones join table_links using (token)
           where phone = ? order by table_phones.rowid desc""",
        [phone],
    ).fetchall()


def _free_seats(db: Database, table_id: str) -> list[str]:
    """The seats that no phone has taken and that hold no secrets."""
    rows = db.execute(
        """select role from table_links where table_id = :table and role glob 'p[0-9]*'
           and token not in (select token from table_phones)
           and not exists (select 1 from table_events where table_id = :table and secret_of = role)
           order by rowid""",
        {"table": table_id},
    )
    return [role for (role,) in rows]
