"""A page's characters, each with its place and its type."""

import ctypes
import math
import re
from dataclasses import dataclass
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from judge.importing.pdf.drawings import Drawings, TextObject
from judge.importing.pdf.geometry import Box, turned
from judge.importing.pdf.printed import Cell, Style

# Where a line ends in a hyphen, PDFium puts a mark of its own in place of it.
HYPHEN_MARKS = "\x02\ufffe"
# Some programs call every hyphen a soft one, so that "8-9" would be read as 89.
SOFT_HYPHEN = "\xad"
BOLD_FONT = re.compile(r"bold|black|heavy|demi|cmbx|sfbx|-medi$|-?W[6-9]|[-_]Bd|goth.*-medium", re.IGNORECASE)
SUBSET = re.compile(r"^[A-Z]{6}\+")
ASCENT, DESCENT = 0.8, 0.2


class Source(NamedTuple):
    """What the characters of one text object have in common."""

    text_object: TextObject
    style: Style
    angle: int


@dataclass(slots=True)
class Glyph:
    text: str
    source: Source
    position: int
    """In PDFium's text of the page."""
    seen_at: Box
    angle: int
    left: float
    """This and the next two are measured with the page turned by its angle."""
    right: float
    baseline: float
    size: float
    follows_space: bool = False
    """One that the file has, and not one that PDFium supposes."""
    cell: Cell | None = None


def read_glyphs(layer: pdfium.PdfTextPage, drawings: Drawings) -> list[Glyph]:
    glyphs: list[Glyph] = []
    sources: dict[int, Source] = {}
    handle, rect, x, y = layer.raw, raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    a, b, c, d, e, f = drawings.view.get()
    follows_space = False
    for index, char in enumerate(_characters(layer)):
        if char in " \r\n\t\xa0":
            follows_space |= raw.FPDFText_IsGenerated(handle, index) != 1
            continue
        if "\udc00" <= char <= "\udfff" and glyphs and "\ud800" <= glyphs[-1].text <= "\udbff":
            glyphs[-1].text = (glyphs[-1].text + char).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            continue
        owner = raw.FPDFText_GetTextObject(handle, index)
        if not owner or (address := ctypes.addressof(owner.contents)) not in drawings.texts:
            continue
        if address not in sources:
            sources[address] = _source(layer, index, drawings.texts[address], drawings.view)
        source = sources[address]
        size, angle = source.style.size, source.angle
        raw.FPDFText_GetLooseCharBox(handle, index, rect)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        left, baseline = a * x.value + c * y.value + e, b * x.value + d * y.value + f
        if angle:
            left, baseline = turned(left, baseline, angle)
            loose = Box(*drawings.view.on_rect(rect.left, rect.bottom, rect.right, rect.top))
            # A slanted letter's box is that of its corners, which is too wide.
            right = left + min(size, loose.width) if angle % 90 else loose.turned(angle).right
        else:
            right = max(a * rect.left + c * rect.bottom, a * rect.right + c * rect.top) + e
        box = Box(left, baseline - ASCENT * size, right, baseline + DESCENT * size)
        if math.isfinite(sum(box)):
            is_hyphen = char in HYPHEN_MARKS or (char == SOFT_HYPHEN and _has_ink(layer, index, size))
            text, seen_at = "-" if is_hyphen else char, box.turned(-angle) if angle else box
            glyphs.append(Glyph(text, source, index, seen_at, angle, left, right, baseline, size, follows_space))
        follows_space = False
    return glyphs


def _has_ink(layer: pdfium.PdfTextPage, index: int, size: float) -> bool:
    left, bottom, right, top = layer.get_charbox(index)
    return bool(min(right - left, top - bottom) > 0.01 * size)


def _characters(layer: pdfium.PdfTextPage) -> str:
    """One for each of PDFium's, so that an index into them finds a character's box."""
    text: str = layer.get_text_range()
    if len(text) == layer.count_chars():
        return text
    return "".join(chr(min(raw.FPDFText_GetUnicode(layer, index), 0x10FFFF)) for index in range(layer.count_chars()))


def _source(layer: pdfium.PdfTextPage, index: int, text_object: TextObject, view: pdfium.PdfMatrix) -> Source:
    # Many programs set all text in size 1, and scale it.
    found = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(layer, index, found)
    matrix, nominal = pdfium.PdfMatrix.from_raw(found).multiply(view), raw.FPDFText_GetFontSize(layer, index)
    size = abs(nominal * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
    if not math.isfinite(size):
        return Source(text_object, Style(1), 0)
    angle = round(math.degrees(math.atan2(matrix.b, matrix.a))) + 180 * (nominal < 0)
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(layer, index, name, len(name), None)
    font = SUBSET.sub("", name.value.decode("latin-1"))
    # A font that has no bold is drawn with an outline instead.
    is_outlined = raw.FPDFTextObj_GetTextRenderMode(text_object.handle) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    channels = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFText_GetFillColor(layer, index, *channels)
    colour = tuple(channel.value // 64 for channel in channels[:3])
    style = Style(max(round(size, 1), 1), is_outlined or bool(BOLD_FONT.search(font)), font, colour)
    return Source(text_object, style, angle % 360)
