"""Puts a page's lines in the order in which they are read: by its tags if they are sound, and otherwise by position."""

from collections import defaultdict
from itertools import pairwise

from judge.importing.pdf.columns import Lines, Span, bands, columns, drawn_apart, flat, rows, spans
from judge.importing.pdf.geometry import around
from judge.importing.pdf.printed import Body, Page, Printed
from judge.importing.pdf.tables import PROSE_WIDTH, is_table, read_across, with_enclosed_tables
from judge.importing.wrapping import is_finished
from judge.library.book_pictures import Doubt

DEEPEST = 12
MOST_FLOATS = 200
SENTENCE = 20
"""Fewer characters than this may be a label."""


def put_in_order(page: Page, body: Body) -> None:
    everything = with_enclosed_tables(page.lines, body, page.doubts)
    lines, floats = [line for line in everything if not line.floats], [line for line in everything if line.floats]
    ordered = _by_tags(lines, body)
    if ordered:
        floats += [line for line in lines if not line.tag]
    else:
        ordered = _Arranger(body, page.doubts).arrange(lines, 0)
        if _is_disputed(ordered, body) or _passes_a_side_box(ordered, body):
            page.doubts.add("order")
    if sum(len(line.words) for line in floats) > 2 * SENTENCE:
        page.doubts.add("order")
    page.lines = _with_floats(_whole_lines(ordered), floats)


def _by_tags(lines: Lines, body: Body) -> Lines:
    """Empty unless they lead through the page as a reader would go. Programs tag text boxes in any order."""
    tagged = [line for line in lines if line.tag]
    if sum(len(line.text) for line in tagged) < 0.97 * sum(len(line.text) for line in lines):
        return []
    blocks: dict[int, Lines] = defaultdict(list)
    for line in sorted(tagged, key=lambda line: (line.tag and line.tag.position, line.drawn)):
        blocks[line.tag.block if line.tag else 0].append(line)
    ordered = flat(blocks.values())
    for before, line in pairwise(ordered):
        is_level = abs(line.box.y - before.box.y) < 0.5 * line.size
        goes_back = line.box.bottom < before.box.top + 1 and line.box.left < before.box.right
        # Text that is set side by side with tabs is a table that the tags do not tell of.
        is_tabbed = is_level and abs(line.box.left - before.box.right) > 2 * line.size
        if goes_back or is_tabbed or (body.stands_out(before) and line.box.bottom < before.box.top):
            return []
    return ordered


class _Arranger:
    def __init__(self, body: Body, doubts: set[Doubt]) -> None:
        self._body, self._doubts = body, doubts

    def arrange(self, lines: Lines, depth: int) -> Lines:
        if depth > DEEPEST:
            return self._as_drawn(lines)
        groups = _sharing_gutters(bands(_blocks(lines)))
        return flat(self._read(part, depth + 1) for group in groups for part in self._sections(group))

    def _sections(self, group: list[Lines]) -> list[Lines]:
        """Columns end above a heading if there is room across the page, and the file draws them all before it."""
        parts = [list(group[0])]
        for (above, band), is_apart in zip(pairwise(group), drawn_apart(group)[1:], strict=True):
            tops = [min(column, key=lambda line: line.box.top) for column in columns(band, spans(band))]
            top, bottom = min(tops, key=lambda line: line.box.top), max(above, key=lambda line: line.box.bottom)
            is_heading = self._body.is_larger(top) or all(map(self._body.stands_out, tops))
            is_title = len(spans(above)) == 1 and self._body.is_larger(bottom)
            if is_apart and top.box.top - bottom.box.bottom > 0.5 * self._body.style.size and (is_heading or is_title):
                parts.append([])
            parts[-1] += band
        return parts

    def _read(self, lines: Lines, depth: int) -> Lines:
        stretches, by_row = spans(lines), rows(lines)
        if (all(len(row) == 1 for row in by_row) and len(stretches) == 1) or _are_level(lines):
            return flat(by_row)
        if len(stretches) == 1:
            return self.arrange(lines, depth) if len(bands(_blocks(lines))) > 1 else self._tangled(lines, by_row)
        parts = columns(lines, stretches)
        if self._has_side_headings(parts):
            return sorted(lines, key=lambda line: line.box.top - line.size * (line.box.right <= stretches[0][1]))
        if is_table(lines, self._body):
            return read_across(lines, self._body, self._doubts)
        if all(len(row) == 1 for row in by_row) and all(drawn_apart(by_row)):
            return flat(by_row)  # Centred or indented lines, with nothing beside them.
        return flat(self.arrange(part, depth) for part in parts)

    def _has_side_headings(self, parts: list[Lines]) -> bool:
        if len(parts) != 2 or not all(map(self._body.stands_out, parts[0])):
            return False
        return any(line.box.width > PROSE_WIDTH * line.size and not self._body.stands_out(line) for line in parts[1])

    def _tangled(self, lines: Lines, by_row: list[Lines]) -> Lines:
        """No straight cut parts them, as where text flows around a picture."""
        blocks = [block for block in _blocks(lines) if len(block) > 1]
        if len(blocks) < 2 or all(drawn_apart(by_row)):
            return flat(by_row)
        return self._as_drawn(lines)

    def _as_drawn(self, lines: Lines) -> Lines:
        self._doubts.add("order")
        return sorted(lines, key=lambda line: line.drawn)


