"""Tries a question while it is being written, and finds the situations that its rows leave out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

import tomli_w

from judge.checker import Question, Value
from judge.checker.answers import Answers
from judge.checker.deciding import decide
from judge.checker.effort import TooHardError, allowing
from judge.checker.facts import spell
from judge.checker.rule_paths import every_path, paths
from judge.club_games.checking import EFFORT_FOR_QUESTIONS
from judge.club_games.question_checks import MOST_PATHS
from judge.errors import UserError
from judge.games.data_game import DataMistakes, load_data_game
from judge.making.bench import Bench
from judge.making.drafts import Condition, RowDraft
from judge.making.naming import BARE_SETTINGS
from judge.making.question_reading import condition_on
from judge.making.question_writing import UNCOVERED, WrittenQuestion
from judge.making.subjects import Subject

Situations = dict[str, frozenset[Value]]
"""The values that each fact has in them. One that is left out may have any."""


@dataclass
class Trial:
    question: Question | None = None
    faults: list[UserError] = field(default_factory=list)
    """They stop it from being saved."""
    gaps: list[Situations] = field(default_factory=list)
    asks: Subject | None = None
    """For the answers that are being tried: what is still to be answered."""
    rows: dict[int, RowDraft] = field(default_factory=dict)
    """Else the rows that apply, by number."""
    is_uncovered: bool = False


def try_out(bench: Bench, written: WrittenQuestion, answers: Mapping[str, str]) -> Trial:
    """`answers` are by slot. One that its fact no longer has is left out."""
    trial = Trial(faults=list(written.faults))
    if trial.faults or not written.rows:
        return trial
    try:
        with allowing(EFFORT_FOR_QUESTIONS // 10):
            trial.question = question = _load(bench, written)
            _walk(trial, question, written)
            _answer(trial, question, written, answers)
    except DataMistakes as mistakes:
        for error in mistakes.by_file.values():
            fault, place = bench.voice.say(error.key, **_in_labels(written, error.arguments)), [*error.places, ""][0]
            rows = {f"row {count}": number for count, number in enumerate(written.rows, 1)}
            in_row = UserError("making.in-row", row=rows[place], fault=fault) if place in rows else None
            trial.faults.append(in_row or UserError("making.fault", fault=fault))
    except TooHardError:
        trial.faults.append(UserError("making.too-many-situations", most=MOST_PATHS))
    return trial


def _in_labels(written: WrittenQuestion, arguments: Mapping[str, object]) -> dict[str, object]:
    labels = {one.name: one.label for one in written.subjects.values()}
    return {key: labels.get(str(value), value) for key, value in arguments.items()}


def _load(bench: Bench, written: WrittenQuestion) -> Question:
    files = {path: text for path, text in bench.game.added.data.items() if path.startswith("charts/")}
    files["game.toml"] = BARE_SETTINGS
    files |= {"facts.toml": tomli_w.dumps(written.declared), "questions/tried.toml": tomli_w.dumps(written.table)}
    return load_data_game(bench.game.slug, files).questions[0]


def _walk(trial: Trial, question: Question, written: WrittenQuestion) -> None:
    ways = list(islice(every_path(question), MOST_PATHS + 1))
    if len(ways) > MOST_PATHS:
        raise TooHardError
    noted = {step.key for path in ways for step in path.steps}
    trial.faults += [
        UserError("making.row-unreached", row=row) for step, row in written.steps.items() if step not in noted
    ]
    uncovered = (path.facts for path in ways if path.steps[-1].key == UNCOVERED)
    trial.gaps = _merged(question, [{name: frozenset([value]) for name, value in one.items()} for one in uncovered])


def _merged(question: Question, gaps: list[Situations]) -> list[Situations]:
    """Those that differ in one fact alone become one."""
    while True:
        count = len(gaps)
        for fact in reversed(question.facts):
            alike: dict[frozenset[tuple[str, frozenset[Value]]], set[Value]] = defaultdict(set)
            for gap in gaps:
                alike[frozenset(item for item in gap.items() if item[0] != fact.name)] |= gap.get(
                    fact.name, set(fact.values)
                )
            gaps = [
                dict(rest) | ({fact.name: frozenset(values)} if len(values) < len(fact.values) else {})
                for rest, values in alike.items()
            ]
        if len(gaps) == count:
            return [{fact.name: gap[fact.name] for fact in question.facts if fact.name in gap} for gap in gaps]


def _answer(trial: Trial, question: Question, written: WrittenQuestion, answers: Mapping[str, str]) -> None:
    asked = {slot: question.fact(one.name) for slot, one in written.subjects.items() if one.draft.is_asked}
    given = {fact.name: one for slot, fact in asked.items() for one in fact.values if spell(one) == answers.get(slot)}
    ruling = decide(Answers(question, given), with_changes=False)
    trial.asks = next((written.subjects[slot] for slot, fact in asked.items() if fact == ruling.ask), None)
    if ruling.verdict:
        # Several rows may end alike, and the first way through them shows which.
        steps = next(paths(question, given)).steps
        trial.rows = {(row := written.steps[step.key]): written.rows[row] for step in steps if step.key != UNCOVERED}
        trial.is_uncovered = steps[-1].key == UNCOVERED


def conditions_for(question: Question, written: WrittenQuestion, gap: Situations) -> Iterator[Condition]:
    """Those of a row that would cover it."""
    for subject in (one for one in written.subjects.values() if one.name in gap):
        fact = question.fact(subject.name)
        values = [one for one in fact.values if one in gap[subject.name]]
        if len(values) == 1 and not (fact.or_more and values[0] == fact.values[-1]):
            yield condition_on(subject, "is", values[0])
            continue
        within = list(fact.values)
        if subject.is_number:
            within = within[within.index(values[0]) : within.index(values[-1]) + 1]
            ends = {"at_least": (values[0], fact.values[0]), "at_most": (values[-1], fact.values[-1])}
            yield from (condition_on(subject, key, own) for key, (own, limit) in ends.items() if own != limit)
        yield from (condition_on(subject, "not", one) for one in within if one not in values)
