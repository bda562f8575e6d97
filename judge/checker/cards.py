"""A game's cards as data. Their figures are written once: pages draw them, and rules look them up."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from judge.checker.declarations import Table, listed, require, require_keys, within

NAME = re.compile(r"[a-z][a-z0-9-]*")

Figure = tuple[str | int, ...]
"""One value, or several, like the attackers that a card shows."""


@dataclass(frozen=True)
class Card:
    slug: str
    figures: Mapping[str, Figure]
    differs: Mapping[str, Figure]
    """What another source gives for some of its figures."""

    def __getitem__(self, name: str) -> Figure:
        return self.figures.get(name, ())

    def number(self, name: str) -> int:
        [value] = self[name]
        return int(value)

    def word(self, name: str) -> str:
        [value] = self[name]
        return str(value)


@dataclass(frozen=True, eq=False)
class Cards:
    passage: str = ""
    """It lists them all, and each card's page lies under it."""
    by_slug: Mapping[str, Card] = field(default_factory=dict)
    filters: tuple[str, ...] = ()
    """The figures by which a list can be narrowed."""
    named_under: Mapping[str, str] = field(default_factory=dict)
    """Each value of these figures is a passage under that id, which lists the cards that have it."""
    pictures: Mapping[str, str] = field(default_factory=dict)
    """For these figures, how the names of their values' pictures begin."""

    def __getitem__(self, slug: str) -> Card:
        return self.by_slug[slug]

    def having(self, name: str, *values: str | int) -> tuple[str, ...]:
        """The slugs of the cards with any of these values."""
        return tuple(slug for slug, card in self.by_slug.items() if set(card[name]).intersection(values))

    def shown_on(self, passage: str) -> Card | None:
        above, _, slug = passage.rpartition("/")
        return self.by_slug.get(slug) if above == self.passage else None

    def listed_on(self, passage: str) -> tuple[str, ...]:
        if passage == self.passage:
            return tuple(self.by_slug)
        above, _, value = passage.rpartition("/")
        return next((self.having(name, value) for name, under in self.named_under.items() if under == above), ())


def parse_cards(table: Table) -> Cards:
    require_keys(table, {"passage": str, "card": dict}, {"filters": list, "named_under": dict, "pictures": dict})
    cards = {slug: _card(slug, declared) for slug, declared in table["card"].items()}
    filters, named_under, pictures = table.get("filters", []), table.get("named_under", {}), table.get("pictures", {})
    for name in (*filters, *named_under, *pictures):
        require(any(card[name] for card in cards.values()), "lint.no-figure", name=name)
    texts = (*named_under.values(), *pictures.values())
    require(all(type(text) is str for text in texts), "lint.not-texts", name="named_under, pictures")
    return Cards(table["passage"], cards, tuple(filters), named_under, pictures)


def _card(slug: str, table: Table) -> Card:
    with within(f"card {slug}"):
        require(isinstance(table, dict) and isinstance(table.get("differs", {}), dict), "lint.needs-braces")
        figures = _figures({name: value for name, value in table.items() if name != "differs"})
        differs = _figures(table.get("differs", {}))
        require(differs.keys() <= figures.keys(), "lint.differs")
    return Card(slug, figures, differs)


def _figures(table: Table) -> dict[str, Figure]:
    figures = {name: tuple(listed(value)) for name, value in table.items()}
    for name, values in figures.items():
        is_valid = all(type(value) is int or (type(value) is str and NAME.fullmatch(value)) for value in values)
        require(values and is_valid, "lint.figure", name=name)
    return figures
