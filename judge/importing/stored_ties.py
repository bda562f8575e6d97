"""Which book is an edition or the FAQ of which, in the database."""

import json

from sqlite_utils import Database

from judge.library.units import Tie


def read(db: Database) -> dict[str, Tie]:
    rows = db.execute("select book, kind, other, links from book_ties")
    return {book: Tie(kind, other, json.loads(links)) for book, kind, other, links in rows}


def write(db: Database, book_id: str, tie: Tie | None) -> None:
    db.execute("delete from book_ties where book = ?", [book_id])
    if tie:
        db.execute("insert into book_ties values (?, ?, ?, ?)", [book_id, tie.kind, tie.other, json.dumps(tie.links)])


def remove(db: Database, book_id: str) -> None:
    db.execute("delete from book_ties where ? in (book, other)", [book_id])
