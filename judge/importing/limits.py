"""How large a rulebook may be."""

from judge.errors import UserError

MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_PAGES = 10_000
MAX_CHARACTERS = 40_000_000
MAX_PAGE_CHARACTERS = 500_000
MAX_LINES = 2_000_000
MAX_PASSAGES = 200_000
MAX_STREAM_BYTES = 50 * 1024 * 1024
"""Of one compressed stream of a PDF, unpacked. Pictures do not count."""
MAX_UNPACKED_BYTES = 1024 * 1024 * 1024
"""Of all those streams together."""
MAX_XML_BYTES = 200 * 1024 * 1024
"""Of one part of a Word file, unpacked."""
MAX_XML_ELEMENTS = 3_000_000
MAX_PIXELS = 40_000_000
"""Of one picture."""
MAX_PAGE_PIXELS = 150_000_000
"""Of the pictures on one page of a PDF. A page with more is not drawn."""
MAX_BOOK_PIXELS = 2_000_000_000
MAX_PICTURES = 10_000
MAX_PICTURE_BYTES = 100 * 1024 * 1024
"""Of a book's pictures together, as they are stored."""


def check_text(name: str, characters: int, lines: int) -> None:
    if characters > MAX_CHARACTERS or lines > MAX_LINES:
        raise UserError("error.file-too-long", file=name, characters=MAX_CHARACTERS, lines=MAX_LINES)
