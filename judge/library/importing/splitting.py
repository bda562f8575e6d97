"""Splits plain text at its numbered sections and headings, or failing those at its steps and paragraphs."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from judge.library.importing.plain_text import BULLET, STEP

LONGEST_HEADING = 70
LONGEST_PASSAGE = 3000
LEAD_LENGTH = 60

CHAPTER = re.compile(r"(?:第\s*(\d+)\s*章\s*|(?:cap[ií]tulo|chapter)\s+(\d+)[\s.:–-]+)(\S.*)", re.IGNORECASE)
NUMBERED = re.compile(r"(\d+(?:[.．]\d+)+)[.．]?(?:\s+|(?=[^\x00-\x7f]))([^\s\d].*)")
MARKED = re.compile(r"#{1,6}\s+(\S.*)")
INITIALS = re.compile(r"(?:\w\.)+")
SENTENCE_END = tuple(".。,、:;!")


@dataclass(frozen=True)
class Section:
    number: str
    title: str
    text: str


@dataclass
class _Draft:
    number: str = ""
    title: str = ""
    lines: list[str] = field(default_factory=list)


def split(text: str) -> tuple[str, list[Section]]:
    """The book's title, if the text opens with one, and its passages. Every line lands in one of them."""
    lines = textwrap.dedent(text).strip("\n").split("\n")
    preamble, *headed = _drafts(lines)
    title = "" if preamble.lines else lines[0].strip().lstrip("# ")
    if title and len(headed) == 1 and not headed[0].number and any(headed[0].lines):
        # A lone heading is the title of a text that has no sections.
        preamble, headed = _Draft(lines=headed[0].lines), []

    sections = [Section("", _lead(part), part) for item in _items(preamble.lines) for part in _parts(item)]
    for draft in headed:
        first, *rest = _parts("\n".join(draft.lines).strip("\n"))
        sections.append(Section(draft.number, draft.title, first))
        sections += [Section(draft.number, f"{draft.title} ({count})", part) for count, part in enumerate(rest, 2)]
    return title, sections


def _drafts(lines: list[str]) -> list[_Draft]:
    """What comes before the first heading, then each heading with its lines."""
    drafts = [_Draft()]
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        marked = MARKED.fullmatch(line.strip())
        text = marked[1] if marked else line.strip()
        stands_alone = not before and (not after or bool(BULLET.fullmatch(after) or STEP.fullmatch(after)))
        # Within a numbered section, an unnumbered heading is a sub-heading: an example, a step's name.
        in_section = "." in drafts[-1].number
        if heading := _numbered_heading(text):
            drafts.append(heading)
        elif not in_section and (marked or (stands_alone and _is_title(text) and _is_flush_text(line))):
            drafts.append(_Draft(title=text))
        elif not in_section and not before and not after and (step := _lone_step_heading(text)):
            drafts.append(step)
        else:
            drafts[-1].lines.append(line)
    return drafts


def _numbered_heading(text: str) -> _Draft | None:
    if not _is_title(text):
        return None
    if chapter := CHAPTER.fullmatch(text):
        return _Draft(str(int(chapter[1] or chapter[2])), chapter[3])
    if section := NUMBERED.fullmatch(text):
        return _Draft(unicodedata.normalize("NFKC", section[1]), section[2])
    return None


def _lone_step_heading(text: str) -> _Draft | None:
    """`3. Combate`, alone between empty lines, is a heading rather than a step."""
    step = STEP.fullmatch(text)
    return _Draft(str(int(step["number"])), step["text"]) if step and _is_title(text) else None


def _is_title(text: str) -> bool:
    if len(text) > LONGEST_HEADING or not any(char.isalpha() for char in text):
        return False
    plain = unicodedata.normalize("NFKC", text)
    return not plain.endswith(SENTENCE_END) or bool(INITIALS.fullmatch(plain))


def _is_flush_text(line: str) -> bool:
    return not (line[:1].isspace() or BULLET.fullmatch(line) or STEP.fullmatch(line))


def _items(lines: list[str]) -> list[str]:
    """Each paragraph, bullet and step, with whatever is indented under it."""
    items: list[list[str]] = []
    for before, line in zip(["", *lines], lines, strict=False):
        is_flush = bool(line) and not line[0].isspace()
        if not items or (is_flush and (not before or not _is_flush_text(line))):
            items.append([])
        items[-1].append(line)
    return [text for item in items if (text := "\n".join(item).strip("\n"))]


def _parts(text: str) -> Iterator[str]:
    """A long text in pieces that fit a page, cut at the best break that there is."""
    start = 0
    while len(text) - start > LONGEST_PASSAGE:
        window = text[start : start + LONGEST_PASSAGE]
        breaks = (window.rfind(mark, LONGEST_PASSAGE // 3) for mark in ("\n\n", "\n", "。", ". ", " "))
        cut = next((position + 1 for position in breaks if position > 0), LONGEST_PASSAGE)
        if piece := window[:cut].strip("\n"):
            yield piece
        start += cut
    yield text[start:].strip("\n")


def _lead(text: str) -> str:
    """A title for a passage that has none: its first words."""
    line = " ".join(text.split())
    if bullet := BULLET.fullmatch(line):
        line = bullet["text"]
    if len(line) <= LEAD_LENGTH:
        return line
    lead = line[:LEAD_LENGTH]
    return (lead.rpartition(" ")[0] if " " in lead[LEAD_LENGTH // 2 :] else lead).rstrip(" ,.:;") + "…"
