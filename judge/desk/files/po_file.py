"""Gettext catalogues, with the id as each entry's context. A stale translation is fuzzy."""

import io
import re

from babel.messages.catalog import Catalog
from babel.messages.pofile import PoFileError, read_po, write_po

from judge.desk.files.csv_file import decode
from judge.desk.files.rows import Row, Sheet, require_few
from judge.errors import UserError

VERSION = "version: "
# Babel accepts a string that is not closed or has something after it, and a file that ends before a translation.
BROKEN_LINE = re.compile(
    r'^(?:msg\S+ +)?"(?!(?:[^"\\\n]|\\.)*"[ \t]*$)|^msg(?:id|ctxt) .*\s*\Z',
    re.MULTILINE,
)


def write(rows: list[Row], lang: str) -> bytes:
    catalog = Catalog(locale=lang.replace("-", "_"), project="Judge", version="1", header_comment="", fuzzy=False)
    for row in rows:
        # An entry needs a source, and aliases often have none.
        source = row.source or f"({row.id.partition('#')[2]})"
        message = catalog.add(source, row.target, context=row.id, auto_comments=[VERSION + row.version])
        # Babel takes "50% de x" for a format string.
        message.flags = {"fuzzy"} if row.fuzzy and row.target else set()
    stream = io.BytesIO()
    write_po(stream, catalog, width=0)
    return stream.getvalue()


def read(data: bytes, lang: str) -> Sheet:
    text, encoding = decode(data)
    # Babel splits on more than line feeds, and would decode again by the header.
    lines = re.sub(r"charset=[\w-]+", "charset=utf-8", text, count=1).replace("\r\n", "\n").replace("\r", "\n")
    require_few(lines.count("\nmsgid "))
    try:
        catalog = read_po(io.StringIO(lines), abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise UserError("error.exchange-damaged", detail=error) from None
    if broken := BROKEN_LINE.search(lines):
        raise UserError("error.exchange-damaged", detail=lines.count("\n", 0, broken.start()) + 1)
    file_lang = (catalog.locale_identifier or "").replace("_", "-")
    rows = [
        Row(
            str(message.context or message.id),
            message.string if isinstance(message.string, str) else "",
            next((line.removeprefix(VERSION) for line in message.auto_comments if line.startswith(VERSION)), ""),
            lang=file_lang,
            fuzzy=message.fuzzy,
            line=message.lineno or 0,
        )
        for message in catalog
        if message.id
    ]
    if not rows:
        raise UserError("error.exchange-empty")
    return Sheet(rows, encoding)
