"""Evens out a text file's line ends and odd characters, and refuses one that is damaged."""

import re

from judge.errors import UserError
from judge.importing import limits
from judge.importing.lines import CONTROL, plain_characters

LINE_END = re.compile(r"\r\r\n|\r\n?|[\v\x85\u2028\u2029]")
# What UTF-8's accented letters, kana and punctuation look like when they are read as Windows-1252.
MOJIBAKE = re.compile(r"[ÃÂ][\xa0-\xbf]|â€|ã[‚ƒ]")
# Word's bullets are letters of a symbol font.
SYMBOL_BULLET = re.compile(r"^([ \t]*)[\uf0b7\uf0a7\uf0d8\uf076\uf0fc\uf06c\uf06e\uf0a8]", re.MULTILINE)
COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
FEW_CONTROLS = 10
MOST_CONTROLS = 0.1
"""With a greater share, they stand for letters, or the file is no text."""


def clean(name: str, text: str) -> tuple[str, int]:
    """The text, with `\\n` for every line end and `\\f` between its pages, and how many control characters it lost."""
    # DOS ends a text file with Ctrl+Z.
    text = LINE_END.sub("\n", text.rstrip("\x1a"))
    limits.check_text(name, len(text), text.count("\n") + text.count("\f"))
    kept, controls = CONTROL.subn("", COLOUR_CODE.sub("\x1b", text))
    if not are_stray(controls, len(text)):
        raise UserError("error.file-not-text", file=name, percent=round(100 * controls / len(text)))
    if MOJIBAKE.search(kept):
        raise UserError("error.file-garbled", file=name)
    return plain_characters(SYMBOL_BULLET.sub(r"\1•", kept)), controls


def are_stray(controls: int, length: int) -> bool:
    return controls <= max(FEW_CONTROLS, length * MOST_CONTROLS)
