"""What a table was started with. It never changes; everything after it is an event."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from judge.checker import AnyFact, Facts, Value
from judge.checker.facts import require_value
from judge.errors import FactError
from judge.games.catalogue import Catalogue
from judge.tabletop import HOUSE, TABLE, State, TableGame
from judge.tabletop.state import SEATS

LONGEST_NAME = 40
SETUP_FIELDS = ("game", "players", "referee", "under_way", "track", "shared_phones", "club_log")


@dataclass(frozen=True)
class Setup:
    games: Catalogue = field(compare=False, repr=False)
    game: str
    players: tuple[str, ...]
    """Their names, in turn order."""
    referee: bool = True
    """Whether there is a referee who does not play, and so may see every secret."""
    under_way: bool = False
    track: tuple[str, ...] = ()
    shared_phones: bool = False
    """Whether one phone may hold several seats."""
    club_log: bool = False
    """Whether it was told at its start that the club's reviewers can see its public rulings."""
    club_readings: Facts = field(default_factory=dict, hash=False)
    """The club's choices when it began. They hold wherever the table makes none of its own."""

    @classmethod
    def from_json(cls, games: Catalogue, given: Mapping[str, Any]) -> "Setup":
        game = games.table(given.get("game"))
        names, track = given.get("players"), given.get("track", [])
        if not isinstance(names, list) or len(names) not in game.player_counts:
            raise FactError("error.player-count", least=game.player_counts[0], most=game.player_counts[-1])
        if not isinstance(track, list):
            raise FactError("error.json-list", field="track")
        for topic in track:
            require_value("track", topic, list(game.tracking))
        referee, under_way = given.get("referee", True), given.get("under_way", False)
        require_value("referee", referee, (True, False))
        require_value("under_way", under_way, (True, False))
        shared_phones = given.get("shared_phones", False)
        require_value("shared_phones", shared_phones, (True, False))
        club_log = given.get("club_log", False)
        require_value("club_log", club_log, (True, False))
        players = tuple(clean_text(name, "players", LONGEST_NAME) for name in names)
        return cls(games, game.id, players, referee, under_way, tuple(dict.fromkeys(track)), shared_phones, club_log)

    @classmethod
    def stored(cls, games: Catalogue, text: str) -> "Setup":
        """It is not checked again: today's rules may be other than those that it was started with."""
        given = json.loads(text)
        return cls(games, **given | {"players": tuple(given["players"]), "track": tuple(given["track"])})

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*SETUP_FIELDS, "club_readings")}

    @property
    def rules(self) -> TableGame:
        """Looked up when needed, so that a table can be listed and removed even while its game cannot be loaded."""
        return self.games.removed.get(self.game) or self.games.table(self.game)

    @property
    def is_closed(self) -> bool:
        """Its game has been removed, so it is only there to be read."""
        return self.game in self.games.removed

    def require_open(self) -> None:
        self.games.table(self.game)

    @property
    def seats(self) -> list[str]:
        return list(SEATS[: len(self.players)])

    def blank_state(self) -> State:
        """Its subjects and their kinds of fact, with nothing known."""
        players = dict.fromkeys(self.seats, "player")
        return State({TABLE: TABLE, HOUSE: HOUSE, **players, **self.rules.subjects(self.seats)}, self.rules.kept_facts)

    def club_reading(self, fact: AnyFact) -> Value | None:
        """Unless today's rules no longer have it."""
        value = self.club_readings.get(fact.name)
        return value if fact.is_reading and fact.accepts(value) else None

    def first_state(self) -> State:
        rules, state = self.rules, self.blank_state()
        for _, fact in rules.readings.values() if self.club_readings else ():
            state.set(HOUSE, fact, self.club_reading(fact))
        if not self.under_way:
            rules.start(state)
            for topic, begin in rules.tracking.items():
                if topic in self.track:
                    begin(state)
        rules.settle(state)
        return state


def split_names(typed: str) -> list[str]:
    """One to a line. A comma is part of a name, unless a single line is plainly a list."""
    lines = [line for line in typed.splitlines() if line.strip()]
    if len(lines) == 1 and ("、" in typed or len(re.findall("[,，]", typed)) > 1):
        return [name for name in re.split("[,、，]", typed) if name.strip()]
    return lines


def table_name(typed: object) -> str:
    """A table need not have one."""
    is_blank = typed is None or (isinstance(typed, str) and not typed.strip())
    return "" if is_blank else clean_text(typed, "name", LONGEST_NAME)


def clean_text(text: object, name: str, longest: int) -> str:
    """One line of what a user typed, without control characters and lone surrogates."""
    words = unicodedata.normalize("NFC", text).split() if isinstance(text, str) else []
    line = " ".join(words)
    if not 0 < len(line) <= longest or any(unicodedata.category(char) in ("Cc", "Cs") for char in line):
        raise FactError("error.text", field=name, most=longest)
    return line
