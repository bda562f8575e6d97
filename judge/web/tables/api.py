"""The table routes of the JSON API."""

from collections.abc import Sequence

from flask import Blueprint, Response, jsonify, request
from flask.typing import ResponseReturnValue

from judge.checker.deciding import decide
from judge.errors import FactError, ForbiddenError, UnauthorizedError
from judge.tables import interview
from judge.tables.admitting import ObjectionError, read_event_id, typed
from judge.tables.announcements import announcement, digest
from judge.tables.export_file import LARGEST_FILE, read_export
from judge.tables.log import ANNOUNCED, INVITATION, ONLOOKER, REFEREE, View
from judge.tables.setup import SETUP_FIELDS, Setup, table_name
from judge.tabletop import Draft
from judge.web.api import object_in, read_body
from judge.web.rates import require_rate, require_room_to_copy
from judge.web.visitor import directory, games, voice
from judge.wording import Json
from judge.wording.club_rulings import rulings_json
from judge.wording.question_json import ruling_json
from judge.wording.table_json import table_json
from judge.wording.tables import TableWording

blueprint = Blueprint("tables_api", __name__, url_prefix="/api/tables")


def _role_at(table_id: str, *, even_deleted: bool = False) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    tables = directory().tables
    found, role = tables.links.resolve(token.strip() if scheme.lower() == "bearer" else "", even_deleted=even_deleted)
    if found != table_id:
        raise UnauthorizedError("error.link")
    if role == INVITATION:
        raise ForbiddenError("error.only-an-invitation")
    tables.seating.use_token(table_id, role)
    return role


def _view(table_id: str) -> View:
    return directory().tables.view(table_id, _role_at(table_id))


@blueprint.after_request
def keep_out_of_caches(response: Response) -> Response:
    response.cache_control.no_store = True
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


@blueprint.post("")
def create() -> tuple[Json, int]:
    require_rate("new-table")
    body = read_body(*SETUP_FIELDS, "name", "house_rules")
    setup, name = Setup.from_json(games(), body), table_name(body.get("name"))
    return _created(directory().tables.start(setup, object_in(body, "house_rules"), name=name), setup)


@blueprint.post("/import")
def import_table() -> tuple[Json, int]:
    allow_import()
    setup, events, started, name = read_export(games(), request.get_data())
    return _created(directory().tables.create(setup, events, copy_of=started, name=name), setup)


def allow_import() -> None:
    require_rate("new-table")
    request.max_content_length = LARGEST_FILE
    if (size := request.content_length or 0) <= LARGEST_FILE:
        require_room_to_copy(size)


def _created(table_id: str, setup: Setup) -> tuple[Json, int]:
    tokens = directory().tables.links.tokens(table_id)
    seats = {seat: tokens[seat] for seat in setup.seats}
    return {
        "id": table_id,
        "referee_token": tokens.get(REFEREE),
        "table_token": tokens[ONLOOKER],
        "seat_tokens": seats,
    }, 201


@blueprint.get("/<table_id>")
def read(table_id: str) -> ResponseReturnValue:
    generation, view = directory().tables.generation(), _view(table_id)
    name, known = directory().tables.name_and_news(table_id)
    club = {"name": name, "club_rulings": rulings_json(voice(), voice().library.club.since(view.setup.game, known))}
    tag = f"{view.version}-{generation}-{voice().lang}-{digest(club)}"
    is_current = request.if_none_match.contains_weak(tag)
    response = Response(status=304) if is_current else jsonify(table_json(voice(), view) | club)
    response.set_etag(tag)
    return response


@blueprint.get("/<table_id>/export")
def export(table_id: str) -> Response:
    return Response(directory().tables.export(_view(table_id)), mimetype="application/json")


@blueprint.delete("/<table_id>")
def delete(table_id: str) -> tuple[str, int]:
    directory().tables.delete(table_id, _role_at(table_id))
    return "", 204


@blueprint.post("/<table_id>/restore")
def restore(table_id: str) -> tuple[str, int]:
    role = _role_at(table_id, even_deleted=True)
    require_rate("link")
    directory().tables.restore(table_id, role)
    return "", 204


@blueprint.delete("/<table_id>/seat")
def give_back(table_id: str) -> tuple[str, int]:
    directory().tables.seating.give_back(table_id, _role_at(table_id))
    return "", 204


@blueprint.post("/<table_id>/events")
def record(table_id: str) -> tuple[Json, int]:
    role, fields = _role_at(table_id), read_body()
    require_rate("table-write")
    event_id, version = read_event_id(fields.pop("id", None)), fields.pop("version", None)
    override, kind = fields.pop("override", False), fields.pop("kind", "")
    if type(version) is not int:
        raise FactError("error.version")
    if type(override) is not bool:
        raise FactError("error.value", fact="override", value=override, values="true, false")

    def drafts(view: View) -> Sequence[Draft]:
        return _announcement(view, fields) if kind == ANNOUNCED else typed([Draft(kind, fields)])

    try:
        version, is_new = directory().tables.append(table_id, role, event_id, version, drafts, override)
    except ObjectionError as error:
        ruling = TableWording(voice(), _view(table_id).setup).objection(error.objection)
        ruling["private"] = error.is_private
        return {"error": voice().sentences(ruling["text"], voice().explain(error)), "objection": ruling}, 422
    return {"version": version}, 201 if is_new else 200


def _announcement(view: View, fields: Json) -> list[Draft]:
    return announcement(directory().tables.scribe, view, _interview(view, fields.get("question"), fields, aloud=True))


def _interview(view: View, question: object, body: Json, *, aloud: bool) -> interview.Interview:
    binding = view.setup.rules.binding(question)
    about = interview.read_about(binding, view.state, object_in(body, "about"))
    return interview.Interview.conduct(view, binding, about, object_in(body, "facts"), aloud=aloud)


@blueprint.post("/<table_id>/checks/<name>")
def check(table_id: str, name: str) -> Json:
    interview = _interview(_view(table_id), name, read_body("about", "facts"), aloud=False)
    ruling = decide(interview.answers)
    return ruling_json(voice(), ruling) | {"private": interview.is_private(ruling)}
