"""Writes out what a browser or a word processor draws by itself: a list's labels, and raised or lowered signs."""

import re
from string import ascii_lowercase

from judge.importing.headings import KANJI_DIGITS

ROMAN_SIGNS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
ROMAN_SIGNS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
SERIES = {
    "ア": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "あ": "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをん",
    "イ": "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセス",
    "①": "".join(map(chr, range(ord("①"), ord("⑳") + 1))),
    "α": "αβγδεζηθικλμνξοπρστυφχψω",
    "a": ascii_lowercase,
}
WIDE_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")
RAISED = str.maketrans("0123456789+-−=()naox", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿᵃᵒˣ")
LOWERED = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
READS_WELL_FLAT = re.compile(r"\W*|\[.*\]|st|nd|rd|th|ers?|re|e|ème|[ºª]|TM")


def counted(count: int, first: str) -> str:
    """The label of this item in a list whose first item is `first`. Past the end of a series, it is the number."""
    if first in ("A", "I"):
        return counted(count, first.lower()).upper()
    if first == "i" and 0 < count < 4000:
        signs = []
        for sign, worth in ROMAN_SIGNS.items():
            times, count = divmod(count, worth)
            signs.append(sign * times)
        return "".join(signs)
    if first == "一" and 0 < count < 100:
        tens, ones = divmod(count, 10)
        digits = ["", *KANJI_DIGITS]
        return (digits[tens] if tens > 1 else "") + "十" * bool(tens) + digits[ones]
    if 0 < count <= len(SERIES.get(first, "")):
        return SERIES[first][count - 1]
    return str(count).translate(WIDE_DIGITS) if first == "１" else str(count).zfill(2 if first == "01" else 0)


def raised(text: str) -> str:
    """A note's mark must never run into the number before it."""
    mark = text.strip()
    if READS_WELL_FLAT.fullmatch(mark):
        return text
    is_written = all(ord(sign) in RAISED or sign in ", " for sign in mark)
    return text.replace(mark, mark.translate(RAISED) if is_written else f"^({mark})")


def lowered(text: str) -> str:
    return text.translate(LOWERED)
