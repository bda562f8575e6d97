"""Between a chart's form and its data and messages."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from judge.checker.charts import Cell, ChartRow, parse_chart
from judge.checker.declarations import DeclarationError
from judge.errors import UserError
from judge.making.amendments import Amendment, Part
from judge.making.bench import Bench
from judge.making.drafts import ChartDraft, ChartLine, Named
from judge.making.names import as_message, name_for, shared_names, under, whole_number

RESULT = "result"
"""The one column that needs no heading."""


def chart_part(name: str) -> Part:
    return Part((f"charts/{name}.toml",), (f"chart.{name}.",))


def blank_chart() -> ChartDraft:
    return ChartDraft(lines=[ChartLine(cells=[Named()]) for _ in range(3)])


class WrittenChart:
    def __init__(self, bench: Bench, draft: ChartDraft) -> None:
        self._bench, self.draft = bench, draft
        namesake = next((name for name in bench.charts if bench.chart_title(name) == draft.title), "")
        self.name = draft.name or namesake or name_for(draft.title, bench.charts)
        self.repeats_title = namesake not in ("", draft.name)
        self.faults = [] if draft.title else [UserError("making.title-missing")]
        self.lines = [line for line in draft.lines if line.rolls or any(cell.text for cell in line.cells)]
        self._start = f"chart.{self.name}."
        self._messages = {"caption": draft.title}
        self.table = self._table()

    def amendment(self) -> Amendment:
        gone = dict.fromkeys(key for key in self._bench.wording if key.startswith(self._start))
        messages = {self._start + key: as_message(text) for key, text in self._messages.items()}
        return Amendment({f"charts/{self.name}.toml": self.table}, gone | messages | dict(self._echoes()))

    @property
    def users(self) -> list[str]:
        """The questions that look rolls up in it."""
        derived = {name: table.get("derived", {}).values() for name, table in self._bench.questions.items()}
        return [name for name, values in derived.items() if any(one.get("chart") == self.name for one in values)]

    def _echoes(self) -> Iterator[tuple[str, str]]:
        """A verdict that only repeats a result is reworded with it."""
        said = self._bench.wording
        reworded = {said[key]: text for name, text in self._messages.items() if (key := self._start + name) in said}
        for question in self.users:
            for code, text in under(said, f"{question}.outcome.").items():
                if text in reworded:
                    yield f"{question}.outcome.{code}", as_message(reworded[text])

    def _table(self) -> dict[str, Any]:
        dice, passage = whole_number(self.draft.dice) or 1, ""
        try:
            passage = self._bench.passages.find(self.draft.passage)
        except UserError as error:
            self.faults.append(error)
        columns = self._columns()
        table = {"passage": passage, "dice": dice, "columns": list(columns.values()), "rows": self._rows(list(columns))}
        try:
            parse_chart(self.name, table)
        except DeclarationError as error:
            self.faults.append(UserError("making.fault", fault=self._bench.voice.say(error.key, **error.arguments)))
        return table

    def _columns(self) -> dict[int, str]:
        """By their place in the form. One with no heading and no cells is left out."""
        used = {
            place: column
            for place, column in enumerate(self.draft.columns)
            if not place or column.text or any(line.cells[place].text for line in self.lines)
        }
        names: dict[int, str] = {}
        for place, (name, heading) in used.items():
            is_stored = name and f"{self._start}column.{name}" in self._bench.wording and name not in names.values()
            if heading:
                names[place] = (
                    name if is_stored else name_for(heading, [*names.values(), *(one.name for one in used.values())])
                )
                self._messages[f"column.{names[place]}"] = heading
            elif RESULT in names.values():
                self.faults.append(UserError("making.heading-missing"))
            else:
                names[place] = RESULT
        return names

    def _rows(self, places: list[int]) -> dict[str, list[Cell]]:
        stored = {name: text for name, text in under(self._bench.wording, self._start).items() if name != "caption"}
        cells = [line.cells[place] for line in self.lines for place in places]
        names = shared_names((cell for cell in cells if whole_number(cell.text) is None), stored)
        self._messages |= {name: text for text, name in names.items()}
        rows: dict[str, list[Cell]] = {}
        for line in self.lines:
            rolls = re.sub(r"\s*[-‐–—−~〜ー]\s*", "-", unicodedata.normalize("NFKC", line.rolls))
            texts = [line.cells[place].text for place in places]
            if rolls in rows or not all([rolls, *texts]):
                self.faults.append(UserError("making.line-unfinished", rolls=line.rolls or "?"))
            rows[rolls] = [names[text] if text in names else whole_number(text) or 0 for text in texts]
        return rows


def stored_chart(bench: Bench, name: str) -> ChartDraft | None:
    """None for one that was written in files with more than the form can hold."""
    chart, said = bench.charts[name], bench.wording
    if chart.named_under or any(row.cells.keys() != set(chart.columns) for row in chart.rows) or not chart.columns:
        return None

    def cell(value: Cell) -> Named:
        return Named(text=str(value)) if isinstance(value, int) else Named(value, said.get(f"chart.{name}.{value}", ""))

    return ChartDraft(
        name,
        said.get(f"chart.{name}.caption", ""),
        bench.passages.name(chart.passage),
        str(chart.dice),
        [Named(column, said.get(f"chart.{name}.column.{column}", "")) for column in chart.columns],
        [ChartLine(_rolls(row), [cell(row.cells[column]) for column in chart.columns]) for row in chart.rows],
    )


def _rolls(row: ChartRow) -> str:
    return (
        f"{row.first}+" if row.last is None else str(row.first) if row.first == row.last else f"{row.first}-{row.last}"
    )


def without_chart(bench: Bench, name: str) -> Amendment:
    gone = (key for key in bench.wording if key.startswith(f"chart.{name}."))
    return Amendment({f"charts/{name}.toml": None}, dict.fromkeys(gone))
