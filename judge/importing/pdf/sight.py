"""Tells which characters are seen, by drawing the page with them and without them.

That one test finds text that is covered, clipped, transparent, on a hidden layer or in the colour of its background.
"""

import ctypes
from collections.abc import Iterable

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image, ImageChops
from pypdfium2 import raw

from judge.importing.pdf.drawings import Drawings, TextObject
from judge.importing.pdf.geometry import Box
from judge.importing.pdf.glyphs import Glyph
from judge.importing.pdf.printed import Printed
from judge.importing.pdf.rendering import render
from judge.library.book_pictures import Doubt

SCALE = 1.25
NOTICEABLE = 12
"""A difference of brightness, out of 255."""
MAP_SIDE = 256
MOST_RULES = 2000
LAST_LATIN = "\u024f"
"""PDFium has a font of its own for the characters up to this one."""
ONE_STROKE = "一ー－-–—|lIi1!"


def seen_glyphs(
    page: pdfium.PdfPage, layer: pdfium.PdfTextPage, drawings: Drawings, glyphs: list[Glyph], doubts: set[Doubt]
) -> list[Glyph]:
    frame = drawings.frame
    glyphs = [one for one in glyphs if 0 <= one.seen_at.x < frame.right and 0 <= one.seen_at.y < frame.bottom]
    if not glyphs or _is_plain(page, drawings, glyphs):
        return glyphs
    whole = render(page, SCALE)
    bare = _without(page, drawings.texts.values())
    scale, changes = whole.width / frame.right, _changes(whole, bare)
    boxes = np.array([glyph.seen_at for glyph in glyphs])
    # New text may be printed on the patch that covers the old, so what lies under a shape is tested by itself.
    is_under = _is_under_a_shape(drawings, glyphs, boxes)
    under = {glyphs[index].source.text_object.drawn for index in np.flatnonzero(is_under)}
    covered = [text for text in drawings.texts.values() if text.drawn in under]
    changes_under = _changes(whole, _without(page, covered)) if covered else changes
    # The middle of its box, where its neighbours have no ink.
    cores = (boxes + (boxes[:, [2, 3, 0, 1]] - boxes) * 0.25) * scale
    is_seen = _any_within(changes, cores)
    if covered:
        is_seen[is_under] = _any_within(changes_under, cores[is_under])

    cannot_tell: dict[int, bool] = {}
    for index in np.flatnonzero(~is_seen):
        glyph, text = glyphs[index], glyphs[index].source.text_object
        if text.drawn not in cannot_tell:
            cannot_tell[text.drawn] = _is_stencil(text) or (glyph.text > LAST_LATIN and _lacks_font(page, text))
        # Punctuation has no ink in the middle.
        ink = Box(*drawings.view.on_rect(*layer.get_charbox(glyph.position)))
        left, top, right, bottom = (max(int(edge * scale), 0) for edge in ink)
        changed = (changes_under if is_under[index] else changes)[top : bottom + 1, left : right + 1]
        is_seen[index] = glyph.text.isspace() or changed.any() or (cannot_tell[text.drawn] and not is_under[index])

    if is_seen.mean() < 0.1 and _lies_on_print(bare, cores):
        doubts.add("recognised")
        return glyphs
    outlines = np.array([shape.box for shape in drawings.shapes[:MOST_RULES] if not 0 < shape.segments < 5]).reshape(
        -1, 4
    )
    for index in np.flatnonzero(~is_seen):
        glyph = glyphs[index]
        if _is_transparent(glyph.source.text_object) and _has_outline(glyph, outlines, drawings.rules[:MOST_RULES]):
            is_seen[index] = True
            glyph.source = glyph.source._replace(style=glyph.source.style._replace(is_bold=True))

    if any(glyphs[index].text.isalnum() for index in np.flatnonzero(~is_seen)):
        doubts.add("hidden")
    return [glyph for glyph, seen in zip(glyphs, is_seen, strict=True) if seen]


def without_struck(glyphs: list[Glyph], rules: list[Box], doubts: set[Doubt]) -> list[Glyph]:
    """A strike runs through the middle of letters, from the first to the last. A line of a drawing runs on."""
    left, top, right, bottom = np.array([glyph.seen_at for glyph in glyphs]).reshape(-1, 4).T
    height, middle = bottom - top, (left + right) / 2
    is_struck = np.zeros(len(glyphs), bool)
    for rule in [rule for rule in rules if rule.width > 3 * rule.height][:MOST_RULES]:
        crossed = (top + 0.35 * height < rule.y) & (rule.y < top + 0.65 * height)
        crossed &= (rule.left < middle) & (middle < rule.right)
        # One character with a line through it may be a dash that is drawn as a shape.
        if (
            crossed.sum() > any(glyphs[index].text in ONE_STROKE for index in np.flatnonzero(crossed)[:1])
            and (right - left)[crossed].sum() > 0.7 * rule.width
        ):
            is_struck |= crossed
            doubts.add("hidden")
    return [glyph for glyph, struck in zip(glyphs, is_struck, strict=True) if not struck]


def with_underlines(lines: list[Printed], rules: list[Box]) -> list[Printed]:
    """Notes the lines that are underlined from end to end."""
    left, top, right, _ = np.array(rules[:MOST_RULES]).reshape(-1, 4).T

    def is_underlined(line: Printed) -> bool:
        box, size = line.seen_at, line.size
        fits = (abs(left - box.left) < 2.5 * size) & (abs(right - box.right) < size) & (right - left > box.width / 2)
        return bool((fits & (abs(top - box.bottom) < 0.25 * size)).any())

    return [
        line._replace(style=line.style._replace(is_underlined=True)) if rules and is_underlined(line) else line
        for line in lines
    ]


