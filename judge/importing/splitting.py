"""Splits lines at their numbered sections and headings, or failing those at their steps and paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from judge.importing import headings, plain_headings
from judge.importing.headings import is_compound
from judge.importing.lines import BOLD, CELL, END_BOLD, PICTURE, Line, Report, unmarked
from judge.importing.numbered_lines import chapter_of, numbered_lines
from judge.importing.pieces import first_words, paragraphs, pieces
from judge.importing.plain_headings import BACK_MATTER, Guess, guess_headings
from judge.importing.to_markdown import to_markdown

LONGEST_TITLE = 200
LINES_OF_A_LEAFLET = 60
LONGEST_LONE_SECTION = 1000
FEWEST_RUN_INS = 3
DEEPEST = 8

# In plain text, "# of players" is a table's heading.
MARKED = re.compile(r"(#{1,6})\s+(\S.*)")
RUN_IN_TITLE = re.compile(f"{BOLD}([^{BOLD}{END_BOLD}]+){END_BOLD}")
AFTER_RUN_IN = re.compile(r"\s*(?:[:：–—]|$)")
TYPED_RUN_IN_TITLE = re.compile(r"([^.:：。,]{3,45})([.:：])\s*\S")
RANKS = list(headings.DIVISIONS)
BLANK = Line("")


@dataclass(frozen=True, slots=True)
class Section:
    number: str
    title: str
    text: str
    """Markdown."""
    page: int = 0
    depth: int = 0
    """How many sections it is within."""
    division: str = ""
    """What its number is the number of, if the book says: a key of `headings.DIVISIONS`."""


@dataclass(slots=True)
class _Draft:
    heading: Line = BLANK
    number: str = ""
    title: str = ""
    lines: list[Line] = field(default_factory=list)
    division: str = ""
    guessed_level: int = 0

    @property
    def is_empty(self) -> bool:
        return not any(line.text for line in self.lines)

    @property
    def is_rule(self) -> bool:
        """A referee cites it by its number, so it keeps its lesser headings."""
        return is_compound(self.number) or self.division == "article"


def split(lines: list[Line], report: Report, *, has_title: bool = False) -> tuple[str, Iterator[Section]]:
    """The book's title, if the text opens with one, and its passages. Every line lands in one of them."""
    # A file that marks its headings is taken at its word. One mark alone is just the title, except on a PDF's leaflet.
    marks = sum(line.level > 0 for line in lines)
    guess = not marks or (marks == 1 and not (len(lines) < LINES_OF_A_LEAFLET and any(line.page for line in lines)))
    preamble, *headed = _fold_contents(_drafts(lines, guess_headings(lines) if guess else {}))
    title, cover = "", []
    if headed and not any(unmarked(line.text).strip() for line in preamble.lines):
        # A picture above the first heading goes under it.
        headed[0].lines, preamble.lines = [*preamble.lines, *headed[0].lines], []
    if headed and preamble.is_empty and _is_book_title(headed):
        title = unmarked(headed[0].heading.text).strip().lstrip("# ")
        is_long = sum(len(line.text) for line in headed[0].lines) > LONGEST_LONE_SECTION
        if len(headed) == 1 and not (headed[0].number or headed[0].is_empty) and (is_long or not has_title):
            # A lone heading is the title of a text that has no sections.
            cover = [replace(headed[0], lines=[])] if has_title else []
            preamble, headed, guess = _Draft(lines=headed[0].lines), [], True
        elif not headed[0].number:
            cover = [headed.pop(0)]
    # What comes before marked headings is a cover, whose lines mean little one by one.
    opening = [_Draft(lines=item) for item in paragraphs(preamble.lines)] if guess else [preamble]
    depths = [*(0 for _ in [*cover, *opening]), *_depths(headed)]
    placed = zip([*cover, *opening, *headed], depths, strict=True)
    return title, _sections([part for draft, depth in placed for part in _with_run_ins(draft, depth)], report)


