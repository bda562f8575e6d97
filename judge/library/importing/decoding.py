"""From a file as someone saved it to clean text, and that text's language."""

import codecs
import re
from contextlib import suppress

from whoosh.lang.stopwords import stoplists

from judge.errors import UserError
from judge.library.importing import limits
from judge.library.importing.lines import CONTROL, tidy

SAMPLE = 100_000
"""How much of a file is enough to guess from."""

BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LINE_END = re.compile(r"\r\r\n|\r\n?|[\v\x85\u2028\u2029]")
EVERYDAY = re.compile(r"[\n -~ぁ-ゖァ-ヺ、。]")
KANA = re.compile(r"[ぁ-ゖァ-ヺ]")
JAPANESE = re.compile(r"[ぁ-ゖァ-ヺ一-鿿]")
# What UTF-8's accented letters, kana and punctuation look like when they are read as Windows-1252.
MOJIBAKE = re.compile(r"[ÃÂ][\xa0-\xbf]|â€|ã[‚ƒ]")


def decode(name: str, data: bytes) -> str:
    """The text, with `\\n` for every line end and `\\f` still between its pages."""
    text = _decode(data)
    if text is None:
        raise UserError("error.file-encoding", file=name)
    # DOS ends a text file with Ctrl+Z.
    text = LINE_END.sub("\n", text.rstrip("\x1a"))
    limits.check_text(name, len(text), text.count("\n") + text.count("\f"))
    if control := CONTROL.search(text):
        if len(CONTROL.findall(text, 0, SAMPLE)) > 3 + min(len(text), SAMPLE) / 50:
            raise UserError("error.file-encoding", file=name)
        line = text.count("\n", 0, control.start()) + 1
        raise UserError("error.file-control", file=name, line=line, code=f"U+{ord(control[0]):04X}")
    if MOJIBAKE.search(text):
        raise UserError("error.file-garbled", file=name)
    return tidy(text)


def _decode(data: bytes) -> str | None:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return _try(data, encoding)
    for encoding in ("utf-16-le", "utf-16-be"):
        # Anything else read as UTF-16, the wrong byte order included, comes out as rare kanji.
        sample = data[:SAMPLE].decode(encoding, "replace")
        if len(EVERYDAY.findall(sample)) > len(sample) / 4:
            return _try(data, encoding)
    if b"\x1b$B" in data:
        return _try(data, "iso2022_jp_ext")
    if (text := _try(data, "utf-8")) is not None:
        return text
    # The older encodings accept almost any bytes, so real kana have to vouch for the Japanese ones.
    for encoding in ("cp932", "euc_jis_2004"):
        text = _try(data, encoding) or ""
        foreign = re.sub(r"[\x00-\x7f]+", "", text)[:SAMPLE]
        if len(KANA.findall(foreign)) > len(foreign) / 10:
            return text
    mostly_ascii = len(data.translate(None, bytes(range(128)))) < len(data) / 4
    return _try(data, "cp1252") if mostly_ascii else None


def _try(data: bytes, encoding: str) -> str | None:
    with suppress(UnicodeDecodeError):
        return data.decode(encoding)
    return None


def detect_language(text: str) -> str | None:
    """Japanese by its script, and European languages by their commonest words. None where that is a toss-up."""
    # The start alone may be a cover or a notice in another language.
    text = " ".join(text[start : start + SAMPLE // 10] for start in range(0, len(text), max(SAMPLE, len(text)) // 10))
    words = re.findall(r"[^\W\d_]+", JAPANESE.sub(" ", text).lower())
    if KANA.search(text) and len(JAPANESE.findall(text)) > len(words):
        return "ja"
    counts = sorted(((sum(word in common for word in words), lang) for lang, common in stoplists.items()), reverse=True)
    (best, lang), (runner_up, _) = counts[:2]
    return str(lang) if best > runner_up else None
