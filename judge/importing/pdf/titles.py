"""Tells a book's headings from its labels, its emphasis and its large print."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from judge.importing import headings
from judge.importing.lines import BULLET, STEP
from judge.importing.pdf.printed import Body, Page, Printed, Style
from judge.importing.wrapping import is_finished, run_together

WORD = re.compile(r"[^\W\d_][&/.]?[^\W\d_]|[\u3400-\u9fff]")
ORNAMENT = re.compile(r"^[■◆●⚫○◇□▼▶★☆◎]\s*")
BRACKETED = re.compile(r"【[^】]+】|[＜<〈《][^＞>〉》]+[＞>〉》]|[■◆].+")
GOES_ON = re.compile(r"(?:[、,，]|[^ぁ-ゖ][はがをにでとへも]|[れえけ]ば|たら|なら|[しっ]て(?<!関して)|ときは?|場合は)$")
# What follows one of these in the same type belongs to it, but the rules after that do not.
ASIDE = re.compile(
    r"\W*(?:(?:for )?examples?|notes?|important|tip|exception|ejemplos?|notas?|importante|atención|excepción|"
    r"(?:fig(?:ure|ura|\.)|table|tabla|図|表) ?\d.*|例|注意?|重要|補足|ヒント)(?: n[oº°])?[\W\d]*",
    re.IGNORECASE,
)
LEADING_CAPITALS = re.compile(r"[A-ZÀ-Ý]{4,} [A-ZÀ-Ý\d][^:]{0,20}:")
COUNTED_OPENING = re.compile(r"(\W?[^\W\d]+) ?\d")
# A row of a table, a score, or more than one sentence: however large, none says what follows it.
NO_TITLE = re.compile(r".*(?: \d+){4}|\d+ ?(?:点|枚|個|pts?\.?|points?|puntos?)|.+。.+", re.IGNORECASE)
TYPEWRITER = re.compile(r"mono(?!type)|courier|consol|cmtt", re.IGNORECASE)
ADDRESS = re.compile(r"://|www\.|@")
LONGEST_TAGGED = 160
LONGEST_NUMBERED = 110
LONGEST_PLAIN = 50


@dataclass
class Placed:
    page: Page
    line: Printed
    level: int = 0
    """Above 0 for a heading. The larger the heading, the lower its level."""


def drop_false_tags(pages: list[Page]) -> None:
    """Some programs tag any short paragraph as a heading."""
    last_lines = {
        (page.number, line.tag.block): line for page in pages for line in page.lines if line.tag and line.tag.depth
    }
    if sum(line.text.endswith((".", ",", ";", "。")) for line in last_lines.values()) > max(3, len(last_lines) / 4):
        for page in pages:
            page.lines = [line._replace(tag=line.tag and line.tag._replace(depth=0)) for line in page.lines]


def find_headings(pages: list[Page], body: Body) -> list[Placed]:
    """The book's lines, with each heading as one."""
    groups = [(page, group) for page in pages for group in _set_alike(page.lines, body)]
    placed = [Placed(page, _as_one(group)) for page, group in groups]
    flow = [one for one in placed if not one.line.floats]
    # Untagged headings take the depth of the tagged ones that look the same.
    depths = {one.line.style: one.line.tag.depth for one in flow if one.line.tag and one.line.tag.depth}
    unsure, passed_over = [], []
    for before, one, after in zip([None, *flow], flow, [*flow[1:], None], strict=False):
        above = before.line if before and before.page is one.page and before.line.is_above(one.line) else None
        below = after.line if after and after.page is one.page else None
        if _is_heading(one.line, above, below, body):
            one.level = _level(one.line, body, depths)
            if below and not _heads(one.line, below, body):
                unsure.append((one, below))
        else:
            passed_over.append((one, above, below))

    _demote_labels(flow, unsure)
    # By now it is known which types the book uses for its headings.
    alike: dict[Style, list[Placed]] = defaultdict(list)
    for one in flow:
        if one.level and one.line.style != body.style:
            alike[one.line.style].append(one)
    questions = [one for one in flow if one.level and one.line.words.endswith(("?", "？"))]
    for one, above, below in passed_over:
        others = alike.get(one.line.style, [])
        if _is_lead_in(one.line) and (model := next((other for other in others if _is_lead_in(other.line)), None)):
            one.level = model.level
        elif (
            len(questions) > 1 and one.line.words.endswith(("?", "？")) and _stands_alone(one.line, above, below, body)
        ):
            one.page.doubts.add("heading")
        elif len(others) > 1 and _stands_alone(one.line, above, below, body):
            if _is_worded_like(one.line, others[0].line, others[-1].line):
                one.level = others[0].level
            else:
                one.page.doubts.add("heading")
        elif _might_be_heading(one.line, above, below, body):
            one.page.doubts.add("heading")
    return [
        part
        for one, (page, group) in zip(placed, groups, strict=True)
        for part in ([one] if one.level else [Placed(page, line) for line in group])
    ]


