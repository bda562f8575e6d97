"""The messages and passages that the program refers to, and from where."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import get_args

from judge import paths
from judge.checker import AnyFact, Question, Title
from judge.checker.cards import Cards
from judge.checker.charts import Chart
from judge.checker.facts import EXCEPTIONS, spell
from judge.checker.rule_paths import Path as RulePath
from judge.checker.rule_paths import contradictions, every_path
from judge.games.catalogue import Catalogue
from judge.library.book_pictures import Doubt
from judge.library.content_folder import Content
from judge.library.units import BASES, CLUB_RULING, NATURES, ORIGINS, READING, FileLine, Game
from judge.tabletop import TableGame, Who

# The interface's keys are always written out where they are used, so that this finds them.
# A table's `words` say the game's own messages instead.
KEY_IN_SOURCE = re.compile(
    r"""(?<!words\.)\b(?:say|t|[A-Z]\w+Error|__init__)\(\s*["']([a-z]+\.[a-z0-9.-]+)["']|["'](lint\.[a-z-]+)["']"""
)

# Except for these, which are picked by a value.
KEY_FAMILIES = {
    "basis": (*BASES, "edited"),
    "nature": (*NATURES, READING),
    "step": ("published", "amended", "corrected", "withdrawn"),
    "origin": ORIGINS,
    "words": ("cues",),
    "doubt": get_args(Doubt),
    "dropped": ("control", "struck", "hidden"),
    "player": ("label", "question"),
    "change": ("added", "changed", "removed"),
    "kind": ("passage", "faq", "term", CLUB_RULING, "message"),
    "status": ("untranslated", "stale", "upgraded", "failing", "waiting", "approved"),
    "row": ("changed", "unchanged", "conflict", "unmatched", "refused"),
    "field": ("title", "text", "aliases", "reading", "also", "origin"),
}


@dataclass(frozen=True)
class Need:
    ids: tuple[str, ...]
    """Any one of them will do."""
    place: FileLine


def _uses(file: Path, pattern: re.Pattern[str]) -> Iterator[tuple[str, FileLine]]:
    source = file.read_text(encoding="utf-8")
    for use in pattern.finditer(source):
        yield use[use.lastindex or 0], FileLine(file, source.count("\n", 0, use.end()) + 1)


def needs(content: Content, games: Catalogue) -> Iterator[Need]:
    yield from chain(interface_needs(), checker_needs(games), table_needs(games))
    for game in content.games.values():
        yield from game_needs(game)


def game_needs(game: Game) -> Iterator[Need]:
    assert game.place
    for key in ["game.title", "game.summary", *(f"document.{document}" for document in game.documents)]:
        yield Need((f"{game.id}:{key}",), game.place)
    yield from [Need((game.outside,), game.place)] if game.outside else []
    for chart in game.charts:
        place = FileLine(game.place.file.parent / "charts" / f"{chart.name}.toml")
        yield from (Need((unit_id,), place) for unit_id in _chart_needs(game.id, chart))
    place = FileLine(game.place.file.parent / "cards.toml")
    yield from (Need((unit_id,), place) for unit_id in sorted(set(_card_needs(game.id, game.cards))))


def _card_needs(game: str, cards: Cards) -> Iterator[str]:
    for card in cards.by_slug.values():
        yield from (cards.passage, f"{cards.passage}/{card.slug}")
        for name, figure in (*card.figures.items(), *card.differs.items()):
            yield f"{game}:card.{name}"
            under = f"{cards.named_under[name]}/" if name in cards.named_under else f"{game}:card.{name}."
            yield from (f"{under}{value}" for value in figure if isinstance(value, str))


def _chart_needs(game: str, chart: Chart) -> Iterator[str]:
    yield chart.passage
    yield from (f"{game}:chart.{chart.name}.column.{column}" for column in chart.columns if column != "result")
    results = {cell for row in chart.rows for column in chart.columns if isinstance(cell := row.cells[column], str)}
    for result in sorted(results):
        yield f"{game}:chart.{chart.name}.{result}"
        yield from [f"{chart.named_under}/{result}"] if chart.named_under else []


def interface_needs() -> Iterator[Need]:
    for file in sorted(
        {*paths.PACKAGE.rglob("*.py"), *paths.PACKAGE.rglob("*.html"), *paths.TEMPLATES.rglob("*.html")}
    ):
        yield from (Need((key,), place) for key, place in _uses(file, KEY_IN_SOURCE))
    for prefix, names in KEY_FAMILIES.items():
        yield from (Need((f"{prefix}.{name}",), FileLine(Path(__file__))) for name in names)


def checker_needs(games: Catalogue) -> Iterator[Need]:
    for question in games.questions.values():
        code = question.rule.__code__
        place = FileLine(Path(code.co_filename), code.co_firstlineno)
        yield from (Need(ids, place) for ids in needed_by(question, list(every_path(question))))


def needed_by(question: Question, all_paths: list[RulePath]) -> list[tuple[str, ...]]:
    facts = (*question.facts, *question.derived)
    needed = {ids for fact in facts for ids in fact_needs(fact, question.fact_messages)}
    needed |= {question.step_messages(step) for path in all_paths for step in path.steps}
    return sorted(needed | {(unit_id,) for unit_id in _question_needs(question, all_paths)})


def table_needs(games: Catalogue) -> Iterator[Need]:
    for game in games.tables.values():
        folder = Path(game.start.__code__.co_filename).parent
        for file in sorted([*folder.glob("*.py"), *folder.glob("*.html")]):
            for key, place in _uses(file, re.compile(rf"""["'](table\.[a-z.-]+|{game.id}/[a-z/-]+)["']""")):
                yield Need((key if "/" in key else f"{game.id}:{key}",), place)
        yield from (Need(ids, FileLine(folder / "__init__.py")) for ids in sorted(set(_declared_needs(game))))


def _declared_needs(game: TableGame) -> Iterator[tuple[str, ...]]:
    keys = [f"track.{topic}" for topic in game.tracking]
    keys += [f"subject.{kind}" for kind in game.facts.keys() - {"table", "player", "pair"}]
    for fact in chain(*game.facts.values()):
        yield from fact_needs(fact, game.fact_messages)
    for binding in game.question_bindings.values():
        for role in binding.about:
            yield from fact_needs(role, binding.question.fact_messages)
    for kind in game.events:
        keys += [f"event.{kind.name}.button"] if kind.listed else []
        keys += [kind.sentence({})] if kind.worded_by in (None, *kind.optional) else []
        for fact in kind.fields:
            keys += [kind.sentence({fact.name: value}) for value in fact.values if fact.name == kind.worded_by]
            yield from fact_needs(fact, partial(game.fact_messages, kind=kind.name), ("question",))
    yield from ((f"{game.id}:{key}",) for key in keys)


def fact_needs(
    fact: AnyFact, messages: Callable[[AnyFact, str], Iterable[str]], keys: tuple[str, ...] = ("label", "question")
) -> Iterator[tuple[str, ...]]:
    yield from ((cite,) for cite in fact.cites)
    yield from (tuple(messages(fact, key)) for key in keys)
    for value in fact.values:
        if fact.usual and value not in fact.usual and value is not True:
            yield tuple(messages(fact, f"if.{spell(value)}"))
        if isinstance(value, str) and not isinstance(fact, Who):
            passage = [f"{fact.named_under}/{value}"] if fact.named_under else []
            yield (*passage, *messages(fact, f"is.{value}"))


def _question_needs(question: Question, all_paths: list[RulePath]) -> Iterator[str]:
    yield from question.passages
    yield from (
        f"{question.game}:screen.{fact.screen}" for fact in question.facts if fact.screen not in ("", EXCEPTIONS)
    )
    if question.moment:
        yield f"{question.game}:moment.{question.moment}"
    keys = {"title", "summary", *(f"impossible.{key}" for key in contradictions(question, {}) if key)}
    for example in question.examples:
        keys.add(f"example.{example.key}")
        yield example.passage
    for path in all_paths:
        keys.add(f"outcome.{path.verdict.outcome or 'not-covered'}")
        for step in path.steps:
            yield from step.cites
            yield from (value.passage for value in step.arguments.values() if isinstance(value, Title))
    yield from map(question.message, keys)