def _is_plain(page: pdfium.PdfPage, drawings: Drawings, glyphs: list[Glyph]) -> bool:
    """Dark text on bare paper, with nothing that could hide it, is not worth drawing."""
    if any(shape.is_filled for shape in drawings.shapes) or any(page.get_objects([raw.FPDF_PAGEOBJ_FORM], max_depth=1)):
        return False
    return all(max(glyph.source.style.colour, default=0) < 3 and glyph.size > 3 for glyph in glyphs) and not any(
        raw.FPDFTextObj_GetTextRenderMode(text.handle) != raw.FPDF_TEXTRENDERMODE_FILL
        or raw.FPDFPageObj_HasTransparency(text.handle)
        or raw.FPDFClipPath_CountPaths(raw.FPDFPageObj_GetClipPath(text.handle)) > 0
        # Any other mark than a tag may put it on a hidden layer.
        or raw.FPDFPageObj_CountMarks(text.handle) > (text.content_id >= 0)
        for text in drawings.texts.values()
    )


def _without(page: pdfium.PdfPage, texts: Iterable[TextObject]) -> Image.Image:
    handles = [text.handle for text in texts]
    for handle in handles:
        raw.FPDFPageObj_SetIsActive(handle, False)
    image = render(page, SCALE)
    for handle in handles:
        raw.FPDFPageObj_SetIsActive(handle, True)
    return image


def _changes(one: Image.Image, other: Image.Image) -> NDArray[np.bool_]:
    return np.asarray(ImageChops.difference(one, other).convert("L")) > NOTICEABLE


def _any_within(marks: NDArray[np.bool_], boxes: NDArray[np.float64]) -> NDArray[np.bool_]:
    sums = np.pad(marks.cumsum(0, np.int32).cumsum(1, np.int32), ((1, 0), (1, 0)))
    left, right = (boxes[:, [0, 2]] + (0, 1)).clip(0, marks.shape[1]).astype(int).T
    top, bottom = (boxes[:, [1, 3]] + (0, 1)).clip(0, marks.shape[0]).astype(int).T
    return np.asarray(sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left] > 0)


def _is_under_a_shape(drawings: Drawings, glyphs: list[Glyph], boxes: NDArray[np.float64]) -> NDArray[np.bool_]:
    scale = MAP_SIDE / max(drawings.frame)
    last_drawn = np.full((MAP_SIDE + 1, MAP_SIDE + 1), -1, np.int32)
    for shape in drawings.shapes:
        if shape.is_filled:
            left, top, right, bottom = (int(edge * scale) for edge in shape.box)
            last_drawn[top : bottom + 1, left : right + 1] = shape.drawn
    x, y = ((boxes[:, :2] + boxes[:, 2:]) / 2 * scale).astype(int).T
    return np.asarray(last_drawn[y, x] > [glyph.source.text_object.drawn for glyph in glyphs])


def _is_stencil(text: TextObject) -> bool:
    """It is seen as a picture or a gradient through it."""
    return bool(raw.FPDFTextObj_GetTextRenderMode(text.handle) > raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _lacks_font(page: pdfium.PdfPage, text: TextObject) -> bool:
    """A reader sees it, but this computer draws nothing."""
    if raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(text.handle)) or raw.FPDFPageObj_HasTransparency(text.handle):
        return False
    edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(text.handle, *edges)
    extent = max(edges[2].value - edges[0].value, edges[3].value - edges[1].value, 1)
    if not (alone := raw.FPDFTextObj_GetRenderedBitmap(page.pdf, page, text.handle, min(1, 1000 / extent))):
        return True
    size = raw.FPDFBitmap_GetStride(alone) * raw.FPDFBitmap_GetHeight(alone)
    pixels = ctypes.string_at(raw.FPDFBitmap_GetBuffer(alone), size)
    raw.FPDFBitmap_Destroy(alone)
    return not any(pixels)


def _is_transparent(text: TextObject) -> bool:
    *colour, alpha = (ctypes.c_uint() for _ in range(4))
    is_clear = raw.FPDFPageObj_GetFillColor(text.handle, *colour, alpha) and not alpha.value
    return bool(is_clear or raw.FPDFTextObj_GetTextRenderMode(text.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _has_outline(glyph: Glyph, outlines: NDArray[np.float64], strokes: list[Box]) -> bool:
    """Some programs draw bold or decorated letters as shapes, and lay the text unseen over them."""
    box = glyph.seen_at
    left, top, right, bottom = outlines.T
    fits = (left < box.right) & (right > box.left) & (top < box.bottom) & (bottom > box.top)
    is_drawn = (fits & (top > box.top - 0.6 * glyph.size) & (bottom < box.bottom + 0.6 * glyph.size)).any()
    is_stroke = glyph.text in ONE_STROKE and any(stroke.within(box.grown(1)) == stroke for stroke in strokes)
    return bool(is_drawn) or is_stroke


def _lies_on_print(bare: Image.Image, cores: NDArray[np.float64]) -> bool:
    """As the text that a scanner has recognised lies, unseen, on the picture of it."""
    grey = np.asarray(bare.convert("L"), np.int16)
    return bool(_any_within(abs(np.diff(grey)) > 3 * NOTICEABLE, cores).mean() > 0.5)
