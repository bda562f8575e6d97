"""The games of one data directory that its club added: adding, upgrading, exporting and removing them."""

import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from sqlite_utils import Database

from judge.club_games.changes import Upgrade, compare
from judge.club_games.checking import FaultsError, Report, check_game, is_shipped, require_own_slug
from judge.club_games.files import Files, digest_of, read_zip, zipped
from judge.club_games.quoting import with_books
from judge.club_games.reading import ClubGame, read_game
from judge.club_games.unquoting import without_quoted_text
from judge.desk.content_export import edited_files
from judge.errors import ConflictError, NotFoundError, UserError
from judge.games.catalogue import Catalogue, Failure
from judge.importing.book_store import bump_version
from judge.library.content_folder import Content
from judge.library.snapshot import Library
from judge.search.live_index import LiveIndex
from judge.storage.database import DataFile, data_errors, stamp

BOOK_PASSAGE = re.compile(r"/book-\d+/")


@dataclass(frozen=True)
class Stored:
    game: ClubGame
    digest: str
    is_removed: bool


@dataclass(frozen=True)
class Proposal:
    """A game that has passed its check, against what was stored at that moment."""

    report: Report
    upgrade: Upgrade
    replacing: str
    """The digest of the version that it takes the place of, if any."""

    @property
    def game(self) -> ClubGame:
        return self.report.game

    @property
    def is_same(self) -> bool:
        return self.replacing == digest_of(self.game.files)


class ClubGames:
    def __init__(
        self, data: DataFile, shipped: Content, games: Catalogue, index: LiveIndex, library: Callable[[], Library]
    ) -> None:
        self._data, self._shipped, self._games, self._index, self._library = data, shipped, games, index, library
        self._lock = threading.Lock()
        self._read: dict[str, ClubGame] = {}
        """By digest. The same objects serve until a game changes, so that what is cached about them does too."""
        self._joined: tuple[list[tuple[str, bool]], Content, Catalogue] = [], shipped, games

    def _stored(self) -> dict[str, Stored]:
        with self._lock, self._data.read() as db:
            rows = db.execute("select slug, digest, is_removed from added_games order by slug").fetchall()
            self._read = {digest: self._read.get(digest) or read_game(_files(db, slug)) for slug, digest, _ in rows}
            return {slug: Stored(self._read[digest], digest, bool(gone)) for slug, digest, gone in rows}

    def all(self) -> list[Stored]:
        return [stored for stored in self._stored().values() if not stored.is_removed]

    def require(self, slug: str) -> Stored:
        present = {stored.game.slug: stored for stored in self.all()}
        if slug not in present:
            self.require_own(slug)
            raise NotFoundError("error.game", game=slug, games=", ".join(present) or "-")
        return present[slug]

    def removed(self, slug: str) -> ClubGame | None:
        """What was kept of it."""
        stored = self._stored().get(slug)
        return stored.game if stored and stored.is_removed else None

    def require_own(self, slug: str) -> None:
        require_own_slug(slug, self._shipped, self._games)

    def is_hidden(self, slug: str) -> bool:
        """A later release may ship a game of the same slug, which is then the one that is served."""
        return is_shipped(slug, self._shipped, self._games)

    def with_shipped(self) -> tuple[Content, Catalogue]:
        served = [stored for slug, stored in self._stored().items() if not self.is_hidden(slug)]
        key = [(stored.digest, stored.is_removed) for stored in served]
        if key != self._joined[0]:
            self._joined = key, _content_with(self._shipped, served), _catalogue_with(self._games, served)
        return self._joined[1:]

    def check(self, game: ClubGame) -> Report:
        self.require_own(game.slug)
        return check_game(game, self._shipped)

    def propose(self, report: Report) -> Proposal:
        if report.errors:
            raise UserError("error.game-faults")
        game = report.game
        present = next((stored for stored in self.all() if stored.game.slug == game.slug), None)
        with self._data.read() as db:
            tables = _count_tables(db, game.slug)
        upgrade = compare(present.game if present else None, game, self._library(), tables)
        return Proposal(report, upgrade, present.digest if present else "")

    def add(self, proposal: Proposal) -> None:
        self.store(proposal.game, proposal.replacing)

    def store(self, game: ClubGame, replacing: str, alongside: Callable[[Database], None] | None = None) -> None:
        """All or nothing. The index comes first: it takes longest, and giving up on it leaves nothing behind."""
        digest = digest_of(game.files)
        with data_errors(self._data.path.parent), self._index.prepared([game.entries]), self._data.write() as db:
            row = db.execute("select digest from added_games where slug = ? and not is_removed", [game.slug]).fetchone()
            if alongside:
                alongside(db)
            if row and row[0] == digest:
                return
            if (row[0] if row else "") != replacing:
                raise ConflictError("error.game-changed")
            _write(db, game.slug, game.files, is_removed=False)
        self._index.sweep()

    def remove(self, slug: str) -> None:
        """Its edits and club rulings wait for it to be added again. Tables need its data and messages, which stay."""
        stored = self.require(slug)
        with self._data.write() as db:
            if not db.table("added_games").count_where("digest = ?", [stored.digest]):
                raise ConflictError("error.game-changed")
            needed = {path: data for path, data in stored.game.files.items() if path.lower().endswith((".po", ".toml"))}
            is_needed = _count_tables(db, slug) or db.table("books").count_where("game = ?", [slug])
            _write(db, slug, needed if is_needed else {}, is_removed=True)
        self._index.sweep()

    def export(self, slug: str, *, with_edits: bool = True, with_imported: bool = False) -> bytes:
        """Never a file that another installation would refuse. Club rulings are not part of a game."""
        library = self._library().for_readers()
        if slug in library.games and not library.games[slug].place:
            raise UserError("error.game-unnamed", game=slug)
        game = self.require(slug).game

        def read(path: Path) -> bytes:
            return game.files.get(path.as_posix(), b"")

        files = game.files
        if not self.is_hidden(slug):
            edited = edited_files(game.content, library, slug.__eq__, read) if with_edits else {}
            files = files | {path.as_posix(): data for path, data in edited.items()}
            files = with_books(game, files, library, with_text=with_imported)
        if game.added.quoted and not with_imported:
            files = without_quoted_text(files)
        archive = zipped(files)
        # One that is exported as it came passed its check then, and may be on its way to being mended.
        if files != game.files or any(BOOK_PASSAGE.search(text) for text in game.added.data.values()):
            report = check_game(read_game(read_zip(archive, slug)), self._shipped)
            if report.errors:
                raise FaultsError("error.game-unexportable", [one for one in report.problems if one.is_error])
        return archive


