"""A club's rulings, and what tables tell the club. The rulings' own texts are revisions. Format 3 changed no schema."""

from sqlite_utils import Database


def count_club_rulings(db: Database) -> None:
    """A table and a phone keep the count that they know of, and are told of the rulings that came after it."""
    db.execute("alter table content_version add column club_changes integer not null default 0")
    for table in ("tables", "table_phones"):
        db.execute(f"alter table {table} add column known_club_changes integer not null default 0")


def hear_from_tables(db: Database) -> None:
    db.execute("alter table tables add column name text not null default ''")
    db.execute("""
        create table logged_rulings (
            id integer primary key,
            table_id text not null references tables (id) on delete cascade,
            event_id text not null,
            recorded_at text not null,
            game text not null,
            question text not null,
            kind text not null,
            outcome text,
            texts text not null,
            is_retracted integer not null default 0
        )""")
    db.execute("""
        create table proposals (
            id integer primary key autoincrement,
            origin text not null unique,
            table_id text references tables (id) on delete set null,
            event_id text not null,
            table_name text not null,
            sent_at text not null,
            game text not null,
            question text not null,
            lang text not null,
            text text not null,
            status text not null default 'open',
            club_ruling text not null default '',
            is_retracted integer not null default 0
        )""")
    for table in ("logged_rulings", "proposals"):
        db.execute(f"create index {table}_by_table on {table} (table_id)")
    db.execute("create index logged_rulings_by_time on logged_rulings (recorded_at)")


MIGRATIONS = (count_club_rulings, hear_from_tables)
