"""From a game's files to its texts, questions and table. The layout is in docs/add-a-game.md."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from judge.checker.cards import Cards, parse_cards
from judge.checker.charts import Chart, parse_chart
from judge.checker.declarations import DeclarationError, Table, require
from judge.club_games.files import Files
from judge.club_games.pictures import LARGEST_PICTURE, unsafe_part
from judge.desk.languages import identify
from judge.desk.queues import CLUB_AREA
from judge.errors import UserError
from judge.games.data_game import DataMistakes, load_data_game, read_table, read_words
from judge.importing.books import GAME_SLUG
from judge.library.content_folder import KIND_BY_FILE, Content, add_units, picture_address, read_documents
from judge.library.markdown_files import FIELD, read_entries
from judge.library.po_files import read_messages
from judge.library.toml_lines import as_problem
from judge.library.units import Addition, FileLine, Game, Language, Problem, Unit
from judge.lint.text_checks import LONGEST_TEXT
from judge.tabletop import TableGame

MOST_LANGUAGES = 6
MOST_TEXTS = {"passage": 3000, "faq": 1000, "term": 500, "message": 10_000}
"""In one language."""
LONGEST_CUES = 100_000
"""All those of one language."""
LARGEST_DATA = 200 * 1024
DEEPEST_ID = 8
MOST_FIGURES = 40
LONGEST_HEADING = 300
LONGEST_FIELD = 1000
LONGEST_CREDIT = 200
CREDITS = ("version", "author", "licence")

DATA = re.compile(r"(game|facts|cards)\.toml|(charts|questions|cases)/[a-z0-9][a-z0-9-]{0,59}\.toml")
PICTURE = re.compile(r"pictures/[a-z0-9][a-z0-9-]{0,59}\.svg")
ABOUT = re.compile(r"(README|LICEN[CS]E|NOTICE|CHANGELOG)(\.md|\.txt)?", re.IGNORECASE)
MESSAGE_KEY = re.compile(r"[a-z0-9][a-z0-9_.+-]{0,199}")
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
RESERVED_ID = re.compile(r"[^/]+/((book|club)-\d+|pictures)(/.*)?")
"""Imported books, club rulings and pictures have these."""


@dataclass(frozen=True)
class ClubGame:
    slug: str
    files: Files
    """Those that belong to it, which are what is stored."""
    content: Content
    """Its own texts and languages alone, and what could not be read."""
    table: TableGame | None
    """With its questions. None if they could not be made."""

    @property
    def game(self) -> Game:
        return self.content.games[self.slug]

    @property
    def added(self) -> Addition:
        assert self.game.added
        return self.game.added

    @property
    def entries(self) -> list[Unit]:
        return [unit for unit in self.content.units.values() if unit.kind != "message"]

    @property
    def quoted_entries(self) -> list[Unit]:
        """In every language, though only the source's says which book it is from."""
        quoted = {unit.id for unit in self.entries if self.added.quotes(unit)}
        return [unit for unit in self.entries if unit.id in quoted]

    @property
    def has_quoted_text(self) -> bool:
        return any(unit.text for unit in self.quoted_entries)

    @property
    def is_whole(self) -> bool:
        return not any(problem.is_error for problem in self.content.problems)

    def data_file(self, path: str) -> Path:
        return self.content.root / self.game.source_language / self.slug / path

    def title(self, languages: tuple[str, ...]) -> str:
        ids = ((f"{self.slug}:game.title", lang) for lang in (*languages, self.game.source_language))
        return next((self.content.units[key].text for key in ids if key in self.content.units), self.slug)


def require_slug(slug: str) -> None:
    if not GAME_SLUG.fullmatch(slug) or slug in ("interface", CLUB_AREA):
        raise UserError("error.slug", game=slug)


