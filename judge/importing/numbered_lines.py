"""Finds the lines that open a numbered section. Some numbers are told from quantities only by the book's others."""

import re
from collections import defaultdict
from collections.abc import Sequence

from judge.importing import headings
from judge.importing.lines import CELL, STEP, Line, unmarked

RANGE = re.compile(r"(\d+)-(\d+)")
HASHES = re.compile(r"\A#{1,6}\s+")
LEVEL_SIGN = re.compile("[.-]")


def numbered_lines(lines: Sequence[Line]) -> dict[int, tuple[str, str]]:
    """By their place among the lines, each one's number and the rest of it."""
    texts = ["" if line.text.startswith(CELL) else HASHES.sub("", unmarked(line.text).strip()) for line in lines]
    found = {
        index: opening
        for index, text in enumerate(texts)
        if (opening := headings.numbered(text))
        and not headings.is_contents_entry(text)
        and (lines[index].level or _opens_section(lines[index], text, *opening))
    }
    ranges = _ranges({number for index, (number, _) in found.items() if not headings.division(texts[index])})
    found = {index: opening for index, opening in found.items() if opening[0] not in ranges}
    return found | _chapters(texts, found)


def chapter_of(number: str) -> str:
    return LEVEL_SIGN.split(number)[0]


def _opens_section(line: Line, text: str, number: str, rest: str) -> bool:
    if rest[0].islower():
        return headings.is_title(text) and not line.text[0].isspace() and "-" not in number
    return headings.is_title(text) or headings.is_compound(number) or headings.division(text) == "article"


def _ranges(numbers: set[str]) -> set[str]:
    """`2-4` counts players or pips, unless the book also has a 2-1, a 2-2 or a 2-4-1."""
    chapters: dict[str, set[str]] = defaultdict(set)
    for number in numbers:
        if "-" in number:
            chapters[chapter_of(number)].add(number)

    def is_no_range(number: str) -> bool:
        ends = RANGE.fullmatch(number)
        return not ends or int(ends[1]) >= int(ends[2])

    has_series = any(len(members) > 1 and any(map(is_no_range, members)) for members in chapters.values())
    return {
        number
        for members in chapters.values()
        if not (has_series and any(map(is_no_range, members)))
        for number in members
        if RANGE.fullmatch(number)
    }


def _chapters(texts: list[str], sections: dict[int, tuple[str, str]]) -> dict[int, tuple[str, str]]:
    """`101. Storms` is no step, if 101.1 is the next section and the first of its chapter."""
    chapters = {}
    start, current = 0, ""
    for end, (number, _) in sections.items():
        chapter = chapter_of(number)
        if chapter != current and chapter != number:
            for index in reversed(range(start, end)):
                text = texts[index]
                counted = STEP.fullmatch(text) or headings.COUNTED.fullmatch(text)
                own, title = headings.number_and_title(text) if counted else ("", "")
                is_step = index > 0 and STEP.fullmatch(texts[index - 1]) and index + 2 < end
                if own == chapter and headings.is_title(text) and not is_step:
                    chapters[index] = own, title
                    break
        start, current = end + 1, chapter
    return chapters
