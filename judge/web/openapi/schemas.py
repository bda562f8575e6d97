"""JSON Schemas: of requests, from the games' declarations, and of replies."""

from collections.abc import Iterable, Mapping

from judge.checker import AnyFact, Question
from judge.games.catalogue import Catalogue
from judge.library.units import NATURES, READING
from judge.tables.admitting import LONGEST_ID, LONGEST_RULING
from judge.tables.export_file import FORMAT, FORMAT_VERSION
from judge.tables.log import ANNOUNCED, HOUSE_RULING, UNDO
from judge.tables.setup import LONGEST_NAME, Setup
from judge.tabletop import SET, Binding, EventKind, TableGame
from judge.wording import Json

TEXT: Json = {"type": "string"}
INTEGER: Json = {"type": "integer"}
BOOLEAN: Json = {"type": "boolean"}
OBJECT: Json = {"type": "object"}
VALUE: Json = {"type": ["string", "integer", "boolean"]}


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def one_of(values: Iterable[object]) -> Json:
    return {"enum": list(values)}


def list_of(items: Json) -> Json:
    return {"type": "array", "items": items}


def map_of(values: Json) -> Json:
    return {"type": "object", "additionalProperties": values}


def or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def reply(**fields: Json) -> Json:
    """Open, since later releases may add fields."""
    return {"type": "object", "properties": fields, "required": list(fields)}


def closed(required: Mapping[str, Json], optional: Mapping[str, Json]) -> Json:
    properties = {**required, **optional}
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def body(required: Mapping[str, Json], optional: Mapping[str, Json]) -> Json:
    return closed(required, {**optional, "lang": ref("Language")})


def _line(longest: int) -> Json:
    return {"type": "string", "minLength": 1, "maxLength": longest}


def facts(declared: Iterable[AnyFact]) -> Json:
    return closed({}, {fact.name: _answer(fact) for fact in declared})


def _answer(fact: AnyFact) -> Json:
    if not fact.is_typed:
        return one_of([*fact.values, None])
    maximum = {} if fact.or_more else {"maximum": fact.values[-1]}
    return or_null({"type": "integer", "minimum": fact.values[0], **maximum})


def check_request(question: Question) -> Json:
    return body({}, {"facts": facts(question.facts)})


def table_check_request(binding: Binding) -> Json:
    about = closed({}, {who.name: one_of(who.values) for who in binding.about})
    return body({}, {"about": about, "facts": facts(binding.question.facts)})


def _setup(game: TableGame) -> tuple[Json, Json]:
    counts = {"minItems": game.player_counts[0], "maxItems": game.player_counts[-1]}
    required = {"game": {"const": game.id}, "players": list_of(_line(LONGEST_NAME)) | counts}
    choices = dict.fromkeys(("referee", "under_way", "shared_phones", "club_log"), BOOLEAN)
    return required, choices | {"track": list_of(one_of(game.tracking)), "name": TEXT | {"maxLength": LONGEST_NAME}}


def _new_table(game: TableGame) -> Json:
    required, optional = _setup(game)
    return body(required, optional | {"house_rules": facts(fact for _, fact in game.readings.values())})


def _export(game: TableGame) -> Json:
    required, optional = _setup(game)
    events = list_of(reply(id=_line(LONGEST_ID), kind=TEXT, author=TEXT))
    whole = reply(format={"const": FORMAT}, format_version={"const": FORMAT_VERSION}, **required, events=events)
    optional |= {"started": TEXT | {"format": "date-time"}, "club_readings": map_of(VALUE)}
    return whole | {"properties": whole["properties"] | optional}


def _event(kind: str, required: Mapping[str, Json], optional: Mapping[str, Json]) -> Json:
    envelope = {"id": _line(LONGEST_ID), "version": INTEGER | {"minimum": 0}, "kind": {"const": kind}}
    return {"title": kind} | body({**envelope, **required}, {**optional, "override": BOOLEAN})


def _declared_event(kind: EventKind) -> Json:
    required = {fact.name: one_of(fact.values) for fact in kind.fields if fact.name not in kind.optional}
    optional = {fact.name: one_of([*fact.values, None]) for fact in kind.fields if fact.name in kind.optional}
    return _event(kind.name, required, optional)


def _events(game: TableGame) -> Json:
    question = one_of(game.question_bindings)
    events = [
        *map(_declared_event, game.events),
        _event(UNDO, {"target": _line(LONGEST_ID)}, {"secret_of": or_null(TEXT)}),
        _event(ANNOUNCED, {"question": question}, {"about": OBJECT, "facts": OBJECT}),
        _event(HOUSE_RULING, {"text": _line(LONGEST_RULING)}, {"keep": BOOLEAN, "question": question}),
    ]
    largest = Setup(Catalogue(tables={game.id: game}), game.id, ("",) * game.player_counts[-1]).first_state()
    for kind, kept in largest.keeps.items():
        for fact in kept.values():
            fields = {"subject": one_of(largest.of_kind(kind)), "fact": {"const": fact.name}}
            events.append(_event(SET, fields | {"value": one_of([*fact.values, None])}, {}))
    return {"anyOf": events}