def _are_level(lines: Lines) -> bool:
    return all(abs(line.box.bottom - lines[0].box.bottom) < 0.5 * line.size for line in lines)


def _blocks(lines: Lines) -> list[Lines]:
    """Lines that are drawn one after another and set close under one another are never cut apart."""
    blocks: list[Lines] = []
    for line in sorted(lines, key=lambda line: (line.drawn, line.box.top)):
        last = blocks[-1][-1] if blocks else None
        is_close = last and last.is_above(line) and line.box.top - last.box.bottom < 0.6 * line.size
        if last and is_close and last.size == line.size and not (is_finished(last.text) and _widens(blocks[-1], line)):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _widens(block: Lines, line: Printed) -> bool:
    return len(block) > 1 and line.box.width > 1.5 * block[-2].box.width


def _sharing_gutters(parts: list[Lines]) -> list[list[Lines]]:
    """Each run of bands that a gutter passes through, and each other band by itself."""
    groups: list[list[Lines]] = []
    stretches: list[Span] = []
    lone = 0
    for band, below in zip(parts, [*parts[1:], []], strict=False):
        if len(stretches) > 1 and _keeps_a_gutter(stretches, band):
            groups[-1].append(band)
            stretches = spans(band, stretches)
            continue
        group, stretches = [band], spans(band)
        # Short headings leave a wider gap than the text under them, and a title over both may end within it.
        if len(stretches) > 1 and below and _keeps_a_gutter(stretches, below):
            stretches = spans(below, stretches)
        # One column may start higher than the other.
        while lone and len(stretches) > 1 and _keeps_a_gutter(stretches, groups[-1][0]):
            group.append(groups.pop()[0])
            stretches, lone = spans(group[-1], stretches), lone - 1
        groups.append(group[::-1])
        lone = lone + 1 if len(stretches) == 1 else 0
    return groups


def _keeps_a_gutter(stretches: list[Span], band: Lines) -> bool:
    """A short line in the middle of the gutter is a title over both columns."""
    is_centred = len(band) == 1 and any(
        before[1] < band[0].box.left and band[0].box.right < after[0] for before, after in pairwise(stretches)
    )
    return len(spans(band, stretches)) > 1 and not is_centred


def _is_disputed(ordered: Lines, body: Body) -> bool:
    """Whether text that has no heading right over it follows another in the file than it does on the page."""

    def headings_over(lines: Lines) -> dict[int, int]:
        found, heading = {}, 0
        for line in lines:
            heading = id(line) if body.stands_out(line) and not is_finished(line.text) else heading
            found[id(line)] = heading
        return found

    as_read, as_drawn = headings_over(ordered), headings_over(sorted(ordered, key=lambda line: line.drawn))
    for before, line in pairwise(ordered):
        is_leap = (
            line.box.bottom < before.box.top or line.box.right < before.box.left or before.box.right < line.box.left
        )
        if is_leap and not body.stands_out(line) and (len(line.words) > SENTENCE or is_finished(line.words)):
            breaks_a_sentence = line.text[0].islower() and is_finished(before.text)
            if breaks_a_sentence or as_read[id(line)] != as_drawn[id(line)]:
                return True
    return False


def _passes_a_side_box(ordered: Lines, body: Body) -> bool:
    """Text goes on across the page after a heading at the right, which may only be that of a box."""
    middle = around(line.box for line in ordered).x if ordered else 0
    heading = None
    for line in ordered:
        if body.stands_out(line) and not is_finished(line.text):
            heading = line
        elif heading and heading.box.left > middle and line.box.left < middle - PROSE_WIDTH * line.size:
            return True
    return False


def _whole_lines(ordered: Lines) -> Lines:
    """Wide spaces had parted them."""
    whole: Lines = []
    for line in ordered:
        last = whole[-1] if whole else line
        is_level = abs(last.box.bottom - line.box.bottom) < 0.4 * line.size and last.box.right <= line.box.left + 1
        if (
            whole
            and is_level
            and not (last.rows or line.rows)
            and max(last.size, line.size) < 1.1 * min(last.size, line.size)
        ):
            style = last.style._replace(is_bold=last.style.is_bold and line.style.is_bold)
            lead = len(last.text) if last.style.is_bold and not style.is_bold else last.bold_lead
            box = around([last.box, line.box])
            whole[-1] = last._replace(text=f"{last.text} {line.text}", box=box, style=style, bold_lead=lead)
        else:
            whole.append(line)
    return whole


def _with_floats(ordered: Lines, floats: Lines) -> Lines:
    """Each comes after the nearest line that is not below it."""
    after: dict[int, Lines] = defaultdict(list)
    for count, one in enumerate(sorted(floats, key=lambda line: line.box.top)):
        candidates = enumerate(ordered if count < MOST_FLOATS else [])
        near = ((line.box.distance(one.box), index) for index, line in candidates if line.box.top < one.box.y)
        after[min(near, default=(0, -1))[1]].append(one._replace(floats=True))
    return [*after[-1], *(one for index, line in enumerate(ordered) for one in [line, *after[index]])]
