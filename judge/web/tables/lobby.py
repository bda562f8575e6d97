"""My tables, and starting, importing, repeating and deleting one."""

import hashlib
import re
import secrets
from contextlib import suppress

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.errors import DataError, FactError, UnauthorizedError, UserError
from judge.tables.export_file import read_export
from judge.tables.life_cycle import RESTORABLE_FOR, Starter
from judge.tables.log import INVITATION, REFEREE
from judge.tables.setup import Setup, split_names, table_name
from judge.web.rates import require_rate, require_room_to_copy
from judge.web.tables.access import AT_TABLE, home_url, open_table, phone, require_link
from judge.web.tables.api import allow_import
from judge.web.visitor import directory, games, voice
from judge.wording.tables import TableWording

blueprint = Blueprint("tables_lobby", __name__)


@blueprint.get("/tables")
def my_tables() -> str:
    mine = [
        (table, role, TableWording(voice(), table.setup))
        for table, role in directory().tables.of_phone(phone())
        if not table.restorable_until or table.may_be_changed_by(role)
    ]
    return render_template("tables/mine.html", mine=mine, games=games().tables)


@blueprint.app_template_global()
def my_latest_table(game: str) -> tuple[str, Setup] | None:
    """Its address and set-up, if the table that this phone last sat down at is of that game."""
    if "phone" not in request.cookies:
        return None
    # A quick check needs no database, and has to go on working without one.
    with suppress(DataError):
        for table, role in directory().tables.of_phone(phone()):
            if role != INVITATION and not table.restorable_until:
                return (home_url(table.id, role), table.setup) if table.setup.game == game else None
    return None


@blueprint.app_template_global()
def form_id() -> str:
    """Tells a form that is sent twice from two that are alike."""
    phone()  # Both sendings have to come with the same cookie.
    return secrets.token_hex(8)


def _starter(file: bytes = b"") -> Starter:
    sent = repr((phone(), request.full_path, sorted(request.form.items(multi=True)))).encode() + file
    return Starter(phone(), hashlib.sha256(sent).hexdigest() if "form" in request.args else None)


def _enter(table_id: str, setup: Setup) -> ResponseReturnValue:
    return redirect(home_url(table_id, REFEREE if setup.referee else INVITATION), 303)


@blueprint.get("/tables/new/<game>")
def start_form(game: str, problem: str = "", as_typed: str = "") -> str:
    rules = games().table(game)
    return render_template(
        "tables/start.html", rules=rules, readings=rules.readings, problem=problem, as_typed=as_typed
    )


@blueprint.post("/tables/new/<game>")
def start(game: str) -> ResponseReturnValue:
    require_rate("new-table")
    form = request.form
    names = split_names(form.get("players", ""))
    if len(names) == 1 and re.search("[,，]", names[0]) and form.get("as_typed") != names[0]:
        return start_form(game, voice().say("seats.one-name-or-two", name=names[0]), names[0]), 422
    given = {"referee": form.get("referee") == "yes", "track": form.getlist("track")}
    ticks = {name: name in form for name in ("under_way", "shared_phones", "club_log")}
    try:
        setup = Setup.from_json(games(), {"game": game, "players": names, **given, **ticks})
        called = table_name(form.get("name"))
    except FactError as error:
        return start_form(game, voice().explain(error)), 422
    chosen = {name: fact for name, (_, fact) in setup.rules.readings.items() if form.get(f"house.{name}")}
    house_rules = {name: fact.parse(form[f"house.{name}"]) for name, fact in chosen.items()}
    return _enter(directory().tables.start(setup, house_rules, _starter(), called), setup)


@blueprint.post("/tables/import")
def import_table() -> ResponseReturnValue:
    allow_import()
    if "file" not in request.files:
        raise UserError("error.field-missing", field="file")
    file = request.files["file"].read()
    setup, events, started, name = read_export(games(), file, club_log="club_log" in request.form)
    return _enter(directory().tables.create(setup, events, _starter(file), copy_of=started, name=name), setup)


@blueprint.get(f"{AT_TABLE}/export")
def export(table_id: str, role: str) -> Response:
    view = open_table(table_id, role)
    download = {"Content-Disposition": f"attachment; filename=judge-{view.setup.game}-{table_id}.json"}
    return Response(directory().tables.export(view), mimetype="application/json", headers=download)


@blueprint.post(f"{AT_TABLE}/again")
def play_again(table_id: str, role: str) -> ResponseReturnValue:
    require_link(table_id, role)
    require_rate("new-table")
    return redirect(home_url(directory().tables.play_again(table_id, role, require_room_to_copy), role), 303)


@blueprint.app_template_global()
def deletion(table_id: str, role: str) -> tuple[list[str], int]:
    """The other seats that keep this link from deleting the table, and for how many days it could be restored."""
    return directory().tables.others_seated(table_id, role), RESTORABLE_FOR.days


def _require_own(table_id: str, role: str) -> None:
    """Whether or not the table has been deleted."""
    if role not in directory().tables.links.roles_held(phone(), table_id):
        raise UnauthorizedError("error.link")
    require_rate("link")


@blueprint.post(f"{AT_TABLE}/delete")
def delete(table_id: str, role: str) -> ResponseReturnValue:
    _require_own(table_id, role)
    directory().tables.delete(table_id, role)
    return redirect("/tables", 303)


@blueprint.post(f"{AT_TABLE}/restore")
def restore(table_id: str, role: str) -> ResponseReturnValue:
    _require_own(table_id, role)
    directory().tables.restore(table_id, role)
    return redirect(home_url(table_id, role), 303)
