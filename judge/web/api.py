"""The JSON API. docs/api.md describes it."""

from flask import Blueprint, request

from judge.checker.answers import Answers
from judge.checker.deciding import decide
from judge.errors import UserError
from judge.json_input import parse_json
from judge.search.engine import MOST_RESULTS
from judge.web.visitor import directory, games, search_engine, speak, voice
from judge.wording import Json
from judge.wording.offers import offers_json
from judge.wording.passages import passage_json
from judge.wording.question_json import checks_json, ruling_json
from judge.wording.search_results import search_json

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.before_app_request
def refuse_unknown_language() -> None:
    """A page falls back to another language, but a program should hear of its mistake."""
    if request.path.startswith("/api/"):
        _speak(request.args.get("lang"))


@blueprint.get("/search")
def search() -> Json:
    limit = request.args.get("limit", type=int) if request.args.get("limit") else 10
    if limit is None:
        raise UserError("error.limit", most=MOST_RESULTS)
    results = search_engine().search(
        request.args.get("q", ""), game=request.args.get("game"), faq_only=request.args.get("faq") == "1", limit=limit
    )
    return search_json(voice(), results)


@blueprint.post("/ask")
def ask() -> Json:
    """Posted, since a sentence may hold a secret."""
    body = read_body("q", "game")
    text, game = _text_in(body, "q"), _text_in(body, "game")
    found = search_engine().search(text, game=game)
    return offers_json(voice(), directory().sentences().offers(text, found, voice().lang, game))


@blueprint.get("/passages/<path:unit_id>")
def passage(unit_id: str) -> Json:
    return passage_json(voice(), unit_id)


@blueprint.get("/checks")
def checks() -> Json:
    return checks_json(voice(), games())


@blueprint.post("/checks/<game>/<name>")
def check(game: str, name: str) -> Json:
    body = read_body("facts")
    question = games().question(f"{game}/{name}")
    return ruling_json(voice(), decide(Answers.from_values(question, object_in(body, "facts"))))


def read_body(*fields: str) -> Json:
    """The request's JSON object. If fields are named, any other but `lang` is refused, as it would be a mistake."""
    try:
        body = parse_json(request.get_data() or "{}")
    except ValueError:
        raise UserError("error.json") from None
    if not isinstance(body, dict):
        raise UserError("error.json")
    _speak(body.pop("lang", None))
    for name in body:
        if fields and name not in fields:
            raise UserError("error.json-field", field=name, fields=", ".join([*fields, "lang"]))
    return body


def object_in(body: Json, field: str) -> Json:
    value = {} if body.get(field) is None else body[field]
    if not isinstance(value, dict):
        raise UserError("error.json-object", field=field)
    return value


def _text_in(body: Json, field: str) -> str:
    value = "" if body.get(field) is None else body[field]
    if not isinstance(value, str):
        raise UserError("error.json-text", field=field)
    return value


def _speak(lang: object) -> None:
    if lang not in (None, ""):
        speak(voice().library.require_readable(str(lang)))
