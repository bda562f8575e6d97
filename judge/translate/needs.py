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
    id: str
    place: Place


def interface_needs() -> Iterator[Need]:
    for file in sorted([*paths.PACKAGE.rglob("*.py"), *paths.TEMPLATES.rglob("*.html")]):
        source = file.read_text(encoding="utf-8")
        for use in KEY_IN_SOURCE.finditer(source):
            yield Need(use[1] or use[2], Place(file, source.count("\n", 0, use.end()) + 1))
    for key in [*(f"basis.{basis}" for basis in BASES), *(f"origin.{origin}" for origin in ORIGINS)]:
        yield Need(key, Place(paths.TEMPLATES / "parts.html"))


def checker_needs() -> Iterator[Need]:
    for question in all_questions().values():
        code = question.rule.__code__
        place = Place(Path(code.co_filename), code.co_firstlineno)
        yield from (Need(unit_id, place) for unit_id in sorted(set(_question_needs(question))))


def _question_needs(question: Question) -> Iterator[str]:
    yield from question.passages
    keys = ["title", "summary", *(f"impossible.{key}" for key in set(contradictions(question, {})) if key)]
    for fact in question.facts:
        yield from fact.cites
        keys += [f"{fact.name}.label", f"{fact.name}.question"]
        if fact.named_under:
            yield from (f"{fact.named_under}/{value}" for value in fact.values)
        else:
            keys += [f"{fact.name}.is.{value}" for value in fact.values if isinstance(value, str)]
    for path in every_path(question):
        keys.append(f"outcome.{path.verdict.outcome or 'not-covered'}")
        for step in path.steps:
            keys.append(f"step.{step.key}")
            yield from step.cites
            yield from (value.passage for value in step.arguments.values() if isinstance(value, Title))
    yield from map(question.message, set(keys))
