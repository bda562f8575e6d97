"""What is taken out of each page, before the book is read as a whole."""

from dataclasses import dataclass, field
from typing import NamedTuple

from judge.importing.lines import unmarked
from judge.importing.pdf.geometry import Box
from judge.library.book_pictures import Doubt

LARGER = 1.12
"""Type that is this many times the size of another is seen to be larger."""


class Style(NamedTuple):
    size: float
    is_bold: bool = False
    font: str = ""
    colour: tuple[int, ...] = ()
    is_underlined: bool = False


class Cell(NamedTuple):
    table: int
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    """How many of each it spans."""


class Tag(NamedTuple):
    """What a tagged PDF says of a piece of its content."""

    position: int
    block: int
    """The same throughout a paragraph."""
    depth: int = 0
    """Of a heading, from 1."""
    cell: Cell | None = None
    alt: str = ""


class Opening(NamedTuple):
    """A line's first words, in a type that is bolder or larger than the rest."""

    length: int
    style: Style


class Printed(NamedTuple):
    """A line of one column or one cell, a picture, or a whole table."""

    text: str
    box: Box
    """With the page turned so that most of its text is level."""
    style: Style
    drawn: int
    """Its place in the order in which the file draws the page."""
    seen_at: Box
    """On the page as it is shown."""
    tag: Tag | None = None
    cell: Cell | None = None
    bold_lead: int = 0
    """How many characters it opens with in bold, if it goes on in regular type."""
    floats: bool = False
    """A picture, or text at an angle to the rest: it stands in no column."""
    rows: tuple[tuple[str, ...], ...] = ()
    """Of a table."""
    opening: Opening | None = None

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def words(self) -> str:
        return unmarked(self.text).strip()

    def is_above(self, other: "Printed") -> bool:
        return self.box.y < other.box.top and self.box.shares_x(other.box)


@dataclass
class Page:
    number: int
    height: float
    lines: list[Printed]
    label: str = ""
    doubts: set[Doubt] = field(default_factory=set)


class Body(NamedTuple):
    """How the book's ordinary text is set."""

    style: Style
    leading: float
    """From one line to the next, in font sizes."""

    def is_larger(self, line: Printed) -> bool:
        return line.size >= self.style.size * LARGER

    def stands_out(self, line: Printed) -> bool:
        is_bolder = line.style.is_bold and not self.style.is_bold and line.size >= self.style.size * 0.88
        return not line.rows and (self.is_larger(line) or is_bolder or bool(line.tag and line.tag.depth))

    def is_next(self, before: Printed, line: Printed) -> bool:
        """With no more space between them than there is within a paragraph."""
        drop = line.box.bottom - before.box.bottom
        return before.is_above(line) and drop < max(line.size, before.size) * self.leading * 1.2
