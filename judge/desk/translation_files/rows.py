"""One row per field of a text, whatever the file's format."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from judge.desk.fields import editable, fields_of
from judge.desk.queues import Standing, area_of
from judge.errors import UserError

# `id` is not first, since a careless reader leaves the byte order mark on the first column's name.
COLUMNS = ("game", "id", "source", "target", "status", "lang", "version")
HEADER_WITHIN = 20
MOST_ROWS = 300_000
VERSION = re.compile(r"v(?P<target>[0-9a-f]{8})-(?P<source>[0-9a-f]{8})(?P<stale>-stale)?")


class NotText(str):
    """What a spreadsheet has in place of a text: an error, a date, or a formula without a result."""


@dataclass(frozen=True)
class Row:
    id: str
    """The unit's id, with `#title` or another field's name unless it is the text."""
    target: str
    version: str = ""
    """What the target and its source were at the export, to tell whose change is whose."""
    source: str = ""
    game: str = ""
    lang: str = ""
    status: str = ""
    fuzzy: bool | None = None
    """Only a PO file says."""
    line: int = 0

    @property
    def unit_id(self) -> str:
        return self.id.partition("#")[0]

    @property
    def field(self) -> str:
        return self.id.partition("#")[2] or "text"


@dataclass(frozen=True)
class TranslationFile:
    rows: list[Row]
    encoding: str = ""
    """A workbook has none."""


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def version_of(target: str, fingerprint: str, is_stale: bool = False) -> str:
    # The letter keeps a spreadsheet from taking it for a number or a date.
    return f"v{text_digest(target)}-{fingerprint}{'-stale' if is_stale else ''}"


def export_rows(standing: Standing, lang: str, game: str | None = None) -> Iterator[Row]:
    library = standing.library
    for source in library.sources():
        if game and game not in (source.game or "interface", area_of(source)):
            continue
        if source.club and source.lang == lang:
            continue  # Only a reviewer's amendment changes it.
        status, originals = standing.status(source.id, lang), fields_of(source)
        # A language may have more plural forms than the source's.
        last_form = source.plural_forms[-1] if source.plural_forms else ""
        for name, target in fields_of(editable(library, source.id, lang)).items():
            if name == "origin" or (name == "reading" and lang != "ja" and not target):
                continue
            yield Row(
                source.id if name == "text" else f"{source.id}#{name}",
                target,
                version_of(target, source.fingerprint, status == "stale"),
                originals.get(name, last_form),
                source.game or "interface",
                lang,
                status,
                status == "stale",
            )


def cells_of(row: Row) -> list[str]:
    return [getattr(row, column) for column in COLUMNS]


def require_few(rows: int) -> None:
    if rows > MOST_ROWS:
        raise UserError("error.exchange-rows", most=MOST_ROWS)


def header_of(cells: Sequence[str]) -> list[str] | None:
    names = [unicodedata.normalize("NFKC", cell).strip().strip('\ufeff"').lower() for cell in cells]
    return names if {"id", "target"} <= set(names) else None


def rows_under_header(lines: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """Columns are found by name, and whatever stands above the header is a title."""
    header, rows = None, []
    for number, cells in lines:
        if header is None:
            header = header_of(cells)
            if header and (header.count("id") > 1 or header.count("target") > 1):
                raise UserError("error.exchange-columns", line=number)
        elif any(cell.strip() for cell in cells) and not header_of(cells):
            if any(cell.strip() for cell in cells[len(header) :]):
                raise UserError("error.exchange-cells", line=number)
            found = dict(zip(header, cells, strict=False))
            row_id, version, lang = (found.get(name, "").strip() for name in ("id", "version", "lang"))
            rows.append(Row(row_id, found.get("target", ""), version, found.get("source", ""), lang=lang, line=number))
            require_few(len(rows))
    if header is None:
        raise UserError("error.exchange-header")
    return rows
