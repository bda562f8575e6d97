import zlib

import pytest

from judge.errors import UserError
from judge.importing import limits
from judge.importing.manuscripts import parse_manuscript
from tests.support.books import SPANISH, as_text, column, parse, pdf

PAGES = [column([text]) for text in SPANISH.values()]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n", "empty"),
        ("a.html", b"<script>hola()</script>", "empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0", "format"),
        ("a.docx", b"PK\x03\x04", "corrupt-word"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "format"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.txt", bytes(range(256)), "encoding"),
        ("a.txt", "la cápsula".encode().decode("cp1252").encode(), "garbled"),
        ("a.txt", b"xyzzy plugh", "language"),
        ("a.pdf", b"<html>Not found", "corrupt"),
        ("a.pdf", b"%PDF-1.7 nada %%EOF", "corrupt"),
        ("a.pdf", pdf(PAGES)[:-200], "corrupt"),
        ("a.pdf", pdf(PAGES, encrypt="secreto"), "encrypted"),
        ("a.pdf", pdf([[], []]), "scanned"),
        ("a.pdf", pdf([[(50, 20, "Escaneado con mi teléfono.", "Helvetica", 8)]] * 3), "scanned"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(name, data, cause):
    with pytest.raises(UserError, match=f"error.file-{cause}$"):
        parse(data, name, None)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
@pytest.mark.parametrize("control", ["\0", "\a", "\x02", "\x1b", "\x1b[32m", "\x7f", "\x9c"])
def test_stray_control_characters_are_dropped_and_counted(name, control):
    book = parse(f"{control}1.1 Niebla\n\nNa{control}die se mueve.{control}", name)
    assert book.sections == parse("1.1 Niebla\n\nNadie se mueve.", name).sections and book.dropped.control == 3


def test_control_characters_in_place_of_letters_are_no_text():
    with pytest.raises(UserError, match=r"error\.file-not-text"):
        parse_manuscript("a.txt", as_text(SPANISH).replace("a", "\x04").replace("e", "\x05").encode(), encoding="utf-8")


@pytest.mark.parametrize(
    ("limit", "data", "cause"),
    [
        ("MAX_BYTES", as_text(SPANISH), "too-large"),
        ("MAX_CHARACTERS", as_text(SPANISH), "too-long"),
        ("MAX_CHARACTERS", pdf(PAGES), "too-long"),
        ("MAX_LINES", as_text(SPANISH), "too-long"),
        ("MAX_PASSAGES", as_text(SPANISH), "too-many-passages"),
        ("MAX_PAGE_CHARACTERS", pdf(PAGES), "unpacks"),
        ("MAX_PAGES", pdf(PAGES), "too-many-pages"),
        ("MAX_STREAM_BYTES", b"%PDF-1.7\nstream\n" + zlib.compress(b"q Q ") + b"%%EOF", "unpacks"),
        ("MAX_UNPACKED_BYTES", b"%PDF-1.7\n" + (b"stream\n" + zlib.compress(b"q ")) * 2 + b"%%EOF", "unpacks"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_each_limit_holds(monkeypatch, limit, data, cause):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(UserError, match=f"error.file-{cause}$"):
        parse(data)
