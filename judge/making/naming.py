"""What a game says of itself."""

from dataclasses import dataclass
from typing import Any

import tomli_w

from judge.club_games.files import Files
from judge.club_games.reading import read_game
from judge.library.units import Unit
from judge.making.amendments import Texts, amended_files


@dataclass(frozen=True)
class Naming:
    title: str
    summary: str
    author: str
    version: str
    licence: str
    fewest: int
    most: int
    """Players."""

    @property
    def settings(self) -> dict[str, Any]:
        players = {"from": self.fewest, "to": self.most}
        return {"version": self.version, "author": self.author, "licence": self.licence, "players": players}

    @property
    def messages(self) -> dict[str, str]:
        return {"game.title": self.title, "game.summary": self.summary}


def first_files(slug: str, lang: str, naming: Naming) -> Files:
    bare = read_game({f"{lang}/{slug}/game.toml": tomli_w.dumps(naming.settings).encode()})
    units = (Unit(f"{slug}:{key}", "message", slug, lang, text) for key, text in naming.messages.items())
    texts: Texts = {(unit.id, lang): unit for unit in units}
    return amended_files(bare, {}, texts)
