"""A question written as ordered rows. It runs no code of its author's. The format is in docs/data-files.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from judge.checker.charts import Chart
from judge.checker.data_values import Condition, Names, Operand, parse_fact, with_usual
from judge.checker.declarations import Table, listed, require, require_keys, within
from judge.checker.effort import spend
from judge.checker.facts import EXCEPTIONS, AnyFact
from judge.checker.questions import Example, FollowUp, Question, Situation, Tone, Verdict
from judge.checker.rule_paths import is_alike_above, is_alike_when_usual

NOT_COVERED = "not-covered"
ONE_RUN = 10
"""The effort of running a rule or noting a step, besides its conditions."""

QUESTION_KEYS = {"passages": list, "facts": list, "outcomes": dict, "row": object}
QUESTION_OPTIONS = {
    "moment": str,
    "fact": dict,
    "usual": dict,
    "derived": dict,
    "impossible": object,
    "example": object,
}
ROW_KEYS = {"step": str, "cites": list}
ROW_OPTIONS = {"when": dict, "reading": bool, "numbers": list}
VERDICT_OPTIONS = {"outcome": str, "details": dict, "next": str, "carry": dict, "passes_on": list}


@dataclass(frozen=True)
class Row:
    applies: Condition
    step: str
    cites: tuple[str, ...]
    is_reading: bool
    numbers: Mapping[str, Operand]
    outcome: str | None
    """None goes on to the next row."""
    details: Mapping[str, Operand]
    next: str | None
    carry: Mapping[str, Operand]
    passes_on: tuple[str, ...]

    def note(self, situation: Situation) -> Verdict | None:
        spend(ONE_RUN + len(self.numbers) + len(self.details) + len(self.carry))
        # Everything is read before the step is noted, so that the step rests on it.
        numbers, details, carried = (
            {name: operand.read(situation) for name, operand in operands.items()}
            for operands in (self.numbers, self.details, self.carry)
        )
        situation.note(self.step, *self.cites, reading=self.is_reading, **numbers)
        if self.outcome is None:
            return None
        follow_up = FollowUp(self.next, carried, self.passes_on) if self.next else None
        return Verdict(None if self.outcome == NOT_COVERED else self.outcome, details, follow_up)


def parse_question(
    question_id: str, table: Table, shared: Mapping[str, AnyFact], charts: Mapping[str, Chart]
) -> Question:
    require_keys(table, QUESTION_KEYS, QUESTION_OPTIONS)
    facts = _facts(table, shared)
    names = Names(facts, table.get("derived", {}), charts)
    for outcome, tone in table["outcomes"].items():
        require(tone in get_args(Tone), "lint.tone", name=outcome, names=", ".join(get_args(Tone)))
    rows = _rows(question_id.partition("/")[0], table, names)
    impossible = [_impossible(one, names) for one in listed(table.get("impossible", []))]

    def rule(situation: Situation) -> Verdict:
        spend(ONE_RUN)
        return next(verdict for row in rows if row.applies(situation) and (verdict := row.note(situation)))

    def contradiction(situation: Situation) -> str | None:
        spend(ONE_RUN)
        return next((key for key, applies in impossible if applies(situation)), None)

    examples = tuple(_example(one, names) for one in listed(table.get("example", [])))
    passages = tuple(table["passages"])
    moment = table.get("moment")
    question = Question(question_id, facts, table["outcomes"], rule, passages, contradiction, moment, examples)
    for fact in (fact for fact in facts if fact.or_more):
        require(is_alike_above(question, fact), "lint.or-more-told-apart", name=fact.name)
    for fact in facts:
        require(is_alike_when_usual(question, fact), "lint.usual-told-apart", name=fact.name)
    return question


def _facts(table: Table, shared: Mapping[str, AnyFact]) -> tuple[AnyFact, ...]:
    own = {name: parse_fact(name, declared) for name, declared in table.get("fact", {}).items()}
    for name in [*table["facts"], *own]:
        require(name in own or name in shared, "lint.fact-undeclared", name=name)
        require(table["facts"].count(name) == 1, "lint.fact-once", name=name)
    facts = {name: own.get(name) or shared[name] for name in table["facts"]}
    for name, usual in table.get("usual", {}).items():
        require(name in facts, "lint.usual-unlisted", name=name)
        facts[name] = with_usual(facts[name], usual, facts[name].screen or EXCEPTIONS)
    return tuple(facts.values())


def _rows(game: str, table: Table, names: Names) -> list[Row]:
    rows, written = [], listed(table["row"])
    require(written, "lint.no-rows")
    for number, row in enumerate(written, 1):
        with within(f"row {number}"):
            rows.append(_row(game, row, names))
            outcome = row.get("outcome")
            require(outcome in table["outcomes"] or outcome in (NOT_COVERED, None), "lint.row-outcome", name=outcome)
            require(set(row.get("passes_on", ())) <= set(table["facts"]), "lint.passes-on")
            always_ends = "outcome" in row and not row.get("when")
            require(always_ends or number < len(written), "lint.last-row")
            require(not always_ends or number == len(written), "lint.row-ends-early")
    return rows


def _row(game: str, table: Table, names: Names) -> Row:
    require_keys(table, ROW_KEYS, ROW_OPTIONS | VERDICT_OPTIONS)
    require(table["cites"], "lint.no-cites")
    require("outcome" in table or not table.keys() & VERDICT_OPTIONS.keys(), "lint.key-missing", key="outcome")
    for key in ("carry", "passes_on"):
        require("next" in table or key not in table, "lint.needs-next", name=key)
    require("reading" not in table.get("numbers", ()), "lint.name-taken", name="reading")
    return Row(
        names.condition(table.get("when", {})),
        table["step"],
        tuple(table["cites"]),
        table.get("reading", False),
        {name: names.number(f"${name}") for name in table.get("numbers", ())},
        table.get("outcome"),
        {name: names.number(value) for name, value in table.get("details", {}).items()},
        f"{game}/{table['next']}" if "next" in table else None,
        {name: names.operand(value) for name, value in table.get("carry", {}).items()},
        tuple(table.get("passes_on", ())),
    )


def _impossible(table: Table, names: Names) -> tuple[str, Condition]:
    with within("impossible"):
        require_keys(table, {"when": dict, "key": str}, {})
        require(table["when"], "lint.empty-condition", name="when")
        return table["key"], names.condition(table["when"])


def _example(table: Table, names: Names) -> Example:
    with within("example"):
        require_keys(table, {"key": str, "passage": str, "facts": dict}, {})
        names.condition(table["facts"])  # Refuses an unknown fact or value.
        return Example(table["key"], table["passage"], table["facts"])
