"""What the tests of several packages share."""

from functools import cache
from pathlib import Path
from string import Template

from judge.games.catalogue import load_catalogue
from judge.library.po_files import read_messages

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
GAMES = load_catalogue()


@cache
def _faults():
    file = ROOT / "content" / "en" / "faults.po"
    return {unit.id: unit.text for unit in read_messages(file, file.read_text(encoding="utf-8"), "", "en")}


def in_english(mistake):
    """A `DeclarationError`, after its places."""
    return ": ".join([*mistake.places, Template(_faults()[mistake.key]).substitute(mistake.arguments)])
