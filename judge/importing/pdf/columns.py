"""Cuts a part of a page along its empty space: into bands from top to bottom, and into columns."""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate, pairwise

from judge.importing.pdf.printed import Printed

Lines = list[Printed]
Span = tuple[float, float]

NARROWEST_GUTTER = 0.6
"""In font sizes."""


def bands(blocks: Iterable[Lines]) -> list[Lines]:
    """A band ends where a line could be drawn right across without touching a block."""
    found: list[Lines] = []
    bottom = 0.0
    for block in sorted(blocks, key=lambda block: block[0].box.top):
        if not found or block[0].box.top + 0.25 * block[0].size > bottom:
            found.append([])
            bottom = block[-1].box.bottom
        found[-1] += block
        bottom = max(bottom, block[-1].box.bottom)
    return found


def rows(lines: Lines) -> list[Lines]:
    return [sorted(row, key=lambda line: line.box.left) for row in bands([line] for line in lines)]


def spans(lines: Lines, others: Iterable[Span] = ()) -> list[Span]:
    """From left to right, the stretches that have text, with a gutter between each two."""
    gutter = NARROWEST_GUTTER * min(line.size for line in lines)
    found: list[Span] = []
    for left, right in sorted([*others, *((line.box.left, line.box.right) for line in lines)]):
        if found and left < found[-1][1] + gutter:
            found[-1] = found[-1][0], max(found[-1][1], right)
        else:
            found.append((left, right))
    return found


def columns(lines: Lines, stretches: list[Span]) -> list[Lines]:
    edges = [(before[1] + after[0]) / 2 for before, after in pairwise(stretches)]
    found: list[Lines] = [[] for _ in stretches]
    for line in lines:
        found[bisect(edges, line.box.x)].append(line)
    return found


def drawn_apart(parts: list[Lines]) -> list[bool]:
    """For each part, whether the file draws all that comes before it, and only then that part and the rest."""
    last = accumulate((max(line.drawn for line in part) for part in parts), max)
    first = list(accumulate((min(line.drawn for line in part) for part in reversed(parts)), min))[::-1]
    return [True, *(before < after for before, after in zip(last, first[1:], strict=False))]


def flat(parts: Iterable[Lines]) -> Lines:
    return [line for part in parts for line in part]
