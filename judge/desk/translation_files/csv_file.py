"""CSV, as spreadsheets write it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from judge.desk.translation_files.rows import COLUMNS, HEADER_WITHIN, Row, cells_of, header_of, rows_under_header
from judge.errors import UserError

# An apostrophe keeps a spreadsheet from running these as formulas. One that is part of the text is doubled.
NEEDS_APOSTROPHE = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r]")


def write(rows: list[Row], lang: str) -> bytes:
    return as_text([COLUMNS, *map(cells_of, rows)])


def as_text(rows: Iterable[Iterable[str]]) -> bytes:
    """A file of which a spreadsheet runs no cell."""
    stream = io.StringIO(newline="")
    csv.writer(stream).writerows([f"'{cell}" if NEEDS_APOSTROPHE.match(cell) else cell for cell in row] for row in rows)
    # Without the mark, Excel reads it in the system's old code page.
    return stream.getvalue().encode("utf-8-sig")


def read(text: str) -> list[Row]:
    for delimiter in ",;\t|":
        with suppress(UserError):
            if any(header_of(cells) for _, cells in islice(_lines(text, delimiter), HEADER_WITHIN)):
                break
    else:
        raise UserError("error.exchange-header")
    return rows_under_header(_lines(text, delimiter))


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        start = 1
        for cells in reader:
            yield start, [cell[1:] if cell[:1] == "'" and NEEDS_APOSTROPHE.match(cell, 1) else cell for cell in cells]
            start = reader.line_num + 1
    except csv.Error as error:
        raise UserError("error.exchange-damaged", detail=f"{start}: {error}") from None
