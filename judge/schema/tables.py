"""Live tables and their logs."""

from sqlite_utils import Database


def create_tables(db: Database) -> None:
    db.execute("""
        create table tables (
            id text primary key,
            setup text not null,
            created_at text not null,
            next_game text references tables (id) on delete set null
        )""")
    db.execute("""
        create table table_events (
            table_id text not null references tables (id) on delete cascade,
            position integer not null,
            id text not null,
            kind text not null,
            fields text not null,
            author text not null,
            secret_of text,
            overridden integer not null,
            primary key (table_id, position),
            unique (table_id, id)
        ) without rowid""")
    db.execute("""
        create table table_links (
            token text primary key,
            table_id text not null references tables (id) on delete cascade,
            role text not null,
            unique (table_id, role)
        )""")
    db.execute("""
        create table table_phones (
            phone text not null,
            token text not null references table_links (token) on delete cascade,
            primary key (phone, token)
        )""")
    db.execute("create index table_phones_by_token on table_phones (token)")
