"""Finds the headings that share their line with text in another type."""

import re

from judge.importing import headings
from judge.importing.pdf.printed import Body, Printed
from judge.importing.pdf.titles import ASIDE, WORD

REMARK = re.compile(r"\s*[（(][^()（）]+[)）]")
RUN_IN_SIZE = 1.25
"""How many times larger than the rest of its line a heading is."""


def with_run_ins_apart(lines: list[Printed], body: Body) -> list[Printed]:
    """Each such heading becomes a line in its own type."""
    flow = [line for line in lines if not line.floats]
    parts = {
        id(line): _parted(line) or _with_remark(line, above, below, body)
        for above, line, below in zip([None, *flow], flow, [*flow[1:], None], strict=False)
    }
    return [part for line in lines for part in parts.get(id(line)) or [line]]


def _parted(line: Printed) -> list[Printed]:
    """A large "Setup:", and then its first sentence."""
    if not line.opening or line.rows or line.opening.style.size < RUN_IN_SIZE * line.size:
        return []
    title, rest = line.text[: line.opening.length], line.text[line.opening.length :].strip()
    words = title.rstrip(":：")
    if words == title or not (rest and headings.is_title(words) and WORD.search(words)) or ASIDE.fullmatch(title):
        return []
    box = line.box._replace(right=line.box.left + line.box.width * len(title) / len(line.text))
    heading = line._replace(text=words, box=box, style=line.opening.style, bold_lead=0)
    return [heading, line._replace(text=rest, bold_lead=0)]


def _with_remark(line: Printed, above: Printed | None, below: Printed | None, body: Body) -> list[Printed]:
    """A bold "Night game" before a plain "(5 players)", unless it is one of a list of such lines."""
    if not line.opening or not _has_remark(line) or (above and body.is_next(above, line)):
        return []
    if not below or _has_remark(below):
        return []
    return [line._replace(style=line.opening.style, bold_lead=0)]


def _has_remark(line: Printed) -> bool:
    return bool(line.bold_lead and REMARK.fullmatch(line.text, line.bold_lead))
