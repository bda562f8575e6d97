"""Splitting, joining, retitling and renumbering an imported book's passages."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlite_utils import Database

from judge.desk import corrected_texts
from judge.desk.fields import one_line
from judge.desk.receipts import is_repeat
from judge.errors import ConflictError, NotFoundError, UserError
from judge.importing import corrections, headings, stored_passages
from judge.importing.book_store import bump_version
from judge.importing.corrections import Correction, Place
from judge.importing.splitting import LONGEST_TITLE
from judge.library.markup import is_opening_of
from judge.library.snapshot import Library
from judge.library.units import Unit
from judge.storage.database import DataFile

LONGEST_NUMBER = 30
LONGEST_JOINED = 15_000


class Correcting:
    """One passage in its book, and the changes to it. Nothing is written before `save`."""

    def __init__(self, db: Database, library: Library, passage_id: str) -> None:
        self.unit = library.require_source(passage_id)
        if not self.unit.book:
            raise NotFoundError("error.page")
        self._db, self._library, book = db, library, self.unit.book
        self._as_read = stored_passages.as_read(db, book)
        self._corrections = dict(stored_passages.read_corrections(db, book))
        self._sections = corrections.corrected(self._as_read, self._corrections)
        self._ids = dict(zip(self._sections, stored_passages.read(db, book), strict=True))
        self._places = {one: place for place, one in self._ids.items()}
        if passage_id not in self._places:
            raise NotFoundError("error.passage", id=passage_id)
        self._place = self._places[passage_id]
        before = max((place for place in self._ids if place < self._place), default=None)
        self._end = min((place for place in self._ids if place > self._place), default=Place(len(self._as_read)))
        self.previous = None if before is None else library.source(self._ids[before])
        self.following = library.source(self._ids.get(self._end, ""))
        self._texts: list[corrected_texts.Text] = []
        self._new_part = ""

    @property
    def version(self) -> str:
        """Of all that its page shows, and of the places that its buttons name."""
        shown = [(one.id, one.number, one.parent, one.digest) for one in (self.previous, self.unit) if one]
        return hashlib.sha256(repr([shown, self.fragments()]).encode()).hexdigest()[:16]

    def fragments(self) -> list[tuple[Place, str]]:
        return list(corrections.fragments(self._as_read, self._place, self._end))

    def possible_parents(self) -> list[Unit]:
        return [*self._library.above(self.previous, self.unit.lang), self.previous] if self.previous else []

    def split(self, place: Place) -> None:
        fragments = self.fragments()
        if place not in dict(fragments[1:]):
            raise ConflictError("error.edited-meanwhile", id=self.unit.id)
        earlier = self._corrections.get(place, Correction())
        self._set(place, replace(earlier, joined_id=""))
        self._ids[place] = earlier.joined_id or self._new_id()
        self._new_part = "" if earlier.joined_id else self._ids[place]
        if self.unit.revision:
            before, after = (
                "\n".join(text for at, text in fragments if (at < place) == first) for first in (True, False)
            )
            second = corrections.corrected(self._as_read, self._corrections)[place]
            self._texts = corrected_texts.split(self.unit, before, after, self._ids[place], second)

    def join(self) -> None:
        """To the passage before it."""
        if not self.previous:
            raise NotFoundError("error.page")
        if len(self.previous.text) + len(self.unit.text) > LONGEST_JOINED:
            raise UserError("error.join-long", most=LONGEST_JOINED)
        self._set(self._place, replace(self._corrections.get(self._place, Correction()), joined_id=self.unit.id))
        self._texts = corrected_texts.joined(self._library, self.previous, self.unit)

    def rename(self, number: str, title: str, parent: str) -> None:
        """Without a title, the one that it had becomes its first line."""
        number, title = one_line(number, "number"), one_line(title, "title")
        if len(number) > LONGEST_NUMBER:
            raise UserError("error.text", field="number", most=LONGEST_NUMBER)
        if len(title) > LONGEST_TITLE:
            raise UserError("error.text", field="title", most=LONGEST_TITLE)
        as_read = corrections.starting_at(self._as_read, self._place)
        correction = self._corrections.get(self._place, Correction())
        number = _bare(number)
        correction = replace(correction, number=None if number == as_read.number else number)
        if title != ("" if is_opening_of(self.unit.title, self.unit.text) else self.unit.title):
            is_as_read = title == ("" if is_opening_of(as_read.title, as_read.text) else as_read.title)
            correction = replace(correction, title=None if is_as_read else title)
            self._texts = corrected_texts.retitled(self.unit, title)
        if parent != self.unit.parent:
            if parent and parent not in [one.id for one in self.possible_parents()]:
                raise ConflictError("error.edited-meanwhile", id=self.unit.id)
            correction = replace(correction, depth=self._sections[self._places[parent]].depth + 1 if parent else 0)
        self._set(self._place, correction)

    def save(self, author: str) -> None:
        book = self._library.books[self.unit.book]
        sections = corrections.corrected(self._as_read, self._corrections)
        stored_passages.write(self._db, book.id, {self._ids[place]: section for place, section in sections.items()})
        stored_passages.write_corrections(self._db, book.id, self._as_read, self._corrections)
        originals = {unit.id: unit for unit in stored_passages.units(self._db, book.id, book.game, book.lang)}
        touched = {self.unit.id, self.previous.id} if self.previous else {self.unit.id}
        corrected_texts.save(self._db, self._library, self._texts, originals, touched, author)
        if self._new_part:
            corrected_texts.share_rulings(self._db, self._library, self.unit, self._new_part, author)
        bump_version(self._db)

    def _set(self, place: Place, correction: Correction) -> None:
        self._corrections[place] = correction
        if correction == Correction() and not place.offset:
            del self._corrections[place]

    def _new_id(self) -> str:
        stored_passages.use_ids(self._db, self.unit.book, 1)
        return f"{self.unit.book}/{stored_passages.last_id(self._db, self.unit.book)}"


def _bare(number: str) -> str:
    """An editor may type it as it is printed: `Artículo 2`, `３．１．`."""
    return headings.number_and_title(f"{number} X")[0] or number if number else ""


class BookCorrections:
    def __init__(self, data: DataFile, library: Callable[[], Library]) -> None:
        self._data, self._library = data, library

    @contextmanager
    def viewing(self, passage_id: str) -> Iterator[Correcting]:
        library = self._library()
        with self._data.read() as db:
            yield Correcting(db, library, passage_id)

    def correct(
        self, passage_id: str, seen: str, change: Callable[[Correcting], None], author: str, intention: str
    ) -> None:
        """Once for one `intention`, and only if the passage is still at the version that its editor has `seen`."""
        with self._data.write() as db:
            if is_repeat(db, intention):
                return
            correcting = Correcting(db, self._library(), passage_id)
            if correcting.version != seen:
                raise ConflictError("error.edited-meanwhile", id=passage_id)
            change(correcting)
            correcting.save(author)