def _stands_alone(line: Printed, above: Printed | None, below: Printed | None, body: Body) -> bool:
    """A few words that are a paragraph by themselves."""
    text = line.words
    if line.rows or len(text) > LONGEST_NUMBERED or not WORD.search(text) or text[0].islower():
        return False
    if BULLET.fullmatch(text) or (ASIDE.match(text) and ":" in text) or ASIDE.fullmatch(text):
        return False
    is_carried_on = below and body.is_next(line, below) and (below.style == line.style or below.text[0].islower())
    return not is_carried_on and not (above and body.is_next(above, line))


def _is_lead_in(line: Printed) -> bool:
    """Once one of these is a heading, what follows the next in its type must not fall under it."""
    text = line.words
    is_whole = text.endswith((":", "：")) and not text[0].islower() and len(text) <= headings.LONGEST_HEADING
    return is_whole and not (line.rows or ASIDE.fullmatch(text) or BULLET.fullmatch(text) or STEP.fullmatch(text))


def _is_worded_like(line: Printed, *others: Printed) -> bool:
    """They all open with the same word and a number, as "[Step 1]" does."""
    openings = {found[1] if (found := COUNTED_OPENING.match(one.words)) else None for one in (line, *others)}
    return len(openings) == 1 and None not in openings


def _demote_labels(flow: list[Placed], unsure: list[tuple[Placed, Printed]]) -> None:
    """One that stands off from its text is a heading only if it is set like other headings, or opens the book."""
    sure = Counter(one.level for one in flow if one.level) - Counter(one.level for one, _ in unsure)
    flush = Counter(one.level for one, below in unsure if abs(one.line.box.left - below.box.left) < below.size)
    cover = _cover(flow)
    largest = min((one.level for one in cover), default=0)
    for one, _ in unsure:
        words = one.line.words
        is_named = (one.line.tag and one.line.tag.depth) or headings.numbered(words) or STEP.fullmatch(words)
        opens_book = one.level == largest and any(one is other for other in cover)
        if not (sure[one.level] or flush[one.level] > 1 or is_named or opens_book):
            one.level = 0
            one.page.doubts.add("heading")


def _cover(flow: list[Placed]) -> list[Placed]:
    """The first page's headings that come before any sentence."""

    def is_on_cover(one: Placed) -> bool:
        is_sentence = one.line.text.endswith((".", "。")) and not one.level
        return one.page is flow[0].page and not is_sentence

    return [one for one in takewhile(is_on_cover, flow) if one.level]


def book_title(placed: list[Placed]) -> str:
    """The first page's largest heading, if no other is set like it and it is not that of a first part."""
    flow = [one for one in placed if not one.line.floats]
    cover = _cover(flow)
    if not cover:
        return ""
    title = min(cover, key=lambda one: one.level)
    rivals = sum(0 < one.level <= title.level and one.line.words != title.line.words for one in flow)
    return "" if rivals or headings.number_and_title(title.line.words)[0] else title.line.words


def _set_alike(lines: list[Printed], body: Body) -> Iterator[list[Printed]]:
    """Lines that stand out together are one heading or one paragraph."""
    group: list[Printed] = []
    for line in lines:
        if group and not _goes_with(group[-1], line, body):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _goes_with(last: Printed, line: Printed, body: Body) -> bool:
    if not (body.stands_out(last) and body.stands_out(line)) or last.style[:2] != line.style[:2] or line.floats:
        return False
    if (
        last.floats
        or not last.is_above(line)
        or line.box.bottom - last.box.bottom > max(1.7, body.leading * 1.1) * line.size
    ):
        return False
    if last.tag and line.tag and last.tag.block != line.tag.block and not line.text[0].islower():
        return False
    starts_anew = headings.number_and_title(line.words)[0] or BULLET.fullmatch(line.text)
    is_over_prose = last.box.width < 0.6 * line.box.width and (
        is_finished(line.text) or line.box.width > 25 * line.size
    )
    return not (starts_anew or is_over_prose)


def _as_one(group: list[Printed]) -> Printed:
    if len(group) == 1:
        return group[0]
    box = group[0].box._replace(bottom=group[-1].box.bottom)
    return group[0]._replace(text=run_together([line.text for line in group]), box=box)


