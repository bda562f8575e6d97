"""Links a book's references to its own sections: "véase 3.2", "11.1.2参照", "第４章", "artículo 2", "see II"."""

import re
from collections.abc import Mapping
from itertools import groupby

from judge.importing import headings
from judge.importing.headings import COUNT, COUNTERS, DOTTED, HYPHENATED, ROMAN, label
from judge.importing.splitting import Section
from judge.library.units import Unit

# What stands after `!` or `\` would not be read as a link. A picture's own words are passed over.
NUMBER = re.compile(
    r"!\[(?:\\.|[^\\\]]){0,400}\]\([^()\s]*\)"
    rf"|(?<![!\\])(?:第 ?(?P<count>{COUNT}) ?(?P<counter>[{COUNTERS}])(?:の(?P<branch>[2-9２-９])(?![\d枚人個回]))?"
    rf"|(?<![\d.,．#a-zA-Z])(?P<number>{DOTTED}|{HYPHENATED}|\d{{1,4}}|{ROMAN})(?![\da-zA-Z]|[.,．]\d))"
)
# Plurals too.
DIVISION = rf"(?:\b|(?=§))(?:(?P<word>{headings.DIVISION_WORDS})(?:e?s)?|cap\.|apartados?|secciones)"
NAMES_A_DIVISION = re.compile(rf"{DIVISION} ?\**$", re.IGNORECASE)
POINTS = re.compile(
    rf"(?:{DIVISION}|\b(?:v[eé]an?se|ver|vea|v\.|cf\.|consult[ae]|seg[uú]n|puntos?|see|per|voir|siehe)"
    r"(?: also| también| el| la)?|参照|ルール|[→⇒])[:：]? ?\**$",
    re.IGNORECASE,
)
POINTED_AT = re.compile(r"\**[」』]? ?(?:[をもの]?参照|[節項]|に従|「[^「」\n]{1,30}」を?参照)")
AND = re.compile(r" ?(?:[,、・〜~–-]|,? ?(?:y|e|o|a|and|or|to)|と|および|及び) ?")
PRONOUN = re.compile(r"I(?: [a-z]|['’])")
REACH = 30

Targets = dict[tuple[str, str], str]
"""By division and number, a passage's id. Under the division `*`, whichever it is."""


def targets(passages: Mapping[str, Section | Unit]) -> Targets:
    """From the passages in reading order. A number that two sections have leads nowhere."""
    found: Targets = {}
    for (division, number), ids in groupby(passages, key=lambda one: (passages[one].division, passages[one].number)):
        first = next(ids)
        for key in ((division, number), ("*", number)) if number else ():
            found[key] = "" if key in found else first
    return found


def link(text: str, own_id: str, ids: Targets) -> str:
    """A number alone may be a quantity, so the words around it have to show that it is a reference."""
    last_end, last_division = -REACH, ""

    def linked(found: re.Match[str]) -> str:
        nonlocal last_end, last_division
        number = "-".join(map(label, filter(None, found.group("count", "branch", "number"))))
        if ("*", number) not in ids:
            return _as_two(found[0], text, found.start(), own_id, ids) if found["number"] else found[0]
        before = text[max(0, found.start() - REACH) : found.start()]
        named = NAMES_A_DIVISION.search(before)
        goes_on = found.start() - last_end < REACH and AND.fullmatch(text, last_end, found.start())
        word = found["counter"] or (named and named["word"])
        division = headings.division_named(word) if word else last_division if goes_on else ""
        is_pointed = bool(POINTS.search(before) or POINTED_AT.match(text, found.end()))
        if found["counter"] or named:
            is_reference = True
        elif headings.is_compound(number):
            is_bracketed = before.endswith(("(", "（", "[")) and text.startswith((")", "）", "\\]"), found.end())
            is_long = len(re.findall("[.-]", number)) > 1
            is_reference = bool(is_pointed or goes_on or is_long or (is_bracketed and "." in number))
        else:
            is_roman = not number.isdecimal() and not PRONOUN.match(text, found.start())
            is_reference = bool((is_roman and is_pointed) or (goes_on and division == "article"))
        target = _target(ids, division, number) if is_reference else ""
        if not target:
            return found[0]
        last_end, last_division = found.end(), division
        return found[0] if target == own_id else f"[{found[0]}]({target})"

    return NUMBER.sub(linked, text) if ids else text


def _as_two(written: str, text: str, start: int, own_id: str, ids: Targets) -> str:
    """In "chapters 2-4", the first of a range."""
    first, dash, rest = written.partition("-")
    named = dash and NAMES_A_DIVISION.search(text[max(0, start - REACH) : start])
    target = named and _target(ids, headings.division_named(named["word"]) if named["word"] else "", first)
    return f"[{first}]({target})-{rest}" if target and target != own_id else written


def _target(ids: Targets, division: str, number: str) -> str:
    """Article 2 is never chapter 2, though either may be printed as a bare 2. A "section" may be anything."""
    if not division or (division == "section" and (division, number) not in ids):
        return ids.get(("*", number), "")
    return ids.get((division, number), ids.get(("", number), ""))
