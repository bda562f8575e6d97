"""CSV, as spreadsheets write it."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from judge.desk.files.rows import COLUMNS, HEADER_WITHIN, Row, Sheet, cells_of, header_of, rows_under_header
from judge.errors import UserError

# An apostrophe keeps a spreadsheet from running these as formulas. One that is part of the text is doubled.
NEEDS_APOSTROPHE = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r]")


def write(rows: list[Row], lang: str) -> bytes:
    stream = io.StringIO(newline="")
    writer = csv.writer(stream)
    writer.writerow(COLUMNS)
    writer.writerows([f"'{cell}" if NEEDS_APOSTROPHE.match(cell) else cell for cell in cells_of(row)] for row in rows)
    # Without the mark, Excel reads it in the system's old code page.
    return stream.getvalue().encode("utf-8-sig")


def read(data: bytes, lang: str) -> Sheet:
    text, encoding = decode(data)
    for delimiter in ",;\t|":
        with suppress(UserError):
            if any(header_of(cells) for _, cells in islice(_lines(text, delimiter), HEADER_WITHIN)):
                break
    else:
        raise UserError("error.exchange-header")
    return Sheet(rows_under_header(_lines(text, delimiter)), encoding)


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        start = 1
        for cells in reader:
            yield start, [cell[1:] if cell[:1] == "'" and NEEDS_APOSTROPHE.match(cell, 1) else cell for cell in cells]
            start = reader.line_num + 1
    except csv.Error as error:
        raise UserError("error.exchange-damaged", detail=f"{start}: {error}") from None


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        candidates = ["utf-16"]
    elif b"\0" in data[:100]:
        candidates = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        candidates = ["utf-8-sig", "cp932", "euc_jp", "cp1252"]
    for encoding in candidates:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if encoding.startswith("utf") or _is_plausible(text, encoding):
                return text, encoding
    raise UserError("error.exchange-encoding")


def _is_plausible(text: str, encoding: str) -> bool:
    """The old encodings accept almost any bytes, so the text has to look like their kind of language."""
    if encoding == "cp1252":
        return not re.search(r"[^\x00-\x7f]{5}|[^\x00-\x7f\w\s¿¡«»“”‘’„…–—·•°ºª€×½©®™´±§]|[ƒŠŽšž]", text)
    # In Spanish that is misread as Japanese, stray kanji stand in the middle of Latin words.
    return not re.search(r"[a-z][一-鿿｡-ﾟ\ue000-\uf8ff]|[｡-ﾟ]{8}", text) or len(re.findall("[ぁ-んァ-ン]", text)) > 3
