"""The club's rulings that are in force in one library, by what they bear on."""

from collections import defaultdict
from collections.abc import Iterable

from judge.checker import Value
from judge.library.units import Unit


class ClubRulings:
    """Holds their sources, the latest first. It is false when there are none, so that a lookup can stop there."""

    def __init__(self, sources: Iterable[Unit] = ()) -> None:
        self.all = sorted(sources, key=lambda unit: -unit.decision.serial)
        self._shown_on: dict[str, list[Unit]] = defaultdict(list)
        self._of_game: dict[str, list[Unit]] = defaultdict(list)
        self._readings: dict[str, dict[str, Value]] = defaultdict(dict)
        for unit in self.all:
            self._of_game[unit.game].append(unit)
            for passage in {unit.rule, unit.decision.entry, *unit.decision.passages} - {""}:
                self._shown_on[passage].append(unit)
            if reading := unit.decision.reading:
                self._readings[unit.game][reading.fact] = reading.value

    def __bool__(self) -> bool:
        return bool(self.all)

    def of_game(self, game: str) -> list[Unit]:
        return self._of_game.get(game, [])

    def on_question(self, question_id: str) -> list[Unit]:
        of_game = self.of_game(question_id.partition("/")[0])
        return [unit for unit in of_game if unit.decision.question == question_id]

    def since(self, game: str, serial: int) -> list[Unit]:
        """Those that were published or amended after it."""
        return [unit for unit in self.of_game(game) if unit.decision.serial > serial]

    def shown_on(self, entry: Unit) -> list[Unit]:
        """An FAQ entry, a term and an imported twin have their rule's too, except those that answer another entry."""
        own, of_rule = (self._shown_on.get(passage, []) for passage in (entry.id, entry.rule))
        return [*own, *(unit for unit in of_rule if not (unit.decision.entry or unit in own))]

    def readings(self, game: str) -> dict[str, Value]:
        """The club's choice on each disputed reading that it has settled."""
        return self._readings.get(game, {})
