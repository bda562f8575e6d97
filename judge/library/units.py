"""A unit is one translatable thing in one language: a passage, FAQ entry, term, club ruling or message."""

import hashlib
import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Final, Literal

from judge.checker import Value
from judge.checker.cards import Cards
from judge.checker.charts import Chart
from judge.library.book_pictures import Facsimile

Kind = Literal["passage", "faq", "term", "club-ruling", "message"]
TieKind = Literal["edition", "faq"]
CLUB_RULING: Final = "club-ruling"

BASES = ("rulebook", "second-hand", "reading")
ORIGINS = ("printed", "attested", "coined")
NATURES = ("clarification", "house-rule", "erratum")
READING = "reading"
"""The nature of a club ruling that settles a dispute, and that nobody types."""
INTERFACE_LANGUAGE = "es"
RULING_SENTENCE = re.compile(r":([^.]+\.)?(outcome|step)\.")


@dataclass(frozen=True)
class FileLine:
    file: Path
    line: int = 1


@dataclass(frozen=True)
class Problem:
    """Something wrong with the content, as a message key and its arguments."""

    place: FileLine
    key: str
    arguments: dict[str, object] = field(default_factory=dict)
    is_error: bool = True


@dataclass(frozen=True)
class Citation:
    document: str
    place: str


@dataclass(frozen=True)
class Reading:
    fact: str
    value: Value


@dataclass(frozen=True)
class Decision:
    """What a club ruling is besides its text."""

    nature: str
    by: str
    at: str
    """When it was published or last amended, as times are stored."""
    serial: int
    """It grows with each of those, so that a table can tell which rulings are new to it."""
    passages: tuple[str, ...] = ()
    """It bears on the verdicts that rest on these."""
    question: str = ""
    reading: Reading | None = None
    entry: str = ""
    """The FAQ entry, term or imported twin of its rule that it answers. A bare "yes" means nothing without it."""


class _Caching:
    """Gives a class with slots a `__dict__`, in which `cached_property` keeps its values."""


# Without slots, so many fields would give each of 20,000 units a large dictionary of its own.
@dataclass(frozen=True, eq=False, slots=True)
class Unit(_Caching):
    id: str
    """`game/name` for an entry, `game:key` for a game's message, and a bare key for the interface's."""
    kind: Kind
    game: str
    """Empty for the interface."""
    lang: str
    text: str
    title: str = ""
    made_from: str = ""
    """For a translation: the fingerprint of the source that it was made from."""
    equivalents: tuple[str, ...] = ()
    """For a source: its fingerprints before minor edits, which leave translations up to date."""
    dismissed: tuple[str, ...] = ()
    """The checks' findings that an editor has looked at and found harmless."""
    revision: int = 0
    """The edit that this text is from; 0 for a shipped or imported one."""

    # The same in every language
    number: str = ""
    basis: str = ""
    authority: tuple[Citation, ...] = ()
    rule: str = ""
    """The passage that an FAQ entry or club ruling hangs under, that defines a term, or an imported passage's twin."""
    club: Decision | None = None

    # Belonging to one language, and outside the fingerprint
    aliases: tuple[str, ...] = ()
    reading: str = ""
    also: str = ""
    origin: str = ""
    exceptions: tuple[str, ...] = ()
    """For a term: phrases in which its title means something else."""

    plural_forms: tuple[str, ...] = ()
    plural_rule: str = ""

    book: str = ""
    """The imported book that this passage is from."""
    page: int = 0
    """The page of that book's PDF on which it starts, counted from 1. Otherwise 0."""
    parent: str = ""
    """The passage of that book that it is within."""
    titles_above: tuple[str, ...] = ()
    """Of all that it is within, the outermost first."""
    division: str = ""
    """What its number is the number of, if the book says: a part, a chapter, a section or an article."""
    is_signpost: bool = False
    """It is an empty heading, a contents page or a list of components."""
    place: FileLine | None = None
    text_line: int = 0

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256("\n".join([self.title, self.text, *self.plural_forms]).encode()).hexdigest()[:8]

    @cached_property
    def digest(self) -> str:
        """Covers all that an editor can change, unlike the fingerprint."""
        fields = [self.fingerprint, self.reading, self.also, self.origin, *self.aliases]
        return hashlib.sha256("\n".join(fields).encode()).hexdigest()[:12]

    def differs_from(self, other: "Unit") -> bool:
        """In anything that a save or a content file would record."""
        return (self.digest, self.made_from, self.dismissed) != (other.digest, other.made_from, other.dismissed)

    @property
    def whole_text(self) -> str:
        return "\n".join(filter(None, [self.title, *(self.plural_forms or [self.text])]))

    @property
    def is_cues(self) -> bool:
        """A message that no reader sees. It is written for its language rather than translated."""
        return self.kind == "message" and self.id.endswith(".cues")

    @property
    def states_a_rule(self) -> bool:
        """An entry does. Of the messages, only a verdict and its reasons do."""
        return self.kind != "message" or bool(self.game and RULING_SENTENCE.search(self.id))

    @property
    def decision(self) -> Decision:
        assert self.club, "only a club ruling has one"
        return self.club

    @property
    def subject_id(self) -> str:
        """What a club ruling is shown above, and found as."""
        return self.decision.entry or self.rule

    @property
    def rule_id(self) -> str:
        return self.rule or self.id

    @property
    def heading(self) -> str:
        return f"{self.number} {self.title}".strip()

    def has_body_of(self, source: "Unit") -> bool:
        """Whether this is a translation in its title at most, with the body still in the source's words."""
        is_copy = self.lang != source.lang and self.kind != "message" and self.text == source.text
        return is_copy and any(map(str.isalpha, self.text))


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    complete: bool
    filler: tuple[str, ...] = ()
    """Words that say nothing about which rule a query wants."""
    numbers: tuple[tuple[str, str], ...] = ()
    """Each number, and a pattern for the words that stand for it."""
    comparisons: tuple[tuple[str, str], ...] = ()
    """Each kind of comparison, and a pattern for the ways to say it."""
    hidden: bool = False
    """Editors work on it, and readers are not offered it."""
    came_with_a_game: bool = False
    """It is here only because a game that a club added has texts in it."""


