"""The sources behind a passage, with their pages or sections."""

from collections.abc import Iterable

from judge.library.units import Unit
from judge.library.voice import Voice


def citations(voice: Voice, unit: Unit) -> list[str]:
    documents = ((voice.say(f"{unit.game}:document.{cited.document}"), cited.place) for cited in unit.authority)
    # "Chapter 6" and "6.2" would run together.
    return [f"{name}{': ' if place and name[-1:].isdigit() else ' '}{place}".strip() for name, place in documents]


def main_sources(voice: Voice, passages: Iterable[str]) -> dict[str, list[str]]:
    """Where to look in the book: the first source of each passage, by how directly the passage rests on it."""
    found: dict[str, dict[str, None]] = {}
    for unit in filter(None, (voice.library.get(passage, voice.lang) for passage in passages)):
        if unit.authority:
            found.setdefault(unit.basis, {})[citations(voice, unit)[0]] = None
    return {basis: list(sources) for basis, sources in found.items()}
