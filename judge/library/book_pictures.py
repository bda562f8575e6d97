"""The pages and pictures of an imported book, as its passages point to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

SCHEME = "picture:"
"""A passage shows a picture with `![alt](picture:KEY)`."""
ICON, FIGURE = "i", "f"
"""The first letter of a key."""

Doubt = Literal[
    "order", "heading", "table", "hidden", "recognised", "characters", "annotations", "no-text", "unchecked"
]
"""Why a page may be misread."""


class PrintedPage(NamedTuple):
    label: str
    """The number printed on it, if any."""
    is_doubtful: bool


@dataclass(frozen=True, eq=False)
class Facsimile:
    """Compared by identity, so that a cache of page images never serves those of an earlier edition."""

    pages: tuple[PrintedPage, ...] = ()
    """Empty if no PDF is kept."""
    addresses: Mapping[str, str] = field(default_factory=dict)
    """By key. An icon's address holds the icon itself, since a sentence cannot be read without it."""

    def page(self, number: int) -> PrintedPage | None:
        return self.pages[number - 1] if 0 < number <= len(self.pages) else None
