"""The values that a question's rows can speak of: its facts, and what is derived from them by a sum or a chart."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from judge.checker.charts import Chart
from judge.checker.declarations import DeclarationError, Table, listed, require, require_keys, within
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
        require(form in (set(), {"values"}, {"dice"}, {"from", "to"}), "give `values`, `dice`, or `from` and `to`")
        values: Any = listed(table.get("values", list(YES_NO)))
        if "dice" in table:
            require(1 <= table["dice"] <= 4, "`dice` must be 1 to 4")
            values = roll(name, table["dice"]).values
        elif "from" in table:
            values = range(table["from"], table["to"] + 1)[: MOST_VALUES + 1]
        require(2 <= len(values) <= MOST_VALUES, f"it must have 2 to {MOST_VALUES} values")
        require({type(value) for value in values} in ({str}, {int}, {bool}), "its values must be all names or numbers")
        require(len(set(values)) == len(values), "it has a value twice")
        require(table.get("default", values[0]) in values, "its `default` is not one of its values")
        require(("default" in table) == bool(table.get("cites")), "a disputed reading needs `default` and `cites`")
        require(set(values) == set(YES_NO) or not table.get("screen"), "`screen` is for yes or no")
        require(table.get("lasts", "game") in ("game", "player"), "`lasts` must be game or player")
        common = tuple(listed(table.get("common", [])))
        require(all(value in values for value in common), "`common` must be some of its values")
        require(type(values[0]) is int or not table.get("or_more"), "`or_more` is for numbers")
    options = {key: table[key] for key in table.keys() - {"values", "from", "to", "screen"}}
    options |= {"common": common, "cites": tuple(table.get("cites", ()))}
    fact = Fact(name, tuple(values), **options)
    return with_usual(fact, False, table["screen"]) if table.get("screen") else fact


def with_usual(fact: AnyFact, written: object, screen: str) -> AnyFact:
    with within(f"fact {fact.name}"):
        usual = listed(written)
        require(not (fact.secret or fact.is_reading or fact.is_typed), "only a public choice can share a screen")
        require(usual and all(map(fact.accepts, usual)), "`usual` must be some of its values")
        require(len(set(usual)) == len(usual) < len(fact.values), "`usual` must leave an exception, and repeat nothing")
    return fact.usually(*usual, screen=screen)


class Names:
    """One question's facts and derived values."""

    def __init__(self, facts: tuple[AnyFact, ...], derived: Table, charts: Mapping[str, Chart]) -> None:
        self._charts = charts
        self._operands = {fact.name: Operand(operator.itemgetter(fact), frozenset(fact.values)) for fact in facts}
        # Each sees only those above it, so none can depend on itself.
        for name, table in derived.items():
            with within(f"derived {name}"):
                require(name not in self._operands, "a fact has that name")
                is_sum = isinstance(table, dict) and "sum" in table
                self._operands[name] = self._sum(table) if is_sum else self._look_up(table)

    def operand(self, written: object) -> Operand:
        """`$name`, or a value as it stands."""
        if not isinstance(written, str | int):
            raise DeclarationError(f"{written} is not a name, a whole number, true or false")
        if not (isinstance(written, str) and written.startswith("$")):
            return Operand(lambda situation: written, frozenset([written]))
        require(written[1:] in self._operands, f"`{written[1:]}` is not one of {', '.join(self._operands)}")
        return self._operands[written[1:]]

    def number(self, written: object) -> Operand:
        operand = self.operand(written)
        require(all(type(value) is int for value in operand.values), f"`{written}` is not a number")
        return operand

    def condition(self, when: Table) -> Condition:
        tests = [test for name, wanted in when.items() for test in self._tests(name, wanted)]
        return lambda situation: all(test(situation) for test in tests)

    def _tests(self, name: str, wanted: object) -> list[Condition]:
        if not isinstance(wanted, dict):
            return [self._among(name, wanted, holds=True)]
        require_keys(wanted, {}, dict.fromkeys([*COMPARISONS, "not"], object))
        require(wanted, f"the condition on `{name}` is empty")
        return [
            self._among(name, other, holds=False) if key == "not" else self._compared(name, key, other)
            for key, other in wanted.items()
        ]

    def _among(self, name: str, wanted: object, holds: bool) -> Condition:
        subject, others = self.operand(f"${name}"), [self.operand(one) for one in listed(wanted)]
        require(others, f"the condition on `{name}` is empty")
        possible = set(map(spell, subject.values))
        for other, written in zip(others, listed(wanted), strict=True):
            # As spelled too, because True == 1 in Python.
            is_possible = subject.values & other.values and possible & set(map(spell, other.values))
            require(is_possible, f"`{name}` is never {written!r}")

        def test(situation: Situation) -> bool:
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
            totals = {total + int(value) for total in totals for value in term.values}
            require(len(totals) <= MOST_VALUES, f"it has over {MOST_VALUES} values")
        return Operand(lambda situation: sum(term.read(situation) for term in terms), frozenset(totals))

    def _look_up(self, table: Table) -> Operand:
        require_keys(table, {"chart": str, "roll": str, "column": str}, {})
        require(table["chart"] in self._charts, f"there is no chart `{table['chart']}`")
        chart, total, column = self._charts[table["chart"]], self.number(table["roll"]), self.operand(table["column"])
        cells = frozenset(chart.cell(int(one), str(name)) for one in total.values for name in column.values)
        return Operand(lambda situation: chart.cell(total.read(situation), str(column.read(situation))), cells)
