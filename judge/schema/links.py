"""Who holds which link to a table."""

from sqlite_utils import Database


def guard_seats(db: Database) -> None:
    pass
