"""One data directory, opened: what the web application and the commands both work on."""

import threading
from pathlib import Path

from judge.checker import Facts
from judge.club_games.collection import ClubGames
from judge.desk.accounts import Accounts
from judge.desk.book_corrections import BookCorrections
from judge.desk.club_rulings import ClubRulingStore, without_lapsed_readings
from judge.desk.inbox import Inbox
from judge.desk.languages import Languages
from judge.desk.review import Review
from judge.desk.revision_store import RevisionStore
from judge.errors import DataError
from judge.games.catalogue import Catalogue, load_catalogue
from judge.importing.book_store import BookStore
from judge.importing.books import Books
from judge.importing.original_files import OriginalFiles
from judge.importing.uploads import Uploads
from judge.library.content_folder import Content
from judge.library.revisions import read_edits
from judge.library.snapshot import Library
from judge.making.book_ties import BookTies
from judge.making.workshop import Workshop
from judge.search.live_index import LiveIndex
from judge.sentences.offers import SentenceReader
from judge.storage.database import FILE_NAME, DataFile, data_errors
from judge.tables.club_log import ClubLog
from judge.tables.life_cycle import Tables
from judge.tables.proposals import Proposals
from judge.wording.stored_wordings import LibraryScribe


class DataDirectory:
    def __init__(self, content: Content, data_dir: Path, games: Catalogue | None = None) -> None:
        self.content = content
        self.shipped_games = games or load_catalogue()
        with data_errors(data_dir):
            data_dir.mkdir(parents=True, exist_ok=True)
        self._data = DataFile(data_dir / FILE_NAME)
        self._store = BookStore(self._data)
        self.index = LiveIndex(self.library, data_dir)
        self.books = Books(self._store, self.index, self.library, data_dir)
        self.originals = OriginalFiles(self._data)
        self.corrections = BookCorrections(self._data, self.library)
        self.ties = BookTies(self._data, self.library)
        self.uploads = Uploads(self.books)
        self.tables = Tables(self._data, lambda: self.games, LibraryScribe(self.library), self._club_readings)
        self.accounts = Accounts(self._data)
        self.revisions = RevisionStore(self._data)
        self.languages = Languages(self._data)
        self.review = Review(self._data)
        self.inbox = Inbox(self._data)
        self.club_rulings = ClubRulingStore(self._data)
        self.proposals = Proposals(self._data)
        self.club_log = ClubLog(self._data)
        self.club_games = ClubGames(self._data, content, self.shipped_games, self.index, self.library)
        self.workshop = Workshop(self._data, content, self.club_games, self.library)
        self._library_lock = threading.Lock()
        self._versions: tuple[object, ...] = ()
        self._library = self._unedited = Library(content)
        self._sentences: SentenceReader | None = None
        self._games = self.games_as_played = self.shipped_games
        """Under the club's readings, as of the last call of `library`."""

    @property
    def games(self) -> Catalogue:
        """The shipped ones, and those that the club has added by now."""
        self.library()
        return self._games

    def close(self) -> None:
        self.index.close()
        self._data.close()

    def library(self) -> Library:
        """The current content, including what other processes have stored since the last call."""
        return self.as_played()[0]

    def as_played(self) -> tuple[Library, Catalogue]:
        """The current content, and the questions of that same moment under the club's readings."""
        with self._library_lock:
            try:
                self._follow_content()
            except DataError:
                # The rules stay readable, and the error can be told in the reader's language.
                if not self._versions:
                    raise
            return self._library, self.games_as_played

    def sentences(self) -> SentenceReader:
        """With the current cues."""
        library, reader = self.library(), self._sentences
        if reader is None or reader.library is not library:
            reader = self._sentences = SentenceReader(library, self.games, reader)
        return reader

    def _follow_content(self) -> None:
        versions = self._data.fetch_one("select generation, version, edits from content_version")
        if versions != self._versions:
            games = self._games
            if versions[:2] != self._versions[:2]:
                content, games = self.club_games.with_shipped()
                self._unedited = Library(content, self._store.books(content))
            with self._data.read() as db:
                library = self._unedited.with_edits(without_lapsed_readings(read_edits(db), games))
            chosen, before = library.club.readings, self._library.club.readings
            if games is not self._games or any(chosen(game) != before(game) for game in library.games):
                self.games_as_played = games.following(chosen)
            self._library, self._games, self._versions = library, games, versions

    def _club_readings(self, game: str) -> Facts:
        return self.library().club.readings(game)
