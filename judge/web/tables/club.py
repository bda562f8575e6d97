"""Between a table and its club: the table's name, news of rulings, and sending in one of its own."""

import re

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from judge.errors import NotFoundError
from judge.library.units import Unit
from judge.tables.log import ANNOUNCED, Event, View
from judge.tables.proposals import Proposal, own_rulings
from judge.web.rates import require_rate
from judge.web.tables.access import AT_TABLE, open_table, page_after_form, phone, table_url
from judge.web.visitor import directory, voice

blueprint = Blueprint("tables_club", __name__, url_prefix=AT_TABLE)

KANA = re.compile("[ぁ-ヺ]")
MOST_PRECEDENTS = 5


@blueprint.app_template_global()
def name_and_news(view: View) -> tuple[str, list[Unit]]:
    """With the rulings on its game that came after it was started, and that this phone has not yet acknowledged."""
    name, known = directory().tables.name_and_news(view.table_id, phone())
    return name, voice().library.club.since(view.setup.game, known)


@blueprint.app_template_global()
def own_decisions(view: View, question: str = "") -> list[tuple[Event, Proposal | None]]:
    """The latest first, each with what became of it if it was sent in."""
    events = [event for event in reversed(own_rulings(view)) if question in ("", event.fields.get("question"))]
    sent = directory().proposals.of_events(view, events) if events else {}
    return [(event, sent.get(event.id)) for event in events]


@blueprint.app_template_global()
def announced_before(view: View, question: str) -> list[Event]:
    """What everyone heard, the latest first."""
    heard = (event for event in reversed(view.live) if event.kind == ANNOUNCED and not event.is_obsolete)
    return [event for event in heard if event.fields["question"] == question][:MOST_PRECEDENTS]


def send_to_club(view: View, event: Event) -> None:
    """It is taken to be in the phone's language, unless it is plainly Japanese. A reviewer can correct that."""
    require_rate("proposal")
    is_japanese = KANA.search(event.fields["text"]) and "ja" in voice().library.languages
    directory().proposals.send(view, event, "ja" if is_japanese else voice().lang)


@blueprint.post("/propose")
def propose(table_id: str, role: str) -> ResponseReturnValue:
    view, event_id = open_table(table_id, role), request.form.get("event", "")
    event = next((event for event in own_rulings(view) if event.id == event_id), None)
    if event is None:
        raise NotFoundError("error.no-event", id=event_id)
    send_to_club(view, event)
    return redirect(f"{page_after_form(view)}#decisions", 303)


@blueprint.post("/news")
def accept_news(table_id: str, role: str) -> ResponseReturnValue:
    view = open_table(table_id, role)
    if 0 < (serial := request.form.get("serial", 0, type=int)) < 2**63:
        require_rate("table-write")
        directory().tables.accept_news(table_id, phone(), serial)
    return redirect(page_after_form(view), 303)


@blueprint.post("/name")
def rename(table_id: str, role: str) -> ResponseReturnValue:
    view = open_table(table_id, role)
    require_rate("table-write")
    directory().tables.rename(table_id, role, request.form.get("name"))
    return redirect(table_url(view), 303)
