"""Writes out a line of characters: its spaces, accents, raised marks, bullets and icons."""

import re
import statistics
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby, pairwise

from judge.importing.labels import raised
from judge.importing.lines import UNSPACED, plain_characters
from judge.importing.pdf.artwork import SHAPE
from judge.importing.pdf.geometry import Box
from judge.importing.pdf.glyphs import ASCENT, DESCENT, Glyph
from judge.importing.pdf.lining import LABEL, Run
from judge.importing.pdf.printed import LARGER, Opening, Printed, Tag

UNREADABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd-\uffff]")
SYMBOL_FONT = re.compile(r"dingbats|wingdings|webdings|icons?\b|awesome", re.IGNORECASE)
NO_SPACE = re.compile(f"[{UNSPACED}]")
ACCENTS = dict(zip("´`¨˜ˆ¸ˇ˚", "\u0301\u0300\u0308\u0303\u0302\u0327\u030c\u030a", strict=True))
# After a word such as l´ or qu´, it was typed for an apostrophe.
LOOSE_ACCENT = re.compile(r"(?<!\b[ldj])(?<!\bqu)´[aeiou]|´ı|˜n|¨[aeiouı]|ˆ[aeiouı]", re.IGNORECASE)
ORDINAL = re.compile(r"st|nd|rd|th|er|re|ère|ème|e|[ºª°®™*†]+")
VERTICAL_FORMS = str.maketrans("︑︒︵︶﹁﹂﹃﹄︻︼︙︱", "、。（）「」『』【】…—")


def is_unreadable(glyph: Glyph) -> bool:
    return bool(UNREADABLE.match(glyph.text))


def spell(line: Run, page_angle: int, tags: dict[int, Tag], icon: Callable[[Glyph], str]) -> Printed | None:
    letters = [glyph for glyph in line if glyph.text.isalnum()] or line
    # A large initial, a bullet or a few bold words do not set the line's type.
    style = Counter(glyph.source.style for glyph in letters).most_common(1)[0][0]
    typical = next(glyph for glyph in letters if glyph.source.style == style)
    if (large := [glyph for glyph in letters if glyph.size > style.size]) and _is_small_capitals(letters, large):
        style = large[0].source.style
    bold = next((index for index, glyph in enumerate(line) if _is_regular_letter(glyph)), len(line))
    while bold and not line[bold - 1].source.style.is_bold:
        bold -= 1
    style = style._replace(is_bold=all(glyph.source.style.is_bold for glyph in letters if glyph.text.isalpha()))
    style = style._replace(is_bold=style.is_bold and typical.source.style.is_bold)

    pieces = _pieces(line, typical, icon)
    text = _tidy("".join(pieces))
    if not text:
        return None
    lead = _tidy("".join(pieces[:bold])) if not style.is_bold and any(g.text.isalpha() for g in line[:bold]) else ""
    top, bottom = typical.baseline - ASCENT * style.size, typical.baseline + DESCENT * style.size
    box = Box(line[0].left, top, max(line[-1].right, line[0].left + 1), bottom)
    seen_at = box.turned(-typical.angle) if typical.angle else box
    is_astray = min((typical.angle - page_angle) % 360, (page_angle - typical.angle) % 360) > 2
    source = typical.source.text_object
    return Printed(
        text,
        seen_at.turned(page_angle) if is_astray else box,
        style,
        source.drawn,
        seen_at,
        tags.get(source.content_id),
        typical.cell,
        len(lead) if text.startswith(lead) else 0,
        # A level heading over vertical text has its place among the columns.
        floats=is_astray and typical.angle != 0,
        opening=_opening(line, pieces),
    )


def _opening(line: Run, pieces: list[str]) -> Opening | None:
    first = line[0].source.style
    for index, glyph in enumerate(line):
        if glyph.text.isalpha() and glyph.source.style[:2] != first[:2]:
            if glyph.size * LARGER > first.size and not (first.is_bold and _is_regular_letter(glyph)):
                return None
            return Opening(len(_tidy("".join(pieces[:index]))), first)
    return None


def _is_regular_letter(glyph: Glyph) -> bool:
    return glyph.text.isalpha() and not glyph.source.style.is_bold