def read_game(files: Files, root: Path = Path()) -> ClubGame:
    """`root` is only for saying where a fault is."""
    marks = [path.split("/") for path in files if path.rpartition("/")[2] == "game.toml"]
    if len(marks) != 1 or len(marks[0]) < 3:
        raise UserError("error.game-layout", found=len(marks))
    # Zipping a folder puts its name before every path.
    *around, lang, slug, _ = marks[0]
    require_slug(slug)
    prefix = "".join(f"{part}/" for part in around)
    reader = _Reader(slug, lang, Content(root / prefix))
    for path in sorted(files, key=PurePosixPath):
        if path.startswith(prefix):
            reader.read(path.removeprefix(prefix), files[path])
        else:
            reader.content.problems.append(Problem(FileLine(root / path), "lint.stray-file", {"game": slug}))
    return reader.finish()


class _Reader:
    def __init__(self, slug: str, source: str, content: Content) -> None:
        self.slug, self.source, self.content = slug, source, content
        self._kept: Files = {}
        self._data: dict[str, str] = {}
        self._pictures: dict[str, str] = {}
        self._folder = content.root / source / slug
        self._add_language(source)

    def _fault(self, file: Path, key: str, line: int = 1, /, **arguments: object) -> None:
        self.content.problems.append(Problem(FileLine(file, line), key, arguments))

    def _add_language(self, code: str) -> None:
        if code in self.content.languages:
            return
        usual, name = identify(code)
        if usual != code:
            raise UserError("error.game-language", language=code, usual=usual)
        if len(self.content.languages) == MOST_LANGUAGES:
            raise UserError("error.game-languages", most=MOST_LANGUAGES)
        self.content.languages[code] = Language(code, name, complete=False, came_with_a_game=True)

    def read(self, path: str, data: bytes) -> None:
        file = self.content.root / path
        lang, slug, inner = [*path.split("/", 2), "", ""][:3]
        is_text, is_source = inner.lower().endswith((".md", ".po")), lang == self.source
        if ABOUT.fullmatch(path):
            self._kept[path] = data
        elif slug == "language.toml":
            # Its patterns and its filler would act on every game.
            self.content.problems.append(Problem(FileLine(file), "lint.not-read", is_error=False))
        elif slug != self.slug or not (is_text or (is_source and (DATA.fullmatch(inner) or PICTURE.fullmatch(inner)))):
            self._fault(file, "lint.stray-file", game=self.slug)
        else:
            self._kept[path] = data
            self._add_language(lang)
            text = self._decoded(file, data)
            if is_text:
                self._read_texts(file, text, lang)
            elif inner.endswith(".svg"):
                self._read_picture(file, text)
            elif len(data) > LARGEST_DATA:
                self._fault(file, "lint.file-size", kilobytes=LARGEST_DATA // 1024)
                self._data[inner] = ""
            else:
                self._data[inner] = text

    def _decoded(self, file: Path, data: bytes) -> str:
        try:
            return unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", data.decode("utf-8-sig")))
        except UnicodeDecodeError as error:
            self._fault(file, "lint.encoding", error.object.count(b"\n", 0, error.start) + 1)
            return ""

    def _read_picture(self, file: Path, svg: str) -> None:
        if len(svg.encode()) > LARGEST_PICTURE:
            self._fault(file, "lint.picture-size", kilobytes=LARGEST_PICTURE // 1024)
        elif part := unsafe_part(svg):
            self._fault(file, "lint.picture", svg.count("\n", 0, max(svg.find(part), 0)) + 1, detail=part)
        else:
            self._pictures[file.stem] = picture_address(svg)

    def _read_texts(self, file: Path, text: str, lang: str) -> None:
        is_markdown = file.suffix.lower() == ".md"
        if is_markdown and not self._has_short_lines(file, text):
            return
        if is_markdown:
            found = read_entries(file, text, KIND_BY_FILE.get(file.name.lower(), "passage"), self.slug, lang)
        else:
            found = read_messages(file, text, self.slug, lang, trusted=False)
        add_units(self.content, (_fault_in(item) or item if isinstance(item, Unit) else item for item in found))

    def _has_short_lines(self, file: Path, text: str) -> bool:
        """Its headings and their fields, from which patterns are made."""
        is_under_heading = False
        for number, line in enumerate(text.split("\n"), 1):
            is_heading = bool(re.match(r"#{1,6}\s", line))
            is_under_heading = is_heading or (is_under_heading and bool(FIELD.fullmatch(line)))
            most = LONGEST_HEADING if is_heading else LONGEST_FIELD
            if is_under_heading and len(line) > most:
                self._fault(file, "lint.long-line", number, most=most)
                return False
        return True

    @contextmanager
    def _reading(self, path: str) -> Iterator[str]:
        try:
            yield self._data[path]
        except DeclarationError as error:
            self.content.problems.append(as_problem(self._folder / path, self._data[path], error))

    def finish(self) -> ClubGame:
        self._count_texts()
        table, settings, cards = None, {}, Cards()
        try:
            table = load_data_game(self.slug, self._data)
        except DataMistakes as mistakes:
            for path, error in mistakes.by_file.items():
                self.content.problems.append(as_problem(self._folder / path, self._data.get(path, ""), error))
        # Its mistakes were among those.
        with suppress(DeclarationError):
            settings = dict(read_table(self._data["game.toml"]))
        if "cards.toml" in self._data:
            with self._reading("cards.toml") as text:
                cards = _parse_cards(read_words(text))
        file = self._folder / "game.toml"
        self.content.games[self.slug] = Game(
            self.slug,
            self.source,
            read_documents(self.content, file, settings),
            FileLine(file),
            tuple(self._charts()) if table else (),
            cards,
            self._pictures,
            added=self._addition(settings),
        )
        return ClubGame(self.slug, self._kept, self.content, table)

    def _charts(self) -> Iterator[Chart]:
        for path, text in self._data.items():
            if path.startswith("charts/"):
                yield parse_chart(PurePosixPath(path).stem, read_words(text))

    def _addition(self, settings: Table) -> Addition:
        version, author, licence = (" ".join(str(settings.get(key, "-")).split()) for key in CREDITS)
        with self._reading("game.toml"):
            for key, line in zip(CREDITS, (version, author, licence), strict=True):
                is_plain = 0 < len(line) <= LONGEST_CREDIT and line.isprintable()
                require(is_plain, "lint.one-line", name=key, most=LONGEST_CREDIT)
        documents = settings.get("documents")
        listed = documents.items() if isinstance(documents, dict) else ()
        quoted = tuple(key for key, document in listed if isinstance(document, dict) and document.get("quoted") is True)
        return Addition(version, author, licence, self._data, quoted)

    def _count_texts(self) -> None:
        counts: Counter[tuple[str, str]] = Counter()
        for unit in self.content.units.values():
            assert unit.place
            kind, amount = ("cues", len(unit.text)) if unit.is_cues else (unit.kind, 1)
            most, before = MOST_TEXTS.get(kind, LONGEST_CUES), counts[unit.lang, kind]
            counts[unit.lang, kind] += amount
            if before <= most < before + amount:
                key = "lint.too-long" if unit.is_cues else "lint.too-many-texts"
                self.content.problems.append(Problem(unit.place, key, {"detail": most}))


def _parse_cards(table: Table) -> Cards:
    for key in ("filters", "named_under", "pictures"):
        is_long = isinstance(table.get(key), dict | list) and len(table[key]) > MOST_FIGURES
        require(not is_long, "lint.too-many", name=key, most=MOST_FIGURES)
    return parse_cards(table)


def _fault_in(unit: Unit) -> Problem | None:
    """What makes a text unfit even to be checked."""
    assert unit.place
    if len(unit.whole_text) > LONGEST_TEXT:
        return Problem(unit.place, "lint.too-long", {"detail": LONGEST_TEXT})
    # A terminal would obey them.
    if CONTROL.search(
        "".join([unit.whole_text, unit.number, unit.also, *unit.aliases, *(one.place for one in unit.authority)])
    ):
        return Problem(unit.place, "lint.control-characters")
    if unit.kind == "message":
        key = unit.id.partition(":")[2]
        return None if MESSAGE_KEY.fullmatch(key) else Problem(unit.place, "lint.bad-name", {"name": key})
    if unit.id.count("/") > DEEPEST_ID:
        return Problem(unit.place, "lint.deep-id", {"most": DEEPEST_ID})
    return Problem(unit.place, "lint.name-taken", {"name": unit.id}) if RESERVED_ID.fullmatch(unit.id) else None
