"""The database's schema, as migrations. Users have data made by each of them, so add a format and change none."""

from sqlite_utils import Migrations

from judge.storage.schema import format_1, format_2, format_4, format_5

migrations = Migrations("judge")
for migration in (*format_1.MIGRATIONS, *format_2.MIGRATIONS, *format_4.MIGRATIONS, *format_5.MIGRATIONS):
    migrations()(migration)
