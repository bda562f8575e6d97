"""From a user's file to text, for books and translations alike."""

import codecs
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from judge.errors import UserError
from judge.importing.cleaning import are_stray

CONTROL_BYTES = bytes([*range(9), *range(14, 32)])

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16LE",
    "utf-16-be": "UTF-16BE",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252",
    "cp932": "Shift_JIS",
    "euc_jis_2004": "EUC-JP",
    "iso2022_jp_2": "ISO-2022-JP",
}
"""Python's codecs, with the names that users know them by."""

# Narrower codecs and near relatives, which one of ours reads too.
READ_AS = {
    "ascii": "utf-8",
    "utf-8-sig": "utf-8",
    "iso8859-1": "cp1252",
    "shift_jis": "cp932",
    "shift_jis_2004": "cp932",
    "euc_jp": "euc_jis_2004",
    "iso2022_jp": "iso2022_jp_2",
}


class Decoded(NamedTuple):
    text: str
    encoding: str
    """A key of `ENCODINGS`."""


def decode(name: str, data: bytes, encoding: str | None = None, lang: str | None = None) -> Decoded:
    """In the encoding that the user named, or else the likeliest of those in which that language is saved."""
    # Imported here, so that a server that is given no file never loads its models.
    import chardet

    candidates = {*ENCODINGS, "ascii", "utf-8-sig", "shift_jis_2004"}
    if lang:
        candidates.remove("cp1252" if lang == "ja" else "euc_jis_2004")
    detect = partial(
        chardet.detect,
        max_bytes=len(data) + 1,
        include_encodings=candidates,
        no_match_encoding="cp932" if lang == "ja" else "cp1252",
        compat_names=False,
    )
    found = encoding or detect(data)["encoding"]
    # A few control characters are enough for the detector to call a text binary.
    if not found and are_stray(len(data) - len(plain := data.translate(None, CONTROL_BYTES)), len(data)):
        found = detect(plain)["encoding"]
    if not found:
        raise UserError("error.file-encoding", file=name)
    codec = _codec(found)
    try:
        return Decoded(data.decode(codec).removeprefix("\ufeff"), codec)
    except UnicodeError:
        raise UserError("error.file-not-in-encoding", file=name, encoding=ENCODINGS[codec]) from None


def _codec(encoding: str) -> str:
    with suppress(LookupError, ValueError):
        name = codecs.lookup(encoding).name
        if (codec := READ_AS.get(name, name)) in ENCODINGS:
            return codec
    raise UserError("error.encoding-name", encoding=encoding, encodings=", ".join(ENCODINGS.values()))
