"""The sources behind a passage, with their pages or sections."""

from collections.abc import Iterable

from judge.library.units import Unit
from judge.library.voice import Voice

IMPORTED = "imported"
"""In place of a basis."""


def citations(voice: Voice, unit: Unit) -> list[str]:
    """None stands behind a text that was edited here."""
    return [] if voice.library.is_edited_here(unit.id) else _documents(voice, unit)


def _documents(voice: Voice, unit: Unit) -> list[str]:
    added = voice.library.addition(unit.game)
    number = unit.number if added and added.quotes(unit) else ""
    documents = (
        (voice.say(f"{unit.game}:document.{cited.document}"), voice.join(filter(None, [number, cited.place])))
        for cited in unit.authority
    )
    # "Chapter 6" and "6.2" would run together.
    return [f"{name}{': ' if place and name[-1:].isdigit() else ' '}{place}".strip() for name, place in documents]


def main_sources(voice: Voice, passages: Iterable[str]) -> dict[str, list[str]]:
    """Where to look, by basis: each passage's first source, and of each document only the first place."""
    found: dict[str, dict[str, str]] = {}
    for unit in filter(None, (voice.library.cited(passage, voice.lang) for passage in passages)):
        if unit.book:
            found.setdefault(IMPORTED, {}).setdefault(unit.book, _place_in_book(voice, unit))
        elif unit.authority:
            found.setdefault(unit.basis, {}).setdefault(unit.authority[0].document, _documents(voice, unit)[0])
    return {basis: list(sources.values()) for basis, sources in found.items()}


def _place_in_book(voice: Voice, unit: Unit) -> str:
    book = voice.library.books[unit.book]
    printed = book.facsimile.page(unit.page)
    if printed and printed.label:
        page = voice.say("original.printed-page", label=printed.label)
    else:
        page = voice.say("book.page", page=unit.page) if unit.page else ""
    return f"{book.title}: {voice.join(filter(None, [unit.number or unit.title, page]))}"
