"""What a game says of itself."""

from dataclasses import dataclass

import tomli_w

from judge.checker.declarations import Table
from judge.club_games.reading import CREDITS, LONGEST_CREDIT, ClubGame, read_game
from judge.errors import UserError
from judge.making.amendments import Amendment, Part
from judge.making.bench import Bench
from judge.making.names import as_message, whole_number
from judge.tabletop.state import SEATS

NAMING_PART = Part(("game.toml",), ("game.",))
BARE_SETTINGS = tomli_w.dumps(dict.fromkeys(CREDITS, "-"))
"""The least that a `game.toml` may say."""


@dataclass(frozen=True)
class Naming:
    """As typed."""

    title: str = ""
    summary: str = ""
    author: str = ""
    version: str = "1"
    licence: str = ""
    fewest: str = "2"
    most: str = "6"
    """Players."""

    def amendment(self, settings: Table) -> Amendment:
        """To a game that has these in its `game.toml`."""
        fewest, most = whole_number(self.fewest) or 0, whole_number(self.most) or 0
        lines = self.title, self.summary, self.author, self.version, self.licence
        if not all(0 < len(line) <= LONGEST_CREDIT for line in lines):
            raise UserError("making.naming-lines", most=LONGEST_CREDIT)
        if not 1 <= fewest <= most <= len(SEATS):
            raise UserError("making.players", most=len(SEATS))
        own = {key: getattr(self, key) for key in CREDITS} | {"players": {"from": fewest, "to": most}}
        messages = {"game.title": as_message(self.title), "game.summary": as_message(self.summary)}
        return Amendment({"game.toml": {**settings, **own}}, messages)


def stored_naming(bench: Bench) -> Naming:
    added, players = bench.game.added, bench.table("game.toml").get("players", {"from": 1, "to": len(SEATS)})
    title, summary = (bench.wording.get(f"game.{key}", "") for key in ("title", "summary"))
    return Naming(title, summary, added.author, added.version, added.licence, str(players["from"]), str(players["to"]))


def bare_game(slug: str, lang: str) -> ClubGame:
    return read_game({f"{lang}/{slug}/game.toml": BARE_SETTINGS.encode()})
