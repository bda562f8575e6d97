"""Follows the text past what interrupts it: boxes with headings of their own, and the end of a page."""

from itertools import pairwise

from judge.importing.lines import BULLET
from judge.importing.pdf.printed import Body, Printed
from judge.importing.pdf.tables import PROSE_WIDTH
from judge.importing.pdf.titles import Placed
from judge.importing.wrapping import is_finished

LONGEST_BOX = 60
"""In lines."""


def with_boxes_last(placed: list[Placed], body: Body) -> list[Placed]:
    """A box waits for the end of the section that runs on around it."""
    ordered: list[Placed] = []
    waiting: list[Placed] = []
    outer_level = level = 0
    start = 0  # Of the section that may yet prove to be a box.
    for one in placed:
        if one.level:
            ordered += waiting
            waiting, outer_level, level = [], level, one.level
            start = len(ordered) if 0 < outer_level < level else 0
        elif start and len(ordered) - start < LONGEST_BOX and _resumes_after(ordered[start:], one, body):
            waiting, level = ordered[start:], outer_level
            del ordered[start:]
            start = 0
            one.page.doubts.add("order")
        ordered.append(one)
    return ordered + waiting


def _resumes_after(section: list[Placed], one: Placed, body: Body) -> bool:
    box = [inner.line for inner in section if not inner.line.floats]
    line, is_same_page = one.line, section[-1].page is one.page
    if line.floats or line.style[:3] != body.style[:3] or any(inner.rows for inner in box):
        return False
    has_own_type = len(box) > 2 and all(inner.style[:3] != body.style[:3] for inner in box)
    is_at_the_side = all(inner.box.left > line.box.left + PROSE_WIDTH * line.size for inner in box)
    return (is_same_page and is_at_the_side) or (has_own_type and not (is_same_page and box[-1].is_above(line)))


def doubt_loose_ends(placed: list[Placed]) -> None:
    """A sentence that goes on from nowhere, or that breaks off at a column's foot, has its other half elsewhere."""
    flow = [one for one in placed if not one.line.floats]
    for (earlier, _), (before, one) in pairwise(pairwise(flow)):
        if before.level or before.line.rows or one.line.rows:
            continue
        if before.page is not one.page:
            first_word = one.line.text.split()[0]
            if not one.level and first_word.isalpha() and first_word.islower() and before.line.text.endswith("."):
                one.page.doubts.add("order")
        elif one.level and one.line.box.bottom < before.line.box.top and _breaks_off(earlier.line, before.line):
            one.page.doubts.add("order")


def doubt_resumed_lists(placed: list[Placed]) -> None:
    """A list that steps back out to where it stood before a subheading may no longer be under that subheading."""
    outer: float | None = None
    inner: float | None = None
    level = 0
    for one in placed:
        if one.level:
            outer = None if one.level < level else outer if one.level == level else inner
            inner, level = None, one.level
        elif BULLET.fullmatch(one.line.text):
            left, near = one.line.box.left, one.line.size / 2
            inner = left if inner is None else inner
            if outer is not None and abs(left - outer) < near < inner - left < 6 * near:
                one.page.doubts.add("order")


def _breaks_off(before: Printed, line: Printed) -> bool:
    is_full = abs(line.box.right - before.box.right) < 2 * line.size and line.box.width > 8 * line.size
    return is_full and line.text[-1].isalpha() and not is_finished(before.text) and before.is_above(line)
