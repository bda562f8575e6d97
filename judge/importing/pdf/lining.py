"""Puts a page's characters together into lines, each within its column or its cell."""

import re
from collections import defaultdict
from collections.abc import Iterator

from judge.importing.pdf.artwork import DOT, SHAPE
from judge.importing.pdf.glyphs import Glyph

Run = list[Glyph]

JAPANESE = re.compile(r"[\u3001-\u30ff\u3400-\u9fff\u2e80-\u2fdf\ufe10-\ufe4f\uff01-\uff5e]")
READING = re.compile(r"[ぁ-ヿ﹅﹆\u3000]+")
KANJI = re.compile(r"[々\u2e80-\u2fdf\u3400-\u9fff]")
LABEL = re.compile(
    r"[•・●○■◆▪‣◦*–—o\ue000-\uf8ff\x7f\x95①-⑳※§-]|[(（]?(?:\d{1,3}|[a-zA-Z]|[ivxIVX]{1,5})[.)．）]|\d+(?:\.\d+)+[a-z]?\.?"
)
VERTICAL = 90
ROW = 4
"""The height in points of the bands by which runs are looked up."""


def find_lines(glyphs: list[Glyph], shapes: list[Glyph]) -> list[Run]:
    if JAPANESE.search(_text(glyphs)):
        _turn_vertical_text(glyphs)
    by_angle: dict[int, list[Run]] = defaultdict(list)
    for run in [*_runs(glyphs), *([shape] for shape in shapes)]:
        by_angle[run[0].angle].append(run)
    lines = [line for runs in by_angle.values() for line in _joined(_without_ruby(runs))]
    # A drawing by itself is no line, unless it is what a table's cell says.
    return [
        line for line in lines if any(glyph.position >= 0 for glyph in line) or (line[0].cell and not _is_dot(line))
    ]


def _is_dot(run: Run) -> bool:
    return len(run) == 1 and run[0].text == DOT and run[0].position < 0


