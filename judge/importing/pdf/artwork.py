"""A page's pictures and icons, cut out of the page as it is seen, with whatever is drawn on them."""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

from judge.importing.pdf.drawings import Drawings, Shape, TextObject
from judge.importing.pdf.geometry import Box, around, touching
from judge.importing.pdf.glyphs import Glyph, Source
from judge.importing.pdf.printed import Printed, Style, Tag
from judge.importing.pdf.rendering import render
from judge.importing.pictures import Album

SHAPE, DOT = "\ufffc", "•"
"""What a small drawing is as a character: one to be cut out, and a bullet."""
SCALE = 2.5
MOST_SHAPES = 3000
SMALLEST_FIGURE = 20
TALLEST_ICON = 2.4
"""In font sizes."""
PAINTED = 35
"""The spread of brightness, out of 255, above which a place is not plain background."""
MOST_CHARACTERS_ON_FIGURE = 60


class Artwork:
    def __init__(
        self, page: pdfium.PdfPage, drawings: Drawings, glyphs: list[Glyph], tags: dict[int, Tag], album: Album
    ) -> None:
        self._page, self._drawings, self._tags, self._album = page, drawings, tags, album
        self._x, self._y = np.array([(glyph.seen_at.x, glyph.seen_at.y) for glyph in glyphs]).reshape(-1, 2).T
        self._has_pictures = any(not shape.segments for shape in drawings.shapes)
        self._size = float(np.median([glyph.size for glyph in glyphs])) if glyphs else 10.0

    def small_shapes(self) -> list[Glyph]:
        """Those that could be part of a line."""
        size = self._size
        small = [shape for shape in self._drawings.shapes if self._is_small(shape.box)]
        found = []
        for box, (first, *_) in _merged(small, 0.2):
            # A picture's box often has an empty border, which reaches over the letters around it.
            core = box.grown(-0.2 * min(box.width, box.height))
            if not self._is_small(box) or self._characters_on(core) or max(box.width, box.height) < 0.2 * size:
                continue
            is_dot = max(box.width, box.height) < 0.55 * size and 0.7 * box.width < box.height < 1.4 * box.width
            if is_dot or box.height > 0.4 * size:
                source = Source(TextObject(None, first.drawn, first.content_id), Style(size), 0)
                text = DOT if is_dot else SHAPE
                found.append(Glyph(text, source, -1, box, 0, core.left, core.right, box.y + 0.3 * size, size))
        return found

    def with_painted_icons(self, line: list[Glyph]) -> list[Glyph]:
        """A line may leave room for an icon that is part of the picture behind it."""
        if not self._has_pictures:
            return line
        found = line[:1]
        for before, glyph in pairwise(line):
            gap = Box(before.right, glyph.seen_at.top, glyph.left, glyph.seen_at.bottom)
            is_room = gap.width > 0.9 * glyph.size and not glyph.angle and min(before.position, glyph.position) >= 0
            if is_room and np.asarray(self._crop(gap.grown(-2)).convert("L")).std() > PAINTED:
                found.append(
                    replace(glyph, text=SHAPE, position=-1, seen_at=gap, left=gap.left + 2, right=gap.right - 2)
                )
            found.append(glyph)
        return found

    def icon(self, glyph: Glyph) -> str:
        tag = self._tags.get(glyph.source.text_object.content_id)
        # A long description is usually a program's guess, and would be searched as if it were the book's text.
        return self._cut(glyph.seen_at, tag.alt if tag and len(tag.alt) < 30 else "", is_icon=True)

    def figures(self, angle: int) -> list[Printed]:
        """Without backgrounds, which fill the page or have its text on them."""
        shapes = [shape for shape in self._drawings.shapes[:MOST_SHAPES] if not self._is_background(shape.box)]
        reach = 0.8 * self._size
        pictures = _merged([shape for shape in shapes if not shape.segments and not self._is_small(shape.box)], reach)
        drawings = [
            (box, parts)
            for box, parts in _merged([shape for shape in shapes if shape.segments], reach)
            # Plain rectangles are the shading of a table.
            if sum(part.segments > 5 for part in parts) > 5 and not self._is_small(box) and box.height > 4 * self._size
            if all(box.distance(picture) for picture, _ in pictures)
        ]
        return [
            Printed(mark, box.turned(angle), Style(self._size), parts[0].drawn, box, floats=True)
            for box, parts in [*pictures, *drawings]
            if min(box.width, box.height) >= SMALLEST_FIGURE and not self._is_background(box)
            if (mark := self._cut(box, "", is_icon=False))
        ]

    def may_hold_lettering(self) -> bool:
        """A heading that was turned into outlines or into a picture leaves its rules under the previous one."""
        size = self._size
        shapes = [shape for shape in self._drawings.shapes if shape.is_filled and size < shape.box.height < 5 * size]
        bare = [shape for shape in shapes[:MOST_SHAPES] if not self._characters_on(shape.box)]
        baselines = Counter(round(shape.box.bottom / 2) for shape in bare if shape.segments > 8)
        return max(baselines.values(), default=0) > 4 or any(
            3 * shape.box.height < shape.box.width < 25 * shape.box.height and not 0 < shape.segments < 80
            for shape in bare
        )

    def _is_small(self, box: Box) -> bool:
        return box.height < TALLEST_ICON * self._size and box.width < 2 * TALLEST_ICON * self._size

    def _is_background(self, box: Box) -> bool:
        frame = self._drawings.frame
        if not (characters := self._characters_on(box)):
            return False
        is_banner = box.height < 5 * self._size
        fills_page = box.width * box.height > 0.8 * frame.width * frame.height
        return characters > MOST_CHARACTERS_ON_FIGURE or is_banner or fills_page

    def _characters_on(self, box: Box) -> int:
        return int(((box.left < self._x) & (self._x < box.right) & (box.top < self._y) & (self._y < box.bottom)).sum())

    @cached_property
    def _image(self) -> Image.Image:
        return render(self._page, SCALE)

    def _crop(self, box: Box) -> Image.Image:
        scale = self._image.width / self._drawings.frame.right
        left, top, right, bottom = (round(edge * scale) for edge in box.within(self._drawings.frame))
        return self._image.crop((left, top, max(right, left + 1), max(bottom, top + 1)))

    def _cut(self, box: Box, alt: str, *, is_icon: bool) -> str:
        image = self._crop(box)
        if np.asarray(image.convert("L")).min() > 245:
            return ""
        return self._album.add_image(image, alt, is_icon)


def _merged(shapes: list[Shape], reach: float) -> list[tuple[Box, list[Shape]]]:
    """The box of each group that touches, and its shapes."""
    boxes = [shape.box for shape in shapes[:MOST_SHAPES]]
    return [
        (around(boxes[index] for index in group), [shapes[index] for index in group])
        for group in touching(boxes, reach)
    ]
