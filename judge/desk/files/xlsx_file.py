"""Excel workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import count, dropwhile
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font

from judge.desk.files.rows import (
    COLUMNS,
    HEADER_WITHIN,
    Row,
    Sheet,
    cells_of,
    header_of,
    require_few,
    rows_under_header,
)
from judge.errors import UserError

MOST_UNPACKED = 100 * 1024 * 1024
MOST_COLUMNS = 100
WIDTHS = {"A": 10, "B": 32, "C": 70, "D": 70, "E": 13, "F": 6, "G": 22}


def write(rows: list[Row], lang: str) -> bytes:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, cells in enumerate([list(COLUMNS), *map(cells_of, rows)], 1):
        for column, text in enumerate(cells, 1):
            cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("", text))
            # As text, so that neither what is there nor what is typed over it becomes a formula or a date.
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
            if number == 1:
                cell.font = Font(bold=True)
    for letter, width in WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    sheet.freeze_panes = "A2"
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def read(data: bytes, lang: str) -> Sheet:
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED:
            raise UserError("error.exchange-unpacked", megabytes=MOST_UNPACKED // 2**20)
        with warnings.catch_warnings(action="ignore"):
            seen = count(1)
            sheets = [list(_lines(sheet, seen)) for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True)]
    except UserError:
        raise
    except Exception as error:  # A damaged workbook fails in whichever of its parsers meets the damage.
        raise UserError("error.exchange-damaged", detail=error) from None
    with_header = [lines for lines in sheets if any(header_of(cells) for _, cells in lines[:HEADER_WITHIN])]
    return Sheet([row for lines in with_header or [[]] for row in rows_under_header(lines)])


def _lines(sheet: Any, seen: Iterator[int]) -> Iterator[tuple[int, list[str]]]:
    """`seen` counts the rows of all sheets. A few bytes can stand for a million rows, or for 16,000 empty cells."""
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1):
        require_few(next(seen))
        filled = list(dropwhile(lambda value: value is None, reversed(values)))
        yield number, [_text(value) for value in reversed(filled)]


def _text(value: object) -> str:
    if isinstance(value, str):
        # Excel's spelling of a carriage return, which openpyxl leaves as it is.
        return value.replace("_x000D_", "\r")
    # What was typed is lost once a spreadsheet has made a date of it. The checks refuse this mark.
    return "" if value is None else str(value) if type(value) is int else f"\ufffd{value}"
