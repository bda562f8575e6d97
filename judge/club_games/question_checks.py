"""Walks every path of a club's questions, and holds them to what the tests hold the shipped ones to."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from math import prod
from string import Template

from judge.checker import Question
from judge.checker.answers import Answers
from judge.checker.data_questions import NOT_COVERED
from judge.checker.deciding import decide
from judge.checker.declarations import DeclarationError, listed, require, require_keys, within
from judge.checker.effort import TooHardError
from judge.checker.questions import FollowUp
from judge.checker.rule_paths import Path, contradictions, every_path
from judge.club_games.cases import run_case
from judge.club_games.reading import ClubGame
from judge.errors import FactError
from judge.games.data_game import read_table
from judge.library.snapshot import Library
from judge.library.toml_lines import as_problem, line_in
from judge.library.units import FileLine, Problem
from judge.lint.content_check import unmet
from judge.lint.needed_texts import Need, needed_by

MOST_PATHS = 5_000
MOST_PATHS_IN_ALL = 20_000
MOST_COMBINATIONS = 64
"""Of a question's readings."""
MOST_PASSED_ON = 1000
"""Combinations of the facts that one verdict passes on."""


class QuestionCheck:
    def __init__(self, game: ClubGame, library: Library, question: Question) -> None:
        self.question, self._game, self._library = question, game, library
        self._path = f"questions/{question.name}.toml"
        self.paths: list[Path] = []
        self.cases = 0

    def fault(self, error: DeclarationError, *places: str, path: str = "", is_error: bool = True) -> Problem:
        error.places[:0] = places
        path = path or self._path
        problem = as_problem(self._game.data_file(path), self._game.added.data[path], error)
        return replace(problem, is_error=is_error)

    def walk(self, room: int) -> int:
        """Returns how many paths it has, with the impossible ones, which a search has to look at too."""
        question = self.question
        readings = prod(len(fact.values) for fact in question.facts if fact.is_reading)
        require(readings <= MOST_COMBINATIONS, "lint.too-many", name="default", most=MOST_COMBINATIONS)
        limits = {"most": MOST_PATHS, "in_all": MOST_PATHS_IN_ALL}
        most = min(MOST_PATHS, room)
        count = sum(1 for _ in islice(every_path(replace(question, contradiction=lambda _: None)), most + 1))
        require(count <= most, "lint.too-many-paths", **limits)
        require(len(list(islice(contradictions(question, {}), most + 1))) <= most, "lint.too-many-paths", **limits)
        self.paths = list(every_path(question))
        require(self.paths, "lint.impossible-facts", name="impossible")
        return count

    def problems(self, questions: Mapping[str, Question]) -> Iterator[Problem]:
        file, text = self._game.data_file(self._path), self._game.added.data[self._path]
        for ids in needed_by(self.question, self.paths):
            if not any(map(self._library.source, ids)):
                yield from unmet(self._library, [Need(ids, FileLine(file, line_in(text, word=_word_of(ids[0]))))])
        yield from self._unreached()
        yield from self._unfilled()
        follow_ups = {repr(path.verdict.follow_up): path.verdict.follow_up for path in self.paths}
        for follow_up in filter(None, follow_ups.values()):
            try:
                self._check_follow_up(follow_up, questions)
            except DeclarationError as error:
                yield self.fault(error, "row")
        for number, example in enumerate(self.question.examples, 1):
            try:
                with within(f"example {number}"):
                    ruling = decide(_answers(self.question, example.facts, "facts"))
                    require(ruling.verdict, "lint.needs-fact", name="facts", fact=ruling.ask and ruling.ask.name)
            except DeclarationError as error:
                yield self.fault(error)
        yield from self._run_cases()

    def _unreached(self) -> Iterator[Problem]:
        reached = {path.verdict.outcome for path in self.paths}
        for outcome in self.question.outcomes:
            if outcome not in reached and not (outcome == NOT_COVERED and None in reached):
                yield self.fault(DeclarationError("lint.outcome-unreached", name=outcome))
        read = {name for path in self.paths for name in path.facts}
        for fact in self.question.facts:
            if fact.name not in read:
                yield self.fault(DeclarationError("lint.fact-unread", name=fact.name), is_error=False)
        noted = {step.key for path in self.paths for step in path.steps}
        for number, row in enumerate(listed(read_table(self._game.added.data[self._path])["row"]), 1):
            # A last row that says "not covered" is a safety net, and all the better for never being reached.
            if row["step"] not in noted and (row.get("when") or row.get("outcome") != NOT_COVERED):
                yield self.fault(DeclarationError("lint.row-unreached"), f"row {number}", is_error=False)

    def _unfilled(self) -> Iterator[Problem]:
        """A placeholder that nothing fills would be shown as it is written."""
        question = self.question
        uses: set[tuple[tuple[str, ...], tuple[str, ...]]]
        uses = {(question.step_messages(step), tuple(step.arguments)) for path in self.paths for step in path.steps}
        for verdict in (path.verdict for path in self.paths):
            key = question.message(f"outcome.{verdict.outcome or NOT_COVERED}")
            uses |= {((message,), tuple(verdict.details)) for message in (key, f"{key}.then")}
        for ids, names in sorted(uses):
            message = next(filter(None, map(self._library.source, ids)), None)
            if message and message.place:
                for name in sorted(set(Template(message.whole_text).get_identifiers()) - set(names)):
                    yield Problem(message.place, "lint.unfilled", {"name": f"${name}"})

    def _check_follow_up(self, follow_up: FollowUp, questions: Mapping[str, Question]) -> None:
        name = follow_up.question.partition("/")[2]
        require(follow_up.question in questions, "lint.no-question", name=name)
        following = questions[follow_up.question]
        _answers(following, follow_up.facts, name)
        passed = [self.question.fact(one) for one in follow_up.passes_on]
        is_few = prod(1 + len(fact.values) for fact in passed) <= MOST_PASSED_ON
        require(is_few, "lint.too-many", name="passes_on", most=MOST_PASSED_ON)
        theirs = {fact.name: fact for fact in following.facts}
        for fact in passed:
            fits = fact.name in theirs and all(map(theirs[fact.name].accepts, fact.values))
            require(fits, "lint.facts-do-not-fit", name=name, question=following.id)

    def _run_cases(self) -> Iterator[Problem]:
        path, outcomes = f"cases/{self.question.name}.toml", set()
        try:
            table = read_table(self._game.added.data.get(path, ""))
            require_keys(table, {}, {"case": object})
        except DeclarationError as error:
            yield self.fault(error, path=path)
            return
        for self.cases, case in enumerate(listed(table.get("case", [])), 1):
            try:
                run_case(self.question, case)
            except TooHardError:
                raise
            except DeclarationError as error:
                yield self.fault(error, f"case {self.cases}", path=path)
            except FactError as error:
                mistake = DeclarationError(error.key, **error.arguments, name="facts")
                yield self.fault(mistake, f"case {self.cases}", path=path)
            outcomes.add(str(case.get("outcome")) if isinstance(case, dict) else "")
        # A game that was made at the desk has no cases at all.
        has_cases = any(name.startswith("cases/") for name in self._game.added.data)
        for outcome in self.question.outcomes if has_cases else ():
            if outcome not in outcomes:
                yield self.fault(DeclarationError("lint.no-case", name=outcome, file=path), is_error=False)


def _answers(question: Question, facts: Mapping[str, object], word: str) -> Answers:
    try:
        return Answers.from_values(question, facts)
    except TooHardError:
        raise
    except FactError:
        raise DeclarationError("lint.facts-do-not-fit", name=word, question=question.id) from None


def _word_of(needed: str) -> str:
    """What stands for it in the question's file: a passage's id, or a message's fact, step or outcome."""
    parts = needed.partition(":")[2].split(".")
    if len(parts) < 3:
        return parts[-1] or needed
    return parts[2] if parts[1] in ("step", "outcome", "impossible", "example") else parts[1]
