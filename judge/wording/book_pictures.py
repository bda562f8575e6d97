"""Puts an imported book's pictures into its passages. They pass the sanitiser as spans, as a game's own do."""

import re
from xml.etree.ElementTree import Element

from markupsafe import Markup

from judge.library.book_pictures import ICON, SCHEME, Facsimile

KEY = re.compile(f"{SCHEME}([a-z]+)")
PLACE = re.compile(r'<span class="book-picture ([a-z]+)">((?:[^<]|<span lang="ja">[^<]*</span>)*)</span>')
FIGURE = re.compile(r'<a class="book-figure" href="[^"]*"><img src="[^"]*" alt="([^"]*)" loading="lazy"></a>')


def mark_book_pictures(root: Element) -> None:
    for image in list(root.iter("img")):
        if key := KEY.fullmatch(image.get("src", "")):
            image.tag, image.text, image.attrib = "span", image.get("alt"), {"class": f"book-picture {key[1]}"}


def with_book_pictures(html: Markup, facsimile: Facsimile, unnamed: str) -> Markup:
    def image(found: re.Match[str]) -> str:
        address, alt = facsimile.addresses.get(found[1]), Markup(found[2]).striptags() or unnamed
        if not address:
            return Markup("[{}]").format(alt)
        if found[1].startswith(ICON):
            return Markup('<img class="book-icon" src="{}" alt="{}">').format(address, alt)
        return Markup('<a class="book-figure" href="{0}"><img src="{0}" alt="{1}" loading="lazy"></a>').format(
            address, alt
        )

    return Markup(PLACE.sub(image, html))


def without_figures(html: str) -> str:
    """For where there is no server to ask for them."""
    return FIGURE.sub(r"[\1]", html)
