"""The objects that a page draws: its texts, pictures, shapes and ruled lines."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from judge.importing.pdf.geometry import Box, around_points

THIN = 2.5
MOST_SEGMENTS = 400


class TextObject(NamedTuple):
    handle: Any
    drawn: int
    content_id: int
    """By which the page's tags know it, or -1."""


class Shape(NamedTuple):
    box: Box
    drawn: int
    content_id: int
    segments: int
    """0 for a picture."""
    is_filled: bool = True


@dataclass
class Drawings:
    view: pdfium.PdfMatrix
    """From the file's coordinates to the page as it is shown."""
    frame: Box
    texts: dict[int, TextObject] = field(default_factory=dict)
    """By address."""
    shapes: list[Shape] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)


def read_drawings(page: pdfium.PdfPage) -> Drawings:
    found = Drawings(_view(page), Box(0, 0, *page.get_size()))
    top_level = (raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page)))
    for drawn, (handle, kind, matrix, content_id) in enumerate(_objects(top_level, found.view, -1)):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            found.texts[ctypes.addressof(handle.contents)] = TextObject(handle, drawn, content_id)
            continue
        edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(handle, *edges)
        box = Box(*matrix.on_rect(*(edge.value for edge in edges))).within(found.frame)
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            box = _clipped(handle, box, matrix)
        if not (box.width >= 0 and box.height >= 0):
            continue
        if min(box.width, box.height) <= THIN < max(box.width, box.height):
            found.rules.append(box)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            fill, stroke = ctypes.c_int(), ctypes.c_int()
            raw.FPDFPath_GetDrawMode(handle, fill, stroke)
            segments = raw.FPDFPath_CountSegments(handle)
            found.shapes.append(Shape(box, drawn, content_id, segments, bool(fill.value)))
            if stroke.value and segments <= MOST_SEGMENTS:
                found.rules += _straight_edges(handle, segments, _matrix(handle).multiply(matrix))
        else:
            found.shapes.append(Shape(box, drawn, content_id, int(kind != raw.FPDF_PAGEOBJ_IMAGE)))
    return found


def _view(page: pdfium.PdfPage) -> pdfium.PdfMatrix:
    left, bottom, right, top = page.get_bbox()
    by_rotation = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }
    return pdfium.PdfMatrix(*by_rotation[page.get_rotation()])


def _objects(
    handles: Iterator[Any], matrix: pdfium.PdfMatrix, outer_id: int
) -> Iterator[tuple[Any, int, pdfium.PdfMatrix, int]]:
    for handle in handles:
        kind, own_id = raw.FPDFPageObj_GetType(handle), raw.FPDFPageObj_GetMarkedContentID(handle)
        content_id = own_id if outer_id < 0 else outer_id
        if kind == raw.FPDF_PAGEOBJ_FORM:
            inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(raw.FPDFFormObj_CountObjects(handle))]
            yield from _objects(iter(inner), _matrix(handle).multiply(matrix), content_id)
        else:
            yield handle, kind, matrix, content_id


def _matrix(handle: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _point(segment: Any, matrix: pdfium.PdfMatrix) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    point: tuple[float, float] = matrix.on_point(x.value, y.value)
    return point


def _clipped(handle: Any, box: Box, matrix: pdfium.PdfMatrix) -> Box:
    clip = raw.FPDFPageObj_GetClipPath(handle)
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        if 0 < (count := raw.FPDFClipPath_CountPathSegments(clip, path)) <= MOST_SEGMENTS:
            segments = (raw.FPDFClipPath_GetPathSegment(clip, path, index) for index in range(count))
            box = box.within(around_points(_point(segment, matrix) for segment in segments))
    return box


def _straight_edges(handle: Any, count: int, matrix: pdfium.PdfMatrix) -> Iterator[Box]:
    for start, end in pairwise(raw.FPDFPath_GetPathSegment(handle, index) for index in range(count)):
        if raw.FPDFPathSegment_GetType(end) == raw.FPDF_SEGMENT_LINETO:
            edge = around_points([_point(start, matrix), _point(end, matrix)])
            if min(edge.width, edge.height) < 1 and max(edge.width, edge.height) > THIN:
                yield edge
