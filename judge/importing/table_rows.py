"""Makes one line of a table's row, whose cells were read as ordinary lines, since many tables only lay out a page."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.importing.lines import CELL, Line

LONGEST_ROW = 1500
WIDEST_TABLE = 40
TALLEST_CELL = 40


class Cell(NamedTuple):
    lines: list[Line]
    columns: int = 1
    rows: int = 1


class Table:
    def __init__(self) -> None:
        self._spanning: dict[int, tuple[int, str]] = {}  # By column: rows still covered, and the cell's text.

    def row(self, cells: Sequence[Cell]) -> Line | None:
        """Nothing if its cells are better read one after another."""
        lines = [line for cell in cells for line in cell.lines]
        is_long = sum(len(line.text) for line in lines) > LONGEST_ROW
        if len(cells) > WIDEST_TABLE or is_long or any(line.level for line in lines):
            return None
        # A cell that spans rows is repeated in each, so that every row can be read by itself.
        texts = {column: text for column, (_, text) in self._spanning.items()}
        self._spanning = {column: (left - 1, text) for column, (left, text) in self._spanning.items() if left > 1}
        column = 0
        for cell in cells:
            text = " ".join(line.text.replace(CELL, " ").strip() for line in cell.lines if line.text)
            for _ in range(max(1, min(cell.columns, WIDEST_TABLE - column))):
                while column in texts:
                    column += 1
                texts[column] = text
                if cell.rows > 1 and column < WIDEST_TABLE:
                    self._spanning[column] = (min(cell.rows, TALLEST_CELL) - 1, text if len(text) < 100 else "")
                text = ""
        if len(texts) < 2 or not any(texts.values()):
            return None
        return Line("".join(CELL + texts.get(column, "") for column in range(max(texts) + 1)))
