"""Reads HTML as a stream of tags. No tree is built, so nesting costs nothing."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import pairwise

from judge.importing import labels
from judge.importing.html_styles import Attributes, Styles
from judge.importing.lines import (
    BOLD,
    CELL,
    CONTROL,
    END_BOLD,
    PICTURE,
    UNSPACED,
    Document,
    Dropped,
    Line,
    Report,
    plain_characters,
    unmarked,
)
from judge.importing.originals import Originals
from judge.importing.pictures import Album
from judge.importing.table_rows import Cell, Table
from judge.importing.text_file import read_text

CHUNK = 1_000_000
DEEPEST_LIST = 4
QUESTION_LEVEL = 7
"""A question that unfolds its answer is a heading, below all that the page marks."""

HEADINGS = {f"h{level}": level for level in range(1, 7)}
UNSEEN = {"script", "style", "template", "title", "nav", "svg", "noscript", "select", "rt", "rp"}
LISTS = {"ul", "ol", "menu"}
ASKING = {"button", "summary", "dt", "label"}
BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "html", "li", "main", "p", "pre"),
    *("section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", *LISTS, *HEADINGS),
}
INLINE = {
    *("a", "abbr", "b", "big", "br", "button", "cite", "code", "col", "colgroup", "del", "em", "font", "i", "img"),
    *("ins", "kbd", "label", "mark", "picture", "rb", "ruby", "s", "small", "source", "span", "strike", "strong"),
    *("sub", "sup", "u"),
}
SPACE = re.compile(r"[ \t\n\r\f\v\x85\u2028\u2029]+")
WRAPPED_JAPANESE = re.compile(rf"(?<=[{UNSPACED}])[ \t]*\n\s*(?=[{UNSPACED}])")
QUESTION = re.compile(r"[?？]\W{0,4}$|か。$")


def read_html(text: str, report: Report, *, keep_unknown_tags: bool = False) -> Document:
    """In Markdown, a tag such as `<jugador>` is the author's text and is kept."""
    reader = _Reader(keep_unknown_tags)
    for start in range(0, len(text), CHUNK):
        report(start / len(text))
        reader.feed(text[start : start + CHUNK])
    # Not `close()`: on an unfinished tag, older Pythons take quadratic time there. Browsers drop such a tail too.
    reader.feed("</table>")
    reader.end_block()
    originals = Originals(pictures=reader.album.pictures, pictures_left_out=reader.album.left_out)
    title = _clean("".join(reader.title))
    return Document(reader.lines, title, reader.lang, originals=originals, dropped=Dropped(struck=reader.struck))


@dataclass
class _Row:
    start: int
    cells: list[tuple[int, int, int]] = field(default_factory=list)
    """Each one's first line, and the columns and rows that it spans."""


@dataclass
class _List:
    first_label: str
    """Nothing for bullets."""
    count: int
    step: int = 1
    uncounted: list[int] | None = None
    """The items' lines in a list that counts down from its length, which only its end tells."""


