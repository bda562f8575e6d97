"""Takes headers, footers and ornaments off the pages, and notes the number that is printed on each."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from judge.importing.lines import PICTURE
from judge.importing.margins import Edge, running
from judge.importing.pdf.printed import Body, Page, Printed
from judge.importing.wrapping import is_finished

MARGIN = 0.13
"""The share of a page's height, at the top and at the bottom, where running lines may stand."""
MOST_LINES = 8
COUNTED_HEADING = re.compile(r"[^\W\d] ?\d|\d ?[^\W\d]")
PAGE_WORD = r"p[aá]g(?:ina|e)?\.?|seite|p\."
PAGE_NUMBER = re.compile(
    rf"[-–—(\[ ]*(?:(?:{PAGE_WORD}):? ?)?(\d{{1,4}}|[ivx]{{1,5}})(?: ?(?:/|de|of) ?\d+| ?ページ)?[-–—)\] ]*", re.I
)
FIGURE_OF_A_CARD = re.compile(rf"(?!{PAGE_WORD})[^\d:：]+[:：] ?\d+\D{{0,12}}", re.IGNORECASE)


def remove_running_lines(pages: list[Page], body: Body) -> None:
    repeated = running((edge for page in pages for edge in _edges(page, body)), len(pages))
    ornaments = Counter(place for page in pages for place in {_place(line) for line in page.lines if line.floats})
    removed: dict[int, list[Printed]] = {}
    for page in pages:
        dropped = {row for row, line in enumerate(page.lines) if line.floats and ornaments[_place(line)] > 2}
        for rows in _from_each_edge(page):
            dropped |= _peeled(page, [row for row in rows if not page.lines[row].floats], repeated, body)
        removed[page.number] = [page.lines[row] for row in sorted(dropped)]
        page.lines = [line for row, line in enumerate(page.lines) if row not in dropped]
    _label(pages, removed)


def _peeled(page: Page, rows: list[int], repeated: set[tuple[int, int]], body: Body) -> set[int]:
    """From an edge inwards. What stands further in than a line of the text is text too."""
    dropped: set[int] = set()
    for row in rows[:MOST_LINES]:
        line = page.lines[row]
        level = [
            other for other in rows[:MOST_LINES] if abs(page.lines[other].seen_at.y - line.seen_at.y) < line.size / 2
        ]
        known = [
            other
            for other in level
            if (page.number, other) in repeated or _is_page_number(page, page.lines[other], body)
        ]
        # Beside the page's number may stand the name of its chapter.
        is_beside = known and _is_apart(page, line) and _in_margin(page, line, 0.08) and not _is_large(line, body)
        dropped.update(known)
        if row not in known and not (is_beside and not is_finished(line.text)):
            break
        dropped.add(row)
    return dropped


def _place(line: Printed) -> tuple[object, ...]:
    return line.text, *(edge // 4 for edge in line.seen_at)


def _from_each_edge(page: Page) -> tuple[list[int], list[int]]:
    rows = sorted(range(len(page.lines)), key=lambda row: page.lines[row].seen_at.y)
    return rows, rows[::-1]


def _is_large(line: Printed, body: Body) -> bool:
    return line.size > 1.18 * body.style.size


def _in_margin(page: Page, line: Printed, share: float = MARGIN) -> bool:
    return not page.height * share < line.seen_at.y < page.height * (1 - share)


def _is_apart(page: Page, line: Printed) -> bool:
    return not any(
        0.5 * line.size < abs(line.seen_at.y - other.seen_at.y) < 1.6 * line.size
        and line.seen_at.shares_x(other.seen_at)
        for other in page.lines
    )


def _is_page_number(page: Page, line: Printed, body: Body) -> bool:
    is_number = PAGE_NUMBER.fullmatch(line.words) and not line.cell and not (line.tag and line.tag.depth)
    return (
        bool(is_number) and _in_margin(page, line, 0.09) and line.size < 1.5 * body.style.size and _is_apart(page, line)
    )


def _edges(page: Page, body: Body) -> Iterator[Edge]:
    for rows in _from_each_edge(page):
        for count, row in enumerate(rows[:MOST_LINES]):
            line = page.lines[row]
            if line.text.startswith(PICTURE) or FIGURE_OF_A_CARD.fullmatch(line.text) or (line.tag and line.cell):
                continue
            if _is_large(line, body) and COUNTED_HEADING.search(line.text):
                continue  # "Misión 2" on the second page is no page number.
            # The first and last lines of the text may lie in the margin too, but they do not stand apart.
            is_apart = _is_apart(page, line)
            is_running = is_apart or not (is_finished(line.text) or line.cell)
            if (_in_margin(page, line) and is_running) or (is_apart and not count and line.text.isdecimal()):
                yield Edge(page.number, row, line.text, (line.seen_at.bottom // 4, line.size))


def _label(pages: list[Page], removed: dict[int, list[Printed]]) -> None:
    """What is printed counts for more than the label that the file gives a page."""
    numbers = {
        page: [int(number) for line in lines for number in re.findall(r"(?<!\d)\d{1,4}(?!\d)", line.words)]
        for page, lines in removed.items()
    }
    for page in pages:
        alone = [found[1] for line in removed[page.number] if (found := PAGE_NUMBER.fullmatch(line.words))]
        in_step = [
            str(number)
            for number in numbers[page.number]
            if any(number + step in numbers.get(page.number + step, ()) for step in (-2, -1, 1, 2))
        ]
        printed = [unicodedata.normalize("NFKC", number) for number in in_step[:1] or alone]
        # Two pages may be printed side by side.
        page.label = "–".join(sorted(set(printed), key=lambda number: (len(number), number))[:2]) or page.label
