"""`judge content check`: everything that would show a reader a dead link, a bare key or an outdated rule."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from judge.games.catalogue import Catalogue
from judge.library.content_folder import Content
from judge.library.snapshot import Library
from judge.library.toml_lines import as_problem
from judge.library.units import BASES, ORIGINS, FileLine, Problem, Unit
from judge.lint.cue_checks import check_examples
from judge.lint.needed_texts import Need, needs
from judge.lint.text_checks import open_findings
from judge.sentences.phrasebook import Phrasebook


def check_content(content: Content, games: Catalogue) -> list[Problem]:
    library = Library(content)
    problems = loading_problems(content, games) + check_texts(library, list(content.units.values()), games)
    problems += unmet(library, needs(content, games))
    return sorted(problems, key=lambda problem: (problem.place.file, problem.place.line))


def check_texts(library: Library, units: list[Unit], games: Catalogue) -> list[Problem]:
    problems = []
    for unit in units:
        assert unit.place
        source = library.source(unit.id)
        if source is None:
            problems.append(Problem(unit.place, "lint.no-source", {"id": unit.id}))
        elif source is unit:
            problems += _check_source(library, unit, unit.place)
        else:
            problems += _check_translation(library, unit, source, unit.place)
        problems += _check_text(library, unit, unit.place)
    return [*problems, *_check_cues(units, library, games)]


def unmet(library: Library, needed: Iterable[Need]) -> Iterator[Problem]:
    for need in needed:
        if not any(map(library.source, need.ids)):
            key = "lint.dangling" if "/" in need.ids[0] else "lint.missing-message"
            yield Problem(need.place, key, {"id": need.ids[0]})


def loading_problems(content: Content, games: Catalogue) -> list[Problem]:
    """What could not be read or loaded. The rest is served all the same."""
    problems = list(content.problems)
    for game, failure in games.failures.items():
        place = FileLine(failure.file, failure.line)
        problems.append(Problem(place, "error.game-broken", {"game": game, "cause": failure.cause}))
        if failure.mistake:
            problems.append(as_problem(failure.file, failure.file.read_text(encoding="utf-8-sig"), failure.mistake))
    return problems


def _check_cues(units: list[Unit], library: Library, games: Catalogue) -> Iterator[Problem]:
    book = cache(partial(Phrasebook, library))
    for unit in units:
        if unit.is_cues and unit.game and unit.place:
            for finding in check_examples(book(unit.game, unit.lang), games, unit.id):
                yield Problem(unit.place, finding.key, {"detail": finding.detail})


def _check_source(library: Library, unit: Unit, place: FileLine) -> Iterator[Problem]:
    for language in library.languages.values():
        served = library.get(unit.id, language.code)
        if served and served.lang != language.code:
            yield Problem(place, "lint.untranslated", {"id": unit.id, "language": language.code}, language.complete)

    if unit.kind in ("faq", "term"):
        rule = library.source(unit.rule)
        if not unit.rule:
            yield Problem(place, "lint.needs-field", {"field": "rule"})
        elif rule is None or rule.kind != "passage":
            yield Problem(place, "lint.dangling", {"id": unit.rule})
    elif unit.rule:
        yield Problem(place, "lint.bad-field", {"field": "rule"})
    # A club's text that names no source is credited to the game's author.
    if unit.kind in ("passage", "faq") and (unit.basis or unit.authority or not library.addition(unit.game)):
        if unit.basis not in BASES:
            yield Problem(place, "lint.bad-value", {"field": "basis", "values": ", ".join(BASES)})
        # An FAQ entry that a club wrote on an imported rule has only that rule to cite.
        if not (unit.authority or (unit.kind == "faq" and library.addition(unit.game))):
            yield Problem(place, "lint.needs-field", {"field": "authority"})
    for citation in unit.authority:
        if citation.document not in library.games[unit.game].documents:
            yield Problem(place, "lint.unknown-document", {"document": citation.document})


def _check_translation(library: Library, unit: Unit, source: Unit, place: FileLine) -> Iterator[Problem]:
    if library.is_stale(unit):
        arguments: dict[str, object] = {"id": unit.id, "language": unit.lang}
        yield Problem(place, "lint.stale", arguments, library.languages[unit.lang].complete)
    for field in ("number", "basis", "authority", "rule"):
        if getattr(unit, field) and not (field == "number" and library.addition(unit.game)):
            yield Problem(place, "lint.bad-field", {"field": field})


def _check_text(library: Library, unit: Unit, place: FileLine) -> Iterator[Problem]:
    if (unit.kind == "term" or unit.origin) and unit.origin not in ORIGINS:
        yield Problem(place, "lint.bad-value", {"field": "origin", "values": ", ".join(ORIGINS)})
    is_stale = library.source(unit.id) and library.is_stale(unit)
    for finding in open_findings(library, unit):
        breaks_a_page = finding.blocks or finding.key == "lint.dead-link"
        # A stale translation is bound to differ, and has been reported as that.
        if breaks_a_page or not is_stale:
            found_at = unit.text.find(f"]({finding.detail})") if finding.key == "lint.dead-link" else -1
            line = unit.text_line + unit.text.count("\n", 0, found_at) if found_at >= 0 else place.line
            is_error = breaks_a_page or library.languages[unit.lang].complete
            yield Problem(replace(place, line=line), finding.key, {"detail": finding.detail}, is_error)
