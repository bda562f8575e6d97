"""The messages and passages that the program refers to, and from where."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from judge import paths
from judge.checker import Question, Title
from judge.checker.paths import contradictions, every_path
from judge.games import all_questions
from judge.library.units import BASES, ORIGINS, Place

# The interface's keys are always written out where they are used, so that this finds them.
KEY_IN_SOURCE = re.compile(r"""\b(?:say|t|[A-Z]\w+Error)\(\s*["']([a-z]+\.[a-z0-9.-]+)["']|["'](lint\.[a-z-]+)["']""")


@dataclass(frozen=True)
class Need:
    ids: tuple[str, ...]
    """Any one of them will do."""
    place: Place


def interface_needs() -> Iterator[Need]:
    for file in sorted([*paths.PACKAGE.rglob("*.py"), *paths.TEMPLATES.rglob("*.html")]):
        source = file.read_text(encoding="utf-8")
        for use in KEY_IN_SOURCE.finditer(source):
            yield Need((use[1] or use[2],), Place(file, source.count("\n", 0, use.end()) + 1))
    for key in [*(f"basis.{basis}" for basis in BASES), *(f"origin.{origin}" for origin in ORIGINS)]:
        yield Need((key,), Place(paths.TEMPLATES / "parts.html"))


def checker_needs() -> Iterator[Need]:
    for question in all_questions().values():
        code = question.rule.__code__
        place = Place(Path(code.co_filename), code.co_firstlineno)
        needed = {*_fact_needs(question), *((unit_id,) for unit_id in _question_needs(question))}
        yield from (Need(ids, place) for ids in sorted(needed))


def _fact_needs(question: Question) -> Iterator[tuple[str, ...]]:
    for fact in question.facts:
        yield from ((cite,) for cite in fact.cites)
        yield question.fact_messages(fact, "label")
        yield question.fact_messages(fact, "question")
        for value in fact.values:
            if isinstance(value, str):
                passage = [f"{fact.named_under}/{value}"] if fact.named_under else []
                yield (*passage, *question.fact_messages(fact, f"is.{value}"))


def _question_needs(question: Question) -> Iterator[str]:
    yield from question.passages
    if question.moment:
        yield f"{question.game}:moment.{question.moment}"
    keys = {"title", "summary", *(f"impossible.{key}" for key in contradictions(question, {}) if key)}
    for example in question.examples:
        keys.add(f"example.{example.key}")
        yield example.passage
    for path in every_path(question):
        keys.add(f"outcome.{path.verdict.outcome or 'not-covered'}")
        for step in path.steps:
            keys.add(f"step.{step.key}")
            yield from step.cites
            yield from (value.passage for value in step.arguments.values() if isinstance(value, Title))
    yield from map(question.message, keys)
