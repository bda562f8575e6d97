"""Finds the cells that a page's ruled lines enclose."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable

from judge.importing.pdf.geometry import Box, around, touching
from judge.importing.pdf.glyphs import Glyph
from judge.importing.pdf.printed import Cell

MOST_RULES = 4000
REACH = 2.0
NARROWEST_CELL = 4.0


class Grid:
    def __init__(self, number: int, rules: list[Box]) -> None:
        self._number = number
        self.box = around(rules)
        self._across = [rule for rule in rules if rule.width > rule.height]
        self._down = [rule for rule in rules if rule.width <= rule.height]
        self.xs = _distinct([self.box.left, self.box.right, *(rule.x for rule in self._down)])
        self.ys = _distinct([self.box.top, self.box.bottom, *(rule.y for rule in self._across)])
        self._cells: dict[tuple[int, int], Cell] = {}

    def cell_at(self, x: float, y: float) -> Cell | None:
        if not (self.xs[0] < x < self.xs[-1] and self.ys[0] < y < self.ys[-1]):
            return None
        place = bisect(self.ys, y) - 1, bisect(self.xs, x) - 1
        if place not in self._cells:
            self._cells[place] = self._merged(*place)
        return self._cells[place]

    def _merged(self, row: int, column: int) -> Cell:
        """A cell reaches as far as the nearest lines that are really drawn."""
        x, y = sum(self.xs[column : column + 2]) / 2, sum(self.ys[row : row + 2]) / 2
        walls = [bisect(self.xs, rule.x) - 1 for rule in self._down if rule.top <= y <= rule.bottom]
        floors = [bisect(self.ys, rule.y) - 1 for rule in self._across if rule.left <= x <= rule.right]
        first = max((floor for floor in floors if floor <= row), default=0)
        end = min((floor for floor in floors if floor > row), default=len(self.ys) - 1)
        left = max((wall for wall in walls if wall <= column), default=0)
        right = min((wall for wall in walls if wall > column), default=len(self.xs) - 1)
        return Cell(self._number, first, left, end - first, right - left)

    def divide_blocks(self, glyphs: list[Glyph]) -> bool:
        """Where only the headings are ruled, the body seems one cell. Returns whether such a block was left whole."""
        blocks: dict[Cell, list[Glyph]] = defaultdict(list)
        for glyph in glyphs:
            if glyph.cell and glyph.cell.table == self._number and min(glyph.cell.rows, glyph.cell.columns) > 1:
                blocks[glyph.cell].append(glyph)
        return sum(self._divide(block, inside) for block, inside in blocks.items()) < len(blocks)

    def _divide(self, block: Cell, glyphs: list[Glyph]) -> bool:
        boxes = [glyph.seen_at for glyph in glyphs]
        cells = [Cell(self._number, bisect(self.ys, box.y) - 1, bisect(self.xs, box.x) - 1) for box in boxes]
        walls = self.xs[block.column + 1 : block.column + block.columns]
        is_cut = any(box.left < wall < box.right for box in boxes for wall in walls)
        if is_cut or len(set(cells)) <= block.rows * block.columns / 2:
            return False
        for glyph, cell in zip(glyphs, cells, strict=True):
            glyph.cell = cell
        return True


def find_grids(rules: list[Box]) -> list[Grid]:
    """The smallest first, since a table may stand in a frame. Their numbers are negative, unlike those of tags."""
    if len(rules) > MOST_RULES:
        return []
    groups = (group for group in touching(rules, REACH) if len(group) > 2)
    grids = (Grid(-number, [rules[index] for index in group]) for number, group in enumerate(groups, 1))
    tables = (grid for grid in grids if len(grid.xs) > 2 and len(grid.ys) > 2)
    return sorted(tables, key=lambda grid: grid.box.width * grid.box.height)


def _distinct(places: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for place in sorted(places):
        if not kept or place - kept[-1] > NARROWEST_CELL:
            kept.append(place)
    return kept
