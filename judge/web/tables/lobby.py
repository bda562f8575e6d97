"""My tables, and starting, importing, repeating and deleting one."""

import json
import re
from contextlib import suppress

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.errors import DataError, FactError, UserError
from judge.games import table_games
from judge.play import HOUSE, setting
from judge.replies.tables import TableWording
from judge.tables.exchange import export_table, read_export
from judge.tables.log import INVITATION, REFEREE
from judge.tables.setup import Setup, find_table_game, readings_of
from judge.tables.store import first_events
from judge.web.rates import require_rate
from judge.web.reader import service, voice
from judge.web.tables.access import AT_TABLE, enter, open_table, phone, require_link
from judge.web.tables.api import allow_import

blueprint = Blueprint("tables_lobby", __name__)


@blueprint.get("/tables")
def my_tables() -> str:
    tables = service().tables
    held = tables.links.held_by(phone())
    seated = {table_id for table_id, role in held if role != INVITATION}
    mine = [
        (table_id, role, TableWording(voice(), setup), started.astimezone())
        for table_id, role in held
        if role != INVITATION or table_id not in seated
        for _, setup, started in tables.describe(table_id)
    ]
    return render_template("tables/mine.html", mine=mine, games=table_games())


@blueprint.app_template_global()
def my_latest_table(game: str) -> tuple[str, Setup] | None:
    """Its address and set-up, if the table that this phone last sat down at is of that game."""
    if "phone" not in request.cookies:
        return None
    tables = service().tables
    # A quick check needs no database, and has to go on working without one.
    with suppress(DataError):
        seats = [(table_id, role) for table_id, role in tables.links.held_by(phone()) if role != INVITATION]
        for table_id, role in seats[:1]:
            for _, setup, _ in tables.describe(table_id):
                if setup.game == game:
                    return f"/tables/{table_id}/{role}", setup
    return None


@blueprint.get("/tables/new/<game>")
def start_form(game: str, problem: str = "") -> str:
    return render_template(
        "tables/start.html", rules=find_table_game(game), readings=readings_of(game), problem=problem
    )


@blueprint.post("/tables/new/<game>")
def start(game: str) -> ResponseReturnValue:
    require_rate("new-table")
    form = request.form
    names = [name for name in re.split(r"[\n,、，]", form.get("players", "")) if name.strip()]
    given = {"referee": form.get("referee") == "yes", "under_way": "under_way" in form, "track": form.getlist("track")}
    try:
        setup = Setup.from_json({"game": game, "players": names, **given})
    except FactError as error:
        return start_form(game, voice().explain(error)), 422
    readings = [
        setting(HOUSE, fact, fact.parse(form[f"house.{name}"]))
        for name, (_, fact) in readings_of(game).items()
        if form.get(f"house.{name}")
    ]
    table_id = service().tables.create(setup, first_events(setup, readings), with_invitation=True)
    return enter(table_id, REFEREE if setup.referee else INVITATION)


@blueprint.post("/tables/import")
def import_table() -> ResponseReturnValue:
    allow_import()
    if "file" not in request.files:
        raise UserError("error.field-missing", field="file")
    setup, events = read_export(request.files["file"].read())
    tables = service().tables
    table_id = tables.create(setup, events, with_invitation=True)
    if not setup.referee:
        # A seat with secrets cannot be taken by invitation, and whoever has the file knows them already.
        for seat in {event.secret_of for event in events if event.secret_of}:
            tables.links.remember(phone(), table_id, seat)
    return enter(table_id, REFEREE if setup.referee else INVITATION)


@blueprint.get(f"{AT_TABLE}/export")
def export(table_id: str, role: str) -> Response:
    view = open_table(table_id, role)
    return Response(
        json.dumps(export_table(view), ensure_ascii=False, indent=1),
        mimetype="application/json",
        headers={"Content-Disposition": f"attachment; filename=judge-{view.setup.game}-{table_id}.json"},
    )


@blueprint.post(f"{AT_TABLE}/again")
def play_again(table_id: str, role: str) -> ResponseReturnValue:
    require_link(table_id, role)
    require_rate("new-table")
    return redirect(f"/tables/{service().tables.play_again(table_id, role)}/{role}", 303)


@blueprint.post(f"{AT_TABLE}/delete")
def delete(table_id: str, role: str) -> ResponseReturnValue:
    require_link(table_id, role)
    service().tables.delete(table_id, role)
    return redirect("/tables", 303)
