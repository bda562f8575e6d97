"""The languages that readers are offered."""

from sqlite_utils import Database


def manage_languages(db: Database) -> None:
    pass
