"""A chart is written once. Its page draws it, and rules look rolls up in it. The format is in docs/data-files.md."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from judge.checker.declarations import DeclarationError, Table, require, require_keys, within
from judge.checker.effort import spend

Cell = int | str
"""A number, or the name of a result."""

ROLLS = re.compile(r"(?P<first>[0-9]{1,3})(?:-(?P<last>[0-9]{1,3})|(?P<or_more>\+))?")


@dataclass(frozen=True)
class ChartRow:
    first: int
    last: int | None
    """None for "or more"."""
    cells: Mapping[str, Cell]

    def covers(self, roll: int) -> bool:
        return self.first <= roll and (self.last is None or roll <= self.last)


@dataclass(frozen=True, eq=False)
class Chart:
    name: str
    passage: str
    """The page that draws it."""
    dice: int
    columns: tuple[str, ...]
    """Those that are drawn. A row's other cells are placeholders in its sentences."""
    rows: tuple[ChartRow, ...]
    named_under: str | None = None
    """Each result is a passage under this id."""

    def cell(self, roll: int, column: str) -> Cell:
        """One that is left out is 0."""
        spend(len(self.rows))
        if not any(column in row.cells for row in self.rows):
            raise DeclarationError("lint.no-column", chart=self.name, name=column)
        for row in self.rows:
            if row.covers(roll):
                return row.cells.get(column, 0)
        raise DeclarationError("lint.no-row-for", chart=self.name, roll=roll)


def parse_chart(name: str, table: Table) -> Chart:
    require_keys(table, {"passage": str, "dice": int, "columns": list, "rows": dict}, {"named_under": str})
    dice, columns = table["dice"], tuple(table["columns"])
    require(1 <= dice <= 4, "lint.dice")
    rows = sorted((_row(rolls, cells, columns) for rolls, cells in table["rows"].items()), key=lambda row: row.first)
    for roll in sorted({*range(dice, 6 * dice + 1), *(row.first for row in rows)}):
        spend(len(rows))
        count = sum(row.covers(roll) for row in rows)
        require(count == 1, "lint.roll-rows", roll=roll, rows=count)
    return Chart(name, table["passage"], dice, columns, tuple(rows), table.get("named_under"))


def _row(rolls: str, cells: object, columns: tuple[str, ...]) -> ChartRow:
    with within(f"row {rolls}"):
        found = ROLLS.fullmatch(rolls)
        if not found or int(found["last"] or found["first"]) < int(found["first"]):
            raise DeclarationError("lint.rolls")
        if isinstance(cells, list):
            require(len(cells) == len(columns), "lint.cell-count", cells=len(cells), columns=len(columns))
            cells = dict(zip(columns, cells, strict=True))
        if not isinstance(cells, dict) or any(type(cell) not in (int, str) for cell in cells.values()):
            raise DeclarationError("lint.cells")
        require(cells.keys() >= set(columns), "lint.cell-missing", names=", ".join(columns))
    last = None if found["or_more"] else int(found["last"] or found["first"])
    return ChartRow(int(found["first"]), last, cells)
