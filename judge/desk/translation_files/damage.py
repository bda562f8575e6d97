"""What a spreadsheet or an old encoding does to a text."""

import re

from judge.desk.fields import tidy
from judge.desk.translation_files.rows import NotText
from judge.importing.decoding import ENCODINGS
from judge.lint.finding import Finding
from judge.lint.text_checks import garbled_in

# In a CSV file, or in a cell that is formatted as text, these look like any other text.
ERROR = r"#(?:N/[ADV]|[¡¿]?[A-ZÀ-Ý]+(?:/0)?[!?]|スピル!)|Err:5\d\d"
FORMULA = r"=\s*(?:(?:[^!\n]+!)?\$?[A-Za-z]{1,3}\$?\d+(?:\s*&.*)?|[A-Za-z][A-Za-z.]+\(.*\))"
NOT_TEXT = re.compile(f"{ERROR}|{FORMULA}")
# EUC-JP's kana and punctuation, read as Shift_JIS.
HALF_WIDTH_NOISE = re.compile(r"[｡､･][^ -~][｡､]|[｡､･][^ -~]･[^ -~]･")
# Programs write fewer characters in these than we can read.
REPERTOIRES = {"euc_jis_2004": "euc_jp", "iso2022_jp_2": "iso2022_jp"}


def is_copy(saved: str, text: str, encoding: str) -> bool:
    """The same but for what saving does: line ends, outer spaces, and characters that the encoding lacks."""
    saved, text = (tidy(either).replace("\xa0", " ").strip() for either in (saved, text))
    if saved == text or len(saved) != len(text):
        return saved == text
    return all(mine == theirs or not _can_encode(mine, encoding) for mine, theirs in zip(text, saved, strict=True))


def damage(saved: str, current: str, encoding: str) -> Finding | None:
    if isinstance(saved, NotText) or NOT_TEXT.fullmatch(saved.strip()[:1000]):
        return Finding("lint.not-text", saved[:60])
    if (garbled := garbled_in(tidy(saved))) and garbled not in current:
        return Finding("lint.garbled", garbled)
    if misread := HALF_WIDTH_NOISE.search(saved):
        return Finding("lint.garbled", misread[0])
    lost = [char for char in current if not _can_encode(char, encoding)]
    # Excel writes "?" for a character that the code page lacks, or drops its accent.
    if lost and (saved.count("?") > current.count("?") or any(char.isalpha() and char < "ɐ" for char in lost)):
        return Finding("lint.lost-in-encoding", f"{lost[0]}, {ENCODINGS[encoding]}")
    return Finding("lint.garbled", "?") if re.search(r"[a-zA-Z]\?[a-z]|^\W*\?\W*$", saved) else None


def _can_encode(char: str, encoding: str) -> bool:
    encoding = REPERTOIRES.get(encoding, encoding)
    return char.encode(encoding, "ignore").decode(encoding) == char
