"""The games of one data directory: their questions and tables, and why any of them could not be loaded."""

import pkgutil
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from judge import paths
from judge.checker import AnyFact, Facts, Question
from judge.checker.declarations import DeclarationError
from judge.errors import DataError, NotFoundError, nearest
from judge.games.data_files import DataFileError
from judge.tabletop import TableGame


@dataclass(frozen=True)
class Failure:
    file: Path
    line: int
    cause: str
    """With its place in the game's folder. Visitors see it, so it has no path of this computer's."""
    mistake: DeclarationError | None = None


@dataclass(frozen=True, eq=False)
class Catalogue:
    questions: dict[str, Question] = field(default_factory=dict)
    """By id, in order of game and then of moment of play."""
    tables: dict[str, TableGame] = field(default_factory=dict)
    """The games that can be tracked at a live table."""
    failures: dict[str, Failure] = field(default_factory=dict)
    package: str = "judge.games"
    """Where they were loaded from, for another process to do the same."""
    removed: dict[str, TableGame] = field(default_factory=dict)
    """Games that a club has removed. Their tables can still be read."""

    def adding(self, games: Iterable[TableGame]) -> "Catalogue":
        """With games that are only data, each of which is its table and that table's questions."""
        tables = {game.id: game for game in games}
        questions = {question.id: question for game in tables.values() for question in game.questions}
        return replace(self, questions=self.questions | questions, tables=self.tables | tables)

    def questions_of(self, game: str) -> list[Question]:
        return [question for question in self.questions.values() if question.game == game]

    def questions_on(self, passage: str) -> list[Question]:
        """Those that a rule's page offers."""
        return [question for question in self.questions.values() if passage in question.passages]

    def readings_of(self, game: str) -> dict[str, list[tuple[Question, AnyFact]]]:
        """Each disputed reading by name, with the questions that have it."""
        found: dict[str, list[tuple[Question, AnyFact]]] = {}
        for question in self.questions_of(game):
            for fact in question.facts:
                if fact.is_reading:
                    found.setdefault(fact.name, []).append((question, fact))
        return found

    def following(self, readings_of: Callable[[str], Facts]) -> "Catalogue":
        """With each game's questions under a club's readings. Its tables keep those that they began with."""
        questions = {key: each.following(readings_of(each.game)) for key, each in self.questions.items()}
        return self if questions == self.questions else replace(self, questions=questions)

    def question(self, question_id: str) -> Question:
        if question_id not in self.questions:
            self.require_loaded(question_id.partition("/")[0])
            raise NotFoundError("error.question", question=question_id, questions=nearest(question_id, self.questions))
        return self.questions[question_id]

    def table(self, game: object) -> TableGame:
        if not isinstance(game, str) or game not in self.tables:
            self.require_loaded(str(game))
            if str(game) in self.removed:
                raise NotFoundError("error.game-removed")
            raise NotFoundError("error.game", game=game or "", games=", ".join(self.tables))
        return self.tables[game]

    def require_loaded(self, game: str) -> None:
        if game in self.failures:
            raise DataError("error.game-broken", game=game, cause=self.failures[game].cause)


def load_catalogue(package: str = Catalogue.package) -> Catalogue:
    """Each folder of the package is a game, which is loaded whole or not at all."""
    catalogue = Catalogue(package=package)
    root = Path(import_module(package).__path__[0])
    for game in sorted({file.relative_to(root).parts[0] for file in root.glob("*/**/*.py")}):
        try:
            questions = _load_questions(f"{package}.{game}")
            if find_spec(f"{package}.{game}.table"):
                declared = import_module(f"{package}.{game}.table").TABLE_GAME
                catalogue.tables[game] = replace(declared, questions=tuple(questions))
        except Exception as error:
            catalogue.failures[game] = _failure(error, root / game)
        else:
            catalogue.questions.update({question.id: question for question in questions})
    return catalogue


def _load_questions(game: str) -> list[Question]:
    moments = [*import_module(game).MOMENTS, None]
    modules = pkgutil.iter_modules(import_module(f"{game}.questions").__path__, f"{game}.questions.")
    questions = [import_module(module.name).QUESTION for module in modules]
    if find_spec(f"{game}.data"):
        questions += import_module(f"{game}.data").QUESTIONS.values()
    for question in questions:
        if [other.id for other in questions].count(question.id) > 1:
            raise ValueError(f"{question.id} is declared twice")
        if question.game != game.rpartition(".")[2] or question.moment not in moments:
            raise ValueError(f"{question.id} is another game's, or its moment is not in MOMENTS")
    return sorted(questions, key=lambda question: (moments.index(question.moment), question.id))


def _failure(error: Exception, folder: Path) -> Failure:
    if isinstance(error, DataFileError):
        return Failure(error.file, 1, str(error), error.cause if isinstance(error.cause, DeclarationError) else None)
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    places += [(error.filename or "", error.lineno)] if isinstance(error, SyntaxError) else []
    inside = [(Path(file), line or 1) for file, line in places if Path(file).is_relative_to(folder)]
    file, line = inside[-1] if inside else (folder / "__init__.py", 1)
    text = str(error).replace(str(folder), folder.name).replace(str(paths.PACKAGE), "judge")
    where = f"{file.relative_to(folder).as_posix()}:{line}: " if inside else ""
    return Failure(file, line, f"{where}{type(error).__name__}: {text}")
