"""The edition's pages in the current voice, under the addresses that they have in the app."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from flask import get_template_attribute

from judge.checker.answers import Answers
from judge.games import all_questions, questions_on
from judge.library.library import Library
from judge.library.units import Unit
from judge.replies import Json
from judge.replies.passages import passage_url
from judge.search.analysis import name_key
from judge.web.checks import by_moment
from judge.web.reader import voice

MOST_RESULTS = 20


def included(library: Library, with_books: bool) -> list[Unit]:
    """Every entry of the edition, in every language that has it."""
    return [unit for unit in library.entries() if with_books or not unit.book]


def render_language(units: list[Unit], day: date) -> Json:
    library, lang = voice().library, voice().lang
    entries = [library.entry(unit_id, lang) for unit_id in dict.fromkeys(unit.id for unit in units)]
    say = voice().say
    return {
        "header": _render("frame", "header", day=_long_date(day)),
        "footer": say("page.unofficial"),
        "pages": dict(_pages(entries)),
        "entries": {
            unit.id: {
                "body": _render("entry", "body", unit=unit),
                "sheet": _render("entry", "sheet", unit=unit, rule=library.get(unit.rule, lang)),
                "result": _render("entry", "result", unit=unit, above=_above(unit), checks=questions_on(unit.rule_id)),
            }
            for unit in entries
        },
        "counts": [say("search.nothing"), *(say("search.count", count=n) for n in range(1, MOST_RESULTS + 1))],
        "labels": {
            "back": say("page.back"),
            "close": say("page.close"),
            "guesses": say("search.guesses"),
            "answerPrivately": say("ruling.answer-privately"),
            "showSecret": say("ruling.show-secret"),
            "definiteOnly": say("offline.definite-only"),
            "alternatives": say("ruling.alternatives"),
            "useReading": say("ruling.use-reading"),
            "ourReading": say("basis.reading"),
            "followUp": say("check.follow-up"),
            "reasons": say("ruling.reasons"),
            "soFar": say("ruling.so-far"),
            "answers": say("ruling.answers"),
            "restart": say("check.restart"),
        },
        "missing": _render("frame", "missing"),
    }


def _pages(entries: list[Unit]) -> Iterator[tuple[str, str]]:
    library = voice().library
    games = [game for game in library.games if any(unit.game == game for unit in entries)]
    yield "/", _render("frame", "home", games=games)
    for game in games:
        yield from _game_pages(game, [unit for unit in entries if unit.game == game])

    questions = [question for question in all_questions().values() if question.game in games]
    with_checks = sorted({question.game for question in questions})
    for game in ["", *with_checks]:
        groups = by_moment(question for question in questions if game in ("", question.game))
        address = f"/checks?game={game}" if game else "/checks"
        yield address, _render("frame", "checks", game=game, games=with_checks, groups=groups)
    for question in questions:
        yield f"/checks/{question.id}", _render("frame", "check", question=question)


def _game_pages(game: str, entries: list[Unit]) -> Iterator[tuple[str, str]]:
    library, lang = voice().library, voice().lang
    questions = [question for question in all_questions().values() if question.game == game]
    children: dict[str | None, list[Unit]] = defaultdict(list)
    for passage in library.of_game(game, "passage", lang):
        children[library.parent_id(passage.id)].append(passage)
    books = [library.books[book] for book in dict.fromkeys(unit.book for unit in entries if unit.book)]
    terms = sorted(library.of_game(game, "term", lang), key=lambda term: name_key(term.reading or term.title))

    yield f"/games/{game}", _render("game", "contents", game=game, children=children, books=books, checks=questions)
    yield f"/games/{game}/faq", _render("game", "faq", game=game)
    yield f"/games/{game}/glossary", _render("game", "glossary", game=game, terms=terms)
    for book in books:
        yield f"/books/{book.id}", _render("game", "book", book=book)

    in_order: dict[str, list[Unit]] = defaultdict(list)
    for unit in entries:
        in_order[unit.book or unit.kind].append(unit)
    for units in in_order.values():
        for previous, unit, following in zip([None, *units[:-1]], units, [*units[1:], None], strict=True):
            page = _render(
                "entry",
                "page",
                unit=unit,
                above=_above(unit),
                children=children.get(unit.id, []),
                twins=library.attached(unit.id, "passage", lang) if books else [],
                checks=questions_on(unit.rule_id),
                examples=[
                    (example, Answers(question, example.facts))
                    for question in questions
                    for example in question.examples
                    if example.passage == unit.id
                ],
                previous=previous,
                following=following,
            )
            yield passage_url(unit.id), page


def _above(unit: Unit) -> Unit | None:
    """The rule that an entry hangs under, else the passage that it is part of."""
    library = voice().library
    return library.get(unit.rule or library.parent_id(unit.id) or "", voice().lang)


def _render(template: str, macro: str, **arguments: object) -> str:
    return str(get_template_attribute(f"offline/{template}.html", macro)(**arguments))


def _long_date(day: date) -> str:
    try:
        return format_date(day, "long", Locale.parse(voice().lang, sep="-"))
    except (UnknownLocaleError, ValueError):
        return day.isoformat()
