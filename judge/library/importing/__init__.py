"""Turns a user's plain-text rulebook into passages."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from judge.errors import UserError
from judge.library.importing.decoding import detect_language, read_text
from judge.library.importing.splitting import Section, split

LANGUAGE_CODE = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})?")


@dataclass(frozen=True)
class Manuscript:
    """A file that has been read and split, but not stored yet."""

    file_name: str
    title: str
    lang: str
    sections: list[Section]

    @property
    def digest(self) -> str:
        parts = (part for section in self.sections for part in (section.number, section.title, section.text))
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def read_manuscript(file: Path, lang: str | None = None) -> Manuscript:
    text = read_text(file)
    if lang is None:
        lang = detect_language(text)
        if lang is None:
            raise UserError("error.file-language", file=file)
    code = LANGUAGE_CODE.fullmatch(lang.lower())
    if not code:
        raise UserError("error.language-code", language=lang)
    title, sections = split(text)
    # A file name need not be valid Unicode.
    name = Path(file.name.encode(errors="replace").decode())
    return Manuscript(name.name, title or name.stem, code[1], sections)