@dataclass(frozen=True)
class Addition:
    """What a game that a club added has, and a shipped one has not."""

    version: str
    author: str
    licence: str
    data: dict[str, str] = field(repr=False)
    """Its TOML files by their path beside `game.toml`, from which another process can make its questions."""
    quoted: tuple[str, ...] = ()
    """The documents whose own words its passages are, and which its author and licence do not cover."""

    def quotes(self, unit: Unit) -> str:
        """The document that this text is quoted from, if any. An FAQ entry of the club's only cites its rule's."""
        quoted = (cited.document for cited in unit.authority if cited.document in self.quoted)
        return next(quoted, "") if unit.kind == "passage" or unit.id.split("/")[1] in self.quoted else ""


@dataclass(frozen=True)
class Game:
    id: str
    source_language: str
    documents: dict[str, str] = field(default_factory=dict)
    """The address of each document that passages cite; empty where it is not public."""
    place: FileLine | None = None
    """Its `game.toml`. A game that a user made by importing a book has none."""
    charts: tuple[Chart, ...] = ()
    cards: Cards = field(default_factory=Cards)
    pictures: dict[str, str] = field(default_factory=dict)
    """By name, as `data:` addresses. As an image, an SVG file runs no script and fetches nothing."""
    outside: str = ""
    """The passage whose aliases name what we do not have of this game, such as its expansions."""
    added: Addition | None = None


@dataclass(frozen=True)
class Tie:
    """What makes a book another's edition in a second language, or its FAQ."""

    kind: TieKind
    other: str
    """That book. Empty for an FAQ on the game's own rules."""
    links: dict[str, str]
    """For each passage that an editor has seen, its counterpart or its rule. Empty where it has none."""


@dataclass(frozen=True)
class Book:
    """A rulebook that a user imported."""

    id: str
    game: str
    title: str
    lang: str
    passages: tuple[Unit, ...]
    file_name: str = ""
    imported_at: datetime | None = None
    published: bool = False
    """Whether a server on the internet shows it to readers who have not signed in."""
    facsimile: Facsimile = field(default=Facsimile(), compare=False)
    joined: dict[str, str] = field(default_factory=dict)
    """For each passage that an editor joined to another, that one."""
    tie: Tie | None = None

    @property
    def is_faq(self) -> bool:
        return self.tie is not None and self.tie.kind == "faq"
