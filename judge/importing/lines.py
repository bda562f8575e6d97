"""What every format is read into: lines of plain text, with lists written out and indented as a typist would."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from judge.importing.originals import Originals

# Marks for the little formatting that is kept. They are control characters, which no accepted text has.
BOLD, END_BOLD, CELL = "\x02", "\x03", "\x01"
PICTURE, END_PICTURE = "\x04", "\x05"
PICTURE_MARK = re.compile(f"{PICTURE}(?P<key>[a-z]{{16}})(?P<alt>[^{PICTURE}{END_PICTURE}]*){END_PICTURE}")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]")

BULLET = re.compile(r"(?P<indent>\s*)(?:[•・●○■◆▪‣◦⦁⚫]\s*|[-*+–—]\s+)(?P<text>\S.*)")
STEP = re.compile(r"(?P<indent>\s*)(?P<number>\d{1,3})(?:[.)]\s+|[．）]\s*(?!\d))(?P<text>\S.*)")
LETTERED_ITEM = re.compile(
    r"\s*(?:[(（]?(?:[a-zA-Zａ-ｚα-ωア-ン]|[ivx]{2,5}|[IVX]{2,5}|\d{1,2}|[一二三四五六七八九十])[)）]\s*"
    r"|(?:[a-zA-Zα-ωア-ン]|[ivx]{2,5}|[IVX]{2,5})\.\s+|[①-⑳]\s*)\S.*"
)
"""Markdown has no such lists, so each item stays a paragraph with its label."""
UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
"""For a character class: what is written without spaces between words."""

_SPELLED_OUT = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# PDF fonts often map a kanji to the radical that looks like it.
_SPELLED_OUT |= {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
# Unicode gives no such mapping for the supplement, where Japanese fonts find their simplified forms.
_RADICALS = """⺟母 ⺠民 ⻁虎 ⻄西 ⻆角 ⻑長 ⻘青 ⻝食 ⻡首 ⻣骨 ⻤鬼 ⻨麦 ⻩黄 ⻫斉 ⻭歯 ⻯竜 ⻱龜 ⻲亀 ⻳龟
    ⺒巳 ⺓幺 ⺎兀 ⺐尢 ⺜日 ⺝月 ⺩王 ⺫目 ⺲罒 ⺷羊 ⺸羊 ⺽臼 ⻊足 ⻗雨 ⻃覀
    ⻅见 ⻉贝 ⻋车 ⻓长 ⻔门 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻢马 ⻥鱼 ⻦鸟 ⻧卤 ⻬齐 ⻮齿 ⻰龙"""
_SPELLED_OUT |= {pair[0]: pair[1] for pair in _RADICALS.split()}
_SPELLED_OUT |= {"\xa0": " ", "\ufeff": "", "\u200b": ""}
_ODD = re.compile(f"[{''.join(_SPELLED_OUT)}]")

Report = Callable[[float], None]
"""Told what share of one stage is done."""


class Line(NamedTuple):
    text: str
    page: int = 0
    level: int = 0
    """Above 0 if the file marks it as a heading. The larger the heading, the lower its level."""


class Dropped(NamedTuple):
    """How many characters of each kind were left out."""

    control: int = 0
    struck: int = 0
    hidden: int = 0


class Document(NamedTuple):
    lines: list[Line]
    title: str = ""
    lang: str = ""
    """The tag that the file gives itself."""
    encoding: str = ""
    pages_without_text: tuple[int, ...] = ()
    originals: Originals = Originals()
    dropped: Dropped = Dropped()


def unmarked(text: str) -> str:
    if PICTURE in text:
        text = PICTURE_MARK.sub(r"\g<alt>", text)
    return text.replace(BOLD, "").replace(END_BOLD, "").replace(CELL, " ")


def plain_characters(text: str) -> str:
    """Without the characters that look like ordinary ones, or like nothing, and would defeat a search."""
    return unicodedata.normalize("NFC", _ODD.sub(lambda odd: _SPELLED_OUT[odd[0]], text))
