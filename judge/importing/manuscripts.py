"""Turns a user's rulebook, in plain text, Markdown, HTML, Word or PDF, into passages."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath

from judge.errors import UserError
from judge.importing import limits
from judge.importing.cleaning import clean
from judge.importing.decoding import decode
from judge.importing.docx_file import read_docx
from judge.importing.html_file import read_html
from judge.importing.language_detection import detect_language
from judge.importing.lines import CONTROL, Document, Dropped, Report
from judge.importing.originals import Originals
from judge.importing.splitting import LONGEST_TITLE, Section, split
from judge.importing.text_file import read_text

LANGUAGE_CODE = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8}){0,3}")
NO_LANGUAGE = ("und", "mul", "zxx")
PDF = re.compile(rb"\s*(?:\xef\xbb\xbf)?%PDF-")
ZIP = b"PK\x03\x04"
# Older Office documents, archives, RTF, and pictures.
OTHER_FORMATS = re.compile(rb"\xd0\xcf\x11\xe0|\x1f\x8b|\{\\rtf|\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*")
HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)\b", re.IGNORECASE)

Progress = Callable[[int], None]
"""Told the percentage that is done."""


@dataclass(frozen=True)
class Manuscript:
    """A file that has been read and split, but not stored yet."""

    file_name: str
    title: str
    lang: str
    sections: list[Section]
    lang_is_guess: bool = False
    """The user did not name it."""
    pages_without_text: tuple[int, ...] = ()
    """Of a PDF. They may be scanned pages whose rules are missing."""
    lang_tag: str = ""
    """`lang` with its region or script, as it was named."""
    encoding: str = field(default="", compare=False)
    """Empty for a PDF or a Word file."""
    originals: Originals = field(default=Originals(), compare=False)
    dropped: Dropped = field(default=Dropped(), compare=False)

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for section in self.sections:
            digest.update(f"{section.number}\0{section.title}\0{section.text}\0".encode())
        return digest.hexdigest()


def parse_manuscript(
    name: str, data: bytes, lang: str | None = None, progress: Progress | None = None, encoding: str | None = None
) -> Manuscript:
    code = LANGUAGE_CODE.fullmatch(lang.lower()) if lang else None
    if lang and not code:
        raise UserError("error.language-code", language=lang)
    if len(data) > limits.MAX_BYTES:
        raise UserError("error.file-too-large", file=name, megabytes=limits.MAX_MEGABYTES)
    # A file's name need not be valid Unicode, and some browsers send a whole Windows path.
    file = PurePosixPath(CONTROL.sub("", name.encode(errors="replace").decode()).replace("\\", "/"))

    report = _stage(progress, 0, 70)
    if PDF.match(data[:1024]):
        # Imported here, so that a server that is given no PDF never loads PDFium.
        from judge.importing.pdf.book import read_pdf

        document = read_pdf(name, data, report)
    elif data.startswith(ZIP):
        document = read_docx(name, data, report)
    else:
        _require_text(name, file.suffix.lower(), data)
        report(0)
        text, encoding = decode(name, data, encoding, code[1] if code else None)
        text, controls = clean(name, text)
        document = _read_other(text, file.suffix.lower(), report)
        document = document._replace(encoding=encoding, dropped=document.dropped._replace(control=controls))
    lines = document.lines
    limits.check_text(name, sum(len(line.text) for line in lines), len(lines))
    if not any(char.isalnum() for line in lines for char in line.text):
        raise UserError("error.file-empty", file=name)
    code = code or LANGUAGE_CODE.fullmatch(document.lang.strip().lower())
    named = code[1] if code and code[1] not in NO_LANGUAGE else None
    language = named if lang and named else detect_language(lines, named)
    if language is None:
        raise UserError("error.file-language", file=name)

    report = _stage(progress, 70, 100)
    opening, passages = split(lines, report, has_title=bool(document.title or any(line.page for line in lines)))
    sections = list(islice(passages, limits.MAX_PASSAGES + 1))
    if len(sections) > limits.MAX_PASSAGES:
        raise UserError("error.file-too-many-passages", file=name, passages=limits.MAX_PASSAGES)
    report(1)
    # A PDF's title shows by its type, so an opening heading that was not taken for it is only the first section's.
    if sections[0].page:
        opening = ""
    title = (document.title or opening or file.stem or sections[0].title)[:LONGEST_TITLE]
    about = document.pages_without_text, code[0] if code and language == named else language, document.encoding
    return Manuscript(file.name, title, language, sections, not lang, *about, document.originals, document.dropped)


def _require_text(name: str, suffix: str, data: bytes) -> None:
    # Word saves a file that has a password in its older container.
    if suffix == ".docx" and data.startswith(b"\xd0\xcf\x11\xe0") and "EncryptedPackage".encode("utf-16-le") in data:
        raise UserError("error.file-encrypted", file=name)
    if OTHER_FORMATS.match(data):
        raise UserError("error.file-format", file=name)
    if suffix == ".pdf" and data:
        raise UserError("error.file-corrupt", file=name)


def _read_other(text: str, suffix: str, report: Report) -> Document:
    if suffix in (".html", ".htm", ".xhtml") or HTML.match(text[:2000]):
        return read_html(text, report)
    if suffix in (".md", ".markdown"):
        from judge.importing.markdown_file import read_markdown

        return read_markdown(text, report)
    return Document(read_text(text))


def _stage(progress: Progress | None, start: int, end: int) -> Report:
    """One stage's share, told as a percentage of the whole."""
    return lambda share: progress(start + int(share * (end - start))) if progress else None
