"""The one way in which the desk changes a club's game."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlite_utils import Database

from judge.club_games.checking import check_game
from judge.club_games.collection import ClubGames
from judge.club_games.files import require_within_limits
from judge.club_games.reading import ClubGame, read_game
from judge.errors import ConflictError, UserError
from judge.library.content_folder import Content
from judge.library.revisions import write_revision
from judge.library.snapshot import Library
from judge.library.units import Problem
from judge.making.amendments import Amendment, Texts, amended_files, changed_texts
from judge.making.naming import Naming, first_files
from judge.storage.database import DataFile, stamp


@dataclass(frozen=True)
class Part:
    """What one form shows of a game. Two people may work on different parts at once."""

    data: tuple[str, ...] = ()
    """TOML files, by their path beside `game.toml`."""
    messages: tuple[str, ...] = ()
    """How their keys start, such as `light.`."""
    entries: tuple[str, ...] = ()


class FaultsError(UserError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("making.faults")
        self.problems = problems


class Workshop:
    def __init__(self, data: DataFile, shipped: Content, games: ClubGames, library: Callable[[], Library]) -> None:
        self._data, self._shipped, self._games, self._library = data, shipped, games, library

    def game(self, slug: str) -> ClubGame:
        self._games.require_own(slug)
        return self._games.require(slug).game

    def mark(self, slug: str, part: Part) -> str:
        """For a form's hidden field. It changes with that part, also by an edit at the translator's desk."""
        return _mark(self.game(slug), self._library(), part)

    def adopt(self, slug: str, naming: Naming, lang: str = "") -> None:
        """Makes an added game of one that has only imported books."""
        self._games.require_own(slug)
        library = self._library()
        game = read_game(first_files(slug, lang or library.require_game(slug).source_language, naming))
        self._require_no_new_errors(None, game, library)
        self._games.store(game, replacing="")

    def revise(self, slug: str, amendment: Amendment, part: Part, seen: str, author: str) -> ClubGame:
        """All or nothing. `seen` is the part's mark as the form had it. What is already so is no conflict."""
        while True:
            version = self._version()
            before, library = self.game(slug), self._library()
            texts = changed_texts(before, library, amendment)
            files = amended_files(before, amendment.data, texts)
            if files == before.files and not texts:
                return before
            if _mark(before, library, part) != seen:
                raise ConflictError("making.changed-meanwhile")
            require_within_limits(files)
            after = read_game(files)
            self._require_no_new_errors(before, after, library)
            try:
                self._store(after, library, texts, version, author)
            except ConflictError:
                continue
            return after

    def _version(self) -> tuple[object, ...]:
        return self._data.fetch_one("select generation, version, edits from content_version")

    def _store(self, game: ClubGame, library: Library, texts: Texts, version: tuple[object, ...], author: str) -> None:
        def lift_edits(db: Database) -> None:
            """One that lay over a text would hide what was just saved, or keep alive what was deleted."""
            if tuple(db.execute("select generation, version, edits from content_version").fetchone()) != version:
                raise ConflictError("making.changed-meanwhile")
            for key, unit in texts.items():
                last = library.edits.latest.get(key)
                if last and not last.follows_original:
                    now = {"original": unit.digest if unit else "", "author": author, "created_at": stamp(), "note": ""}
                    write_revision(db, replace(last, unit=unit or last.unit, follows_original=True, **now))

        self._games.store(game, replacing=self._games.require(game.slug).digest, alongside=lift_edits)

    def _require_no_new_errors(self, before: ClubGame | None, after: ClubGame, library: Library) -> None:
        """An older one, such as a later release's check may find, must not stop anyone from mending the rest."""
        books = [book for book in library.books.values() if book.game == after.slug]
        errors = [one for one in check_game(after, self._shipped, books).problems if one.is_error]
        if errors and before:
            known = Counter(map(_identity, check_game(before, self._shipped, books).problems))
            new = Counter(map(_identity, errors)) - known
            errors = [one for one in errors if _identity(one) in new]
        if errors:
            raise FaultsError(errors)


def _identity(problem: Problem) -> str:
    return repr((problem.place.file, problem.key, problem.arguments))


def _mark(game: ClubGame, library: Library, part: Part) -> str:
    starts = tuple(f"{game.slug}:{start}" for start in part.messages)
    ids = {unit_id for unit_id, _ in game.content.units if unit_id.startswith(starts)} | set(part.entries)
    units = filter(None, map(library.source, sorted(ids)))
    shown = [game.added.data.get(path) for path in part.data], [(one.id, one.digest, one.rule) for one in units]
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]
