"""Reads a Word file as it would be printed with its tracked changes accepted."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from judge.errors import UserError
from judge.importing import labels, limits
from judge.importing.docx_package import Link, Package
from judge.importing.docx_styles import LEVELS, Numbering, Properties, Styles, integer, is_on, own_properties, value
from judge.importing.lines import (
    BOLD,
    CONTROL,
    END_BOLD,
    PICTURE,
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

BLANK = Line("")
DEEPEST_LIST = 3
TALLEST_ICON = 320_000
"""In the units of a drawing: 25 points."""
REMOVED = ("del", "moveFrom")
# Settings, the codes of fields, the readings of ruby, and the copy of a drawing for old programs.
UNSEEN = {"pPr", "rPr", "sdtPr", "instrText", "rt", "rubyPr", "Fallback", "tcPr", "sectPr"}
SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Of the fonts Symbol and Wingdings, by their names' first letters and the signs' codes.
SYMBOLS = {"sb4": "×", "sa3": "≤", "sb3": "≥", "sb1": "±", "sb8": "÷", "sae": "→", "sac": "←", "sb7": "•", "s2d": "−"}
SYMBOLS |= {"we0": "→", "we8": "→", "wdf": "←", "wfc": "✓", "wfb": "✗", "wab": "★", "w6c": "●", "w6e": "■"}
RUBY_FIELD = re.compile(r"\s*EQ\b.{0,200}\\o.{0,20}\(\\s\\up ?\d+\([^()]{0,100}\)[,;]([^()]{1,100})\)")


def read_docx(name: str, data: bytes, report: Report) -> Document:
    package = Package(name, data)
    main = next(
        (link.part for link in package.links("").values() if link.kind == "officeDocument"), "word/document.xml"
    )
    if not main.startswith("word/") or not package.size(main):
        raise UserError("error.file-format", file=name)
    reader = _Reader(package, package.links(main))
    lines: list[Line] = []
    characters, start = 0, package.unpacked
    for block in package.elements(main, depth=2):
        report(min((package.unpacked - start) / package.size(main), 1))
        read = list(reader.blocks([block]))
        characters += sum(len(line.text) for line in read)
        lines += read
        limits.check_text(name, characters, len(lines))
    lines += reader.blocks([Element("p")])
    originals = Originals(pictures=reader.album.pictures, pictures_left_out=reader.album.left_out)
    dropped = Dropped(reader.controls, reader.struck, reader.hidden)
    return Document(lines, reader.title, originals=originals, dropped=dropped)


class _Reader:
    def __init__(self, package: Package, links: dict[str, Link]) -> None:
        parts = {link.kind: link.part for link in links.values()}
        self.title = ""
        self.album = Album()
        self.controls = self.struck = self.hidden = 0
        self._package, self._links = package, links
        self._styles = Styles(package.elements(parts.get("styles", "word/styles.xml")))
        self._numbering = Numbering(package.elements(parts.get("numbering", "word/numbering.xml")), self._styles)
        self._notes = {
            (kind, note.get("id")): note
            for kind in ("footnote", "endnote")
            for note in package.elements(parts.get(f"{kind}s", ""))
        }
        self._cited = {"footnote": 0, "endnote": 0}
        self._pictures: dict[tuple[str, str, bool | None], str] = {}
        self._mark = ""
        self._unfinished: list[str] = []
        self._field = ""
        self._asides: list[tuple[str, Element]] = []
        """The notes and text boxes of the paragraph that is being read, each with its mark. They follow it."""
        self._is_in_list = False

    def blocks(self, elements: Iterable[Element]) -> Iterator[Line]:
        for element in elements:
            if element.tag == "p":
                yield from self._paragraph(element)
            elif element.tag == "tbl":
                yield from [BLANK, *self._table(element), BLANK]
            elif element.tag in REMOVED:
                self.struck += len("".join(element.itertext()).strip())
            elif element.tag not in UNSEEN:
                yield from self.blocks(element)

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        style = value(paragraph, "pPr/pStyle")
        properties = self._styles.of(style) | own_properties(paragraph.find("pPr"))
        self._field = ""
        self._unfinished += self._pieces(paragraph, properties)
        # A paragraph whose end was deleted or hidden runs into the next, and takes no number.
        is_hidden = is_on(properties | own_properties(paragraph.find("pPr/rPr")), "vanish")
        if is_hidden or any(paragraph.find(f"pPr/rPr/{change}") is not None for change in REMOVED):
            self._unfinished += " " if is_hidden else ""
            return
        text, self._unfinished = "".join(self._unfinished).replace(END_BOLD + BOLD, ""), []
        rows = [re.sub("[ \t]+", " ", row).strip() for row in plain_characters(text.replace("\xad", "")).split("\n")]
        rows = [row for row in rows if unmarked(row).strip() or PICTURE in row]
        label, depth = self._numbering.next_label(properties, style)
        if rows:
            yield from self._lines(rows, CONTROL.sub("", label), depth, properties)
        asides, self._asides = self._asides, []
        for self._mark, aside in asides:
            self._is_in_list = False
            yield from self.blocks(aside)

    def _lines(self, rows: list[str], label: str, depth: int, properties: Properties) -> Iterator[Line]:
        outline = integer(properties.get("outlineLvl", ""), LEVELS)
        heading = unmarked(" ".join(rows)).strip()
        is_title = properties.get("name") == "title" and not self.title
        if not (label and self._is_in_list):
            yield BLANK
        self._is_in_list = bool(label)
        if heading and (is_title or outline < LEVELS):
            self.title = heading if is_title else self.title
            self._is_in_list = False
            yield Line(f"{label.strip('•')} {heading}".strip(), level=1 if is_title else outline + 2)
            yield from (Line(row) for row in rows if PICTURE in row and not unmarked(row).strip())
        elif properties.get("name", "").startswith("toc "):
            yield Line(re.sub(r" (?=\d+$)", " … ", heading))
        else:
            indent = "    " * min(depth, DEEPEST_LIST)
            yield Line(f"{indent}{label} {rows[0]}" if label else rows[0])
            yield from (Line(f"{indent}    {row}" if label else row) for row in rows[1:])

    def _pieces(self, parent: Element, properties: Properties) -> Iterator[str]:
        for element in parent:
            if element.tag in REMOVED:
                self.struck += len("".join(element.itertext()).strip())
            elif element.tag == "r":
                yield from self._run(element, properties)
            elif element.tag in ("t", "delText"):
                text, controls = CONTROL.subn("", element.text or "")
                self.controls += controls
                yield _set_in(text.replace("\n", " "), properties)
            elif element.tag in SIGNS:
                yield SIGNS[element.tag]
            elif element.tag in ("footnoteReference", "endnoteReference"):
                yield self._cite(element.tag.removesuffix("Reference"), element)
            elif element.tag in ("footnoteRef", "endnoteRef"):
                yield self._mark + " "
            elif element.tag in ("instrText", "fldChar", "sym"):
                yield self._special(element)
            elif element.tag in ("drawing", "pict", "object"):
                yield from self._drawing(element)
            elif element.tag in ("sup", "sub", "den"):
                # Of an equation.
                part = "".join(self._pieces(element, properties))
                yield {"sup": labels.raised(part), "sub": labels.lowered(part), "den": f"/{part}"}[element.tag]
            elif element.tag not in UNSEEN:
                yield from self._pieces(element, properties)

    def _run(self, run: Element, inherited: Properties) -> Iterator[str]:
        properties = inherited | self._styles.of(value(run, "rPr/rStyle")) | own_properties(run.find("rPr"))
        if is_on(properties, "vanish"):
            self.hidden += len("".join(run.itertext()).strip())
        elif is_on(properties, "strike") or is_on(properties, "dstrike"):
            self.struck += len("".join(run.itertext()).strip())
        else:
            yield from self._pieces(run, properties)

    def _special(self, element: Element) -> str:
        if element.tag == "sym":
            return SYMBOLS.get((element.get("font", "")[:1] + element.get("char", "")[-2:]).lower(), "□")
        if element.tag == "instrText":
            self._field = (self._field + (element.text or ""))[:500]
            return ""
        # Older files have ruby as a field that stacks the reading on its word.
        ruby, self._field = RUBY_FIELD.match(self._field), ""
        return CONTROL.sub("", ruby[1]) if ruby else ""

    def _cite(self, kind: str, reference: Element) -> str:
        mark = ""
        if not is_on(dict(reference.attrib), "customMarkFollows"):
            self._cited[kind] += 1
            mark = labels.raised(labels.counted(self._cited[kind], "1" if kind == "footnote" else "i"))
        if (note := self._notes.pop((kind, reference.get("id")), None)) is not None:
            self._asides.append((mark, note))
        return mark

    def _drawing(self, drawing: Element) -> Iterator[str]:
        about, extent = drawing.find("*/docPr"), drawing.find("*/extent")
        alt = "" if about is None else about.get("title") or about.get("descr", "")
        height = "" if extent is None else extent.get("cy", "")
        is_icon = integer(height, TALLEST_ICON + 1) <= TALLEST_ICON if height else None
        for element in _outside_boxes(drawing):
            if element.tag == "txbxContent":
                self._asides.append(("", element))
            elif element.tag in ("blip", "imagedata"):
                link = self._links.get(element.get("embed") or element.get("id", ""), Link("", ""))
                if (key := (link.part, alt, is_icon)) not in self._pictures:
                    mark = self.album.add(b"" if self.album.is_full else self._package.read(link.part), alt, is_icon)
                    self._pictures[key] = f"[{mark}]" if mark and PICTURE not in mark else mark
                yield self._pictures[key]

    def _table(self, element: Element) -> Iterator[Line]:
        table = Table()
        above: dict[int, list[Line]] = {}
        for row in _parts(element, "tr"):
            if row.find("trPr/del") is not None:
                self.struck += len("".join(row.itertext()).strip())
                continue
            column = integer(value(row, "trPr/gridBefore"))
            cells = [Cell([], column)] if column else []
            own: list[Line] = []
            for cell in _parts(row, "tc"):
                self._is_in_list = False
                lines = list(self.blocks([*cell, Element("p")]))
                own += lines
                is_continued = value(cell, "tcPr/vMerge", "restart") != "restart"
                above[column] = above.get(column, [])[:10] if is_continued else lines
                cells.append(Cell(above[column], integer(value(cell, "tcPr/gridSpan"), 1)))
                column += cells[-1].columns
            line = table.row(cells)
            yield from [line] if line else own
        self._is_in_list = False


def _set_in(text: str, properties: Properties) -> str:
    position = properties.get("vertAlign")
    text = (
        labels.raised(text) if position == "superscript" else labels.lowered(text) if position == "subscript" else text
    )
    return BOLD + text + END_BOLD if is_on(properties, "b") else text


def _parts(parent: Element, tag: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which a content control may wrap."""
    for child in parent:
        yield from [child] if child.tag == tag else _parts(child, tag)


def _outside_boxes(parent: Element) -> Iterator[Element]:
    for child in parent:
        if child.tag != "Fallback":
            yield child
            yield from () if child.tag == "txbxContent" else _outside_boxes(child)
