"""What a form changes in a game, and the files that result."""

import io
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import tomli_w
from babel.messages.pofile import write_po

from judge.checker.declarations import Table
from judge.club_games.files import Files
from judge.club_games.reading import ClubGame
from judge.desk.content_export import ADDED_TO, po_header, with_entry, without_entry
from judge.library.po_files import STAMP, read_untrusted
from judge.library.snapshot import Library
from judge.library.units import Unit

Texts = dict[tuple[str, str], Unit | None]
"""By id and language. None for one that goes."""


@dataclass(frozen=True)
class Amendment:
    """None deletes. A text that goes from the source language goes from every language."""

    data: Mapping[str, Table | None] = field(default_factory=dict)
    """TOML files, by their path beside `game.toml`."""
    messages: Mapping[str, Mapping[str, str | None]] = field(default_factory=dict)
    """By language, and then by key without the slug."""
    entries: Mapping[str, Unit | None] = field(default_factory=dict)
    """In the source language, by id."""


def changed_texts(game: ClubGame, library: Library, amendment: Amendment) -> Texts:
    """Without those that readers already see just so."""
    source = game.game.source_language
    texts: Texts = {(unit_id, source): unit for unit_id, unit in amendment.entries.items()}
    for lang, messages in amendment.messages.items():
        for key, text in messages.items():
            unit_id = f"{game.slug}:{key}"
            texts[unit_id, lang] = Unit(unit_id, "message", game.slug, lang, _as_stored(text)) if text else None
    for (unit_id, lang), unit in list(texts.items()):
        original = texts.get((unit_id, source), library.source(unit_id))
        if unit and original and lang != source:
            texts[unit_id, lang] = replace(unit, made_from=original.fingerprint)
        elif not original:
            texts |= {(unit_id, code): None for code in {*library.languages, *game.content.languages}}
    return {
        key: unit for key, unit in texts.items() if _differs(unit, library.exact(*key), game.content.units.get(key))
    }


def _as_stored(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _differs(wanted: Unit | None, shown: Unit | None, stored: Unit | None) -> bool:
    if not (wanted and shown and stored):
        return any((wanted, shown, stored))
    # A form that sends back a stale translation untouched has not brought it up to date.
    return (wanted.digest, wanted.rule) != (shown.digest, shown.rule)


def amended_files(game: ClubGame, data: Mapping[str, Table | None], texts: Texts) -> Files:
    files = dict(game.files)
    for name, table in data.items():
        path = f"{game.game.source_language}/{game.slug}/{name}"
        if table is None:
            files.pop(path, None)
        else:
            files[path] = tomli_w.dumps(table).encode()
    for (path, lang), changes in _by_file(game, texts).items():
        before = files.pop(path, b"").decode("utf-8-sig").replace("\r\n", "\n")
        if path.lower().endswith(".po"):
            after = _with_messages(before, lang, changes)
        else:
            after = _with_entries(before, lang == game.game.source_language, changes)
        if after:
            files[path] = after.encode()
    return files


def _by_file(game: ClubGame, texts: Texts) -> dict[tuple[str, str], dict[str, Unit | None]]:
    found: dict[tuple[str, str], dict[str, Unit | None]] = defaultdict(dict)
    for (unit_id, lang), unit in texts.items():
        stored = game.content.units.get((unit_id, lang))
        if stored and stored.place:
            found[stored.place.file.relative_to(game.content.root).as_posix(), lang][unit_id] = unit
        elif unit:
            found[f"{lang}/{game.slug}/{ADDED_TO[unit.kind]}", lang][unit_id] = unit
    return found


def _with_entries(text: str, is_source: bool, changes: Mapping[str, Unit | None]) -> str:
    lines = text.rstrip("\n").split("\n") if text else []
    for unit_id, unit in changes.items():
        lines = with_entry(lines, unit, is_source) if unit else without_entry(lines, unit_id)
    return "\n".join(lines).rstrip("\n") + "\n" if lines else ""


def _with_messages(text: str, lang: str, changes: Mapping[str, Unit | None]) -> str:
    catalog = read_untrusted(text, lang)
    for unit_id, unit in changes.items():
        key = unit_id.partition(":")[2]
        catalog.delete(key)
        if unit:
            catalog.add(key, unit.text, auto_comments=list(_stamps(unit)))
    written = io.BytesIO()
    write_po(written, catalog, width=0, omit_header=True)
    return "\n".join([*po_header(lang), "", written.getvalue().decode()]) if len(catalog) else ""


def _stamps(unit: Unit) -> Iterator[str]:
    if unit.made_from:
        yield STAMP + unit.made_from
