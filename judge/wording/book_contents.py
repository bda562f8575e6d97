"""An imported book's contents, and the stretches in which it is read."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from judge.library.markup import is_opening_of
from judge.library.snapshot import Library
from judge.library.units import Book, Unit
from judge.library.voice import Voice

LONGEST_STRETCH = 9000
"""In characters. A longer section is read by its own sections."""
LONGEST_LEAFLET = 2500
"""So short a book is read whole."""
HEADING_ROOM = 100
ENTRIES_PER_PAGE = 300


class Entry(NamedTuple):
    passage: Unit
    depth: int


def stretches(book: Book) -> list[list[Unit]]:
    """A new one starts at each outermost heading, and at any section that would not fit whole."""
    sizes = Counter({passage.id: len(passage.text) + HEADING_ROOM for passage in book.passages})
    for passage in reversed(book.passages):
        sizes[passage.parent] += sizes[passage.id]
    if sizes[""] <= LONGEST_LEAFLET:
        return [list(book.passages)]
    found: list[list[Unit]] = []
    size, has_text = 0, False
    for passage in book.passages:
        is_chapter = not passage.parent and has_heading(passage)
        is_full = size + sizes[passage.id] > LONGEST_STRETCH and (has_text or size > LONGEST_STRETCH)
        if not found or is_full or (is_chapter and has_text):
            found.append([])
            size, has_text = 0, False
        found[-1].append(passage)
        size, has_text = size + len(passage.text) + HEADING_ROOM, has_text or bool(passage.text)
    return found


def contents(book: Book, parts: Sequence[Sequence[Unit]]) -> list[Entry]:
    """Every heading down to the depth that one page holds, and the start of every stretch."""
    depths = {"": -1}
    for passage in book.passages:
        depths[passage.id] = depths[passage.parent] + 1
    headed = Counter(depths[passage.id] for passage in book.passages if has_heading(passage))
    deepest = 0
    while deepest < max(headed, default=0) and sum(headed[depth] for depth in range(deepest + 2)) <= ENTRIES_PER_PAGE:
        deepest += 1
    starts = {part[0].id for part in parts}
    listed = (one for one in book.passages if one.id in starts or (depths[one.id] <= deepest and has_heading(one)))
    return [Entry(passage, depths[passage.id]) for passage in listed]


def editions_of(library: Library, book: Book) -> list[Book]:
    """The books in other languages that it is paired with."""

    def first(one: Book) -> str:
        return one.tie.other if one.tie and not one.is_faq else one.id

    return [one for one in library.books.values() if one.id != book.id and first(one) == first(book)]


def has_heading(passage: Unit) -> bool:
    return not is_opening_of(passage.title, passage.text)


def headings_above(voice: Voice, passage: Unit) -> list[str]:
    return [one.heading if has_heading(one) else one.number for one in sections_above(voice, passage)]


def sections_above(voice: Voice, passage: Unit) -> list[Unit]:
    return [one for one in voice.library.above(passage, voice.lang) if one.number or has_heading(one)]


def reading_url(passage_id: str, beside: Book | None = None) -> str:
    book, _, place = passage_id.rpartition("/")
    edition = f"&with={beside.id.partition('/')[2]}" if beside else ""
    return f"/books/{book}?at={place}{edition}#{passage_id}"
