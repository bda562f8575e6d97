"""The passages that a form can cite, by the names under which people pick or type them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from judge.errors import UserError
from judge.library.units import Unit
from judge.library.voice import Voice

LONGEST_NAME = 90
MOST_SUGGESTED = 4


class PassageChoices:
    def __init__(self, voice: Voice, game: str, among: Sequence[Unit] | None = None, *, with_faq: bool = True) -> None:
        """Without `among`, all the game's rules, each in only one of its books."""
        self._library = library = voice.library
        if among is None:
            sources = [unit for unit in library.sources() if unit.game == game]
            rules = [unit for unit in sources if unit.kind == "passage" and not unit.rule]
            rules += [unit for unit in sources if with_faq and unit.kind == "faq" and unit.book]
            self._units = {unit.id: library.in_edition(unit.id, voice.lang) or unit for unit in rules}
        else:
            self._units = {unit.id: unit for unit in among}
        self.names = self._distinct_names()
        """By id, in reading order."""
        self._by_name = {_plain(name): passage for passage, name in self.names.items()}

    def name(self, passage_id: str) -> str:
        """What to put in the box for a passage that is cited already."""
        unit = self._library.source(self._library.absorbing(passage_id))
        return self.names.get(unit.id) or self.names.get(unit.rule, unit.id) if unit else passage_id

    def find(self, typed: str) -> str:
        """The id of the one passage that has this name, number or title, or else these words in its name."""
        wanted = _plain(typed)
        if not wanted:
            raise UserError("making.passage-missing")
        unit = self._library.source(typed.strip())
        if unit and (unit.id in self._units or (unit.kind == "passage" and unit.rule in self._units)):
            return unit.id
        if wanted in self._by_name:
            return self._by_name[wanted]
        number, words = wanted.lstrip("§ ").rstrip("."), wanted.split()
        # An FAQ's numbers are those of its questions.
        rules = {
            key: one for key, one in self._units.items() if not (one.book and self._library.books[one.book].is_faq)
        }
        found = [key for key, one in rules.items() if number and _plain(one.number).rstrip(".") == number]
        found = found or [key for key, one in (rules or self._units).items() if _plain(one.title) == wanted]
        # Part of a number would be another rule's.
        if not found and not any(map(str.isdigit, wanted)):
            found = [passage for name, passage in self._by_name.items() if all(word in name for word in words)]
        # Editions that are not paired yet have every number twice.
        sources = filter(None, map(self._library.source, found))
        found = [one.id for one in sources if one.lang == self._library.source_language(one.game)] or found
        if len(found) == 1:
            return found[0]
        if not found:
            raise UserError("making.passage-unknown", typed=typed)
        names = " / ".join(self.names[passage] for passage in found[:MOST_SUGGESTED])
        raise UserError("making.passage-ambiguous", typed=typed, names=names)

    def _distinct_names(self) -> dict[str, str]:
        names = {key: " ".join(unit.heading.split())[:LONGEST_NAME].strip() for key, unit in self._units.items()}
        for addition in (self._title_above, self._book_title, _serial):
            uses = Counter(map(_plain, names.values()))
            for passage, name in names.items():
                if uses[_plain(name)] > 1 and (added := addition(self._units[passage])):
                    names[passage] = f"{name} · {added}"
        return names

    def _title_above(self, unit: Unit) -> str:
        parent = self._library.get(self._library.parent_id(unit.id) or "", unit.lang)
        return parent.title[:LONGEST_NAME] if parent else ""

    def _book_title(self, unit: Unit) -> str:
        return self._library.books[unit.book].title[:LONGEST_NAME] if unit.book else ""


def _serial(unit: Unit) -> str:
    return unit.id.partition("/")[2].removeprefix("book-")


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
