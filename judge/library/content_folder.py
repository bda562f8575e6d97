"""Reads a content folder. Languages and games are discovered from its layout."""

import base64
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from judge.checker.cards import Cards, parse_cards
from judge.checker.charts import Chart, parse_chart
from judge.checker.declarations import DeclarationError
from judge.library.markdown_files import read_entries
from judge.library.po_files import read_messages
from judge.library.toml_lines import as_problem
from judge.library.units import FileLine, Game, Kind, Language, Problem, Unit

KIND_BY_FILE: dict[str, Kind] = {"faq.md": "faq", "glossary.md": "term"}


@dataclass
class Content:
    root: Path
    languages: dict[str, Language] = field(default_factory=dict)
    games: dict[str, Game] = field(default_factory=dict)
    units: dict[tuple[str, str], Unit] = field(default_factory=dict)
    """By id and language, in reading order."""
    problems: list[Problem] = field(default_factory=list)
    """What could not be read. The rest is served all the same."""
    removed: dict[str, Game] = field(default_factory=dict)
    """Games that a club has removed. `units` still has their messages, by which their tables are read."""


def read_content(root: Path) -> Content:
    content = Content(root)
    for file in sorted(root.glob("*/language.toml")):
        folder, lang = file.parent, file.parent.name
        settings = _read_toml(content, file)
        content.languages[lang] = Language(
            lang,
            name=str(settings.get("name", lang)),
            complete=bool(settings.get("complete", True)),
            filler=tuple(str(settings.get("filler", "")).split()),
            numbers=_patterns(content, file, settings.get("numbers", {})),
            comparisons=_patterns(content, file, settings.get("comparisons", {})),
        )
        for catalog in sorted(folder.glob("*.[pP][oO]")):
            add_units(content, read_messages(catalog, _read_text(content, catalog), "", lang))
        for game_folder in sorted(path for path in folder.iterdir() if path.is_dir()):
            _read_game(content, game_folder, lang)
    return content


def _read_game(content: Content, folder: Path, lang: str) -> None:
    game = folder.name
    for file in folder.glob("game.toml"):
        if game in content.games:
            content.problems.append(Problem(FileLine(file), "lint.duplicate", {"id": game}))
        settings = _read_toml(content, file)
        documents, charts = read_documents(content, file, settings), tuple(_read_charts(content, folder))
        cards, pictures = _read_cards(content, folder), _read_pictures(content, folder)
        outside = str(settings.get("outside", ""))
        content.games.setdefault(game, Game(game, lang, documents, FileLine(file), charts, cards, pictures, outside))
    for file in sorted(folder.rglob("*.[mM][dD]")):
        kind = KIND_BY_FILE.get(file.name.lower(), "passage")
        add_units(content, read_entries(file, _read_text(content, file), kind, game, lang))
    for file in sorted(folder.rglob("*.[pP][oO]")):
        add_units(content, read_messages(file, _read_text(content, file), game, lang))


def _read_charts(content: Content, folder: Path) -> Iterator[Chart]:
    for file in sorted(folder.glob("charts/*.toml")):
        try:
            yield parse_chart(file.stem, _read_toml(content, file))
        except DeclarationError as error:
            content.problems.append(as_problem(file, _read_text(content, file), error))


def _read_cards(content: Content, folder: Path) -> Cards:
    for file in folder.glob("cards.toml"):
        try:
            return parse_cards(_read_toml(content, file))
        except DeclarationError as error:
            content.problems.append(as_problem(file, _read_text(content, file), error))
    return Cards()


def _read_pictures(content: Content, folder: Path) -> dict[str, str]:
    return {file.stem: picture_address(_read_text(content, file)) for file in folder.glob("pictures/*.svg")}


def picture_address(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def add_units(content: Content, found: Iterable[Unit | Problem]) -> None:
    for item in found:
        if isinstance(item, Problem):
            content.problems.append(item)
        elif content.units.setdefault((item.id, item.lang), item) is not item and item.place:
            content.problems.append(Problem(item.place, "lint.duplicate", {"id": item.id}))


def _read_text(content: Content, file: Path) -> str:
    """A byte order mark, Windows line ends and decomposed accents are an editor's doing and change nothing."""
    try:
        return unicodedata.normalize("NFC", file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        content.problems.append(Problem(FileLine(file, error.object.count(b"\n", 0, error.start) + 1), "lint.encoding"))
    except OSError as error:
        content.problems.append(Problem(FileLine(file), "lint.syntax", {"detail": error.strerror}))
    return ""


def _read_toml(content: Content, file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(_read_text(content, file))
    except tomllib.TOMLDecodeError as error:
        content.problems.append(Problem(FileLine(file), "lint.syntax", {"detail": error}))
        return {}


def _patterns(content: Content, file: Path, table: Any) -> tuple[tuple[str, str], ...]:
    try:
        return tuple((name, re.compile(pattern).pattern) for name, pattern in table.items())
    except (AttributeError, TypeError, re.error) as error:
        content.problems.append(Problem(FileLine(file), "lint.syntax", {"detail": error}))
        return ()


def read_documents(content: Content, file: Path, settings: dict[str, Any]) -> dict[str, str]:
    documents = settings.get("documents", {})
    if isinstance(documents, dict) and all(isinstance(document, dict) for document in documents.values()):
        urls = {key: str(document.get("url", "")) for key, document in documents.items()}
        if all(not url or url.startswith(("https://", "http://")) for url in urls.values()):
            return urls
    content.problems.append(Problem(FileLine(file), "lint.documents"))
    return {}
