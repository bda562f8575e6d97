"""Takes what is seen out of each page of a PDF, within the limits."""

import re
import zlib
from collections import Counter
from contextlib import closing, suppress

import pypdfium2 as pdfium
from pypdfium2 import raw

from judge.errors import UserError
from judge.importing import limits
from judge.importing.lines import Report
from judge.importing.pdf.artwork import Artwork
from judge.importing.pdf.drawings import read_drawings
from judge.importing.pdf.glyphs import Glyph, read_glyphs
from judge.importing.pdf.grids import find_grids
from judge.importing.pdf.lining import find_lines
from judge.importing.pdf.pdfium_access import opened, turn
from judge.importing.pdf.printed import Page
from judge.importing.pdf.rendering import can_render
from judge.importing.pdf.sight import seen_glyphs, with_underlines, without_struck
from judge.importing.pdf.spelling import is_unreadable, spell
from judge.importing.pdf.tags import pdfium_text, read_tags
from judge.importing.pictures import Album

PACKED_STREAM = re.compile(rb"stream\r?\n(?=[\x48\x58\x68\x78])")
UNREADABLE = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd\uffff]")
CORRECTIONS = (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_REDACT, raw.FPDF_ANNOT_WIDGET)
MOST_GRIDS = 50
LONGEST_LABEL = 12


def read_pages(name: str, data: bytes, album: Album, report: Report) -> tuple[list[Page], str]:
    """With the language tag that the file gives itself."""
    # PDFium would make do with the first pages of an unfinished download.
    if b"%%EOF" not in data[-65536:]:
        raise UserError("error.file-corrupt", file=name)
    _check_unpacked_size(name, data)
    try:
        with opened(data) as document:
            count = _check_text(name, document, lambda share: report(share / 10))
            pages = []
            for index in range(count):
                report(0.1 + 0.9 * index / count)
                with turn(), closing(document[index]) as page, closing(page.get_textpage()) as layer:
                    pages.append(_read_page(index, page, layer, album))
            with turn():
                return pages, pdfium_text(raw.FPDFCatalog_GetLanguage, document)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UserError("error.file-encrypted", file=name) from None
        raise UserError("error.file-corrupt", file=name) from None


def _check_unpacked_size(name: str, data: bytes) -> None:
    """PDFium unpacks a page whole and cannot be stopped, so a small file could fill the memory."""
    total = position = 0
    while stream := PACKED_STREAM.search(data, position):
        position = stream.end()
        if re.search(rb"/Subtype\s*/Image", data[max(0, position - 1000) : position].rpartition(b" obj")[2]):
            continue
        unpacker, size = zlib.decompressobj(), 0
        with suppress(zlib.error):
            while not unpacker.eof and position < len(data) and size <= limits.MAX_STREAM_BYTES:
                chunk = data[position : position + 4096]
                size += len(unpacker.decompress(chunk))
                position += len(chunk) - len(unpacker.unused_data)
        total += size
        if size > limits.MAX_STREAM_BYTES or total > limits.MAX_UNPACKED_BYTES:
            raise UserError("error.file-unpacks", file=name)


def _check_text(name: str, document: pdfium.PdfDocument, report: Report) -> int:
    """Counting is quick beside reading, so a file is refused before that starts. Returns its number of pages."""
    with turn():
        count = len(document)
    if count > limits.MAX_PAGES:
        raise UserError("error.file-too-many-pages", file=name, pages=limits.MAX_PAGES)
    characters = lines = unreadable = blank = 0
    for index in range(count):
        report(index / count)
        with turn(), closing(document[index]) as page, closing(page.get_textpage()) as layer:
            characters += layer.count_chars()
            limits.check_text(name, characters, lines)
            if layer.count_chars() > limits.MAX_PAGE_CHARACTERS:
                raise UserError("error.file-unpacks", file=name)
            text = layer.get_text_range()
        lines += text.count("\n")
        unreadable += len(UNREADABLE.findall(text))
        blank += not any(map(str.isalpha, text))
    if unreadable > characters / 5:
        raise UserError("error.file-fonts", file=name)
    if blank >= 0.9 * count:
        raise UserError("error.file-scanned", file=name)
    return count


def _read_page(index: int, page: pdfium.PdfPage, layer: pdfium.PdfTextPage, album: Album) -> Page:
    label = pdfium_text(raw.FPDF_GetPageLabel, page.pdf, index).strip()
    found = Page(index + 1, page.get_height(), [], label if len(label) <= LONGEST_LABEL and label.isprintable() else "")
    drawings, tags = read_drawings(page), read_tags(page)
    glyphs = read_glyphs(layer, drawings)
    if can_render(page):
        glyphs = seen_glyphs(page, layer, drawings, glyphs, found.doubts)
    else:
        found.doubts.add("unchecked")
        drawings.shapes.clear()
        glyphs = [glyph for glyph in glyphs if not is_unreadable(glyph)]
    glyphs = without_struck(glyphs, drawings.rules, found.doubts)
    artwork = Artwork(page, drawings, glyphs, tags, album)
    shapes = [] if "recognised" in found.doubts else artwork.small_shapes()

    grids = find_grids(drawings.rules)[:MOST_GRIDS]
    for glyph in [*glyphs, *shapes] if grids or tags else ():
        tag, x, y = tags.get(glyph.source.text_object.content_id), glyph.seen_at.x, glyph.seen_at.y
        glyph.cell = next((cell for grid in grids if (cell := grid.cell_at(x, y))), tag.cell if tag else None)
    for grid in grids:
        if grid.divide_blocks([*glyphs, *shapes]):
            found.doubts.add("table")
    runs = find_lines(glyphs, shapes)
    if "recognised" not in found.doubts:
        runs = list(map(artwork.with_painted_icons, runs))
    angle = max((angles := Counter(glyph.angle for glyph in glyphs)), key=angles.__getitem__, default=0)
    icons: dict[object, str] = {}

    def icon(glyph: Glyph) -> str:
        if "unchecked" in found.doubts:
            return ""
        key = (glyph.text, glyph.source.style) if "\ue000" <= glyph.text <= "\uf8ff" else glyph.seen_at
        icons[key] = icons.get(key) or artwork.icon(glyph)
        return icons[key]

    lines = [line for run in runs if (line := spell(run, angle, tags, icon))]
    found.lines = with_underlines(lines, drawings.rules) + artwork.figures(angle)
    if sum(is_unreadable(glyph) for run in runs for glyph in run[1:]) > len(glyphs) / 50:
        found.doubts.add("characters")
    if artwork.may_hold_lettering() or (not glyphs and drawings.shapes):
        found.doubts.add("no-text")
    if _has_corrections(page):
        found.doubts.add("annotations")
    return found


def _has_corrections(page: pdfium.PdfPage) -> bool:
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return not kinds.isdisjoint(CORRECTIONS)
