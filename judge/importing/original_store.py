"""A book's PDF and pictures in the database, where backups and removal find them."""

from base64 import b64encode

from sqlite_utils import Database

from judge.importing.originals import Originals
from judge.library.book_pictures import FIGURE, ICON, Facsimile, PrintedPage

PART_BYTES = 1024 * 1024
"""A backup takes a row at a time, so a PDF is kept in parts."""


def write(db: Database, book_id: str, originals: Originals) -> None:
    """In place of the previous edition's."""
    remove(db, book_id)
    starts = range(0, len(originals.pdf), PART_BYTES)
    db.conn.executemany(
        "insert into book_pdfs values (?, ?, ?)",
        ((book_id, start, originals.pdf[start : start + PART_BYTES]) for start in starts),
    )
    db.conn.executemany(
        "insert into book_pages values (?, ?, ?, ?)",
        ((book_id, page, label, page in originals.doubts) for page, label in enumerate(originals.labels, 1)),
    )
    db.conn.executemany(
        "insert into book_pictures values (?, ?, ?)", ((book_id, *picture) for picture in originals.pictures.items())
    )


def remove(db: Database, book_id: str) -> None:
    for table in ("book_pdfs", "book_pages", "book_pictures"):
        db.execute(f"delete from {table} where book = ?", [book_id])


def facsimile(db: Database, book_id: str) -> Facsimile:
    pages = db.execute("select label, is_doubtful from book_pages where book = ? order by page", [book_id]).fetchall()
    icons = db.execute("select key, data from book_pictures where book = ? and key glob ?", [book_id, f"{ICON}*"])
    addresses = {key: f"data:image/webp;base64,{b64encode(data).decode()}" for key, data in icons}
    figures = db.execute("select key from book_pictures where book = ? and key glob ?", [book_id, f"{FIGURE}*"])
    addresses |= {key: f"/originals/{book_id}/pictures/{key}" for (key,) in figures}
    return Facsimile(tuple(PrintedPage(label, bool(is_doubtful)) for label, is_doubtful in pages), addresses)


def pdf(db: Database, book_id: str) -> bytes:
    return b"".join(
        data for (data,) in db.execute("select data from book_pdfs where book = ? order by start", [book_id])
    )


def picture(db: Database, book_id: str, key: str) -> bytes:
    row = db.execute("select data from book_pictures where book = ? and key = ?", [book_id, key]).fetchone()
    return bytes(row[0]) if row else b""
