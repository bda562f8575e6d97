"""What reviewers see of the tables: the rulings that everyone at a table heard, if it was told so at its start.

A row is copied from a public event as it is recorded. Nothing else at a table writes one, so neither the rows nor their
number nor their times depend on a secret.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from sqlite_utils import Database

from judge.storage.database import DataFile, stamp
from judge.tables.log import ANNOUNCED, HOUSE_RULING, UNDO, Event, View, compact_json
from judge.tables.proposals import question_of


@dataclass(frozen=True)
class LoggedRuling:
    at: datetime
    game: str
    question: str
    """Its id. A table's own ruling may have none."""
    is_tables_own: bool
    outcome: str | None
    texts: dict[str, str]
    """An announcement's, by language. A table's own is under "", since nobody said what language it is in."""
    table: int
    """Tells the tables of one listing apart, and is part of no address."""
    table_name: str
    table_started: datetime

    @property
    def is_unanswered(self) -> bool:
        """The rules gave no verdict, or the table gave its own."""
        return self.outcome is None


@dataclass(frozen=True)
class OpenQuestion:
    id: str
    times: int
    tables: int


class ClubLog:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def read(self, game: str = "", question: str = "", day: date | None = None) -> list[LoggedRuling]:
        """The latest first. A day is the server's."""
        start, end = (stamp(datetime.combine(day + timedelta(days), time())) if day else None for days in (0, 1))
        with self._data.read() as db:
            rows = db.execute(
                """select recorded_at, game, question, kind, outcome, texts, tables.rowid, name, started_at
                   from logged_rulings join tables on tables.id = table_id
                   where not is_retracted and deleted_at is null and :game in ('', game) and :question in ('', question)
                   and (:start is null or (recorded_at >= :start and recorded_at < :end))
                   order by logged_rulings.id desc""",
                {"game": game, "question": question, "start": start, "end": end},
            ).fetchall()
        return [
            LoggedRuling(
                _local(at), game, question, kind == HOUSE_RULING, outcome, json.loads(texts), table, name, _local(began)
            )
            for at, game, question, kind, outcome, texts, table, name, began in rows
        ]


def open_questions(rulings: Iterable[LoggedRuling]) -> list[OpenQuestion]:
    """Those that came up with no answer, at most tables first."""
    counts: dict[str, Counter[tuple[int, bool]]] = defaultdict(Counter)
    for ruling in rulings:
        if ruling.is_unanswered and ruling.question:
            counts[ruling.question][ruling.table, ruling.is_tables_own] += 1
    found = []
    for question, counted in counts.items():
        tables = {table for table, _ in counted}
        # Announcing that the rules are silent and then ruling on it is one occasion.
        times = sum(max(counted[table, True], counted[table, False]) for table in tables)
        found.append(OpenQuestion(question, times, len(tables)))
    return sorted(found, key=lambda question: (-question.tables, -question.times, question.id))


def tell_club(db: Database, before: View, events: Sequence[Event]) -> None:
    """In the transaction that records the events."""
    public = [event for event in events if event.secret_of is None]
    for event in public if before.setup.club_log else ():
        if event.kind in (ANNOUNCED, HOUSE_RULING):
            about = [before.setup.game, question_of(before, event), event.kind, event.fields.get("outcome")]
            db.execute(
                "insert into logged_rulings values (null, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                [before.table_id, event.id, stamp(), *about, compact_json(_texts(event))],
            )
    if any(event.kind == UNDO for event in public):
        retracted = compact_json([event_id for owner, event_id in before.extended(events).retracted if owner is None])
        for table in ("logged_rulings", "proposals"):
            db.execute(
                f"update {table} set is_retracted = event_id in (select value from json_each(?)) where table_id = ?",
                [retracted, before.table_id],
            )


def _texts(event: Event) -> dict[str, str]:
    if event.kind == HOUSE_RULING:
        return {"": event.fields["text"]}
    return {lang: said["text"] for lang, said in json.loads(event.wording).items()}


def _local(moment: str) -> datetime:
    return datetime.fromisoformat(moment).astimezone()
