"""What is kept of a book's file besides its text, and where the reading of it may be wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from judge.library.book_pictures import Doubt


@dataclass(frozen=True)
class Originals:
    pdf: bytes = field(default=b"", repr=False)
    labels: tuple[str, ...] = ()
    """For each page of the PDF, the number printed on it, if any."""
    doubts: Mapping[int, tuple[Doubt, ...]] = field(default_factory=dict)
    """By page, counted from 1."""
    readings: Mapping[int, tuple[tuple[str, bool], ...]] = field(default_factory=dict, repr=False)
    """The paragraphs that were read from each doubtful page, and whether each is a heading."""
    pictures: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    pictures_left_out: int = 0

    @property
    def size(self) -> int:
        return len(self.pdf) + sum(map(len, self.pictures.values()))
