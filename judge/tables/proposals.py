"""A table's own ruling, sent to the desk for the club to adopt. It is a public event, and nothing else goes with it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from sqlite_utils import Database

from judge.errors import ForbiddenError, NotFoundError, UserError
from judge.storage.database import DataFile, stamp
from judge.tables.announcements import digest
from judge.tables.log import HOUSE_RULING, Event, View, compact_json

MOST_OPEN = 2000

Status = Literal["open", "published", "dismissed"]


@dataclass(frozen=True)
class Proposal:
    id: int
    origin: str
    game: str
    question: str
    """Its id, if the table ruled from a question's page."""
    lang: str
    text: str
    table_name: str
    status: Status
    club_ruling: str
    """The id of the one that it became."""
    sent_at: str


def own_rulings(view: View) -> list[Event]:
    """All that stand, whether or not they are kept as house rules."""
    return [event for event in view.live if event.kind == HOUSE_RULING]


def question_of(view: View, event: Event) -> str:
    return f"{view.setup.game}/{event.fields['question']}" if "question" in event.fields else ""


def _origin(view: View, event: Event) -> str:
    """The same in the games that "Play again" carries the ruling into."""
    return digest(view.setup.game, view.setup.players, event.id, event.fields.get("question"), event.fields["text"])


class Proposals:
    def __init__(self, data: DataFile) -> None:
        self._data = data

    def send(self, view: View, event: Event, lang: str) -> None:
        """Once, however often it is asked."""
        if not view.may_write():
            raise ForbiddenError("error.link-cannot-write")
        origin, question = _origin(view, event), question_of(view, event)
        with self._data.write() as db:
            if db.table("proposals").count_where("status = 'open' and not is_retracted") >= MOST_OPEN:
                raise UserError("error.inbox-full")
            db.execute(
                """insert into proposals (origin, table_id, event_id, table_name, sent_at, game, question, lang, text)
                   select ?, id, ?, name, ?, ?, ?, ?, ? from tables where id = ?
                   on conflict (origin) do update set is_retracted = 0, table_id = excluded.table_id""",
                [origin, event.id, stamp(), view.setup.game, question, lang, event.fields["text"], view.table_id],
            )

    def of_events(self, view: View, events: Iterable[Event]) -> dict[str, Proposal]:
        """By event id, for those that were sent."""
        ids = {_origin(view, event): event.id for event in events}
        sent = self._where("origin in (select value from json_each(?))", compact_json(list(ids)))
        return {ids[proposal.origin]: proposal for proposal in sent}

    def waiting(self) -> list[Proposal]:
        return self._where("status = ?", "open")

    def require(self, proposal: int) -> Proposal:
        if found := 0 < proposal < 2**63 and self._where("id = ?", proposal):
            return found[0]
        raise NotFoundError("error.proposal-closed")

    def dismiss(self, proposal: int) -> None:
        with self._data.write() as db:
            db.execute("update proposals set status = 'dismissed' where id = ? and status = 'open'", [proposal])

    def _where(self, condition: str, parameter: object) -> list[Proposal]:
        with self._data.read() as db:
            rows = db.execute(
                f"""select id, origin, game, question, lang, text, table_name, status, club_ruling, sent_at
                    from proposals where {condition} and not is_retracted order by id desc""",
                [parameter],
            ).fetchall()
        return [Proposal(*row) for row in rows]


def may_become(db: Database, proposal: int, club_ruling: str | None) -> bool:
    """Whether it is still waiting, or has become that very ruling already."""
    condition = "id = ? and ((status = 'open' and not is_retracted) or club_ruling = ?)"
    return bool(db.table("proposals").count_where(condition, [proposal, club_ruling]))


def close_proposal(db: Database, proposal: int, club_ruling: str) -> None:
    db.execute("update proposals set status = 'published', club_ruling = ? where id = ?", [club_ruling, proposal])
