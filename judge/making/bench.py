"""What a form has at hand of the game that it works on."""

from collections.abc import Iterator
from functools import cached_property

from judge.checker import Value
from judge.checker.charts import Chart
from judge.checker.declarations import Table
from judge.club_games.reading import ClubGame
from judge.games.data_game import read_table
from judge.library.voice import Voice
from judge.making.names import wording_of
from judge.making.passage_choices import PassageChoices


class Bench:
    def __init__(self, game: ClubGame, voice: Voice) -> None:
        self.game, self.voice, self.lang = game, voice, game.game.source_language
        self.source_voice = Voice(voice.library, self.lang, ("en",))
        self.wording = wording_of(game, voice.library)
        self.charts = {chart.name: chart for chart in game.game.charts}

    @cached_property
    def passages(self) -> PassageChoices:
        return PassageChoices(self.voice, self.game.slug)

    @cached_property
    def facts(self) -> Table:
        return self.table("facts.toml")

    @cached_property
    def questions(self) -> dict[str, Table]:
        paths = (path for path in sorted(self.game.added.data) if path.startswith("questions/"))
        return {path.removeprefix("questions/").removesuffix(".toml"): self.table(path) for path in paths}

    def table(self, path: str) -> Table:
        return read_table(self.game.added.data.get(path, ""))

    def users(self, fact: str, besides: str = "") -> list[str]:
        """The other questions that have it."""
        return [name for name, table in self.questions.items() if name != besides and fact in table["facts"]]

    def question_title(self, name: str) -> str:
        return self.wording.get(f"{name}.title", name)

    def chart_title(self, name: str) -> str:
        return self.wording.get(f"chart.{name}.caption", name)

    def chart_columns(self) -> Iterator[tuple[str, str]]:
        """Each as a kind of fact, with its label."""
        for chart in self.charts.values():
            for column in chart.columns:
                heading = self.wording.get(f"chart.{chart.name}.column.{column}")
                yield f"{chart.name}/{column}", " · ".join(filter(None, [self.chart_title(chart.name), heading]))

    def results(self, chart: Chart, column: str) -> dict[Value, str]:
        cells = (row.cells[column] for row in chart.rows)
        return {cell: self.wording.get(f"chart.{chart.name}.{cell}", str(cell)) for cell in cells}
