"""What lets a form that is sent twice write once."""

from sqlite_utils import Database

MOST_KEPT = 20_000


def was_written(db: Database, intention: str) -> bool:
    return bool(db.table("receipts").count_where("intention = ?", [intention]))


def is_repeat(db: Database, intention: str) -> bool:
    """Call it in the transaction of the write, so that the receipt is kept only if the write is."""
    if not intention:
        return False
    if was_written(db, intention):
        return True
    latest = db.execute("insert into receipts (intention) values (?)", [intention]).lastrowid
    db.execute("delete from receipts where id <= ? - ?", [latest, MOST_KEPT])
    return False