def _files(db: Database, slug: str) -> Files:
    return dict(db.execute("select path, data from added_game_files where slug = ?", [slug]).fetchall())


def _count_tables(db: Database, slug: str) -> int:
    return db.table("tables").count_where("json_extract(setup, '$.game') = ?", [slug])


def _write(db: Database, slug: str, files: Files, *, is_removed: bool) -> None:
    db.execute("delete from added_games where slug = ?", [slug])
    if files:
        db.execute("insert into added_games values (?, ?, ?, ?)", [slug, digest_of(files), stamp(), is_removed])
        db.conn.executemany("insert into added_game_files values (?, ?, ?)", [(slug, *file) for file in files.items()])
    bump_version(db)


def _content_with(shipped: Content, added: list[Stored]) -> Content:
    content = Content(shipped.root, dict(shipped.languages), dict(shipped.games), dict(shipped.units), shipped.problems)
    for stored in added:
        game = stored.game
        content.units |= game.content.units
        if stored.is_removed:
            content.removed[game.slug] = game.game
        else:
            content.games[game.slug] = game.game
            content.languages |= {
                code: one for code, one in game.content.languages.items() if code not in shipped.languages
            }
    return content


def _catalogue_with(shipped: Catalogue, added: list[Stored]) -> Catalogue:
    games = shipped.adding(stored.game.table for stored in added if stored.game.table and not stored.is_removed)
    removed = {stored.game.slug: stored.game.table for stored in added if stored.game.table and stored.is_removed}
    # A later release may be stricter than the one that accepted a game. Its texts are still served.
    broken = {stored.game.slug: _failure(stored.game) for stored in added if not stored.game.table}
    return replace(games, removed=removed, failures=games.failures | broken)


def _failure(game: ClubGame) -> Failure:
    place = next(problem.place for problem in game.content.problems if problem.is_error)
    return Failure(place.file, place.line, f"{place.file.as_posix()}:{place.line}")
