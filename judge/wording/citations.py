"""The sources behind a passage, with their pages or sections."""

from collections.abc import Iterable

from judge.library.units import Unit
from judge.library.voice import Voice


def citations(voice: Voice, unit: Unit) -> list[str]:
    """None stands behind a text that was edited here."""
    return [] if voice.library.is_edited_here(unit.id) else _documents(voice, unit)


def _documents(voice: Voice, unit: Unit) -> list[str]:
    documents = ((voice.say(f"{unit.game}:document.{cited.document}"), cited.place) for cited in unit.authority)
    # "Chapter 6" and "6.2" would run together.
    return [f"{name}{': ' if place and name[-1:].isdigit() else ' '}{place}".strip() for name, place in documents]


def main_sources(voice: Voice, passages: Iterable[str]) -> dict[str, list[str]]:
    """Where to look, by basis: each passage's first source, and of each document only the first place."""
    found: dict[str, dict[str, str]] = {}
    for unit in filter(None, (voice.library.get(passage, voice.lang) for passage in passages)):
        if unit.authority:
            found.setdefault(unit.basis, {}).setdefault(unit.authority[0].document, _documents(voice, unit)[0])
    return {basis: list(sources.values()) for basis, sources in found.items()}