def _with_run_ins(draft: _Draft, depth: int) -> list[tuple[_Draft, int]]:
    """A long section whose paragraphs open with titles in bold is split at those, unless they are a list's items."""
    if draft.is_rule or sum(len(line.text) for line in draft.lines) < LONGEST_LONE_SECTION:
        return [(draft, depth)]
    parts = [replace(draft, lines=[])]
    for line in draft.lines:
        bold = RUN_IN_TITLE.match(line.text)
        is_title = bold and (bold[1].rstrip().endswith((":", "：")) or AFTER_RUN_IN.match(line.text, bold.end()))
        if bold and is_title and (title := plain_headings.heading_shape(unmarked(bold[1]).strip(" :："))):
            parts.append(_Draft(Line("", line.page), title=title))
        parts[-1].lines.append(line)
    lead_in = unmarked("".join(line.text for line in parts[0].lines)).rstrip()
    if len(parts) <= FEWEST_RUN_INS or lead_in.endswith((":", "：")):
        return [(draft, depth)]
    return [(part, depth + bool(count and draft.title)) for count, part in enumerate(parts)]


def _is_book_title(headed: list[_Draft]) -> bool:
    """The first heading is only the first part's if it has text of its own and others are like it."""
    first, *others = headed
    level = first.heading.level
    if not first.heading.text or (others and plain_headings.USUAL.fullmatch(first.title)):
        return False
    if first.number:
        return all(not other.number or headings.is_within(other.number, first.number) for other in others)
    if level:
        return all(not 0 < other.heading.level <= level for other in others) or (
            first.is_empty and others[0].heading.level <= level
        )
    return first.is_empty or all(other.number or other.guessed_level > first.guessed_level for other in others)


def _sections(drafts: list[tuple[_Draft, int]], report: Report) -> Iterator[Section]:
    for done, (draft, depth) in enumerate(drafts):
        report(done / len(drafts))
        for count, (text, page) in enumerate(pieces(draft.lines), 1):
            title = f"{draft.title} ({count})" if draft.title and count > 1 else draft.title or first_words(text)
            if title := title or ("…" if PICTURE in text else ""):
                page = page if count > 1 else draft.heading.page or page
                within = depth + (count > 1 and bool(draft.title or draft.number))
                yield Section(draft.number, title, to_markdown(text), page, within, draft.division)


def _drafts(lines: list[Line], guesses: dict[int, Guess]) -> list[_Draft]:
    """What comes before the first heading, then each heading with its lines."""
    openings = numbered_lines(lines)
    coming = [openings[index][0] for index in sorted(openings, reverse=True)]
    drafts = [_Draft()]
    for index, line in enumerate(lines):
        text, current = unmarked(line.text).strip(), drafts[-1]
        if index in openings:
            coming.pop()
        if not text or line.text.startswith(CELL):
            current.lines.append(line if text or PICTURE in line.text else BLANK)
        elif line.level and len(text) <= LONGEST_TITLE:
            is_range = index not in openings and headings.numbered(text)
            number, title = ("", text) if is_range else headings.number_and_title(text)
            is_lesser = not is_compound(number) and line.level > current.heading.level > 0
            if is_compound(current.number) and is_lesser and not BACK_MATTER.fullmatch(text):
                current.lines += [BLANK, line._replace(text=BOLD + text + END_BOLD), BLANK]
            else:
                drafts.append(_Draft(line, number, title, division=headings.division(text) if number else ""))
        elif index in openings:
            drafts.append(_numbered(line, text, *openings[index], current))
        elif draft := _unnumbered(line, text, guesses.get(index), current, coming[-1] if coming else ""):
            drafts.append(draft)
        else:
            current.lines.append(line)
    return drafts


def _numbered(line: Line, text: str, number: str, rest: str, before: _Draft) -> _Draft:
    text = marked[2] if (marked := MARKED.fullmatch(text)) else text
    division = headings.division(text)
    bracketed = headings.BRACKETED.fullmatch(rest) if division else None
    if bracketed:
        return _Draft(line, number, bracketed[1], [Line(bracketed[2], line.page)], division)
    caption = _take_caption(before) if division == "article" else ""
    if headings.is_title(text) or rest == text:
        return _Draft(line, number, caption if caption and rest == text else _captioned(caption, rest), [], division)
    if division and headings.is_title(rest[:-1]) and rest[-1] == "." and rest.count(" ") < 4:
        return _Draft(line, number, _captioned(caption, rest[:-1]), [], division)
    title = caption or _run_in_title(line, text, rest)
    return _Draft(Line("", line.page), number, title, [Line(rest, line.page)], division)


def _captioned(caption: str, title: str) -> str:
    return f"{caption} {title}".strip()