def _is_heading(line: Printed, above: Printed | None, below: Printed | None, body: Body) -> bool:
    text = ORNAMENT.sub("", line.words)
    if line.rows or not WORD.search(text) or "=" in text or BULLET.fullmatch(text):
        return False
    is_numbered, is_larger = bool(headings.numbered(text) or STEP.fullmatch(text)), body.is_larger(line)
    if line.tag and line.tag.depth:
        return len(text) <= (headings.LONGEST_HEADING if text.endswith((".", "。")) else LONGEST_TAGGED)
    if NO_TITLE.fullmatch(text) and not is_numbered:
        return False
    is_apart = not above or not body.is_next(above, line)
    is_short = headings.is_title(text.rstrip(":：!！.") if is_larger or is_apart else text)
    if is_numbered and is_apart and body.stands_out(line) and headings.LONGEST_HEADING < len(text) <= LONGEST_NUMBERED:
        # A remark in brackets does not make a sentence of a title.
        is_short = text.endswith((")", "）")) and headings.is_title(re.split(r" \(|（", text)[0])
    is_sentence = text.endswith(".") and len(text.split()) > 4 + 3 * is_numbered and not LEADING_CAPITALS.match(text)
    if not is_short or is_sentence:
        return False
    if text[0].islower() and line.size < body.style.size * 1.3 and not re.match(r"[a-z][.)] ", text):
        return False
    if ASIDE.fullmatch(text) and line.size < body.style.size * 1.3:
        return False
    if line.size < body.style.size * 1.3 and _is_half_a_sentence(line, above, below, body):
        return False
    if body.stands_out(line):
        alike = (near for near in (above, below) if near and (body.is_larger(near) or not is_larger))
        is_in_a_list = text != line.words and any(near.text[0] == line.text[0] for near in alike)
        return not is_in_a_list and (is_larger or not text.endswith(("!", "！")))
    if not below or not is_apart or len(text) > LONGEST_PLAIN or text.endswith((".", "!", "！")) or line.bold_lead:
        return False
    if TYPEWRITER.search(line.style.font) and line.style.font != body.style.font:
        return False
    if line.style.is_underlined and not below.style.is_underlined and text == line.words:
        return not ADDRESS.search(text)
    if BRACKETED.fullmatch(line.words):
        return below.text[0] != line.text[0]
    is_capitals = text.isupper() and sum(map(str.isupper, text)) > 3 and not below.words.isupper()
    is_other_type = line.style[2:] not in (body.style[2:], below.style[2:]) and line.size >= 0.95 * body.style.size
    return text == line.words and (
        is_capitals or (is_other_type and not is_finished(text) and not STEP.fullmatch(text))
    )


def _is_half_a_sentence(line: Printed, above: Printed | None, below: Printed | None, body: Body) -> bool:
    if below and body.is_next(line, below) and not below.rows and not headings.numbered(line.words):
        starts_small = below.text[0].islower() and not re.match(r"[a-z]{1,3}[.)] ", below.text)
        if starts_small or (GOES_ON.search(line.words) and not body.is_larger(line)):
            return True
    if not above or not body.is_next(above, line) or above.rows or body.is_larger(line):
        return False
    is_cut = not is_finished(above.text) and above.box.width > 15 * above.size and not body.stands_out(above)
    return is_cut and not headings.number_and_title(line.words)[0]


def _might_be_heading(line: Printed, above: Printed | None, below: Printed | None, body: Body) -> bool:
    """A few words in ordinary type that stand apart from what is before them, and close over what follows."""
    text = line.words
    if not below or line.rows or (above and body.is_next(above, line)) or not line.is_above(below):
        return False
    if body.stands_out(line) and len(text) <= headings.LONGEST_HEADING and headings.number_and_title(text)[0]:
        return True
    if TYPEWRITER.search(line.style.font) and line.style.font != body.style.font:
        return False
    room = line.box.top - above.box.bottom if above else 2 * line.size
    if not above and line.box.width > 0.9 * below.box.width:
        return False
    # Between two sentences, it need not be any closer to the second.
    is_between = above and is_finished(above.text) and below.box.width > line.box.width
    is_closer = below.box.top - line.box.bottom < (1.1 if is_between else 0.8) * room
    is_phrase = headings.is_title(text) and not is_finished(text) and line.box.width < 14 * line.size
    is_item = BULLET.fullmatch(text) or headings.numbered(text) or ASIDE.fullmatch(text)
    return is_closer and is_phrase and not is_item and not text[0].islower() and bool(WORD.search(text))


def _heads(line: Printed, below: Printed, body: Body) -> bool:
    """Whether it is set as a heading of what follows: near it, and in line with its edge or its middle."""
    if line.box.top > below.box.bottom:
        return False
    indent = line.box.left - below.box.left
    is_aligned = -6 * below.size < indent < 1.5 * below.size or abs(line.box.x - below.box.x) < 3 * below.size
    is_beside = line.box.right < below.box.left and below.box.top < line.box.bottom
    return is_beside or (is_aligned and below.box.top - line.box.bottom < 3.5 * max(line.size, body.style.size))


def _level(line: Printed, body: Body, depths: dict[Style, int]) -> int:
    depth = (line.tag and line.tag.depth) or depths.get(line.style, 7)
    is_plain = not line.style.is_bold and not (line.words.isupper() and not body.stands_out(line))
    return 32 * round(1000 - min(line.size, 999)) + 16 * (not line.style.is_bold) + 8 * is_plain + depth
