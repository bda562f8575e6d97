"""The games that a club has added, as the files that they were made of."""

from sqlite_utils import Database


def keep_added_games(db: Database) -> None:
    db.execute("""
        create table added_games (
            slug text primary key not null,
            digest text not null,
            added_at text not null,
            is_removed integer not null default 0
        )""")
    db.execute("""
        create table added_game_files (
            slug text not null references added_games (slug) on delete cascade,
            path text not null,
            data blob not null,
            primary key (slug, path)
        )""")


MIGRATIONS = (keep_added_games,)