def components(languages: Iterable[str], catalogue: Catalogue) -> Json:
    games = catalogue.tables.values()
    steps = list_of(reply(text=TEXT, cites=list_of(TEXT), reading=BOOLEAN))
    entry = {"id": TEXT, "rule": TEXT, "game": TEXT, "lang": TEXT, "kind": TEXT, "title": TEXT, "url": TEXT}
    club_rulings = list_of(ref("ClubRuling"))
    entry |= {"number": or_null(TEXT), "club_rulings": club_rulings}
    fact = reply(
        name=TEXT,
        values=list_of(VALUE),
        labels=list_of(TEXT),
        question=TEXT,
        secret=BOOLEAN,
        default=or_null(VALUE),
        number=or_null(reply(min=INTEGER, max=or_null(INTEGER), common=list_of(INTEGER))),
    )
    objection = reply(text=TEXT, steps=steps, private=BOOLEAN)
    marks = dict.fromkeys(("secret", "override", "retracted", "obsolete"), BOOLEAN)
    doubts = dict.fromkeys(("stale", "untranslated", "edited"), list_of(TEXT))
    cases = list_of(reply(when=map_of(list_of(VALUE)), outcome=or_null(TEXT), details=OBJECT))
    return {
        "Language": one_of(languages),
        "NewTable": {"anyOf": list(map(_new_table, games))},
        "Export": {"anyOf": list(map(_export, games))},
        "Event": {"anyOf": [ref(f"{game.id}-event") for game in games]},
        **{f"{game.id}-event": _events(game) for game in games},
        "Error": reply(error=TEXT) | {"properties": {"error": TEXT, "objection": objection}},
        "ClubRuling": reply(
            id=TEXT,
            text=TEXT,
            lang=TEXT,
            by=TEXT,
            date=TEXT | {"format": "date"},
            kind=one_of([*NATURES, READING]),
            game=TEXT,
            title=TEXT,
            rules=list_of(TEXT),
            entry=or_null(TEXT),
            question=or_null(TEXT),
            reading=or_null(reply(fact=TEXT, value=VALUE)),
            warning=or_null(TEXT),
        ),
        "Results": reply(
            results=list_of(reply(**entry, snippet=TEXT, stale=BOOLEAN, warning=or_null(TEXT))),
            confident=BOOLEAN,
            corrected=or_null(TEXT),
            notices=list_of(TEXT),
        ),
        "Offers": reply(
            candidates=list_of(reply(question=TEXT, title=TEXT, facts=map_of(VALUE), because=map_of(TEXT))),
            confident=BOOLEAN,
        ),
        "Passage": reply(
            **entry,
            text=TEXT,
            page=or_null(INTEGER),
            basis=or_null(TEXT),
            authority=list_of(TEXT),
            stale=BOOLEAN,
            warning=or_null(TEXT),
        ),
        "Checks": reply(
            checks=list_of(reply(id=TEXT, title=TEXT, outcomes=list_of(TEXT), facts=list_of(fact), **doubts)),
            unavailable=map_of(TEXT),
        ),
        "Ruling": reply(
            status=one_of(["decided", "needs-facts", "not-covered"]),
            outcome=or_null(TEXT),
            details=OBJECT,
            next=or_null(reply(question=TEXT, facts=map_of(VALUE))),
            text=TEXT,
            needs=list_of(TEXT),
            private=BOOLEAN,
            steps=steps,
            club_rulings=club_rulings,
            **doubts,
            alternatives=list_of(reply(fact=TEXT, value=VALUE, outcome=or_null(TEXT), text=TEXT, cases=cases)),
            changes=list_of(reply(fact=TEXT, values=list_of(VALUE), outcome=or_null(TEXT), text=TEXT)),
            possible=list_of(
                reply(outcome=or_null(TEXT), details=OBJECT, depends_on=map_of(list_of(VALUE)), text=TEXT)
            ),
        ),
        "Links": reply(id=TEXT, referee_token=or_null(TEXT), table_token=TEXT, seat_tokens=map_of(TEXT)),
        "Table": reply(
            game=TEXT,
            players=list_of(TEXT),
            referee=BOOLEAN,
            under_way=BOOLEAN,
            shared_phones=BOOLEAN,
            track=list_of(TEXT),
            name=TEXT,
            club_log=BOOLEAN,
            club_readings=map_of(VALUE),
            club_rulings=club_rulings,
            role=TEXT,
            version=INTEGER,
            state=map_of(map_of(VALUE)),
            remaining=map_of(map_of(list_of(VALUE))),
            events=list_of(reply(id=TEXT, kind=TEXT, author=TEXT, **marks)),
            prompts=list_of(TEXT),
        ),
        "Version": reply(version=INTEGER),
    }
