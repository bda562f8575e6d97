"""Takes the quoted books out of a game that came with them. Each club says for itself whether it may share them."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePosixPath

from judge.club_games.files import Files
from judge.club_games.quoting import UNTITLED
from judge.club_games.reading import read_game
from judge.desk.content_export import with_entry
from judge.library import markup
from judge.library.units import Unit


def without_quoted_text(files: Files) -> Files:
    """Only the headings that the rest of the game refers to are left."""
    game = read_game(files)
    if not game.has_quoted_text:
        return files
    sources = {unit.id: unit for unit in game.entries if unit.lang == game.game.source_language}
    quoted = {unit.id for unit in sources.values() if game.added.quotes(unit)}
    own = [f"{unit.rule} {unit.text}" for unit in game.entries if unit.id not in quoted]
    cited = quoted & set(re.findall(r"[a-z0-9/-]+", " ".join([*own, *game.added.data.values()])))
    if not (cited or own):
        cited = {min(quoted)}
    wanted = quoted & {str(above) for one in cited for above in (one, *PurePosixPath(one).parents)}

    touched = {_path(unit) for unit in game.entries if unit.id in quoted}
    lines: dict[str, list[str]] = defaultdict(list)
    for unit in sorted(game.entries, key=lambda unit: unit.kind == "faq"):
        path, source = _path(unit), sources.get(unit.id, unit)
        if unit.id in wanted:
            stamp = "" if unit is source else _heading_of(source).fingerprint
            # An FAQ entry cannot be without its answer.
            path = path if unit.kind == "passage" else str(PurePosixPath(path).with_name("rules.md"))
            touched.add(path)
            lines[path] += [*with_entry([], replace(_heading_of(unit), made_from=stamp), is_source=True), ""]
        elif unit.id not in quoted:
            lines[path] += [*with_entry([], unit, is_source=True), ""]
    kept = {path: data for path, data in files.items() if path not in touched}
    return kept | {path: "\n".join(lines[path]).encode() for path in touched if lines[path]}


def _path(unit: Unit) -> str:
    assert unit.place
    return unit.place.file.as_posix()


def _heading_of(unit: Unit) -> Unit:
    is_text = unit.kind != "passage" or markup.is_opening_of(unit.title, unit.text)
    return replace(unit, title=UNTITLED if is_text else unit.title, text="", rule="")
