"""Tables in the database: starting, repeating and deleting one."""

import json
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import cast

from sqlite_utils import Database

from judge.checker import Facts
from judge.errors import ForbiddenError, NotFoundError
from judge.games.catalogue import Catalogue
from judge.storage.database import DataFile, stamp
from judge.tables import links
from judge.tables.carried_over import carried_over
from judge.tables.export_file import export_table
from judge.tables.log import INVITATION, ONLOOKER, REFEREE, Event, Scribe, View, compact_json
from judge.tables.log_store import NEXT_GAME, LogStore, event_rows, insert_rows
from judge.tables.seating import Seating
from judge.tables.setup import Setup, table_name
from judge.tabletop import HOUSE, SET, Draft

RESTORABLE_FOR = timedelta(days=7)
MOST_LISTED = 500


@dataclass(frozen=True)
class Summary:
    id: str
    setup: Setup
    game_number: int
    """2 and up are what "Play again" made."""
    started: datetime
    """The game's own date, which a copy keeps."""
    imported: datetime | None
    restorable_until: datetime | None
    """Of a table that was deleted."""
    name: str

    def may_be_changed_by(self, role: str) -> bool:
        return View(self.id, self.setup, role, ()).is_in_charge()


@dataclass(frozen=True)
class Starter:
    """The phone that starts a table from a page, where the other players join by invitation."""

    phone: str
    request: str | None
    """The same for a form that is sent twice."""


