"""Pairing a book with its edition in another language, and hanging an FAQ's entries under their rules."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from judge.errors import ConflictError, NotFoundError, UserError
from judge.importing import references, stored_ties
from judge.importing.book_store import bump_version
from judge.importing.headings import is_compound
from judge.library import markup
from judge.library.imported import full_name
from judge.library.snapshot import Library
from judge.library.units import Book, Tie, TieKind, Unit
from judge.making.pairing import Outline, doubtful, paired, paired_within
from judge.storage.database import DataFile


def candidates(library: Library, book: Book, kind: TieKind) -> list[str]:
    """What it could be tied to: books of its game, and for an FAQ the empty id, which means the game's own rules."""
    others = [one for one in library.books_of(book.game) if one.id != book.id]
    # A second edition may have an FAQ of its own, but no edition.
    if any(one.tie and one.tie.other == book.id and (kind == "faq" or not one.is_faq) for one in others):
        return []
    if kind == "faq":
        rulebooks = sorted((one for one in others if not one.is_faq), key=lambda one: one.lang != book.lang)
        return [*([""] if library.of_game(book.game, "passage", book.lang) else []), *(one.id for one in rulebooks)]
    taken = {one.tie.other for one in others if one.tie and not one.is_faq and one.lang == book.lang}
    return [one.id for one in others if not one.tie and one.lang != book.lang and one.id not in taken]


class Tying:
    """One book against what it is about to be tied to."""

    def __init__(self, library: Library, book_id: str, kind: TieKind, other: str) -> None:
        if book_id not in library.books:
            raise NotFoundError("error.book", id=book_id)
        self.book, self.kind, self.other = library.books[book_id], kind, other
        if other not in candidates(library, self.book, kind):
            raise UserError("ties.impossible")
        if other:
            self.targets = _current(library, library.books[other])
        else:
            self.targets = library.of_game(self.book.game, "passage", self.book.lang)
        self.passages = [one for one in _current(library, self.book) if one.text or kind == "edition"]
        self._library, self._ours, self._theirs = library, Outline(self.passages), Outline(self.targets)

    @property
    def mark(self) -> str:
        """Of all that its preview shows."""
        shown = [(one.id, one.number) for one in (*self.passages, *self.targets)], self.book.tie
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]

    def proposal(self, corrections: Mapping[str, str]) -> dict[str, str]:
        """For each passage its counterpart or its rule, or nothing. What an editor has decided goes before a guess."""
        if self.kind == "faq":
            return self._rules_named() | self._decided() | dict(corrections)
        links = dict(corrections)
        following = (
            paired_within(self._ours, one, self._theirs, corrections[one]) for one in reversed(list(corrections))
        )
        for proposed in (*following, self._decided(), dict(paired(self.passages, self.targets))):
            taken = set(links.values())
            links = {one: target for one, target in proposed.items() if not (target and target in taken)} | links
        return {one.id: links.get(one.id, "") for one in self.passages}

    def repeated(self, links: Mapping[str, str]) -> list[str]:
        """The passages that have another's counterpart."""
        uses = Counter(links.values() if self.kind == "edition" else ())
        return [passage for passage, target in links.items() if target and uses[target] > 1]

    def unmatched(self, links: Mapping[str, str]) -> list[Unit]:
        matched = set(links.values())
        return [one for one in self.targets if one.id not in matched]

    def unsure(self, links: Mapping[str, str]) -> set[str]:
        """What an editor should look at, and has not yet."""
        decided = self._decided()
        doubts = doubtful(self._ours, self._theirs, links) if self.kind == "edition" else set()
        return {one for one, target in links.items() if decided.get(one) != target and (not target or one in doubts)}

    def _decided(self) -> dict[str, str]:
        tie, passages, targets = self.book.tie, self._ours.by_id, {"", *self._theirs.by_id}
        earlier = tie.links if tie and (tie.kind, tie.other) == (self.kind, self.other) else {}
        return {one: target for one, target in earlier.items() if one in passages and target in targets}

    def _rules_named(self) -> dict[str, str]:
        """The first that an entry's title refers to, else its text, else the nearest heading above it."""
        by_number = references.targets(self._theirs.by_id)
        titles = Counter(full_name(one.title) for one in self.targets)
        by_title = {full_name(one.title): one.id for one in self.targets if titles[full_name(one.title)] == 1}

        def referred_to(text: str) -> str:
            linked = references.link(markup.LINK.sub(r"\g<label>", text), "", by_number)
            return next((target for _, target in markup.links(linked) if target in self._theirs.by_id), "")

        def named_by(one: Unit) -> str:
            return referred_to(one.title) or by_title.get(full_name(one.title), "")

        def numbered_as(one: Unit) -> str:
            """Questions are often numbered 1, 2, 3 for themselves."""
            return by_number.get(("*", one.number), "") if is_compound(one.number) else ""

        def guesses(one: Unit) -> Iterator[str]:
            above = self._library.above(one, one.lang)[::-1]
            yield from (named_by(one), referred_to(one.text), *map(named_by, above), *map(numbered_as, [one, *above]))

        return {one.id: next(filter(None, guesses(one)), "") for one in self.passages}


def _current(library: Library, book: Book) -> list[Unit]:
    return [library.entry(passage.id, book.lang) for passage in book.passages]


class BookTies:
    def __init__(self, data: DataFile, library: Callable[[], Library]) -> None:
        self._data, self._library = data, library

    def tie(self, book_id: str, tie: Tie, seen: str) -> None:
        """Only if both books are still as the preview with the mark `seen` showed them."""
        with self._data.write() as db:
            tying = Tying(self._library(), book_id, tie.kind, tie.other)
            if tying.book.tie == tie:
                return
            if tying.mark != seen:
                raise ConflictError("making.changed-meanwhile")
            if tying.repeated(tie.links):
                raise UserError("ties.repeated")
            stored_ties.write(db, book_id, tie)
            bump_version(db)

    def untie(self, book_id: str) -> None:
        with self._data.write() as db:
            stored_ties.write(db, book_id, None)
            bump_version(db)
