"""The API's OpenAPI description. Each question is a path of its own, so that its facts and values can be listed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from importlib.metadata import version

from flask import Blueprint

from judge.library.voice import Voice
from judge.search.engine import LONGEST_QUERY, MOST_RESULTS
from judge.tabletop import Binding
from judge.web.openapi import schemas
from judge.web.openapi.schemas import INTEGER, OBJECT, TEXT, one_of, ref
from judge.web.visitor import games, voice
from judge.wording import Json
from judge.wording.questions import QuestionWording

blueprint = Blueprint("openapi", __name__)

TABLE = "/api/tables/{table_id}"


@blueprint.get("/api/openapi.json")
def description() -> Json:
    speaker = voice()
    return {
        "openapi": "3.1.0",
        "info": {"title": "Judge", "version": version("judge")},
        "paths": _lookup_paths(speaker) | _check_paths(speaker) | _table_paths() | _table_check_paths(speaker),
        "components": {
            "schemas": schemas.components(speaker.library.languages, games()),
            "securitySchemes": {"link": {"type": "http", "scheme": "bearer", "description": "A table's token."}},
        },
    }


def _lookup_paths(speaker: Voice) -> Json:
    query = [
        _parameter("q", TEXT | {"minLength": 1, "maxLength": LONGEST_QUERY}, is_required=True),
        _parameter("game", one_of(speaker.library.games)),
        _parameter("faq", one_of(["0", "1"])),
        _parameter("limit", INTEGER | {"minimum": 1, "maximum": MOST_RESULTS, "default": 10}),
    ]
    sentence = schemas.body({"q": query[0]["schema"]}, {"game": query[1]["schema"]})
    examples = [unit.id for unit in speaker.library.sources() if unit.kind == "passage"][:1]
    passage = _parameter("id", TEXT | {"examples": examples}, "path", is_required=True)
    return {
        "/api/openapi.json": {"get": _operation("This description", {200: OBJECT})},
        "/api/search": {"get": _operation("The closest rules", {200: ref("Results")}, [404], parameters=query)},
        "/api/ask": {
            "post": _operation("The questions that a sentence may ask", {200: ref("Offers")}, [404], sentence)
        },
        "/api/passages/{id}": {"get": _operation("One text", {200: ref("Passage")}, [404], parameters=[passage])},
        "/api/checks": {"get": _operation("The questions and their facts", {200: ref("Checks")})},
    }


def _check_paths(speaker: Voice) -> Json:
    return {
        f"/api/checks/{question.id}": {
            "post": _operation(
                QuestionWording(speaker, question).title, {200: ref("Ruling")}, body=schemas.check_request(question)
            )
        }
        for question in games().questions.values()
    }


def _table_paths() -> Json:
    links, stored = {201: ref("Links")}, ref("Version")
    recording = _operation("Record an event", {201: stored, 200: stored}, [403, 404, 409, 429], ref("Event"))
    return {
        "/api/tables": {"post": _operation("Start a table", links, [404, 429], ref("NewTable"))},
        "/api/tables/import": {"post": _operation("Copy an exported table", links, [404, 429], ref("Export"))},
        TABLE: {
            "get": _with_link(_operation("The table, as this link sees it", {200: ref("Table"), 304: None}, [404])),
            "delete": _with_link(_operation("Delete the table", {204: None}, [403, 404])),
        },
        f"{TABLE}/restore": {"post": _with_link(_operation("Undo its deletion", {204: None}, [403, 404, 429]))},
        f"{TABLE}/seat": {"delete": _with_link(_operation("Give this seat back", {204: None}, [403]))},
        f"{TABLE}/export": {"get": _with_link(_operation("All that this link sees", {200: ref("Export")}, [404]))},
        f"{TABLE}/events": {"post": _with_link(recording)},
    }


def _table_check_paths(speaker: Voice) -> Json:
    # The table says which game is meant, and two games may have a question of the same name.
    by_name: dict[str, list[Binding]] = defaultdict(list)
    for game in games().tables.values():
        for name, binding in game.question_bindings.items():
            by_name[name].append(binding)
    paths = {}
    for name, namesakes in by_name.items():
        summary = " / ".join(QuestionWording(speaker, binding.question).title for binding in namesakes)
        body = {"anyOf": list(map(schemas.table_check_request, namesakes))}
        paths[f"{TABLE}/checks/{name}"] = {"post": _with_link(_operation(summary, {200: ref("Ruling")}, [404], body))}
    return paths


def _parameter(name: str, schema: Json, place: str = "query", *, is_required: bool = False) -> Json:
    return {"name": name, "in": place, "required": is_required, "schema": schema}


def _operation(
    summary: str,
    replies: Mapping[int, Json | None],
    errors: Iterable[int] = (),
    body: Json | None = None,
    parameters: Iterable[Json] = (),
) -> Json:
    refusals = dict.fromkeys([400, *errors, *([413, 422] if body else []), 503], ref("Error"))
    return {
        "summary": summary,
        "parameters": [*parameters, _parameter("lang", ref("Language"))],
        **({"requestBody": {"required": True, **_content(body)}} if body else {}),
        "responses": _responses({**replies, **refusals}),
    }


def _with_link(operation: Json) -> Json:
    return operation | {
        "security": [{"link": []}],
        "parameters": [_parameter("table_id", TEXT, "path", is_required=True), *operation["parameters"]],
        "responses": operation["responses"] | _responses({401: ref("Error"), 403: ref("Error")}),
    }


def _responses(replies: Mapping[int, Json | None]) -> Json:
    return {
        str(status): {"description": HTTPStatus(status).phrase, **(_content(schema) if schema else {})}
        for status, schema in replies.items()
    }


def _content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}