def _is_small_capitals(letters: Run, large: Run) -> bool:
    return (
        large[0] is letters[0] and large[0].size < 1.5 * letters[-1].size and "".join(g.text for g in letters).isupper()
    )


def _pieces(line: Run, typical: Glyph, icon: Callable[[Glyph], str]) -> list[str]:
    """One for each glyph, with the space before it."""
    pieces = [_character(glyph, index == 0 and len(line) > 1, icon) for index, glyph in enumerate(line)]
    for is_raised, group in groupby(range(len(line)), lambda index: _is_raised(line[index], typical)):
        indexes = list(group)
        mark = "".join(pieces[index] for index in indexes) if is_raised else ""
        if mark and not ORDINAL.fullmatch(mark):
            pieces[indexes[0] : indexes[-1] + 1] = [raised(mark), *[""] * (len(indexes) - 1)]
    gaps = [(after.left - before.right) / max(before.size, after.size) for before, after in pairwise(line)]
    # In a H E A D I N G whose letters are set wide, only the wider gaps part words.
    usual = min(max(statistics.median(gaps), 0), 0.5) if len(gaps) > 2 and typical.text.isalpha() else 0
    if 0 < len(gaps) <= 2 and max(gaps) < 0.22 and typical.text.isupper():
        usual = max(*gaps, 0)
    label_end = next((index for index, gap in enumerate(gaps, 1) if gap > 0.2), 0)
    is_labelled = bool(LABEL.fullmatch("".join(glyph.text for glyph in line[:label_end])))
    if is_labelled and pieces[0] == "o" and gaps[0] > 0.6:
        pieces[0] = "•"  # As Word draws the bullets of a list within a list.
    spaces = [False]
    for index, (gap, (before, glyph)) in enumerate(zip(gaps, pairwise(line), strict=True), 1):
        is_japanese = NO_SPACE.match(before.text) or NO_SPACE.match(glyph.text)
        is_wide = gap > usual + (0.55 if is_japanese else 0.14)
        # Word parts a figure from the Japanese after it, as in 3 枚.
        is_counter = is_japanese and before.text.isdigit() and index != label_end
        # Some programs draw a space under a ligature, whose letters all have its box.
        is_ligature = index > 1 and line[index - 2].left == before.left and gap < 0.05
        has_space = glyph.follows_space and gap > -0.1 and not (is_counter or is_ligature)
        spaces.append(is_wide or has_space or (is_labelled and index == label_end))
    _place_accents(line, pieces)
    return [" " * space + piece for space, piece in zip(spaces, pieces, strict=True)]


def _character(glyph: Glyph, opens_line: bool, icon: Callable[[Glyph], str]) -> str:
    is_symbol = is_unreadable(glyph) or (glyph.text < "\u0100" and _is_symbol_font(glyph.source.style.font))
    if is_symbol and opens_line and re.search("symbol|dings|dingbats|^$|helvetica", glyph.source.style.font, re.I):
        return "• "
    return icon(glyph) if is_symbol or glyph.text == SHAPE else glyph.text


@lru_cache(256)
def _is_symbol_font(name: str) -> bool:
    return bool(SYMBOL_FONT.search(name))


def _is_raised(glyph: Glyph, typical: Glyph) -> bool:
    rise = typical.baseline - glyph.baseline
    return glyph.size < 0.86 * typical.size and rise > 0.2 * typical.size and glyph.position >= 0


def _place_accents(line: Run, pieces: list[str]) -> None:
    """TeX draws an accent and its letter one over the other."""
    for index, glyph in enumerate(line):
        if glyph.text in ACCENTS:
            middle = (glyph.left + glyph.right) / 2
            for near in (index + 1, index - 1):
                if 0 <= near < len(line) and line[near].left < middle < line[near].right and pieces[near].isalpha():
                    pieces[index], pieces[near] = "", pieces[near].replace("ı", "i") + ACCENTS[glyph.text]
                    break


def _tidy(text: str) -> str:
    text = LOOSE_ACCENT.sub(lambda found: found[0][1].replace("ı", "i") + ACCENTS[found[0][0]], text)
    return re.sub(r"[^\S\u3000]+", " ", plain_characters(text.translate(VERTICAL_FORMS))).strip()
