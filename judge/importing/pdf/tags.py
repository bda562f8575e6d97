"""What a tagged PDF says of its own content: its order, paragraphs, headings, cells and pictures."""

import ctypes
import re
from collections.abc import Callable
from itertools import count
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from judge.importing.pdf.printed import Cell, Tag

HEADING = re.compile(r"H([1-6])?|Title")
BLOCKS = {"P", "LI", "TOCI", "Caption", "TD", "TH", "Note", "BlockQuote"}
DEEPEST = 40
MOST_ELEMENTS = 50_000


def read_tags(page: pdfium.PdfPage) -> dict[int, Tag]:
    """By the id that a page's objects carry."""
    tree = raw.FPDF_StructTree_GetForPage(page)
    if not tree:
        return {}
    reader = _Reader()
    try:
        for index in range(raw.FPDF_StructTree_CountChildren(tree)):
            reader.read(raw.FPDF_StructTree_GetChildAtIndex(tree, index), Tag(0, 0), None, 0, 0)
    finally:
        raw.FPDF_StructTree_Close(tree)
    return reader.tags


def pdfium_text(getter: Callable[..., int], *arguments: object) -> str:
    """PDFium is asked twice for a text: for its length, and then for itself."""
    buffer = ctypes.create_string_buffer(getter(*arguments, None, 0))
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), len(buffer))
    return buffer.raw.decode("utf-16-le", "replace").rstrip("\0")


class _Reader:
    def __init__(self) -> None:
        self.tags: dict[int, Tag] = {}
        self._numbers = count(1)

    def read(self, element: Any, tag: Tag, row: Cell | None, place: int, nesting: int) -> None:
        """`place` is the element's among its siblings, which for a cell is its column."""
        if not element or nesting > DEEPEST or (number := next(self._numbers)) > MOST_ELEMENTS:
            return
        kind = pdfium_text(raw.FPDF_StructElement_GetType, element)
        if heading := HEADING.fullmatch(kind):
            tag = tag._replace(block=number, depth=int(heading[1] or 1))
        elif kind in BLOCKS:
            tag = tag._replace(block=number)
        if kind == "Table":
            row = Cell(number, 0, 0)
        elif kind == "TR" and row:
            row = row._replace(row=number)
        elif kind in ("TD", "TH") and row:
            tag = tag._replace(cell=row._replace(column=place))
        elif kind == "Figure":
            tag = tag._replace(alt=pdfium_text(raw.FPDF_StructElement_GetAltText, element))
        for index in range(raw.FPDF_StructElement_CountChildren(element)):
            if (content_id := raw.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
                self.tags.setdefault(content_id, tag._replace(position=len(self.tags)))
            else:
                self.read(raw.FPDF_StructElement_GetChildAtIndex(element, index), tag, row, index, nesting + 1)
