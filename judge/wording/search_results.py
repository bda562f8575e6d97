"""Search results in the reader's language, whichever language they matched in."""

from dataclasses import replace
from typing import NamedTuple

from judge.library.bounded_cache import memoized
from judge.library.units import Unit
from judge.library.voice import Voice
from judge.search.analysis import tokens
from judge.search.engine import Results
from judge.search.highlighting import Highlightable, Highlighter
from judge.wording import Json
from judge.wording.book_contents import headings_above
from judge.wording.club_rulings import rulings_json
from judge.wording.contents import unit_above
from judge.wording.passages import caveat, passage_url


class Result(NamedTuple):
    unit: Unit
    """In the reader's language."""
    title: str
    snippet: str
    section: str
    """The rule or the book that it is found under."""
    match: str
    """If it was found by its text in another language: that text."""
    match_lang: str


def word_results(voice: Voice, results: Results) -> list[Result]:
    voice, highlighter = _from_searched(voice, results), Highlighter(results.terms)
    return [_word_result(voice, results, highlighter, hit.unit) for hit in results.hits]


def _from_searched(voice: Voice, results: Results) -> Voice:
    """The library that was searched can be older than the reader's, while a book is being indexed."""
    return replace(voice, library=results.library.falling_back_to(voice.fallbacks))


def _word_result(voice: Voice, results: Results, highlighter: Highlighter, found: Unit) -> Result:
    unit = voice.library.in_edition(found.id, voice.lang) or found
    shown = results.shown(unit)
    title = highlighter.whole(_numbered(unit.number, shown.title, unit.lang) if unit.number else shown.title)
    text = highlighter.snippet(shown.body)
    match = ""
    # A translation that is out of date finds its rule, but is not quoted beside the current text.
    if found.lang != unit.lang and "<mark>" not in text and not voice.library.is_stale(found):
        other = results.shown(found)
        match = highlighter.snippet(other.title.followed_by(" — ", other.body))
    return Result(unit, title, text, _section(voice, unit), match if "<mark>" in match else "", found.lang)


def _section(voice: Voice, unit: Unit) -> str:
    if unit.book:
        return " › ".join([voice.library.books[unit.book].title, *headings_above(voice, unit)])
    above = unit_above(voice, unit)
    return above.heading if above else ""


@memoized(megabytes=8)
def _numbered(number: str, title: Highlightable, lang: str) -> Highlightable:
    return Highlightable.of(number, tokens(number, lang)).followed_by(" " if title.text else "", title)


def search_notices(voice: Voice, results: Results) -> list[str]:
    notices = [voice.say("search.absent-section", number=number) for number in results.absent_sections]
    if not results.hits:
        return notices or [voice.say("search.nothing")]
    if results.is_outside:
        return [*notices, voice.say("search.outside")]
    return notices if results.confident else [*notices, voice.say("search.guesses")]


def search_json(voice: Voice, results: Results) -> Json:
    voice = _from_searched(voice, results)
    return {
        "results": [
            {
                "id": result.unit.id,
                "rule": result.unit.rule_id,
                "game": result.unit.game,
                "lang": result.unit.lang,
                "kind": result.unit.kind,
                "number": result.unit.number or None,
                "title": result.unit.title,
                "snippet": " / ".join(filter(None, [result.snippet, result.match])),
                "stale": voice.library.is_stale(result.unit),
                "warning": caveat(voice, result.unit) or None,
                "club_rulings": rulings_json(voice, voice.library.club.shown_on(result.unit)),
                "url": f"{passage_url(result.unit.id)}?lang={voice.lang}",
            }
            for result in word_results(voice, results)
        ],
        "confident": results.confident,
        "corrected": results.corrected,
        "notices": search_notices(voice, results),
    }
