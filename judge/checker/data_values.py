"""The values that a question's rows can speak of: its facts, and what is derived from them by a sum or a chart."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from judge.checker.charts import Chart
from judge.checker.declarations import DeclarationError, Table, listed, require, require_keys, within
from judge.checker.effort import spend
from judge.checker.facts import YES_NO, AnyFact, Fact, Value, roll, spell
from judge.checker.questions import Situation

MOST_VALUES = 1000
COMPARISONS = {"at_least": operator.ge, "at_most": operator.le, "above": operator.gt, "below": operator.lt}
FACT_OPTIONS = {
    "secret": bool,
    "circumstance": bool,
    "named_under": str,
    "pictures": str,
    "screen": str,
    "lasts": str,
    "per": str,
    "or_more": bool,
    "common": object,
}
READING_OPTIONS = {"default": object, "cites": list}

Condition = Callable[[Situation], bool]


@dataclass(frozen=True)
class Operand:
    read: Callable[[Situation], Any]
    """Reads its facts only when it is called, so that a row asks for nothing that it does not need."""
    values: frozenset[Value]
    """All that it could be. Mistakes are found against these, before anyone asks."""


def parse_fact(name: str, table: Table) -> AnyFact:
    with within(f"fact {name}"):
        require_keys(
            table, {}, {"values": object, "dice": int, "from": int, "to": int, **FACT_OPTIONS, **READING_OPTIONS}
        )
        form = table.keys() - FACT_OPTIONS.keys() - READING_OPTIONS.keys()
        require(form in (set(), {"values"}, {"dice"}, {"from", "to"}), "lint.fact-form")
        values: Any = listed(table.get("values", list(YES_NO)))
        if "dice" in table:
            require(1 <= table["dice"] <= 4, "lint.dice")
            values = roll(name, table["dice"]).values
        elif "from" in table:
            values = range(table["from"], table["to"] + 1)[: MOST_VALUES + 1]
        require(2 <= len(values) <= MOST_VALUES, "lint.value-count", most=MOST_VALUES)
        require({type(value) for value in values} in ({str}, {int}, {bool}), "lint.mixed-values")
        require(len(set(values)) == len(values), "lint.value-twice")
        require(table.get("default", values[0]) in values, "lint.not-its-values", name="default")
        require(("default" in table) == bool(table.get("cites")), "lint.reading-form")
        require(set(values) == set(YES_NO) or not table.get("screen"), "lint.screen")
        require(
            table.get("lasts", "game") in ("game", "player"), "lint.bad-value", field="lasts", values="game, player"
        )
        require(table.get("per", "table") in ("table", "player"), "lint.bad-value", field="per", values="player, table")
        common = tuple(listed(table.get("common", [])))
        require(all(value in values for value in common), "lint.not-its-values", name="common")
        require(type(values[0]) is int or not table.get("or_more"), "lint.or-more")
    options = {key: table[key] for key in table.keys() - {"values", "from", "to", "screen"}}
    options |= {"common": common, "cites": tuple(table.get("cites", ()))}
    fact = Fact(name, tuple(values), **options)
    return with_usual(fact, False, table["screen"]) if table.get("screen") else fact


def with_usual(fact: AnyFact, written: object, screen: str) -> AnyFact:
    with within(f"fact {fact.name}"):
        usual = listed(written)
        require(not (fact.secret or fact.is_reading or fact.is_typed), "lint.cannot-share")
        require(usual and all(map(fact.accepts, usual)), "lint.not-its-values", name="usual")
        require(len(set(usual)) == len(usual) < len(fact.values), "lint.usual-exception")
    return fact.usually(*usual, screen=screen)


class Names:
    """One question's facts and derived values."""

    def __init__(self, facts: tuple[AnyFact, ...], derived: Table, charts: Mapping[str, Chart]) -> None:
        self._charts = charts
        self._operands = {fact.name: Operand(operator.itemgetter(fact), frozenset(fact.values)) for fact in facts}
        # Each sees only those above it, so none can depend on itself.
        for name, table in derived.items():
            with within(f"derived {name}"):
                require(name not in self._operands, "lint.name-taken", name=name)
                is_sum = isinstance(table, dict) and "sum" in table
                self._operands[name] = self._sum(table) if is_sum else self._look_up(table)

    def operand(self, written: object) -> Operand:
        """`$name`, or a value as it stands."""
        if not isinstance(written, str | int):
            raise DeclarationError("lint.not-a-value", name=written)
        if not (isinstance(written, str) and written.startswith("$")):
            return Operand(lambda situation: written, frozenset([written]))
        if written[1:] not in self._operands:
            raise DeclarationError("lint.not-one-of", name=written[1:], names=", ".join(self._operands))
        return self._operands[written[1:]]

    def number(self, written: object) -> Operand:
        operand = self.operand(written)
        spend(len(operand.values))
        require(all(type(value) is int for value in operand.values), "lint.not-a-number", name=written)
        return operand

    def condition(self, when: Table) -> Condition:
        tests = [test for name, wanted in when.items() for test in self._tests(name, wanted)]
        effort = 1 + len(tests)

        def holds(situation: Situation) -> bool:
            spend(effort)
            return all(test(situation) for test in tests)

        return holds

    def _tests(self, name: str, wanted: object) -> list[Condition]:
        if not isinstance(wanted, dict):
            return [self._among(name, wanted, holds=True)]
        require_keys(wanted, {}, dict.fromkeys([*COMPARISONS, "not"], object))
        require(wanted, "lint.empty-condition", name=name)
        return [
            self._among(name, other, holds=False) if key == "not" else self._compared(name, key, other)
            for key, other in wanted.items()
        ]

    def _among(self, name: str, wanted: object, holds: bool) -> Condition:
        subject, others = self.operand(f"${name}"), [self.operand(one) for one in listed(wanted)]
        require(others, "lint.empty-condition", name=name)
        spend(len(subject.values) + sum(len(other.values) for other in others))
        possible = set(map(spell, subject.values))
        for other, written in zip(others, listed(wanted), strict=True):
            # As spelled too, because True == 1 in Python.
            is_possible = subject.values & other.values and possible & set(map(spell, other.values))
            require(is_possible, "lint.never", name=name, value=repr(written))

        def test(situation: Situation) -> bool:
            spend(len(others))
            value = subject.read(situation)
            return any(value == other.read(situation) for other in others) == holds

        return test

    def _compared(self, name: str, comparison: str, written: object) -> Condition:
        subject, other = self.number(f"${name}"), self.number(written)
        return lambda situation: COMPARISONS[comparison](subject.read(situation), other.read(situation))

    def _sum(self, table: Table) -> Operand:
        require_keys(table, {"sum": object}, {})
        terms = [self.number(term) for term in listed(table["sum"])]
        totals = {0}
        for term in terms:
            spend(len(totals) * len(term.values) // 10)
            totals = {total + int(value) for total in totals for value in term.values}
            require(len(totals) <= MOST_VALUES, "lint.value-count", most=MOST_VALUES)

        def add_up(situation: Situation) -> Any:
            spend(len(terms))
            return sum(term.read(situation) for term in terms)

        return Operand(add_up, frozenset(totals))

    def _look_up(self, table: Table) -> Operand:
        require_keys(table, {"chart": str, "roll": str, "column": str}, {})
        require(table["chart"] in self._charts, "lint.no-chart", name=table["chart"])
        chart, total, column = self._charts[table["chart"]], self.number(table["roll"]), self.operand(table["column"])
        cells = frozenset(chart.cell(int(one), str(name)) for one in total.values for name in column.values)
        return Operand(lambda situation: chart.cell(total.read(situation), str(column.read(situation))), cells)
