"""Entering an event: one field at a time, then a form that survives conflicts, objections and retries."""

import hashlib
import json
from collections.abc import Callable, Sequence

from flask import Blueprint, make_response, redirect, request
from flask.typing import ResponseReturnValue

from judge.checker import Value
from judge.checker.facts import require_value, spell
from judge.errors import ConflictError, FactError, NotFoundError, UserError
from judge.json_input import parse_json
from judge.tables import choices
from judge.tables.admitting import ObjectionError, typed, well_formed
from judge.tables.history import history, keeping
from judge.tables.limits import few
from judge.tables.log import HOUSE_RULING, Event, View
from judge.tables.proposals import own_rulings
from judge.tables.undoing import undoing
from judge.tabletop import Draft, EventKind, setting
from judge.web.rates import require_rate
from judge.web.tables.access import AT_TABLE, begun_at, open_table, page_after_form, phone, render, table_url
from judge.web.tables.club import send_to_club
from judge.web.visitor import directory

blueprint = Blueprint("tables_recording", __name__, url_prefix=AT_TABLE)
blueprint.add_app_template_global(undoing)
blueprint.add_app_template_global(keeping)


@blueprint.app_template_global()
def event_value(*drafts: Draft) -> str:
    """Whole events, as the value of the button that records them."""
    return json.dumps([[draft.kind, draft.fields] for draft in drafts])


@blueprint.app_template_global()
def draft_url(view: View, draft: Draft) -> str | None:
    """Where to give the fields that a draft lacks, or None if it has them all."""
    kind = view.setup.rules.event_kinds.get(draft.kind)
    if kind is None or all(fact.name in draft.fields for fact in kind.fields):
        return None
    given = {name: spell(value) for name, value in draft.fields.items()}
    return table_url(view, f"/new/{kind.name}", **given, since=begun_at(view))


@blueprint.get("/new")
def all_events(table_id: str, role: str) -> str:
    view = open_table(table_id, role)
    return render("events.html", view, drafts=choices.all_events(view))


@blueprint.get("/new/<name>")
def pick_field(table_id: str, role: str, name: str) -> str:
    view = open_table(table_id, role)
    kind = view.setup.rules.event_kinds.get(name)
    given = _fields_in_address(view, kind) if kind else {}
    fact = next((fact for fact in kind.fields if fact.name not in given), None) if kind else None
    if kind is None or fact is None:
        raise NotFoundError("error.page")
    offered = [
        (value, Draft(name, {**given, fact.name: value})) for value in choices.field_values(view, kind, fact, given)
    ]
    return render("pick.html", view, kind=kind, fact=fact, given=given, choices=offered, is_secret=kind.secret)


def _fields_in_address(view: View, kind: EventKind) -> dict[str, Value | None]:
    given = {fact.name: fact.parse(request.args[fact.name]) for fact in kind.fields if fact.name in request.args}
    for fact in kind.fields:
        if given.get(fact.name) is not None:
            require_value(fact.name, given[fact.name], view.state.options(fact))
    return given


@blueprint.get("/subjects/<subject>/<name>")
def pick_value(table_id: str, role: str, subject: str, name: str) -> str:
    view = open_table(table_id, role)
    fact = view.state.find_fact(subject, name)
    if fact is None:
        raise NotFoundError("error.page")
    offered = [(value, setting(subject, fact, value)) for value in choices.fact_values(view, subject, fact)]
    return render("pick.html", view, subject=subject, fact=fact, choices=offered, is_secret=fact.secret)


@blueprint.post("/events")
def record(table_id: str, role: str) -> ResponseReturnValue:
    try:
        drafts = [Draft(kind, dict(fields)) for kind, fields in parse_json(request.form.get("event", ""))]
    except (ValueError, TypeError):
        raise UserError("error.request") from None
    return submit(table_id, role, lambda view: typed(drafts))


@blueprint.post("/house-ruling")
def record_house_ruling(table_id: str, role: str) -> ResponseReturnValue:
    form = request.form
    fields = {"text": form.get("text", ""), "keep": "keep" in form}
    question = {"question": form["question"]} if form.get("question") else {}
    draft = Draft(HOUSE_RULING, fields | question)
    reply = make_response(submit(table_id, role, lambda view: [draft]))
    if "send" in form and reply.status_code == 303:
        view = directory().tables.view(table_id, role)
        recorded = well_formed(view, "", draft).fields
        for event in [event for event in own_rulings(view) if event.fields == recorded][-1:]:
            send_to_club(view, event)
    return reply


def submit(table_id: str, role: str, drafts: Callable[[View], Sequence[Draft]]) -> ResponseReturnValue:
    """Record what a form asks for. If that is stopped, the same form is offered again, so nothing is entered twice."""
    view = open_table(table_id, role)
    require_rate("table-write")
    version = request.form.get("version", type=int)
    if version is None:
        raise FactError("error.version")
    # The same form at the same version is the same event, so a retry or a double tap is stored once.
    # The phone is in it so that nobody else can work the id out, or the form from the id.
    sent = repr((phone(), role, request.full_path, sorted(request.form.items(multi=True))))
    event_id = hashlib.sha256(sent.encode(errors="replace")).hexdigest()[:32]
    try:
        directory().tables.append(table_id, role, event_id, version, drafts, "override" in request.form)
    except ConflictError:
        view = directory().tables.view(table_id, role)
        return render(
            "conflict.html", view, missed=history(view)[max(version, 0) :], drafts=_preview(view, drafts)
        ), 409
    except ObjectionError as error:
        return render("objection.html", view, stop=error, drafts=_preview(view, drafts)), 422
    return redirect(page_after_form(view), 303)


def _preview(view: View, drafts: Callable[[View], Sequence[Draft]]) -> list[Event]:
    return [well_formed(view, "", draft) for draft in few(drafts(view))]
