"""Finds the line of a TOML file that a mistake is in. The parser keeps no positions."""

import re
from collections.abc import Iterable
from pathlib import Path

from judge.checker.declarations import DeclarationError
from judge.library.units import FileLine, Problem


def as_problem(file: Path, text: str, error: DeclarationError) -> Problem:
    name = error.arguments.get("name") or error.arguments.get("field") or ""
    line = error.arguments.get("line")
    place = FileLine(file, line if isinstance(line, int) else line_in(text, error.places, str(name)))
    return Problem(place, error.key, error.arguments)


def line_in(text: str, places: Iterable[str] = (), word: str = "") -> int:
    """Where the places such as `row 2` or `fact wind` begin, or where the word first stands from there on."""
    lines = [line.partition("#")[0] for line in text.split("\n")]
    start = 0
    for place in places:
        kind, _, name = place.partition(" ")
        blocks = _matching(lines, rf"^\s*\[\[\s*{re.escape(kind)}\s*\]\]")
        if blocks and (not name or name.isdecimal()):
            start = blocks[min(int(name or 1), len(blocks)) - 1]
        else:
            key = re.escape(name or kind)
            section = _first(lines, rf"^\s*\[\s*{re.escape(kind)}", start)
            start = _first(lines, rf"""^\s*["']?{key}["']?\s*=|\.{key}\s*\]""", section)
    return 1 + (_first(lines, rf"(?<![\w/-]){re.escape(word)}(?![\w/-])", start) if word else start)


def _matching(lines: list[str], pattern: str) -> list[int]:
    return [index for index, line in enumerate(lines) if re.search(pattern, line)]


def _first(lines: list[str], pattern: str, start: int) -> int:
    return next((index for index in _matching(lines, pattern) if index >= start), start)
