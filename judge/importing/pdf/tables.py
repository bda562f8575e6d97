"""Makes tables of lines: those in ruled or tagged cells, and those that only stand in rows and columns."""

import statistics
from collections import defaultdict
from itertools import pairwise

from judge.importing.lines import BULLET
from judge.importing.pdf.columns import Lines, columns, drawn_apart, flat, rows, spans
from judge.importing.pdf.geometry import around
from judge.importing.pdf.printed import Body, Cell, Printed
from judge.importing.wrapping import run_together
from judge.library.book_pictures import Doubt

LONGEST_CELL = 15
"""In lines. A longer one is a column of the page."""
MOST_COLUMNS = 40
PROSE_WIDTH = 13
"""In font sizes."""


def with_enclosed_tables(lines: Lines, body: Body, doubts: set[Doubt]) -> Lines:
    tables: dict[int, dict[Cell, Lines]] = defaultdict(lambda: defaultdict(list))
    found: Lines = []
    for line in lines:
        (tables[line.cell.table][line.cell] if line.cell else found).append(line)
    for cells in tables.values():
        places = {column: place for place, column in enumerate(sorted({cell.column for cell in cells}))}
        by_row: dict[int, dict[int, Lines]] = {row: {} for row in sorted({cell.row for cell in cells})}
        has_columns = False
        for cell, content in cells.items():
            spanned, printed = sorted(by_row.keys() & range(cell.row, cell.row + cell.rows)), rows(content)
            is_unruled = sum(len(spans(row)) > 2 for row in printed) > 1
            has_columns |= is_unruled
            # What a tall cell says holds for each of its rows, unless it has a row of values for each.
            for count, row in enumerate(spanned):
                is_own = is_unruled and len(printed) == len(spanned)
                by_row[row][places[cell.column]] = printed[count] if is_own else flat(printed)
        full_rows = len({cell.row for cell in cells if len(by_row[cell.row]) > 1})
        if full_rows < 2 or len(places) > MOST_COLUMNS or _is_layout(list(cells.values()), body):
            found += flat(cells.values())
            continue
        grid = [[row.get(place, []) for place in range(len(places))] for row in by_row.values()]
        # Tags leave out empty cells, and do not tell here of merged ones, so the columns are then found by position.
        if next(iter(cells)).table > 0 and not _is_aligned(grid):
            stretches = spans(flat(cells.values()))
            if len(stretches) == len(places):
                grid = [columns(flat(row), stretches) for row in grid]
            if len(stretches) != len(places) or not all(row[0] for row in grid):
                doubts.add("table")
        # Rows or columns with no lines between them fall into one cell.
        if has_columns or any(len(row) > 1 and min(map(len, row)) > 2 and len(set(map(len, row))) == 1 for row in grid):
            doubts.add("table")
        found.append(_table(grid, body))
    return found


def _is_layout(cells: list[Lines], body: Body) -> bool:
    """Frames around cards or columns, which have headings of their own."""
    ordered = [flat(rows(cell)) for cell in cells]
    headed = sum(body.stands_out(cell[0]) and not body.stands_out(cell[-1]) for cell in ordered)
    return headed > max(1, len(cells) / 2 - 1) or any(len(rows(cell)) > LONGEST_CELL for cell in cells)


def _is_aligned(grid: list[list[Lines]]) -> bool:
    boxes = [around(line.box for cell in column for line in cell) for column in zip(*grid, strict=True)]
    return all(before.right <= after.left for before, after in pairwise(boxes))


def is_table(lines: Lines, body: Body) -> bool:
    """Of lines that stand in columns: whether they are read across."""
    by_row = rows(lines)
    is_wide = [len(spans(row)) > 1 and sum(map(body.is_larger, row)) in (0, len(row)) for row in by_row]
    wide = [row for row, found in zip(by_row, is_wide, strict=True) if found]
    if len(wide) < 2 or len(stretches := spans(flat(wide))) > MOST_COLUMNS or any(line.rows for line in lines):
        return False
    names = [row for row in wide if all(map(body.stands_out, row))]
    if len(wide) > len(names) and (len(names) > 1 or any(all(map(body.is_larger, row)) for row in names)):
        return False  # Cards, each under its name.
    filled = [column for column in columns(flat(wide), stretches) if column]
    widths = [statistics.median(line.box.width / line.size for line in column) for column in filled]
    if min(widths) > PROSE_WIDTH or sum(any(BULLET.fullmatch(line.text) for line in column) for column in filled) > 1:
        return False
    starts = sum(apart and found for apart, found in zip(drawn_apart(by_row), is_wide, strict=True))
    has_numbers = any(sum(_is_figure(line.words) for line in column) > max(1, len(wide) / 2) for column in filled)
    # Narrow columns of prose have sentences in each.
    is_prose = sum(any(line.text.endswith((".", "。")) for line in column) for column in filled) > 1
    is_full = not is_prose and all(len(column) == len(wide) for column in filled)
    return starts > 1 or (
        is_full and len(wide) > 2 and (has_numbers or (len(filled) > 2 and max(widths) < PROSE_WIDTH))
    )


def _is_figure(text: str) -> bool:
    return len(text) < 8 and sum(map(str.isalpha, text)) < 3


def read_across(lines: Lines, body: Body, doubts: set[Doubt]) -> Lines:
    """The tables among them, with the headings and sentences between."""
    stretches = spans(flat(row for row in rows(lines) if len(spans(row)) > 1))
    parts: list[list[Lines]] = []
    is_in_table = False
    for row in rows(lines):
        first, *others = columns(row, stretches)
        is_close = is_in_table and row[0].box.top - max(line.box.bottom for line in parts[-1][-1]) < 0.6 * row[0].size
        is_wrapped = is_close and (not first or row[0].text[0].islower()) and not body.is_larger(row[0])
        belongs = sum(map(bool, [first, *others])) > 1 or is_wrapped
        if not (belongs and is_in_table):
            parts.append([])
        parts[-1].append(row)
        is_in_table = belongs
    return flat(_unruled(part, body, doubts) for part in parts)


def _unruled(printed_rows: list[Lines], body: Body, doubts: set[Doubt]) -> Lines:
    stretches, apart = spans(flat(printed_rows)), drawn_apart(printed_rows)
    is_drawn_across = sum(apart) > 1
    grid: list[list[Lines]] = []
    for row, is_apart in zip(printed_rows, apart, strict=True):
        cells = columns(row, stretches)
        if not grid or (cells[0] and sum(map(bool, cells)) > 1 and (is_apart or not is_drawn_across)):
            grid.append(cells)
        else:
            grid[-1] = [above + cell for above, cell in zip(grid[-1], cells, strict=True)]
    if len(grid) < len(printed_rows) or not all(all(row[1:]) for row in grid):
        doubts.add("table")
    return [_table(grid, body)] if len(grid) > 1 else flat(grid[0])


def _table(grid: list[list[Lines]], body: Body) -> Printed:
    lines = flat(cell for row in grid for cell in row)
    texts = tuple(tuple(run_together([line.text for line in cell]) for cell in row) for row in grid)
    box, seen_at = around(line.box for line in lines), around(line.seen_at for line in lines)
    tag = next((line.tag._replace(depth=0) for line in lines if line.tag), None)
    words = " ".join(cell for row in texts for cell in row)
    return Printed(words, box, body.style, min(line.drawn for line in lines), seen_at, tag, rows=texts)
