"""How a book's passages nest, and what editors have corrected in the way that it was split."""

from sqlite_utils import Database


def structure_books(db: Database) -> None:
    db.execute("alter table book_passages add column depth integer not null default 0")
    db.execute("alter table book_passages add column division text not null default ''")
    # Both in JSON. Only a book that has corrections has a row.
    db.execute("""
        create table book_corrections (
            book text primary key references books (id) on delete cascade,
            corrections text not null,
            as_read text not null
        )""")
