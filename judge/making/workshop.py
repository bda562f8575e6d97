"""The one way in which the desk changes a club's game."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from sqlite_utils import Database

from judge.club_games.checking import FaultsError, check_game
from judge.club_games.collection import ClubGames
from judge.club_games.files import require_within_limits
from judge.club_games.reading import ClubGame, read_game
from judge.errors import ConflictError
from judge.games.data_game import read_table
from judge.library.content_folder import Content
from judge.library.revisions import write_revision
from judge.library.snapshot import Library
from judge.library.units import Problem
from judge.making.amendments import Amendment, Messages, Part, amended_files, changed_messages
from judge.making.naming import Naming, bare_game
from judge.storage.database import DataFile, stamp

VERSION_QUERY = "select generation, version, edits from content_version"


class Workshop:
    def __init__(self, data: DataFile, shipped: Content, games: ClubGames, library: Callable[[], Library]) -> None:
        self._data, self._shipped, self._games, self._library = data, shipped, games, library

    def game(self, slug: str) -> ClubGame:
        self._games.require_own(slug)
        return self._games.require(slug).game

    def mark(self, slug: str, part: Part) -> str:
        """For a form's hidden field. It changes with that part, also by an edit at the translator's desk."""
        return _mark(self.game(slug), self._library(), part)

    def adopt(self, slug: str, naming: Naming, lang: str) -> None:
        """Makes an added game of one that has only imported books. If it was one before, it gets back its questions."""
        self._games.require_own(slug)
        library = self._library()
        library.require_game(slug)
        earlier = self._games.removed(slug)
        game = earlier if earlier and not self.errors(earlier, library) else bare_game(slug, lang)
        amendment = naming.amendment(read_table(game.added.data["game.toml"]))
        game = read_game(amended_files(game, amendment.data, changed_messages(game, library, amendment)))
        self._require_no_new_errors(None, game, library)
        self._games.store(game, replacing="")

    def errors(self, game: ClubGame, library: Library) -> list[Problem]:
        books = library.books_of(game.slug)
        problems = check_game(game, self._shipped, books).problems
        joined = {passage for book in books for passage in book.joined}
        return [one for one in problems if one.is_error and one.arguments.get("id") not in joined]

    def revise(self, slug: str, amendment: Amendment, part: Part, seen: str, author: str) -> None:
        """All or nothing. `seen` is the part's mark as the form had it. What is already so is no conflict."""
        while True:
            version = self._data.fetch_one(VERSION_QUERY)
            before, library = self.game(slug), self._library()
            texts = changed_messages(before, library, amendment)
            files = amended_files(before, amendment.data, texts)
            if files == before.files and not texts:
                return
            if _mark(before, library, part) != seen:
                raise ConflictError("making.changed-meanwhile")
            require_within_limits(files)
            after = read_game(files)
            self._require_no_new_errors(before, after, library)
            try:
                self._store(after, library, texts, version, author)
            except ConflictError:
                continue
            return

    def _store(
        self, game: ClubGame, library: Library, texts: Messages, version: tuple[object, ...], author: str
    ) -> None:
        def lift_edits(db: Database) -> None:
            """One that lay over a text would hide what was just saved, or keep alive what was deleted."""
            if tuple(db.execute(VERSION_QUERY).fetchone()) != version:
                raise ConflictError("making.changed-meanwhile")
            for key, unit in texts.items():
                last = library.edits.latest.get(key)
                if last and not last.follows_original:
                    now = {"original": unit.digest if unit else "", "author": author, "created_at": stamp(), "note": ""}
                    write_revision(db, replace(last, unit=unit or last.unit, follows_original=True, **now))

        self._games.store(game, replacing=self._games.require(game.slug).digest, alongside=lift_edits)

    def _require_no_new_errors(self, before: ClubGame | None, after: ClubGame, library: Library) -> None:
        """An older one, such as a later release's check may find, must not stop anyone from mending the rest."""
        errors = self.errors(after, library)
        if errors and before:
            known = Counter(map(_identity, self.errors(before, library)))
            new = Counter(map(_identity, errors)) - known
            errors = [one for one in errors if _identity(one) in new]
        if errors:
            raise FaultsError("making.faults", errors)


def _identity(problem: Problem) -> str:
    return repr((problem.place.file, problem.key, problem.arguments))


def _mark(game: ClubGame, library: Library, part: Part) -> str:
    starts = tuple(f"{game.slug}:{start}" for start in part.messages)
    ids = {unit_id for unit_id, _ in game.content.units if unit_id.startswith(starts)}
    units = filter(None, map(library.source, sorted(ids)))
    files = [game.added.data[path] for path in part.data if path in game.added.data]
    shown = files, [(one.id, one.digest) for one in units]
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