class _Reader(HTMLParser):
    def __init__(self, keep_unknown_tags: bool) -> None:
        super().__init__()
        self.title: list[str] = []
        self.lang = ""
        self.lines: list[Line] = []
        self.album = Album()
        self.struck = 0
        self._keep_unknown_tags = keep_unknown_tags
        self._styles = Styles()
        self._sheet: list[str] = []
        self._pieces: list[str] = []
        self._unseen: Counter[str] = Counter()
        self._lists: list[_List] = []
        self._marker = ""
        self._level = 0
        self._is_bold = self._is_preformatted = self._may_ask = False
        self._row: _Row | None = None
        self._table = Table()

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Word writes `<![if …]>`. The inherited method raises on the keywords that it does not know.
        end = self.rawdata.find(">", i)
        return end + 1 if end >= 0 else -1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag in ("html", "body"):
            self.lang = attributes.get("lang") or attributes.get("xml:lang") or self.lang
        if (tag == "svg" or attributes.get("role") == "img") and (name := attributes.get("aria-label")):
            self.handle_data(f"[{name}]")
        if tag in UNSEEN:
            self._unseen[tag] += 1
        if self._unseen:
            return
        self._styles.open(tag, attributes)
        if tag in BLOCKS:
            self.end_block(gap=tag != "li" and not (tag in LISTS and self._lists))
            self._start_block(tag, attributes)
        elif tag == "br":
            self._break_line()
        elif tag in ("b", "strong"):
            self._is_bold = True
        elif tag == "img":
            self._add_picture(attributes.get("src") or "", CONTROL.sub("", attributes.get("alt") or ""))
        elif tag not in INLINE and self._keep_unknown_tags:
            self.handle_data(self.get_starttag_text() or "")
        if tag in ASKING:
            self._may_ask = not self._pieces or (len(self._pieces) < 5 and not "".join(self._pieces).strip())

    def _add_picture(self, address: str, alt: str) -> None:
        if self._level or "struck" in self._styles:
            return
        mark = "" if self._is_preformatted else self.album.add_uri(address, alt)
        # Rules often show a symbol in place of a word.
        self._pieces.append(mark if PICTURE in mark else f"[{alt}]" if alt else "")

    def _start_block(self, tag: str, attributes: Attributes) -> None:
        # A heading that was never closed ends at the next paragraph.
        self._level = HEADINGS.get(tag, self._level if tag == "div" else 0)
        if tag in LISTS:
            counts_down = "reversed" in attributes
            uncounted: list[int] | None = [] if counts_down and "start" not in attributes else None
            first_label = self._styles.first_label(tag, attributes)
            self._lists.append(_List(first_label, _count(attributes.get("start")), -1 if counts_down else 1, uncounted))
        elif tag == "li":
            self._marker = "• "
            if self._lists and (current := self._lists[-1]).first_label:
                count = _count(attributes.get("value"), current.count)
                self._marker, current.count = f"{labels.counted(count, current.first_label)}. ", count + current.step
                if current.uncounted is not None:
                    current.uncounted.append(len(self.lines))
        elif tag == "pre":
            self._is_preformatted = True
        elif tag == "table":
            self._row, self._table = None, Table()
        elif tag == "tr":
            self._end_row()
            self._row = _Row(len(self.lines))
        elif tag in ("td", "th") and self._row:
            self._row.cells.append(
                (len(self.lines), _count(attributes.get("colspan")), _count(attributes.get("rowspan")))
            )

    def handle_endtag(self, tag: str) -> None:
        if tag == "ruby":
            # These two need no end tag.
            del self._unseen["rt"], self._unseen["rp"]
        if tag == "style":
            self._styles.add_sheet("".join(self._sheet))
            self._sheet = []
        if tag in UNSEEN:
            self._unseen -= Counter([tag])
        elif not self._unseen:
            self._styles.close(tag)
            self._end_element(tag)

    def _end_element(self, tag: str) -> None:
        if tag in ASKING and self._may_ask:
            self._may_ask = False
            if not self._level and QUESTION.search(unmarked(_clean("".join(self._pieces[-20:])))):
                self._level, self._marker = QUESTION_LEVEL, ""
                self.end_block()
                self._level = 0
        if tag in ("b", "strong"):
            self._is_bold = False
        elif tag == "button":
            self._pieces.append(" ")
        elif tag in BLOCKS:
            self.end_block(gap=tag != "li" and not (tag in LISTS and len(self._lists) > 1))
            self._level, self._is_bold = 0, False
            if tag == "li":
                self._marker = ""
            elif tag in LISTS and self._lists:
                self._count_down(self._lists.pop())
            elif tag == "pre":
                self._is_preformatted = False
            elif tag in ("tr", "table"):
                self._end_row()
                if tag == "table":
                    self.lines.append(Line(""))

    def _count_down(self, ended: _List) -> None:
        for count, start in enumerate(reversed(ended.uncounted or []), 1):
            for row in range(start, min(start + 2, len(self.lines))):
                if text := self.lines[row].text:
                    label = labels.counted(count, ended.first_label)
                    self.lines[row] = self.lines[row]._replace(text=re.sub(r"^( *)\S+(?=\. )", rf"\g<1>{label}", text))
                    break

    def handle_data(self, data: str) -> None:
        data = CONTROL.sub("", data)
        if self._unseen:
            if self._unseen.keys() == {"title"}:
                self.title.append(data)
            elif "style" in self._unseen:
                self._sheet.append(data)
        elif "struck" in self._styles:
            self.struck += len(data.strip())
        else:
            data = labels.raised(data) if "raised" in self._styles else data
            data = labels.lowered(data) if "lowered" in self._styles else data
            is_bold = (self._is_bold or "bold" in self._styles) and data.strip() and not self._is_preformatted
            self._pieces.append(BOLD + data + END_BOLD if is_bold else data)

    def _break_line(self) -> None:
        if self._is_preformatted:
            self._pieces.append("\n")
        elif self._level:
            self._pieces.append(" ")
        elif not self._end_line():
            self.end_block()

    def end_block(self, gap: bool = True) -> None:
        self._end_line()
        if gap and self.lines and self.lines[-1].text and not self.lines[-1].text.startswith(CELL):
            self.lines.append(Line(""))

    def _end_line(self) -> bool:
        raw, self._pieces = "".join(self._pieces), []
        if not (text := _clean(raw)):
            return False
        if self._is_preformatted:
            self.lines += read_text(plain_characters(raw))
        elif self._level:
            # Site generators end a heading with a sign that links to it.
            label = "" if self._marker == "• " else self._marker
            self.lines.append(Line(label + text.rstrip("¶ "), level=self._level))
        else:
            depth = min(len(self._lists), DEEPEST_LIST) - bool(self._marker)
            self.lines.append(Line("    " * depth + self._marker + text))
        self._marker = ""
        return True

    def _end_row(self) -> None:
        row, self._row = self._row, None
        if not row or not row.cells:
            return
        bounds = pairwise([row.start, *(start for start, _, _ in row.cells[1:]), len(self.lines)])
        cells = [
            Cell(self.lines[start:end], *spans) for (start, end), (_, *spans) in zip(bounds, row.cells, strict=True)
        ]
        if line := self._table.row(cells):
            self.lines[row.start :] = [line]


def _clean(text: str) -> str:
    text = SPACE.sub(" ", WRAPPED_JAPANESE.sub("", plain_characters(text).replace("\xad", ""))).strip()
    return text if unmarked(text).strip() or PICTURE in text else ""


def _count(value: str | None, default: int = 1) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 4 else default
