"""Makes the questions and the table of a game that is only data. The files may be a stranger's."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath

from judge.checker import AnyFact, Question
from judge.checker.charts import Chart, parse_chart
from judge.checker.data_questions import parse_question
from judge.checker.data_values import parse_fact
from judge.checker.declarations import DeclarationError, Table, require, require_keys, within
from judge.checker.effort import TooHardError, allowing
from judge.checker.facts import UNKNOWN
from judge.tabletop import TableGame
from judge.tabletop.plain import kept_for, plain_table
from judge.tabletop.state import SEATS

MOST_QUESTIONS = 100
MOST_FACTS = 40
"""Of one question, and as many derived values. A table keeps twice as many."""
MOST_ROWS = 300
LARGEST_NUMBER = 1_000_000
LONGEST_LINE = 2_000
EFFORT_TO_LOAD = 5_000_000

SETTINGS = {"version": str, "author": str, "licence": str}
SETTING_OPTIONS = {"players": dict, "moments": list, "documents": dict}
WORD = re.compile(r"\$?[a-z0-9][a-z0-9_/+-]{0,119}")
FACT_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
VALUE_NAME = re.compile(r"(?!.*-or-)[a-z0-9][a-z0-9_-]{0,59}")
TAKEN_NAMES = ("lang", "beside", "change", "sealed", "typed", "since", "player", "question")
"""An address or a cue already means something else by them."""


class DataMistakes(Exception):
    def __init__(self, by_file: dict[str, DeclarationError]) -> None:
        self.by_file = by_file


def read_table(text: str) -> Table:
    # The parser's time grows with the square of a dotted key's length.
    for number, line in enumerate(text.split("\n"), 1):
        require(len(line) <= LONGEST_LINE, "lint.long-line", line=number, most=LONGEST_LINE)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        raise DeclarationError("lint.toml", line=int(found[1]) if found else text.count("\n") or 1) from None


def read_words(text: str) -> Table:
    """A file that holds no prose. Its words end up in addresses and message ids, so they have to be plain."""
    table = read_table(text)
    waiting: list[object] = [table]
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict | list):
            waiting += [*item, *item.values()] if isinstance(item, dict) else item
        elif isinstance(item, int):
            require(abs(item) <= LARGEST_NUMBER, "lint.large-number", name=item, most=LARGEST_NUMBER)
        else:
            require(isinstance(item, str) and WORD.fullmatch(item), "lint.bad-name", name=item)
    return table


def load_data_game(game: str, files: Mapping[str, str]) -> TableGame:
    """`files` are by their path beside `game.toml`. It raises `DataMistakes`, with the first of each file."""
    mistakes: dict[str, DeclarationError] = {}

    @contextmanager
    def reading(path: str) -> Iterator[None]:
        try:
            yield
        except DeclarationError as error:
            mistakes.setdefault(path, error)
        except TooHardError:
            raise DataMistakes(mistakes | {path: DeclarationError("lint.too-hard")}) from None

    def under(folder: str) -> dict[str, str]:
        return {path: PurePosixPath(path).stem for path in sorted(files) if path.startswith(f"{folder}/")}

    charts: dict[str, Chart] = {}
    shared: dict[str, AnyFact] = {}
    questions: list[Question] = []
    by_name: dict[str, AnyFact] = {}
    with allowing(EFFORT_TO_LOAD):
        with reading("game.toml"):
            players, moments = _settings(read_table(files["game.toml"]))
        with reading("facts.toml"):
            for name, declared in read_words(files.get("facts.toml", "")).items():
                shared[name] = parse_fact(name, declared)
                _admit(shared[name], by_name)
        for path, name in under("charts").items():
            with reading(path):
                charts[name] = parse_chart(name, read_words(files[path]))
        # Every question that uses a broken file would only echo its mistake.
        for path, name in {} if mistakes else under("questions").items():
            with reading(path):
                require(len(questions) < MOST_QUESTIONS, "lint.too-many", name="questions", most=MOST_QUESTIONS)
                questions.append(_question(f"{game}/{name}", read_words(files[path]), shared, charts, moments))
                for fact in questions[-1].facts:
                    _admit(fact, by_name)
    if mistakes:
        raise DataMistakes(mistakes)
    order = list(dict.fromkeys([*moments, *(question.moment for question in questions if question.moment), None]))
    questions.sort(key=lambda question: order.index(question.moment))
    return plain_table(game, players, by_name.values(), questions)


def _settings(table: Table) -> tuple[range, list[str]]:
    require_keys(table, SETTINGS, SETTING_OPTIONS)
    with within("players"):
        players = table.get("players", {"from": 1, "to": len(SEATS)})
        require_keys(players, {"from": int, "to": int}, {})
        require(1 <= players["from"] <= players["to"] <= len(SEATS), "lint.players", most=len(SEATS))
    return range(players["from"], players["to"] + 1), table.get("moments", [])


def _question(
    question_id: str, table: Table, shared: Mapping[str, AnyFact], charts: Mapping[str, Chart], moments: list[str]
) -> Question:
    for key in ("facts", "fact", "derived"):
        is_long = isinstance(table.get(key), dict | list) and len(table[key]) > MOST_FACTS
        require(not is_long, "lint.too-many", name=key, most=MOST_FACTS)
    for key in ("row", "outcomes", "example", "impossible"):
        is_long = isinstance(table.get(key), dict | list) and len(table[key]) > MOST_ROWS
        require(not is_long, "lint.too-many", name=key, most=MOST_ROWS)
    question = parse_question(question_id, table, shared, charts)
    is_listed = not moments or question.moment in (*moments, None)
    require(is_listed, "lint.not-one-of", name=question.moment, names=", ".join(moments))
    return replace(question, is_bounded=True)


def _admit(fact: AnyFact, by_name: dict[str, AnyFact]) -> None:
    """A table matches facts by name, so two that differ would answer for each other."""
    with within(f"fact {fact.name}"):
        require(FACT_NAME.fullmatch(fact.name), "lint.bad-name", name=fact.name)
        require(fact.name not in TAKEN_NAMES, "lint.name-taken", name=fact.name)
        for value in (value for value in fact.values if isinstance(value, str)):
            require(VALUE_NAME.fullmatch(value), "lint.bad-name", name=value)
            require(value != UNKNOWN, "lint.name-taken", name=value)
        require(not (fact.secret and kept_for(fact) == "table"), "lint.table-secret")
        require(not (fact.is_reading and (fact.secret or fact.per)), "lint.kept-reading")
        first = by_name.setdefault(fact.name, fact)
        if any(kept_for(one) or one.is_reading for one in (first, fact)):
            require(_meaning(first) == _meaning(fact), "lint.fact-differs", name=fact.name)
        if first is fact and kept_for(fact):
            kept = sum(bool(kept_for(one)) for one in by_name.values())
            require(kept <= 2 * MOST_FACTS, "lint.too-many", name="per", most=2 * MOST_FACTS)


def _meaning(fact: AnyFact) -> object:
    return repr(fact.values), fact.secret, fact.default, kept_for(fact)
