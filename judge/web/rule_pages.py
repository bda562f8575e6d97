"""Contents, passages, FAQ, glossary and the print layout."""

import gzip
from datetime import date

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.library.units import Unit
from judge.web.visitor import games, second_language, voice
from judge.wording import Json
from judge.wording.contents import by_parent, rule_beside, sorted_terms, texts_beside
from judge.wording.question_filter import question_words
from judge.wording.questions import unavailable

blueprint = Blueprint("rule_pages", __name__)

COMPRESSED_FROM = 30_000


@blueprint.after_request
def compress(response: Response) -> Response:
    """A whole glossary is large. Only these pages: with a secret in it, a compressed page's size could give it away."""
    response.vary.add("Accept-Encoding")
    if (response.content_length or 0) > COMPRESSED_FROM and request.accept_encodings["gzip"]:
        response.data, response.content_encoding = gzip.compress(response.data, 5), "gzip"
    return response


@blueprint.get("/games/<game>")
def contents(game: str) -> str:
    library = voice().library
    library.require_game(game)
    return render_template(
        "contents.html",
        game=game,
        children=by_parent(library, library.of_game(game, "passage", voice().lang)),
        books=library.books_of(game),
        has_checks=bool(games().questions_of(game)),
        problem=unavailable(voice(), games()).get(game),
    )


@blueprint.get("/games/<game>/faq")
def faq(game: str) -> str:
    voice().library.require_game(game)
    return render_template("faq.html", game=game)


@blueprint.get("/games/<game>/glossary")
def glossary(game: str) -> str:
    voice().library.require_game(game)
    return render_template("glossary.html", game=game, terms=sorted_terms(voice(), game))


@blueprint.get("/games/<game>/rulings")
def club_rulings(game: str) -> str:
    voice().library.require_game(game)
    return render_template("club_rulings.html", game=game, beside=second_language(), today=date.today())


@blueprint.get("/games/<game>/print")
def print_game(game: str) -> str:
    voice().library.require_game(game)
    passages = voice().library.of_game(game, "passage", voice().lang)
    return render_template(
        "print.html", game=game, passages=passages, terms=sorted_terms(voice(), game), beside=second_language()
    )


@blueprint.get("/checks/words.json")
def words() -> Json:
    return question_words(voice().library, games())


@blueprint.get("/rules/<path:unit_id>")
def entry(unit_id: str) -> ResponseReturnValue:
    library, lang = voice().library, voice().lang
    unit = library.entry(library.absorbing(unit_id), lang)
    if unit.club:
        return redirect(f"/games/{unit.game}/rulings#{unit.id}")
    rule = rule_beside(voice(), unit)
    if "partial" in request.args:
        return render_template("sheet.html", unit=unit, rule=rule)

    book = library.siblings(unit, lang) if unit.kind == "passage" or unit.book else []
    neighbours: list[Unit | None] = [None, *book, None]
    position = neighbours.index(unit) if book else 0
    return render_template(
        "entry.html",
        game=unit.game,
        unit=unit,
        rule=rule,
        children=by_parent(library, book)[unit.id],
        beside=second_language() if not unit.book or library.is_translated(unit.id) else None,
        twins=texts_beside(voice(), unit),
        questions=games().questions_on(unit.rule_id),
        previous=neighbours[position - 1],
        following=neighbours[position + 1],
    )
