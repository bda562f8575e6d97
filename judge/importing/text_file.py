"""Reads plain text, which may have been wrapped and paged for a printer."""

import re
from collections.abc import Iterator
from itertools import pairwise

from judge.importing.lines import UNSPACED, Line
from judge.importing.margins import Edge, running
from judge.importing.plain_headings import BROKEN_OFF, heading_shape
from judge.importing.wrapping import SOFT_HYPHEN, LaidLine, is_finished, unwrap

WIDEST_MARGIN = 160
NARROWEST_MARGIN = 28
SHORTEST_PAGE = 6
NEAR = 3

WIDE = re.compile(f"[{UNSPACED}]")
FIRST_WORD = re.compile(rf"[{UNSPACED}][、。）」]?|[^\s{UNSPACED}]*")
UNDERLINE = re.compile(r"\s*[-=_*─━＝]{4,}")
PAGE_NUMBER = re.compile(
    r"[-–—－]\s*(\d{1,4})\s*[-–—－]|(\d{1,4})\s*(?:ページ|頁|/\s*\d+)|(\d{1,4})"
    r"|(?:.*[-–—|·\s]\s)?(?:p[áa]g(?:ina|e|\.)|p\.)\s*(\d{1,4})(?:\s*(?:de|of|/)\s*\d+)?",
    re.IGNORECASE,
)


def read_text(text: str) -> list[Line]:
    pages = [[line.rstrip() for line in page.split("\n")] for page in text.split("\f")]
    pages = _without_margins(pages if len(pages) > 1 else _numbered_pages(pages[0]))
    indent = min((len(line) - len(line.lstrip(" \t")) for page in pages for line in page if line), default=0)
    pages = [["" if UNDERLINE.fullmatch(line) else line[indent:] for line in page] for page in pages]
    margin = _margin([line for page in pages for line in page])

    lines: list[str] = []
    for page in filter(None, pages):
        # A sentence may run over the end of a page.
        runs_on = (
            lines
            and not is_finished(lines[-1])
            and (page[0].lstrip()[:1].islower() or 0 < margin * 0.8 <= _width(lines[-1]))
        )
        lines += page if runs_on else ["", *page]
    if not margin:
        return [Line(line.replace(SOFT_HYPHEN, "")) for line in lines]
    return unwrap(list(_laid_out(lines, margin)))


def _laid_out(lines: list[str], margin: int) -> Iterator[LaidLine]:
    """Text that was copied from a PDF has columns of many widths, so the lines around each one show its margin."""
    widths = list(map(_width, lines))
    for row, (line, after) in enumerate(pairwise([*lines, ""])):
        near = min(max(widths[max(row - NEAR, 0) : row + NEAR + 1]), margin)
        near = near if near >= NARROWEST_MARGIN else margin
        if not line or not after:
            is_full = False
        elif is_finished(line):
            is_full = _is_full(line, after, margin) and not (widths[row + 1] < near * 0.7 and heading_shape(after))
        elif line.isupper() != after.isupper() and heading_shape(line if line.isupper() else after):
            is_full = line[-1] in ",-" or (after.isupper() and bool(BROKEN_OFF.search(line[-8:])))
        else:
            is_full = bool(BROKEN_OFF.search(line[-8:])) or (widths[row] > near * 0.6 and _is_full(line, after, near))
        yield LaidLine(Line(line), is_full)


def _numbered_pages(lines: list[str]) -> list[list[str]]:
    """Without form feeds, pages show only by their numbers, which count up a good way apart."""
    chains: dict[int, list[int]] = {}
    for row, line in enumerate(lines):
        if len(line) < 100 and (found := PAGE_NUMBER.fullmatch(line.strip())):
            number = int(found[found.lastindex or 0])
            chain = chains.get(number - 1)
            if chain and row - chain[-1] >= SHORTEST_PAGE:
                chains[number] = chains.pop(number - 1)
                chain.append(row)
            elif len(chains.get(number, [])) < 2:
                chains[number] = [row]
    rows = max(chains.values(), key=len, default=[])
    if len(rows) < 2 or (len(rows) == 2 and lines[rows[0]].strip().isdecimal()):
        return [lines]
    return [lines[start + 1 : end] for start, end in pairwise([-1, *rows, len(lines)])]


def _without_margins(pages: list[list[str]]) -> list[list[str]]:
    edges = []
    for number, page in enumerate(pages):
        filled = [row for row, line in enumerate(page) if line]
        for side, rows in (("top", filled[:2]), ("bottom", filled[:-3:-1])):
            # A whole sentence is text, however often it comes.
            edges += [
                Edge(number, row, page[row], (side, depth))
                for depth, row in enumerate(rows)
                if not is_finished(page[row])
            ]
    dropped = running(edges, len(pages))
    if edges and edges[0].page == 0 and not any(map(str.isdigit, edges[0].text)):
        # The first header is the book's title.
        dropped.discard((0, edges[0].row))
    kept = (
        "\n".join(line for row, line in enumerate(page) if (number, row) not in dropped)
        for number, page in enumerate(pages)
    )
    return [page.strip("\n").split("\n") for page in kept if page.strip()]


def _margin(lines: list[str]) -> int:
    """The column at which the text was wrapped, or 0. Many lines stop just short of it in mid-sentence."""
    widths = sorted(_width(line) for line in lines if line)
    # A few lines may stick out: an address, a table.
    margin = widths[len(widths) * 19 // 20] if widths else 0
    if not NARROWEST_MARGIN <= margin <= WIDEST_MARGIN:
        return 0
    long = [(line, after) for line, after in pairwise([*lines, ""]) if _width(line) >= margin * 0.8]
    broken = sum(not is_finished(line) and after.lstrip()[:1].isalpha() for line, after in long)
    return margin if broken >= max(1, len(long) / 3) else 0


def _is_full(line: str, after: str, margin: int) -> bool:
    word = FIRST_WORD.match(after.lstrip())
    needed = _width(line) + 1 + _width(word[0] if word else "")
    # Wrapping by eye or by characters leaves a ragged edge.
    return needed > margin * (1 if is_finished(line) else 0.8)


def _width(text: str) -> int:
    return len(text) if text.isascii() or len(text) > 2 * WIDEST_MARGIN else len(text) + len(WIDE.findall(text))
