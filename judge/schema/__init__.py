"""The database's schema, as migrations. Users have data made by each of them, so add new ones and change none."""

from sqlite_utils import Migrations

from judge.schema import books, desk, restoring, tables

FORMAT_1 = (books.create_books, tables.create_tables, desk.create_desk, restoring.prepare_for_restoring)

migrations = Migrations("judge")
for migration in FORMAT_1:
    migrations()(migration)