class Tables(LogStore):
    def __init__(
        self, data: DataFile, games: Callable[[], Catalogue], scribe: Scribe, club_readings: Callable[[str], Facts]
    ) -> None:
        super().__init__(data, games, scribe)
        self._club_readings = club_readings
        self.links = links.Links(data)
        self.seating = Seating(data, games)

    def start(
        self, setup: Setup, house_rules: Mapping[str, object], starter: Starter | None = None, name: str = ""
    ) -> str:
        """The house rules are events, so that they can be changed like any other."""
        setup = self._as_of_today(setup)
        view = View("", setup, REFEREE if setup.referee else setup.seats[0], ())
        drafts = (Draft(SET, {"subject": HOUSE, "fact": name, "value": value}) for name, value in house_rules.items())
        by_id = {f"start+{n}": draft for n, draft in enumerate(drafts)}
        return self.create(setup, self._admit_all(view, by_id, override=False), starter, name=name)

    def _as_of_today(self, setup: Setup) -> Setup:
        return replace(setup, club_readings=dict(self._club_readings(setup.game)))

    def create(
        self,
        setup: Setup,
        events: Iterable[Event] = (),
        starter: Starter | None = None,
        *,
        copy_of: datetime | None = None,
        name: str = "",
    ) -> str:
        """`copy_of` is when the game that is imported was started."""
        events = list(events)
        rows, request = event_rows(events), starter and starter.request
        # Whoever has the file knows its secrets already, and nobody else may come to them by invitation.
        with_secrets = [seat for seat in setup.seats if any(event.secret_of == seat for event in events)]
        self._remove_expired()
        with self._data.write() as db:
            if made := db.execute("select id from tables where request = ?", [request]).fetchone():
                return str(made[0])
            table_id = _create(db, setup, rows, name)
            db.execute(
                "update tables set request = ?, is_copy = ?, started_at = coalesce(?, started_at) where id = ?",
                [request, copy_of is not None, copy_of and stamp(copy_of), table_id],
            )
            links.make_links(db, table_id, setup, with_invitation=starter is not None)
            if starter:
                for role in [REFEREE] if setup.referee else [INVITATION, *with_secrets]:
                    links.remember(db, starter.phone, table_id, role)
            return table_id

    def export(self, view: View) -> str:
        """Without spaces or escapes, so that a full table's can be imported again."""
        summary = self.summary(view.table_id)
        return compact_json(export_table(view, summary.started, summary.name))

    def rename(self, table_id: str, role: str, name: object) -> None:
        self._changeable(table_id, role)
        with self._data.write() as db:
            db.execute("update tables set name = ? where id = ?", [table_name(name), table_id])

    def name_and_news(self, table_id: str, phone: str = "") -> tuple[str, int]:
        """Its name, and the serial after which a club ruling is news to it, or to this phone at it."""
        name, known = self._data.fetch_one(
            """select coalesce(max(name), ''), coalesce(max(known_club_changes, (
                   select coalesce(max(known_club_changes), 0) from table_phones join table_links using (token)
                   where phone = :phone and table_id = :table)), 0)
               from tables where id = :table""",
            {"table": table_id, "phone": phone},
        )
        return name, known

    def accept_news(self, table_id: str, phone: str, serial: int) -> None:
        with self._data.write() as db:
            db.execute(
                """update table_phones
                   set known_club_changes = max(known_club_changes, min(?, (select club_changes from content_version)))
                   where phone = ? and token in (select token from table_links where table_id = ?)""",
                [serial, phone, table_id],
            )

    def play_again(self, table_id: str, role: str, allow_bytes: Callable[[int], None]) -> str:
        """A new game with the same seats, house rules and phones. Asking twice gives the same one."""
        summary = self._changeable(table_id, role)
        summary.setup.require_open()
        if following := self.next_game(table_id):
            return following
        kept = carried_over(self.view(table_id, ONLOOKER))
        allow_bytes(sum(event.size for event in kept))
        rows, setup = event_rows(kept), self._as_of_today(replace(summary.setup, under_way=False))
        with self._data.write() as db:
            # Writers take turns, so no other can come between this and ours.
            if following := self.next_game(table_id):
                return following
            following = _create(db, setup, rows, summary.name)
            links.copy_links(db, table_id, following)
            db.execute("update tables set game_number = ? where id = ?", [summary.game_number + 1, following])
            db.execute("update tables set next_game = ? where id = ?", [following, table_id])
            return following

    def next_game(self, table_id: str) -> str | None:
        return cast(str | None, self._data.fetch_one(f"select {NEXT_GAME}", {"table": table_id})[0])

    def delete(self, table_id: str, role: str) -> None:
        """It is closed to every link, and can be restored for a while."""
        self._changeable(table_id, role)
        self._remove_expired()
        with self._data.write() as db:
            if _others_seated(db, table_id, role):
                raise ForbiddenError("error.others-seated")
            db.execute(
                "update tables set deleted_at = coalesce(deleted_at, ?), request = null where id = ?",
                [stamp(), table_id],
            )
        self.forget(table_id)

    def others_seated(self, table_id: str, role: str) -> list[str]:
        with self._data.read() as db:
            return _others_seated(db, table_id, role)

    def restore(self, table_id: str, role: str) -> None:
        self._changeable(table_id, role)
        with self._data.write() as db:
            db.execute("update tables set deleted_at = null where id = ?", [table_id])

    def remove(self, table_id: str) -> None:
        """For good."""
        with self._data.write() as db:
            db.execute("delete from tables where id = ?", [table_id])
        self.forget(table_id)

    def summary(self, table_id: str) -> Summary:
        if found := self._summaries("id = ?", table_id):
            return found[0]
        raise NotFoundError("error.table")

    def summaries(self, idle_for: timedelta | None = None) -> list[Summary]:
        """The newest first. With `idle_for`, those at which nothing has been recorded for that long."""
        self._remove_expired()
        return self._summaries("played_at <= coalesce(?, played_at)", idle_for and stamp(datetime.now(UTC) - idle_for))

    def of_phone(self, phone: str) -> Iterator[tuple[Summary, str]]:
        """The latest first, with the phone's role at each. An invitation counts until a seat is taken."""
        held = self.links.held_by(phone, MOST_LISTED)
        seated = {table_id for table_id, role in held if role != INVITATION}
        for table_id, role in held:
            if role != INVITATION or table_id not in seated:
                yield from ((summary, role) for summary in self._summaries("id = ?", table_id))

    def _summaries(self, condition: str, parameter: object) -> list[Summary]:
        with self._data.read() as db:
            rows = db.execute(
                f"""select id, setup, game_number, started_at, case when is_copy then created_at end, deleted_at, name
                    from tables where {condition} and (deleted_at is null or deleted_at >= ?) order by rowid desc""",
                [parameter, _expiry()],
            ).fetchall()
        read, games = datetime.fromisoformat, self._games()
        return [
            Summary(
                found,
                Setup.stored(games, setup),
                number,
                read(started),
                copied and read(copied),
                deleted and read(deleted) + RESTORABLE_FOR,
                name,
            )
            for found, setup, number, started, copied, deleted, name in rows
        ]

    def _changeable(self, table_id: str, role: str) -> Summary:
        summary = self.summary(table_id)
        if not summary.may_be_changed_by(role):
            raise ForbiddenError("error.link-cannot-write")
        return summary

    def _remove_expired(self) -> None:
        """One at a time, so that other tables get their turn between them."""
        with self._data.read() as db:
            expired = db.execute("select id from tables where deleted_at < ?", [_expiry()]).fetchall()
        for (table_id,) in expired:
            self.remove(table_id)


def _create(db: Database, setup: Setup, rows: str, name: str) -> str:
    table_id = secrets.token_hex(6)
    db.execute(
        """insert into tables (id, setup, name, created_at, started_at, played_at, known_club_changes)
           select :id, :setup, :name, :now, :now, :now, club_changes from content_version""",
        {"id": table_id, "setup": json.dumps(setup.to_json()), "name": name, "now": stamp()},
    )
    insert_rows(db, table_id, rows)
    return table_id


def _others_seated(db: Database, table_id: str, role: str) -> list[str]:
    """The seats whose game this is too. A referee answers to none."""
    rows = db.execute(
        """select role from table_links
           where table_id = ? and role glob 'p[0-9]*' and role != ? and is_taken order by rowid""",
        [table_id, role],
    )
    return [] if role == REFEREE else [seat for (seat,) in rows]


def _expiry() -> str:
    return stamp(datetime.now(UTC) - RESTORABLE_FOR)
