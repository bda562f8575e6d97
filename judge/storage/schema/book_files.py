"""A book's PDF, its pages and its pictures."""

from sqlite_utils import Database


def keep_book_files(db: Database) -> None:
    book = "book text not null references books (id)"
    db.execute(
        f"create table book_pdfs ({book}, start integer not null, data blob not null, primary key (book, start))"
    )
    db.execute(f"""
        create table book_pages (
            {book}, page integer not null, label text not null, is_doubtful integer not null, primary key (book, page)
        )""")
    db.execute(f"create table book_pictures ({book}, key text not null, data blob not null, primary key (book, key))")
