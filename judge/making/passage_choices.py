"""The passages that a form can cite, by the names under which people pick or type them."""

import unicodedata
from collections import Counter

from judge.errors import UserError
from judge.library.units import Unit
from judge.library.voice import Voice

LONGEST_NAME = 90
MOST_SUGGESTED = 4


class PassageChoices:
    def __init__(self, voice: Voice, game: str) -> None:
        self._library = library = voice.library
        sources = [unit for unit in library.sources() if unit.game == game and unit.kind == "passage"]
        own = {unit.id for unit in sources if not unit.book}
        # A book's twin of one of the game's own passages is shown beside that one.
        self._units = {unit.id: library.entry(unit.id, voice.lang) for unit in sources if unit.rule not in own}
        self.names = self._distinct_names()
        """By id, in reading order."""

    def name(self, passage_id: str) -> str:
        """What to put in the box for a passage that is cited already."""
        unit = self._library.source(self._library.absorbing(passage_id))
        return self.names.get(unit.id, unit.id) if unit else passage_id

    def find(self, typed: str) -> str:
        """The id of the one passage that has this name, number or title, or else these words in its name."""
        wanted = _plain(typed)
        if not wanted:
            raise UserError("making.passage-missing")
        unit = self._library.source(typed.strip())
        if unit and unit.kind == "passage" and (unit.id in self._units or unit.rule in self._units):
            return unit.id
        plain = {passage: _plain(name) for passage, name in self.names.items()}
        number, words = wanted.lstrip("§ ").rstrip("."), wanted.split()
        found = (
            [passage for passage, name in plain.items() if name == wanted]
            or [one.id for one in self._units.values() if number and _plain(one.number).rstrip(".") == number]
            or [one.id for one in self._units.values() if _plain(one.title) == wanted]
        )
        # Part of a number would be another rule's.
        if not found and not any(map(str.isdigit, wanted)):
            found = [passage for passage, name in plain.items() if all(word in name for word in words)]
        if len(found) == 1:
            return found[0]
        if not found:
            raise UserError("making.passage-unknown", typed=typed)
        names = " / ".join(self.names[passage] for passage in found[:MOST_SUGGESTED])
        raise UserError("making.passage-ambiguous", typed=typed, names=names)

    def _distinct_names(self) -> dict[str, str]:
        names = {unit.id: " ".join(unit.heading.split())[:LONGEST_NAME].strip() for unit in self._units.values()}
        for addition in (self._title_above, self._book_title, _serial):
            uses = Counter(map(_plain, names.values()))
            for passage, name in names.items():
                if uses[_plain(name)] > 1 and (added := addition(self._units[passage])):
                    names[passage] = f"{name} · {added}"
        return names

    def _title_above(self, unit: Unit) -> str:
        parent = self._units.get(self._library.parent_id(unit.id) or "")
        return parent.title[:LONGEST_NAME] if parent else ""

    def _book_title(self, unit: Unit) -> str:
        return self._library.books[unit.book].title[:LONGEST_NAME] if unit.book else ""


def _serial(unit: Unit) -> str:
    return unit.id.partition("/")[2].removeprefix("book-")


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
