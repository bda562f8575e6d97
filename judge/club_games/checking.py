"""`judge games check`: all that the shipped games are held to, within a bounded effort."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from judge.checker.answers import Answers
from judge.checker.deciding import decide
from judge.checker.declarations import DeclarationError
from judge.checker.effort import TooHardError, allowing
from judge.club_games.files import MEGABYTE
from judge.club_games.question_checks import MOST_PATHS_IN_ALL, QuestionCheck
from judge.club_games.reading import ClubGame
from judge.errors import UserError
from judge.games.catalogue import Catalogue
from judge.library.chart_tables import with_charts
from judge.library.content_folder import Content
from judge.library.snapshot import Library
from judge.library.toml_lines import line_in
from judge.library.units import Book, FileLine, Problem
from judge.library.voice import Voice
from judge.lint.content_check import check_texts, unmet
from judge.lint.needed_texts import Need, fact_needs, game_needs
from judge.offline.question_graphs import graphs_of
from judge.tabletop import TableGame

EFFORT_FOR_QUESTIONS = 20_000_000
EFFORT_FOR_CUES = 10_000_000
MOST_ERRORS = 100
"""Of one question, and of the rest of the data. Finding each one's line takes time."""
LARGEST_DRAWN = 10 * MEGABYTE
"""All its pages, with each chart and picture wherever it is shown."""


@dataclass
class Report:
    game: ClubGame
    problems: list[Problem] = field(default_factory=list)
    paths: int = 0
    cases: int = 0

    @property
    def errors(self) -> int:
        return sum(problem.is_error for problem in self.problems)


class FaultsError(UserError):
    def __init__(self, key: str, problems: Sequence[Problem]) -> None:
        super().__init__(key)
        self.problems = problems


def require_own_slug(slug: str, shipped: Content, games: Catalogue) -> None:
    if is_shipped(slug, shipped, games):
        raise UserError("error.game-shipped", game=slug)


def is_shipped(slug: str, shipped: Content, games: Catalogue) -> bool:
    return slug in shipped.games or slug in games.failures or bool(games.questions_of(slug))


def check_game(game: ClubGame, shipped: Content, books: Sequence[Book] = ()) -> Report:
    """By itself, with the interface alone. So it can cite no other game, and passes on any installation.

    One that is being made at the desk may cite its `books` too.
    """
    report = Report(game, list(game.content.problems))
    # What could not be read would be missed everywhere else.
    if game.table and game.is_whole:
        library = _library_of(game, shipped, books)
        report.problems += _check_texts(game, library, Catalogue().adding([game.table]))
        report.problems += islice(unmet(library, _needs(game, game.table, library)), MOST_ERRORS)
        report.problems += _check_questions(report, library, game.table)
    distinct = {repr(problem): problem for problem in report.problems}.values()
    report.problems = sorted(distinct, key=lambda one: (not one.is_error, one.place.file, one.place.line))
    return report


def _library_of(game: ClubGame, shipped: Content, books: Sequence[Book]) -> Library:
    # No language of a club's game has to be complete.
    languages = {
        code: replace(shipped.languages.get(code, own), complete=False) for code, own in game.content.languages.items()
    }
    interface = {key: unit for key, unit in shipped.units.items() if not unit.game}
    return Library(replace(game.content, languages=languages, units=interface | game.content.units), books)


def _check_texts(game: ClubGame, library: Library, games: Catalogue) -> Iterator[Problem]:
    assert game.game.place
    if not (game.entries or library.books):
        yield Problem(game.game.place, "lint.no-rules")
    try:
        with allowing(EFFORT_FOR_CUES):
            problems = check_texts(library, list(game.content.units.values()), games)
    except TooHardError:
        places = (unit.place for unit in game.content.units.values() if unit.is_cues and unit.place)
        problems = [Problem(next(places, game.game.place), "lint.too-hard")]
    # How a publisher's editions differ is not for the game's author to mend.
    theirs = {unit.place.file for unit in game.quoted_entries if unit.place}
    problems = [one for one in problems if one.is_error or one.place.file not in theirs]
    yield from (replace(one, key="lint.unstamped") if one.key == "lint.stale" else one for one in problems)
    room = LARGEST_DRAWN
    for unit in (unit for unit in game.entries if unit.place and library.source(unit.id)):
        text = with_charts(Voice(library, unit.lang), unit)
        cards = game.game.cards
        for page in filter(
            None, (library.get(f"{cards.passage}/{one}", unit.lang) for one in cards.listed_on(unit.id))
        ):
            text += with_charts(Voice(library, unit.lang), page) if len(text) < room else ""
        shown = re.findall(r"/pictures/([a-z0-9-]+)", text)
        room -= len(text) + sum(len(game.game.pictures.get(name, "")) for name in shown)
        if room < 0 and unit.place:
            yield Problem(unit.place, "lint.drawn-size", {"megabytes": LARGEST_DRAWN // MEGABYTE})
            return


def _needs(game: ClubGame, table: TableGame, library: Library) -> Iterator[Need]:
    data = game.added.data
    for need in (need for need in game_needs(game.game) if not library.source(need.ids[0])):
        text = data.get(need.place.file.relative_to(game.data_file("")).as_posix(), "")
        yield replace(need, place=replace(need.place, line=line_in(text, word=need.ids[0].rpartition(".")[2])))
    asked = {fact.name for question in table.questions for fact in question.facts}
    for fact in (fact for facts in table.facts.values() for fact in facts if fact.name not in asked):
        place = FileLine(game.data_file("facts.toml"), line_in(data["facts.toml"], [f"fact {fact.name}"]))
        yield from (Need(ids, place) for ids in fact_needs(fact, table.fact_messages))


def _until_enough(problems: Iterator[Problem]) -> Iterator[Problem]:
    errors = 0
    for problem in problems:
        yield problem
        errors += problem.is_error
        if errors == MOST_ERRORS:
            return


def _check_questions(report: Report, library: Library, table: TableGame) -> list[Problem]:
    game, questions = report.game, {question.id: question for question in table.questions}
    checks = [QuestionCheck(game, library, question) for question in table.questions]
    problems = [
        Problem(FileLine(game.data_file(path)), "lint.no-question", {"name": name})
        for path in game.added.data
        if path.startswith("cases/") and f"{game.slug}/{(name := path[6:-5])}" not in questions
    ]
    with allowing(EFFORT_FOR_QUESTIONS):
        for check in checks:
            try:
                report.paths += check.walk(MOST_PATHS_IN_ALL - report.paths)
                problems += _until_enough(check.problems(questions))
                decide(Answers(check.question))
                decide(Answers(check.question, {one.name: None for one in check.question.facts if not one.is_reading}))
            except DeclarationError as error:
                problems.append(check.fault(error))
            except TooHardError:
                return [*problems, check.fault(DeclarationError("lint.too-hard"))]
            report.cases += check.cases
        if any(problem.is_error for problem in problems):
            return problems
        try:
            # It asks its way to every verdict, as the offline edition will.
            graphs_of(list(table.questions))
        except TooHardError:
            problems.append(max(checks, key=lambda check: len(check.paths)).fault(DeclarationError("lint.too-hard")))
    follow_ups = (path.verdict.follow_up for check in checks for path in check.paths)
    led_to = {follow_up.question for follow_up in follow_ups if follow_up}
    unlisted = (check for check in checks if not check.question.moment and check.question.id not in led_to)
    return [*problems, *(check.fault(DeclarationError("lint.no-moment")) for check in unlisted)]
