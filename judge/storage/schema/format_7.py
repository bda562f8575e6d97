"""Books that are another's edition in a second language, or its FAQ."""

from sqlite_utils import Database


def tie_books(db: Database) -> None:
    db.execute("""
        create table book_ties (
            book text primary key not null references books (id) on delete cascade,
            kind text not null,
            other text not null,
            links text not null
        )""")


MIGRATIONS = (tie_books,)
