"""Reads the cards, charts and questions that a game writes as data, from its folder of content."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from judge.checker import AnyFact, Question
from judge.checker.cards import Cards, parse_cards
from judge.checker.charts import Chart, parse_chart
from judge.checker.data_questions import parse_question
from judge.checker.data_values import parse_fact
from judge.checker.declarations import Table


class DataFileError(Exception):
    def __init__(self, file: Path, cause: Exception) -> None:
        super().__init__(f"{file.parent.name}/{file.name}: {cause}")
        self.file, self.cause = file, cause


def read_cards(folder: Path) -> Cards:
    with _table_in(folder / "cards.toml") as table:
        return parse_cards(table)


def read_charts(folder: Path) -> dict[str, Chart]:
    charts = {}
    for file in sorted(folder.glob("charts/*.toml")):
        with _table_in(file) as table:
            charts[file.stem] = parse_chart(file.stem, table)
    return charts


def read_questions(folder: Path, shared: Iterable[AnyFact], charts: Mapping[str, Chart]) -> dict[str, Question]:
    """By name. They may use the shared facts, and those of `facts.toml`, without declaring them."""
    facts = {fact.name: fact for fact in shared}
    for file in folder.glob("facts.toml"):
        with _table_in(file) as table:
            facts |= {name: parse_fact(name, declared) for name, declared in table.items()}
    questions = {}
    for file in sorted(folder.glob("questions/*.toml")):
        with _table_in(file) as table:
            questions[file.stem] = parse_question(f"{folder.name}/{file.stem}", table, facts, charts)
    return questions


@contextmanager
def _table_in(file: Path) -> Iterator[Table]:
    try:
        yield tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise DataFileError(file, error) from error
