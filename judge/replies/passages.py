"""Passages and search results."""

from functools import lru_cache
from typing import NamedTuple

from judge.library.markup import to_plain
from judge.library.units import Unit
from judge.library.voice import Voice
from judge.replies import Json
from judge.search.engine import Hit, Results
from judge.search.highlighting import Highlighter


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


def passage_url(unit_id: str) -> str:
    return f"/rules/{unit_id}"


def caveat(voice: Voice, unit: Unit, wanted: str | None = None) -> str:
    """What a reader must be told about the text served for the wanted language, if anything."""
    if unit.lang != (wanted or voice.lang) and not unit.book:
        return voice.say("passage.untranslated")
    return voice.say("passage.stale") if voice.library.is_stale(unit) else ""


def passage_json(voice: Voice, unit_id: str) -> Json:
    unit = voice.library.entry(unit_id, voice.lang)
    return {
        "id": unit.id,
        "lang": unit.lang,
        "title": unit.title,
        "text": unit.text,
        "kind": unit.kind,
        "game": unit.game,
        "rule": unit.rule_id,
        "number": unit.number or None,
        "page": unit.page or None,
        "basis": unit.basis or None,
        "authority": [voice.citation(unit.game, citation) for citation in unit.authority],
        "stale": voice.library.is_stale(unit),
        "url": passage_url(unit.id),
    }


def word_results(voice: Voice, results: Results) -> list[Result]:
    highlighter = Highlighter(results.terms)
    return [_word_result(voice, highlighter, hit) for hit in results.hits]


def _word_result(voice: Voice, highlighter: Highlighter, hit: Hit) -> Result:
    library, found = voice.library, hit.unit
    unit = library.entry(found.id, voice.lang)
    title = highlighter.whole(unit.heading, unit.lang)
    text = highlighter.snippet(_searched_text(unit), unit.lang)
    match = ""
    if found.lang != unit.lang and "<mark>" not in text:
        match = highlighter.snippet(f"{found.title} — {_searched_text(found)}", found.lang)
    return Result(unit, title, text, _section(voice, unit), match if "<mark>" in match else "", found.lang)


def _section(voice: Voice, unit: Unit) -> str:
    if unit.book:
        return voice.library.books[unit.book].title
    above = voice.library.get(unit.rule or voice.library.parent_id(unit.id) or "", voice.lang)
    return above.heading if above else ""


@lru_cache(maxsize=8192)
def _searched_text(unit: Unit) -> str:
    """A term is often found by another name for it, so its snippet can show those."""
    text = to_plain(unit.text)
    return f"{text} ({', '.join(unit.aliases)})" if unit.kind == "term" and unit.aliases else text


def search_notices(voice: Voice, results: Results) -> list[str]:
    notices = [voice.say("search.absent-section", number=number) for number in results.absent_sections]
    if not results.hits:
        return notices or [voice.say("search.nothing")]
    return notices if results.confident else [*notices, voice.say("search.guesses")]


def search_json(voice: Voice, results: Results) -> Json:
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
                "url": f"{passage_url(result.unit.id)}?lang={voice.lang}",
            }
            for result in word_results(voice, results)
        ],
        "confident": results.confident,
        "corrected": results.corrected,
        "notices": search_notices(voice, results),
    }
