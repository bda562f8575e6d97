"""What a form changes in a game, and the files that result."""

import io
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import tomli_w
from babel.messages.pofile import write_po

from judge.checker.declarations import Table
from judge.club_games.files import Files
from judge.club_games.reading import ClubGame
from judge.desk.content_export import ADDED_TO, po_header
from judge.library.po_files import read_untrusted
from judge.library.snapshot import Library
from judge.library.units import Unit

Messages = dict[tuple[str, str], Unit | None]
"""By id and language. None for one that goes."""


@dataclass(frozen=True)
class Amendment:
    """None deletes, and so does an empty table."""

    data: Mapping[str, Table | None] = field(default_factory=dict)
    """TOML files, by their path beside `game.toml`."""
    messages: Mapping[str, str | None] = field(default_factory=dict)
    """In the source language, by key without the slug. One that goes takes its translations with it."""


@dataclass(frozen=True)
class Part:
    """What one form shows of a game. Two people may work on different parts at once."""

    data: tuple[str, ...] = ()
    """TOML files, by their path beside `game.toml`."""
    messages: tuple[str, ...] = ()
    """How their keys start, such as `light.`."""


def changed_messages(game: ClubGame, library: Library, amendment: Amendment) -> Messages:
    """Without those that readers already see just so."""
    source, changed = game.game.source_language, Messages()
    for key, text in amendment.messages.items():
        unit_id = f"{game.slug}:{key}"
        shown, stored = library.exact(unit_id, source), game.content.units.get((unit_id, source))
        if text and not (stored and shown and shown.text == text):
            changed[unit_id, source] = Unit(unit_id, "message", game.slug, source, text)
        elif stored and not text:
            changed |= {(unit_id, lang): None for lang in {*library.languages, *game.content.languages}}
    return changed


def amended_files(game: ClubGame, data: Mapping[str, Table | None], messages: Messages) -> Files:
    files = dict(game.files)
    for name, table in data.items():
        path = f"{game.game.source_language}/{game.slug}/{name}"
        if table:
            files[path] = tomli_w.dumps(table).encode()
        else:
            files.pop(path, None)
    for (path, lang), changes in _by_file(game, messages).items():
        if after := _with_messages(files.pop(path, b"").decode("utf-8-sig"), lang, changes):
            files[path] = after.encode()
    return files


def _by_file(game: ClubGame, messages: Messages) -> dict[tuple[str, str], dict[str, Unit | None]]:
    found: dict[tuple[str, str], dict[str, Unit | None]] = defaultdict(dict)
    for (unit_id, lang), unit in messages.items():
        stored = game.content.units.get((unit_id, lang))
        if stored and stored.place:
            found[stored.place.file.relative_to(game.content.root).as_posix(), lang][unit_id] = unit
        elif unit:
            found[f"{lang}/{game.slug}/{ADDED_TO['message']}", lang][unit_id] = unit
    return found


def _with_messages(text: str, lang: str, changes: Mapping[str, Unit | None]) -> str:
    catalog = read_untrusted(text.replace("\r\n", "\n"), lang)
    for unit_id, unit in changes.items():
        key = unit_id.partition(":")[2]
        catalog.delete(key)
        if unit:
            catalog.add(key, unit.text)
    written = io.BytesIO()
    write_po(written, catalog, width=0, omit_header=True)
    return "\n".join([*po_header(lang), "", written.getvalue().decode()]) if len(catalog) else ""