def _take_caption(before: _Draft) -> str:
    """Japanese regulations print an article's title in brackets on the line above it."""
    last = next((row for row in reversed(range(len(before.lines))) if before.lines[row].text), None)
    text = "" if last is None else unmarked(before.lines[last].text).strip()
    caption = headings.BRACKETED.fullmatch(text)
    if not caption or caption[2] or not plain_headings.WIDE.match(caption[1]) or not headings.is_title(caption[1]):
        return ""
    del before.lines[last:]
    return caption[1]


def _run_in_title(line: Line, text: str, rest: str) -> str:
    """A numbered rule may open with its title: in bold, in capitals, or before a colon."""
    bold = RUN_IN_TITLE.search(line.text, 0, LONGEST_TITLE)
    named = headings.numbered(unmarked(line.text[: bold.end()]).strip()) if bold else None
    if bold and named and bold.start() <= len(text) - len(rest):
        return named[1].rstrip(".:：。")
    typed = TYPED_RUN_IN_TITLE.match(rest)
    is_title = typed and (typed[1].isupper() or typed[1].istitle() or (typed[2] != "." and typed[1].count(" ") < 2))
    return typed[1].strip() if typed and is_title else ""


def _unnumbered(line: Line, text: str, guess: Guess | None, current: _Draft, next_number: str) -> _Draft | None:
    marked = MARKED.fullmatch(text)
    if marked and not line.page and not marked[2][0].islower() and headings.is_title(marked[2]):
        guess = Guess(marked[2], len(marked[1]), stands_out=True)
    if not guess:
        return None
    if current.is_rule and not BACK_MATTER.fullmatch(guess.title):
        # Only the last rule of a chapter can be followed by something that is no part of it.
        is_last = not next_number or (not current.division and chapter_of(next_number) != chapter_of(current.number))
        is_roman = headings.LETTERED.fullmatch(guess.title) and guess.title[0] in "IVX"
        if current.is_empty or not (guess.stands_out and (is_last or is_roman)):
            return None
    return _Draft(line, *headings.number_and_title(guess.title), guessed_level=guess.level)


def _depths(drafts: list[_Draft]) -> Iterator[int]:
    above: list[_Draft] = []
    for draft in drafts:
        while above and (len(above) >= DEEPEST or not _is_within(draft, above)):
            sibling = above.pop()
            if above and _ends_guessed_chapter(draft, sibling, above[-1]):
                above.pop()
        yield len(above)
        above.append(draft)


def _ends_guessed_chapter(draft: _Draft, sibling: _Draft, parent: _Draft) -> bool:
    """A guessed heading above 4.1 and 4.2 is not above 5.1 too."""
    are_rules = is_compound(draft.number) and is_compound(sibling.number)
    return are_rules and parent.guessed_level > 0 and chapter_of(draft.number) != chapter_of(sibling.number)


def _is_within(draft: _Draft, above: list[_Draft]) -> bool:
    outer = above[-1]
    if headings.is_within(draft.number, outer.number):
        return True
    if draft.division and outer.division:
        return RANKS.index(outer.division) < RANKS.index(draft.division)
    if outer.is_rule and not (draft.heading.level and not is_compound(draft.number)):
        return False
    if is_compound(draft.number) and outer.number.isdecimal() and outer.division != "part":
        return False
    if draft.heading.level:
        return 0 < outer.heading.level < draft.heading.level
    if not draft.guessed_level:
        return bool(outer.heading.level) or draft.is_rule
    if BACK_MATTER.fullmatch(draft.title):
        return False
    if not outer.guessed_level:
        return True
    if outer.guessed_level == draft.guessed_level:
        return outer.is_empty and not outer.number and bool(BACK_MATTER.fullmatch(outer.title))
    return outer.guessed_level < draft.guessed_level


def _fold_contents(drafts: list[_Draft]) -> list[_Draft]:
    """An empty section that comes again later is a line of the table of contents, and stays a line."""
    last = {(draft.number, draft.title.casefold()): draft for draft in drafts}
    kept: list[_Draft] = []
    for draft in drafts:
        titles = (draft.title, draft.title.rstrip("0123456789").rstrip())
        if (
            draft.number
            and draft.is_empty
            and any(last.get((draft.number, t.casefold()), draft) is not draft for t in titles)
        ):
            kept[-1].lines.append(Line(f"{draft.number} {draft.title}", draft.heading.page))
        else:
            kept.append(draft)
    return kept
