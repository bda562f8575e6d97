"""A PDF's pages as images."""

import math
from contextlib import closing

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from judge.errors import UserError
from judge.importing import limits
from judge.importing.pdf.pdfium_access import opened, turn
from judge.importing.pictures import as_webp

SHOWN_SCALE = 3
"""Pixels to a point: enough to zoom in on small print."""
MOST_PIXELS = 6_000_000
LONGEST_SIDE = 8000
DEEPEST_FORM = 64


def page_image(data: bytes, number: int) -> bytes:
    try:
        with opened(data) as document, turn(), closing(document[number - 1]) as page:
            if not can_render(page):
                raise UserError("error.page-image")
            image = render(page, SHOWN_SCALE)
    except pdfium.PdfiumError:
        raise UserError("error.page-image") from None
    return as_webp(image)


def can_render(page: pdfium.PdfPage) -> bool:
    """PDFium unpacks each picture whole, so a small file could fill the memory."""
    images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=DEEPEST_FORM)
    return sum(math.prod(image.get_px_size()) for image in images) <= limits.MAX_PAGE_PIXELS


def render(page: pdfium.PdfPage, scale: float) -> Image.Image:
    """At a smaller scale if the page is huge."""
    width, height = page.get_size()
    scale = min(scale, math.sqrt(MOST_PIXELS / max(width * height, 1)), LONGEST_SIDE / max(width, height, 1))
    # Pillow copies a bitmap of this format, so the image outlives it.
    with closing(page.render(scale=scale, force_bitmap_format=raw.FPDFBitmap_BGR)) as bitmap:
        image: Image.Image = bitmap.to_pil()
    return image