def _turn_vertical_text(glyphs: list[Glyph]) -> None:
    """Its characters stand upright, each under the one before. Turned, its columns are lines like any other."""
    stacks: list[Run] = []
    for glyph in glyphs:
        if stacks and _is_stacked(stacks[-1][-1], glyph):
            stacks[-1].append(glyph)
        else:
            stacks.append([glyph])
    columns = [stack for stack in stacks if len(stack) > 2 and len(JAPANESE.findall(_text(stack))) > len(stack) / 2]
    is_vertical_page = sum(map(len, columns)) > len(glyphs) / 2
    if is_vertical_page:
        # The last character of a paragraph may have a column to itself.
        lone = [stack for before, stack, after in _with_neighbours(stacks) if _is_short_column(before, stack, after)]
        columns += lone
    for column in columns:
        axis = sorted(glyph.seen_at.x for glyph in column)[len(column) // 2]
        for glyph in column:
            glyph.left, glyph.right = glyph.seen_at.top, glyph.seen_at.bottom
            glyph.angle, glyph.baseline = VERTICAL, 0.3 * glyph.size - axis


def _with_neighbours(stacks: list[Run]) -> Iterator[tuple[Run, Run, Run]]:
    return zip([[], *stacks], stacks, [*stacks[1:], []], strict=False)


def _is_short_column(before: Run, stack: Run, after: Run) -> bool:
    is_in_a_line = any(
        one and other and _continues(one[-1], other[0]) for one, other in ((before, stack), (stack, after))
    )
    return len(stack) < 3 and bool(JAPANESE.search(_text(stack))) and not is_in_a_line


def _is_stacked(above: Glyph, glyph: Glyph) -> bool:
    size = max(above.size, glyph.size)
    drop, shift = glyph.seen_at.y - above.seen_at.y, abs(glyph.seen_at.x - above.seen_at.x)
    is_alike = min(above.size, glyph.size) > 0.7 * size and above.cell == glyph.cell
    return is_alike and 0.3 * size < drop < 1.45 * size and shift < 0.7 * size and glyph.angle in (0, VERTICAL)


def _runs(glyphs: list[Glyph]) -> list[Run]:
    runs: list[Run] = []
    for glyph in glyphs:
        if runs and _continues(runs[-1][-1], glyph):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    return runs


def _continues(last: Glyph, glyph: Glyph) -> bool:
    size = max(last.size, glyph.size)
    return (
        # An accent is drawn first, and its letter under it.
        last.left - 0.5 * size < glyph.left < last.right + 0.5 * size
        and abs(glyph.baseline - last.baseline) < 0.5 * size
        and (glyph.angle, glyph.cell) == (last.angle, last.cell)
        and min(last.size, glyph.size) > 0.4 * size
    )


def _text(run: Run) -> str:
    return "".join(glyph.text for glyph in run)


def _without_ruby(runs: list[Run]) -> list[Run]:
    """Small kana that stand close over larger kanji are their reading."""
    if not any(READING.fullmatch(_text(run)) for run in runs):
        return runs
    bases: dict[tuple[int, int], list[Glyph]] = defaultdict(list)
    for glyph in (glyph for run in runs for glyph in run if KANJI.match(glyph.text)):
        bases[int(glyph.left // 32), int(glyph.baseline // 32)].append(glyph)

    def is_reading(glyph: Glyph) -> bool:
        x, y = int(glyph.left // 32), int(glyph.baseline // 32)
        return any(
            glyph.size < 0.7 * base.size
            and 0.6 * base.size < base.baseline - glyph.baseline < 1.4 * base.size
            and base.left < glyph.right
            and glyph.left < base.right
            for place in ((x + across, y + down) for across in (-1, 0, 1) for down in (0, 1))
            for base in bases.get(place, ())[:50]
        )

    return [run for run in runs if not (READING.fullmatch(_text(run)) and any(map(is_reading, run)))]


def _joined(runs: list[Run]) -> list[Run]:
    """From left to right, whatever the order in which they were drawn."""
    lines: list[Run] = []
    open_lines: dict[int, Run] = {}
    for run in sorted(runs, key=lambda run: run[0].left):
        row, reach = int(run[0].baseline // ROW), min(int(run[0].size // ROW) + 1, 10)
        rows = sorted(range(row - reach, row + reach + 1), key=lambda other: abs(other - row))
        line = next((open_lines[near] for near in rows if near in open_lines and _joins(open_lines[near], run)), None)
        if line is None:
            lines.append(line := [])
        elif run[-1].right < line[-1].right:
            lines.append(run)  # Printed over other text.
            continue
        line += run
        open_lines[row] = line
    return _with_initials(lines)


def _joins(line: Run, run: Run) -> bool:
    last, first = line[-1], run[0]
    size = max(last.size, first.size)
    gap = (first.left - last.right) / size
    is_drawing = SHAPE in (last.text, first.text)
    if gap < -0.4 or last.cell != first.cell or abs(first.baseline - last.baseline) > 0.55 * size or _is_dot(run):
        return False
    if min(last.size, first.size) < 0.4 * size:
        return False
    if len(line) < 12 and LABEL.fullmatch(_text(line)):
        return gap < 2 or (gap < 5 and not _is_dot(line) and sum(glyph.text.isalpha() for glyph in run) > 1)
    if is_drawing:
        return gap < 1.5
    is_drawn_next = 0 < first.position - last.position < 4
    return gap < (0.5 if not is_drawn_next else 1.4 if first.follows_space else 0.9)


def _with_initials(lines: list[Run]) -> list[Run]:
    """A large initial that hangs beside several lines belongs to the first."""
    initials = [line for line in lines if len(line) == 1 and line[0].text.isupper()][:20]
    for initial in initials:
        letter = initial[0]
        beside = [
            line
            for line in lines
            if line
            and letter.size > 1.8 * line[0].size
            and -line[0].size < line[0].left - letter.right < line[0].size
            and letter.baseline - 0.8 * letter.size < line[0].baseline < letter.baseline + 0.2 * letter.size
        ]
        if beside:
            first = min(beside, key=lambda line: line[0].baseline)
            letter.size, letter.baseline, letter.right = first[0].size, first[0].baseline, first[0].left
            first.insert(0, initial.pop())
    return [line for line in lines if line]
