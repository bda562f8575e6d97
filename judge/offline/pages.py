"""The bundle's pages in one language, under the addresses that they have in the app."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from babel import Locale, UnknownLocaleError
from babel.dates import format_date

from judge.library.units import CLUB_RULING, Unit
from judge.library.voice import Voice
from judge.offline.rendering import Renderer
from judge.wording import Json
from judge.wording.book_contents import contents, stretches
from judge.wording.contents import by_parent, rule_beside, sorted_terms, texts_beside, unit_above
from judge.wording.credits import page_notice, reading_label
from judge.wording.passages import passage_url
from judge.wording.question_links import by_moment
from judge.wording.side_by_side import pairing
from judge.wording.typesetting import typeset

MOST_RESULTS = 20


def render_language(render: Renderer, day: date) -> Json:
    library, lang, say = render.voice.library, render.voice.lang, render.voice.say
    entries = [library.entry(unit.id, lang) for unit in library.sources() if unit.kind not in ("message", CLUB_RULING)]
    return {
        "header": render("offline/frame", "header", day=_long_date(day, lang)),
        "isComplete": library.languages[lang].complete,
        "footer": page_notice(render.voice),
        "pages": dict(_pages(render, entries)),
        "entries": {unit.id: _entry(render, unit) for unit in entries},
        "counts": [say("search.nothing"), *(say("search.count", count=n) for n in range(1, MOST_RESULTS + 1))],
        "labels": {
            "back": say("page.back"),
            "close": say("page.close"),
            "outside": say("search.outside"),
            "guesses": say("search.guesses"),
            "absentSection": say("search.absent-section", number="$number"),
            "answerPrivately": say("ruling.answer-privately"),
            "several": say("answer.several"),
            "noneOfThese": say("answer.none-of-these"),
            "whatCounts": say("answer.what-counts"),
            "showSecret": say("ruling.show-secret"),
            "definiteOnly": say("offline.definite-only"),
            "contradicts": say("keypad.contradicts"),
            "alternatives": say("ruling.alternatives"),
            "useReading": say("ruling.use-reading"),
            "ourReading": reading_label(render.voice),
            "followUp": say("check.follow-up"),
            "reasons": say("ruling.reasons"),
            "soFar": say("ruling.so-far"),
            "answers": say("ruling.answers"),
            "sealed": say("check.sealed-online"),
            "unused": say("check.unused"),
            "restart": say("check.restart"),
        },
        "secondLanguage": {
            code: render("macros/ruling", "second_language_switch", beside=code, address=None)
            for code in ["", *library.languages]
        },
        "missing": render("offline/frame", "missing"),
    }


def _entry(render: Renderer, unit: Unit) -> Json:
    voice, checks = render.voice, render.games.questions_on(unit.rule_id)
    return {
        "body": render("macros/rules", "body", unit=unit),
        "sheet": render("offline/entry", "sheet", unit=unit, rule=rule_beside(voice, unit)),
        "result": render("offline/entry", "result", unit=unit, above=unit_above(voice, unit), checks=checks),
        "beside": {lang: _comparison(render, unit, lang) for lang in voice.library.languages if lang != unit.lang},
    }


def _comparison(render: Renderer, unit: Unit, lang: str) -> Json:
    """Each text is stored once, so the script is only told how to pair their paragraphs."""
    library = render.voice.library
    other = library.exact(unit.id, lang)
    return {
        "heading": " ".join(render("macros/common", "other_heading", unit=unit, lang=lang).split()),
        # In its own language's voice, as on its own pages, it is typeset only once.
        "pairs": other and pairing(typeset(render.voice, unit), typeset(Voice(library, lang), other)),
    }


def _pages(render: Renderer, entries: list[Unit]) -> Iterator[tuple[str, str]]:
    offered = [game for game in render.voice.library.games if any(unit.game == game for unit in entries)]
    yield "/", render("offline/frame", "home", games=offered)
    for game in offered:
        yield from _game_pages(render, game, [unit for unit in entries if unit.game == game])

    questions = [question for question in render.games.questions.values() if question.game in offered]
    with_checks = sorted({question.game for question in questions})
    for game in ["", *with_checks]:
        groups = by_moment(question for question in questions if game in ("", question.game))
        address = f"/checks?game={game}" if game else "/checks"
        yield address, render("macros/rules", "checks", game=game, games=with_checks, groups=groups)
    for question in questions:
        yield f"/checks/{question.id}", render("offline/frame", "check", question=question)


def _game_pages(render: Renderer, game: str, entries: list[Unit]) -> Iterator[tuple[str, str]]:
    voice, library, checks = render.voice, render.voice.library, render.games.questions_of(game)
    children = by_parent(library, library.of_game(game, "passage", voice.lang))
    books = library.books_of(game)

    yield f"/games/{game}", render("offline/game", "contents", game=game, children=children, books=books, checks=checks)
    yield f"/games/{game}/faq", render("macros/rules", "faq", game=game)
    yield f"/games/{game}/glossary", render("offline/game", "glossary", game=game, terms=sorted_terms(voice, game))
    yield f"/games/{game}/rulings", render("offline/game", "rulings", game=game)
    for book in books:
        yield f"/books/{book.id}", render("offline/game", "book", book=book, entries=contents(book, stretches(book)))
        children |= by_parent(library, library.siblings(book.passages[0], voice.lang))

    in_order: dict[str, list[Unit]] = defaultdict(list)
    for unit in entries:
        in_order[unit.book or unit.kind].append(unit)
    for units in in_order.values():
        for previous, unit, following in zip([None, *units[:-1]], units, [*units[1:], None], strict=True):
            page = render(
                "offline/entry",
                "page",
                unit=unit,
                rule=rule_beside(voice, unit),
                children=children.get(unit.id, []),
                twins=texts_beside(voice, unit),
                checks=render.games.questions_on(unit.rule_id),
                previous=previous,
                following=following,
            )
            yield passage_url(unit.id), page


def _long_date(day: date, lang: str) -> str:
    try:
        return format_date(day, "long", Locale.parse(lang, sep="-"))
    except (UnknownLocaleError, ValueError):
        return day.isoformat()
