"""The sections that a query names by their number."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from judge.search.analysis import DASH, dotted, name_key

# The offline edition's script runs these patterns too, on browsers that have no lookbehind.
CHAPTER = r"(?:\bcap(?:[ií]tulo|\.)?|\bchap(?:ter|\.)?|\bart(?:[ií]culo|icle|\.)|§)\s*"
NAMED = re.compile(
    rf"^\d+(?:{DASH}\d+)+$|{CHAPTER}\d+(?:(?:\.|{DASH})\d+)*|\d+章(?:第?\d+節)?|第\d+条(?:の\d+)?|^\d+条$|\d+(?:\.\d+)+"
    # Anything else with several numbers may as well be a range or a roll.
    rf"|(^\d+(?:[, ]\d+)+$|\d+(?:{DASH}\d+)+)",
    re.ASCII,
)
LETTERED = re.compile(
    rf"({CHAPTER})[ivxl]+\b|^[ivxl]{{2,}}$|\b(?:[a-z][.-]?\d+(?:[.-]\d+)*[a-z]?|\d+(?:[.-]\d+)+[a-z])\b", re.ASCII
)
"""4.2b, A.1 and II, which are numbers only if a book has them."""
KANJI_NUMBERS = ["", *"一二三四五六七八九十", *(f"十{digit}" for digit in "一二三四五六七八九")]
KANJI_CHAPTER = re.compile("[一二三四五六七八九十]+(?=[章節条])")


class Sections:
    def __init__(self, numbers: Iterable[str]) -> None:
        known = sorted({dotted(number).lower() for number in numbers if number}, key=_in_order)
        under: dict[str, list[str]] = defaultdict(list)
        for number in known:
            for dot in re.finditer(r"\.", number):
                under[number[: dot.start()]].append(number)
        starts = {above: below[0] for above, below in under.items()} | {number: number for number in known}
        self.found_at = {number: name_key(start) for number, start in starts.items()}
        """Where each begins: a chapter with no text of its own begins at its first section."""

    def named_in(self, query: str) -> list[str]:
        text = unicodedata.normalize("NFKC", query).lower().strip()
        text = KANJI_CHAPTER.sub(lambda kanji: _in_digits(kanji[0]), text)
        numbers = []
        for found in LETTERED.finditer(text):
            if (number := dotted(found[0].removeprefix(found[1] or ""))) in self.found_at:
                numbers.append(number)
                text = text.replace(found[0], " ", 1)
        for found in NAMED.finditer(text):
            levels = re.findall("[0-9]+", found[0])
            number = ".".join(levels)
            is_range = len(levels) == 2 and int(levels[0]) < int(levels[1]) and found[0] != text
            if not found[1] or (number in self.found_at and not is_range):
                numbers.append(number)
        return list(dict.fromkeys(numbers))

    def lacking(self, query: str) -> list[str]:
        return [number for number in self.named_in(query) if number not in self.found_at]


def _in_digits(kanji: str) -> str:
    return str(KANJI_NUMBERS.index(kanji)) if kanji in KANJI_NUMBERS else kanji


def _in_order(number: str) -> list[str]:
    return [level.zfill(6) for level in number.split(".")]
