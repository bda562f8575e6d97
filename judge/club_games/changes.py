"""What adding a game would change, for whoever is about to."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from judge.club_games.reading import ClubGame
from judge.games.data_game import read_table
from judge.library.snapshot import Library
from judge.library.units import Unit


@dataclass(frozen=True)
class Change:
    name: str
    """A text's id, or a file's path beside `game.toml`."""
    lang: str
    """Empty for a file."""
    before: str | None
    after: str | None
    is_edited: bool = False
    """The desk has an edit of it, which readers will go on seeing."""

    @property
    def kind(self) -> Literal["added", "changed", "removed"]:
        return "added" if self.before is None else "removed" if self.after is None else "changed"


@dataclass(frozen=True)
class Upgrade:
    earlier: ClubGame | None
    changes: list[Change]
    edits: int
    rulings: int
    stranded_rulings: int
    """Of those, the ones whose passage or question goes."""
    tables: int
    books: int
    """Imported under the same slug. They stay, as books of this game."""


def compare(earlier: ClubGame | None, game: ClubGame, library: Library, tables: int) -> Upgrade:
    edits = (last.unit for last in library.edits.latest.values() if not last.follows_original)
    edited = {(unit.id, unit.lang) for unit in edits if unit.game == game.slug and unit.kind != "club-ruling"}
    changes = []
    if earlier:
        before, after = _parts(earlier), _parts(game)
        changes = [
            Change(key[0], key[1], before.get(key), after.get(key), key in edited)
            for key in after | before
            if _meaning(key, before.get(key)) != _meaning(key, after.get(key))
        ]
    gone = {_id_of(game, change) for change in changes if change.after is None}
    gone -= {unit.id for unit in game.entries if unit.lang == game.game.source_language}
    rulings = library.club.of_game(game.slug)
    stranded = [one for one in rulings if one.subject_id in gone or f"?{one.decision.question}" in gone]
    books = len(library.books_of(game.slug))
    return Upgrade(earlier, changes, len(edited), len(rulings), len(stranded), tables, books)


def _id_of(game: ClubGame, change: Change) -> str:
    """A question's is marked, since a passage may have the same."""
    is_question = not change.lang and change.name.startswith("questions/")
    return f"?{game.slug}/{PurePosixPath(change.name).stem}" if is_question else change.name


def _parts(game: ClubGame) -> dict[tuple[str, str], str]:
    folder = f"{game.game.source_language}/{game.slug}/"
    pictures = {path.removeprefix(folder): data for path, data in game.files.items() if path.endswith(".svg")}
    return {
        **{(path, ""): text for path, text in game.added.data.items()},
        **{key: _written(unit) for key, unit in game.content.units.items()},
        **{(path, ""): data.decode(errors="replace") for path, data in pictures.items()},
    }


def _written(unit: Unit) -> str:
    cited = "; ".join(f"{citation.document} {citation.place}" for citation in unit.authority)
    fields = [unit.number, unit.basis, cited, unit.rule, unit.origin, unit.also, unit.reading, *unit.aliases]
    return "\n".join(filter(None, [unit.whole_text, " · ".join(filter(None, [*fields, *unit.exceptions]))]))


def _meaning(key: tuple[str, str], text: str | None) -> str | None:
    """Without a data file's comments and spacing. The order of its keys counts."""
    return repr(read_table(text)) if text and not key[1] and key[0].endswith(".toml") else text
