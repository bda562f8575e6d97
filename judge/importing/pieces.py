"""Cuts text that has no headings, or is too long for a screen. A list never loses the words that lead into it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from judge.importing.lines import BULLET, CELL, END_PICTURE, LETTERED_ITEM, PICTURE, STEP, Line, unmarked

LONGEST_PASSAGE = 3000
LONGEST_LEAD_IN = 300
LEAD_LENGTH = 60
ANNOUNCES = re.compile(r"[:：]$|(?:\b(?:following|as follows|siguientes?)\b|次の|以下)[^.。]*[.。]?$", re.IGNORECASE)
SENTENCE_BREAK = re.compile(r"(?<=[.!?] )|(?<=。)")


def paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Each paragraph with its list. A bullet or a step that nothing leads into stands by itself."""
    found: list[list[Line]] = []
    last, has_gap, is_led = "", True, False
    for line in lines:
        text = line.text
        is_item = _is_item(text.lstrip("\u3000"))
        # Japanese opens a paragraph with a wide space, and also indents a list with it.
        is_nested = not unmarked(text).strip() or text[0] in " \t" or (text[0] == "\u3000" and is_item)
        if is_nested:
            is_new = False
        elif not is_item:
            is_new, is_led = has_gap and not _is_open(last), False
        else:
            is_led = is_led or _announces(last) or (bool(last) and not has_gap and not _is_item(last))
            is_new = not is_led
        if is_new or not found:
            found.append([])
        found[-1].append(line)
        last, has_gap = last if is_nested else text, not text
    return found


def pieces(lines: list[Line]) -> Iterator[tuple[str, int]]:
    """The text in pieces that fit a screen, cut at the best break that there is, each with its page."""
    whole = "\n".join(line.text for line in lines).rstrip("\n")
    if len(whole) <= LONGEST_PASSAGE:
        yield whole.lstrip("\n"), next((line.page for line in lines if line.text), 0)
        return
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    lead_ins = list(_lead_ins(lines))
    start = 0
    while start < len(whole):
        if whole[start] == "\n":
            start += 1
            continue
        row = bisect_right(starts, start) - 1
        repeated = lead_ins[row] + "\n" if lead_ins[row] else ""
        end = min(start + LONGEST_PASSAGE - len(repeated), len(whole))
        if end < len(whole):
            earliest = start + LONGEST_PASSAGE // 3
            rows = range(bisect_right(starts, earliest), bisect_right(starts, end))
            breaks = (whole.rfind(mark, earliest, end) + 1 for mark in ("。", ". ", " "))
            end = (
                starts[max(rows, key=lambda row: _fitness(lines, lead_ins, row))]
                if rows
                else next(filter(None, breaks), end)
            )
            if (picture := whole.rfind(PICTURE, earliest, end)) > whole.rfind(END_PICTURE, earliest, end):
                end = picture
        yield repeated + whole[start:end].rstrip("\n"), lines[row].page
        start = end


def first_words(text: str) -> str:
    """A title for a passage that has none."""
    line = " ".join(unmarked(text).split())
    if bullet := BULLET.fullmatch(line):
        line = bullet["text"]
    if len(line) <= LEAD_LENGTH:
        return line
    lead = line[:LEAD_LENGTH]
    return (lead.rpartition(" ")[0] if " " in lead[LEAD_LENGTH // 2 :] else lead).rstrip(" ,.:;") + "…"


def _is_item(text: str) -> bool:
    plain = unmarked(text)
    return bool(BULLET.fullmatch(plain) or STEP.fullmatch(plain) or LETTERED_ITEM.fullmatch(plain))


def _announces(text: str) -> bool:
    return bool(ANNOUNCES.search(unmarked(text[-LONGEST_LEAD_IN:]).rstrip()))


def _is_open(text: str) -> bool:
    return unmarked(text[-5:]).rstrip().endswith((":", "："))


def _lead_ins(lines: list[Line]) -> Iterator[str]:
    """For each line, what a piece that began there would have to repeat: its list's lead-in or its table's head."""
    lead_in = last = ""
    for line in lines:
        text = line.text
        if text.startswith(CELL):
            if not last.startswith(CELL):
                yield ""
                lead_in, last = text if len(text) <= LONGEST_LEAD_IN else "", text
                continue
        elif text and not text[0].isspace() and not _is_item(text):
            sentence = SENTENCE_BREAK.split(unmarked(text).rstrip().removesuffix("。"))[-1]
            is_lead_in = _announces(text) and len(sentence) <= LONGEST_LEAD_IN
            yield ""
            lead_in, last = sentence if is_lead_in else "", text
            continue
        yield lead_in if text else ""
        last = text or last


def _fitness(lines: list[Line], lead_ins: list[str], row: int) -> tuple[object, ...]:
    """Of a cut before this line. The greater, the better."""
    text, before = lines[row].text, lines[row - 1].text or lines[max(row - 2, 0)].text
    is_flush = bool(text) and not text[0].isspace()
    # What ends without a full stop may be a lead-in or a lesser heading.
    is_closed = unmarked(before).rstrip().endswith((".", "。", "!", "?", ")")) and not _announces(before)
    is_free = is_flush and not lead_ins[row] and not _is_item(text)
    return bool(text) and not _is_open(before), is_flush, is_free, is_closed, not lines[row - 1].text, row
