"""Joins the lines that a typist or a typesetter broke at the margin."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.importing import headings
from judge.importing.lines import BULLET, STEP, UNSPACED, Line

SOFT_HYPHEN = "\xad"
FINISHED = re.compile(r"[.。．!?！？:：][)）」』»”\"]?$")
HYPHENATED = re.compile(r"([^\W\d_]+)[-‐]$")
COMPOUND = re.compile(r"(?<![^\W\d_])[^\W\d_]+-[^\W\d_]+")
WORD = re.compile(r"[^\W\d_]+")
NO_SPACE = re.compile(f"[{UNSPACED}]")
LETTERED = re.compile(r"[(（]?(?:[a-z]|\d{1,2})[)）]|[a-z]\.\s|[①-⑳※【]|#{1,6}\s")
# French joins a pronoun to its verb with a hyphen, as in "mélangez-les" and "peut-on".
VERB_AND_PRONOUN = re.compile(
    r"\w{2,}(?:ez|ons)-(?:l[ea]|les|lui|leur|moi|[nv]ous|en|y)|\w+[td]-(?:ils?|elles?)|peut-on"
)
SPLIT_NAME = re.compile(r"[ァ-ー]・[ァ-ー]")


class LaidLine(NamedTuple):
    """A line as it was laid out."""

    line: Line
    is_full: bool = False
    """The next row's first word would not have fitted on it."""


def unwrap(rows: Sequence[LaidLine]) -> list[Line]:
    compounds = {word.lower() for row in rows if "-" in row.line.text for word in COMPOUND.findall(row.line.text)}
    paragraphs: list[list[LaidLine]] = []
    for row in rows:
        if paragraphs and _continues(paragraphs[-1], row.line):
            paragraphs[-1].append(row)
        else:
            paragraphs.append([row])
    return [rows[0].line._replace(text=_join((row.line.text for row in rows), compounds)) for rows in paragraphs]


def run_together(texts: Sequence[str]) -> str:
    """The lines of one heading or one cell."""
    return _join(texts, set()) if texts else ""


def is_finished(text: str) -> bool:
    return bool(FINISHED.search(text[-2:]))


def _continues(paragraph: list[LaidLine], line: Line) -> bool:
    last = paragraph[-1]
    before, text = last.line.text.strip(), line.text.strip()
    if not before or not text or line.level or last.line.level or headings.is_contents_entry(before):
        return False
    broken_off = last.is_full and not is_finished(before)
    if BULLET.fullmatch(text):
        return broken_off and bool(SPLIT_NAME.fullmatch(before[-1] + text[:2]))
    if step := STEP.fullmatch(text):
        # A sentence may end in a number: "hasta un máximo de / 6. Después…"
        return (
            broken_off
            and int(step["number"]) > 1
            and not STEP.fullmatch(paragraph[0].line.text)
            and before[-1].islower()
        )
    if section := headings.numbered(text):
        return broken_off and (section[1][0].islower() or not headings.is_title(text))
    if LETTERED.match(text):
        return broken_off and text[0] in "(（※【"
    if len(paragraph) == 1 and headings.numbered(before) and headings.is_title(before) and text[0].isupper():
        return False
    if line.text.startswith("\u3000") and is_finished(before):
        return False
    return last.is_full or before.endswith(SOFT_HYPHEN) or (text[0].islower() and not is_finished(before))


def _join(texts: Iterable[str], compounds: set[str]) -> str:
    first, *rest = texts
    pieces = [first]
    for text in map(str.strip, rest):
        before = pieces[-1]
        if (broken := HYPHENATED.search(before[-40:])) and (word := WORD.match(text)):
            # The hyphen is the word's own if the book also spells it so within a line.
            same_case = word[0][0].islower() or (word[0].isupper() and broken[1].isupper())
            whole = f"{broken[1]}-{word[0]}".lower()
            if same_case and whole not in compounds and not VERB_AND_PRONOUN.fullmatch(whole):
                pieces[-1] = before[:-1]
        elif not (before.endswith(SOFT_HYPHEN) or NO_SPACE.search(before[-1] + text[0])):
            pieces.append(" ")
        pieces.append(text)
    return "".join(pieces).replace(SOFT_HYPHEN, "")
