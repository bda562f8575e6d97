"""The database's schema, as migrations. Users have data made by each of them, so add a format and change none."""

from sqlite_utils import Migrations

from judge.storage.schema import format_1, format_2, format_4, format_5, format_6, format_7

FORMATS = (format_1, format_2, format_4, format_5, format_6, format_7)

migrations = Migrations("judge")
for migration in (one for each in FORMATS for one in each.MIGRATIONS):
    migrations()(migration)
