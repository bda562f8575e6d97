"""From a file as someone saved it to clean text, and that text's language."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from whoosh.lang.stopwords import stoplists

from judge.errors import UserError

MAX_MEGABYTES = 2

BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
OTHER_FORMATS = re.compile(rb"%PDF-|PK\x03\x04|\{\\rtf|\s*<(?:!doctype html|html|\?xml)", re.IGNORECASE)
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")
KANA = re.compile(r"[ぁ-ゖァ-ヺ]")
JAPANESE = re.compile(r"[ぁ-ゖァ-ヺ一-鿿]")
# What UTF-8's accented letters, kana and punctuation look like when they are read as Windows-1252.
MOJIBAKE = re.compile(r"[ÃÂ][\xa0-\xbf]|â€|ã[‚ƒ]")


def read_text(file: Path) -> str:
    limit = MAX_MEGABYTES * 1024 * 1024
    try:
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except FileNotFoundError:
        raise UserError("error.file-missing", file=file) from None
    except OSError as error:
        raise UserError("error.file-unreadable", file=file, detail=error.strerror) from None
    if OTHER_FORMATS.match(data.removeprefix(codecs.BOM_UTF8)):
        raise UserError("error.file-format", file=file)
    if len(data) > limit:
        raise UserError("error.file-too-large", file=file, megabytes=MAX_MEGABYTES)

    # DOS ends a text file with Ctrl+Z.
    text = (_decode(data) or "").rstrip("\x1a")
    if (data and not text and not data.startswith(tuple(BYTE_ORDER_MARKS))) or CONTROL.search(text):
        raise UserError("error.file-encoding", file=file)
    if MOJIBAKE.search(text):
        raise UserError("error.file-garbled", file=file)
    lines = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\xa0", " ").splitlines()
    if not any(char.isalnum() for char in text):
        raise UserError("error.file-empty", file=file)
    return "\n".join(line.rstrip() for line in lines)


def _decode(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return _try(data, encoding)
    if (text := _try(data, "utf-8")) is not None:
        return text
    # The older encodings accept almost any bytes, so real kana have to vouch for the Japanese ones.
    for encoding in ("cp932", "euc_jis_2004"):
        if (text := _try(data, encoding)) and len(KANA.findall(text)) > len(re.findall(r"[^\x00-\x7f]", text)) / 10:
            return text
    mostly_ascii = sum(byte > 127 for byte in data) < len(data) / 4
    return _try(data, "cp1252") if mostly_ascii else None


def _try(data: bytes, encoding: str) -> str | None:
    with suppress(UnicodeDecodeError):
        return data.decode(encoding)
    return None


def detect_language(text: str) -> str | None:
    """Japanese by its script, and European languages by their commonest words. None where that is a toss-up."""
    words = re.findall(r"[^\W\d_]+", JAPANESE.sub(" ", text).lower())
    if KANA.search(text) and len(JAPANESE.findall(text)) > len(words):
        return "ja"
    counts = sorted(((sum(word in common for word in words), lang) for lang, common in stoplists.items()), reverse=True)
    (best, lang), (runner_up, _) = counts[:2]
    return str(lang) if best > runner_up else None
