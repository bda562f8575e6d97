"""From a book's lines, in reading order, to its paragraphs, lists and tables."""

from collections import Counter
from itertools import pairwise

from judge.importing import headings
from judge.importing.lines import BOLD, BULLET, CELL, END_BOLD, PICTURE, STEP, Line
from judge.importing.pdf.printed import LARGER, Body, Page, Style
from judge.importing.pdf.titles import ORNAMENT, Placed
from judge.importing.text_file import FIRST_WORD
from judge.importing.wrapping import HYPHENATED, LaidLine, is_finished, unwrap

LONG_LINE = 22
"""In font sizes."""
BLANK = LaidLine(Line(""))
LEAD_KEY = 16
"""How many characters of a line find it again at the start of its paragraph."""
CROSSES = ("×", "✕", "✗")


def find_body(pages: list[Page]) -> Body:
    sizes: Counter[tuple[float, bool]] = Counter()
    styles: Counter[Style] = Counter()
    leadings: Counter[float] = Counter()
    for page in pages:
        lines = sorted((line for line in page.lines if not line.floats), key=lambda line: line.drawn)
        for line in lines:
            # Tables are often set smaller than the text, and may be longer.
            weight = len(line.text) * (1 if line.cell else 5)
            sizes[line.size, line.style.is_bold] += weight
            styles[line.style] += weight
        for line, after in pairwise(lines):
            drop = (after.box.bottom - line.box.bottom) / line.size
            # Within a sentence, the distance cannot be that between paragraphs.
            is_wrapped = line.box.width > 8 * line.size and not is_finished(line.text) and not line.cell
            if is_wrapped and line.size == after.size and 0.8 < drop < 2.5:
                leadings[round(drop, 1)] += 1
    usual = max(sizes, key=sizes.__getitem__, default=None)
    style = max((style for style in styles if style[:2] == usual), key=styles.__getitem__, default=Style(10))
    return Body(style, max(leadings, key=leadings.__getitem__, default=1.3))


def read_paragraphs(placed: list[Placed], body: Body) -> list[Line]:
    flow = [one for one in placed if not one.line.floats]
    crossed_pages = {one.page.number for one in flow if one.line.text.startswith(CROSSES)}
    rows: list[LaidLine] = []
    waiting: list[LaidLine] = []
    leads: dict[tuple[int, str], str] = {}
    index, list_left, last = -1, 0.0, BLANK
    for one in placed:
        page, line = one.page.number, one.line
        if line.floats:
            # The lines of a tilted note make one paragraph.
            is_picture = line.text.startswith(PICTURE)
            float_row = LaidLine(Line(line.text, page), not is_finished(line.text))
            waiting += [BLANK, float_row, BLANK] if is_picture else [float_row]
            continue
        index += 1
        is_apart = not index or _is_apart(flow[index - 1], one, last, body)
        # A picture waits for the end of the paragraph or the item that it stands beside.
        if is_apart or (waiting and _is_item(line.text)):
            rows += [BLANK, *waiting, BLANK] if waiting else [BLANK]
            waiting = []
        if line.rows:
            rows += [LaidLine(Line("".join(CELL + cell for cell in row), page)) for row in line.rows]
            last = BLANK
            continue
        text = ORNAMENT.sub("", line.text) if one.level else line.text
        if text.startswith(("○", *CROSSES)) and len(text) > 1 and page in crossed_pages and not one.level:
            text = f"• {text}"  # Beside crosses a circle means yes, and must not be taken for the bullet.
        if _is_item(text) and not one.level:
            is_nested = 0 < list_left < line.box.left - line.size / 2 < list_left + 4 * line.size
            text, list_left = ("    " + text, list_left) if is_nested else (text, line.box.left)
        elif one.level or line.box.left <= list_left:
            list_left = 0
        if line.bold_lead and not one.level:
            leads[page, line.text[:LEAD_KEY]] = line.text[: line.bold_lead]
        rows.append(last := LaidLine(Line(text, page, one.level), not one.level and _is_full(flow, index)))
    return [_with_bold_lead(line, leads) for line in unwrap([*rows, BLANK, *waiting])]


def _is_apart(before: Placed, one: Placed, last: LaidLine, body: Body) -> bool:
    above, line = before.line, one.line
    if above.rows or line.rows:
        goes_on = before.page is not one.page and above.rows and line.rows and len(above.rows[0]) == len(line.rows[0])
        return not goes_on
    if before.level or one.level or not above.size / LARGER < line.size < above.size * LARGER:
        return True
    is_below = before.page is one.page and above.is_above(line)
    is_next = is_below and body.is_next(above, line)
    starts_small = line.text[0].islower()
    broken_off = not is_finished(above.words) and (last.is_full or starts_small)
    if before.page is one.page and above.tag and line.tag and above.tag.block and not _is_item(line.text):
        if above.tag.block != line.tag.block:
            return not (
                broken_off and (starts_small or (is_next and above.text[-1].isalpha() and not line.text[0].isupper()))
            )
        is_next = True
    if not (is_next or (broken_off and (not is_below or starts_small))):
        return True
    is_indented = is_below and 0.7 * line.size < line.box.left - above.box.left < 4 * line.size
    starts_paragraph = not last.is_full or (
        is_indented and not _is_item(above.text) and not headings.numbered(above.text)
    )
    return is_finished(above.words) and starts_paragraph and not _is_item(line.text)


def _with_bold_lead(line: Line, leads: dict[tuple[int, str], str]) -> Line:
    """The words in bold that open a paragraph often name its rule."""
    text = line.text.lstrip()
    if not (lead := leads.get((line.page, text[:LEAD_KEY]))) or not text.startswith(lead):
        return line
    item = BULLET.fullmatch(line.text) or STEP.fullmatch(line.text)
    indent = len(line.text) - len(text)
    start, end = item.start("text") if item else indent, indent + len(lead)
    marked = line.text[:start] + BOLD + line.text[start:end] + END_BOLD + line.text[end:]
    return line._replace(text=marked) if start < end else line


def _is_item(text: str) -> bool:
    return bool(BULLET.fullmatch(text) or STEP.fullmatch(text))


def _is_full(flow: list[Placed], index: int) -> bool:
    """The column's right edge is taken from the lines around that start at about the same place."""
    line = flow[index].line
    near = (one.line for one in flow[max(0, index - 12) : index + 13] if not one.line.rows)
    edge = max(other.box.right for other in near if abs(other.box.left - line.box.left) < 4 * line.size)
    if HYPHENATED.search(line.text[-3:]):
        return True
    if line.box.width < 8 * line.size or index + 1 == len(flow):
        return False
    before, after = flow[index - 1].line, flow[index + 1].line
    is_even = any(abs(other.box.right - line.box.right) < 1.5 * line.size for other in (before, after))
    flush = sum(
        abs(one.line.box.right - line.box.right) < 0.3 * line.size for one in flow[max(0, index - 2) : index + 3]
    )
    is_narrowed = flush > 2 or line.text.endswith((",", "、")) or (is_even and line.box.width > LONG_LINE * line.size)
    if is_narrowed and not is_finished(line.words):
        return True  # A picture may have narrowed the column.
    word = FIRST_WORD.match(after.words)
    needed = (len(word[0] if word else "") + 1) * after.box.width / max(len(after.words), 1)
    return line.box.right + needed > edge - (0 if is_finished(line.words) else 0.12 * line.box.width)
