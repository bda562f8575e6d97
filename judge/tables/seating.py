"""Taking a seat and giving it back. Only its holder can free a seat, and its secrets never pass to the next one."""

from collections.abc import Callable

from sqlite_utils import Database

from judge.errors import ConflictError, ForbiddenError, UnauthorizedError
from judge.games.catalogue import Catalogue
from judge.storage.database import DataFile
from judge.tables import links
from judge.tables.links import LINK
from judge.tables.log import INVITATION
from judge.tables.setup import Setup


class WouldEraseError(Exception):
    """Moving to another seat would erase the secrets of those that the phone has."""

    def __init__(self, setup: Setup, seats: list[str]) -> None:
        self.setup, self.seats = setup, seats


class Seating:
    def __init__(self, data: DataFile, games: Callable[[], Catalogue]) -> None:
        self._data = data
        self._games = games

    def free_seats(self, table_id: str) -> list[str]:
        with self._data.read() as db:
            return _free_seats(db, table_id)

    def open_link(self, phone: str, token: str, *, may_erase: bool = False) -> None:
        with self._data.write() as db:
            row = db.execute("select table_id, role from table_links where token = ?", [token]).fetchone()
            if row is None:
                raise UnauthorizedError("error.link")
            for game in list(links.games_opened_by(db, *row)):
                _sit(db, self._setup(db, game), phone, game, row[1], may_erase)

    def take(self, phone: str, table_id: str, seat: str, *, may_erase: bool = False) -> None:
        """By invitation. It is taken in the games that followed too, as far as it is free there."""
        with self._data.write() as db:
            if seat not in self._setup(db, table_id).seats:
                raise ConflictError("error.seat-taken")
            if seat in links.roles_held(db, phone, table_id):
                return
            if seat not in _free_seats(db, table_id):
                raise ConflictError("error.seat-taken")
            for game in list(links.games_from(db, table_id)):
                if seat not in _free_seats(db, game):
                    break
                # A write may have been on its way when the seat was given back.
                _erase_secrets(db, game, seat)
                _sit(db, self._setup(db, game), phone, game, seat, may_erase)
                if game != table_id:
                    db.execute(f"update table_links set is_inherited = 1 where {LINK}", {"table": game, "role": seat})

    def use_token(self, table_id: str, role: str) -> None:
        """A program that has a seat's token holds the seat, though no phone does."""
        link = {"table": table_id, "role": role}
        if self._data.fetch_one(f"select count(*) from table_links where {LINK} and not is_taken", link)[0]:
            with self._data.write() as db:
                db.execute(f"update table_links set is_taken = 1 where {LINK}", link)

    def give_back(self, table_id: str, seat: str) -> None:
        with self._data.write() as db:
            setup = self._setup(db, table_id)
            if setup.referee or seat not in setup.seats:
                raise ForbiddenError("error.no-seat-to-give")
            _vacate(db, table_id, seat)

    def leave(self, phone: str, table_id: str, role: str) -> None:
        """With a referee, a seat stays its player's, and only the referee can hand its link to another phone."""
        with self._data.write() as db:
            if role not in links.roles_held(db, phone, table_id):
                return
            setup = self._setup(db, table_id)
            if role in setup.seats and not setup.referee:
                _vacate(db, table_id, role)
            else:
                links.drop_phone(db, phone, table_id, role)

    def _setup(self, db: Database, table_id: str) -> Setup:
        row = db.execute("select setup from tables where id = ?", [table_id]).fetchone()
        if row is None:
            raise UnauthorizedError("error.link")
        return Setup.stored(self._games(), row[0])


def _free_seats(db: Database, table_id: str) -> list[str]:
    rows = db.execute("select role from table_links where table_id = ? and not is_taken order by rowid", [table_id])
    return [role for (role,) in rows]


def _sit(db: Database, setup: Setup, phone: str, table_id: str, role: str, may_erase: bool) -> None:
    held = links.roles_held(db, phone, table_id)
    if role in setup.seats and role not in held and not setup.shared_phones:
        former = [seat for seat in setup.seats if seat in held]
        # Nobody else has the link of a seat that was taken by invitation, so it would stay taken for ever.
        abandoned = [
            seat for seat in former if _has_invitation(db, table_id) and links.count_phones(db, table_id, seat) == 1
        ]
        if not may_erase and (at_stake := [seat for seat in abandoned if _has_secrets(db, table_id, seat)]):
            raise WouldEraseError(setup, at_stake)
        for seat in former:
            if seat in abandoned:
                _vacate(db, table_id, seat)
            else:
                links.drop_phone(db, phone, table_id, seat)
    links.remember(db, phone, table_id, role)


def _vacate(db: Database, table_id: str, seat: str) -> None:
    link = {"table": table_id, "role": seat}
    links.renew(db, table_id, seat)
    _erase_secrets(db, table_id, seat)
    db.execute(f"update table_links set is_taken = 0, is_inherited = 0 where {LINK}", link)
    db.execute(
        """update table_links set is_inherited = 0
           where role = :role and table_id = (select next_game from tables where id = :table)""",
        link,
    )


def _erase_secrets(db: Database, table_id: str, seat: str) -> None:
    if db.execute("delete from table_events where table_id = ? and secret_of = ?", [table_id, seat]).rowcount:
        db.execute("update tables set erasures = erasures + 1 where id = ?", [table_id])


def _has_secrets(db: Database, table_id: str, seat: str) -> bool:
    found = db.execute("select 1 from table_events where table_id = ? and secret_of = ?", [table_id, seat])
    return found.fetchone() is not None


def _has_invitation(db: Database, table_id: str) -> bool:
    found = db.execute(f"select 1 from table_links where {LINK}", {"table": table_id, "role": INVITATION})
    return found.fetchone() is not None
