"""Reads passages, FAQ entries and glossary terms from Markdown. The format is in docs/content.md."""

import re
from collections.abc import Iterator
from pathlib import Path

from judge.library.units import Citation, FileLine, Kind, Problem, Unit

HEADING = re.compile(r"#{1,6}\s++(?P<title>.*?)\s*+(?:\{#(?P<id>[^}]*+)\})?\s*+")
FIELD = re.compile(r"(?P<name>[a-z]+):\s*+(?P<value>(?:.*\S)?)\s*")
FIELDS = {"number", "basis", "authority", "rule", "origin", "also", "aliases", "reading", "except", "from", "dismissed"}
ID = re.compile(r"[a-z0-9-]+(?:/[a-z0-9-]+)+")


def read_entries(file: Path, text: str, kind: Kind, game: str, lang: str) -> Iterator[Unit | Problem]:
    lines = text.split("\n")
    headings = {index: heading for index, line in enumerate(lines) if (heading := HEADING.fullmatch(line))}
    bounds = [*headings, len(lines)]
    if any(line.strip() for line in lines[: bounds[0]]):
        yield Problem(FileLine(file), "lint.text-before-heading")

    for (start, heading), end in zip(headings.items(), bounds[1:], strict=True):
        place = FileLine(file, start + 1)
        unit_id = heading["id"] or ""
        if not (ID.fullmatch(unit_id) and unit_id.startswith(f"{game}/")):
            yield Problem(place, "lint.bad-id", {"game": game})
            continue

        fields: dict[str, str] = {}
        body = start + 1
        while body < end and (field := FIELD.fullmatch(lines[body])):
            if field["name"] not in FIELDS or field["name"] in fields:
                yield Problem(FileLine(file, body + 1), "lint.bad-field", {"field": field["name"]})
            fields[field["name"]] = field["value"]
            body += 1
        while body < end and not lines[body].strip():
            body += 1

        yield Unit(
            unit_id,
            kind,
            game,
            lang,
            text="\n".join(lines[body:end]).rstrip(),
            title=heading["title"],
            made_from=fields.get("from", ""),
            number=fields.get("number", ""),
            basis=fields.get("basis", ""),
            authority=tuple(map(_citation, _split(fields.get("authority", ""), ";"))),
            rule=fields.get("rule", ""),
            aliases=tuple(_split(fields.get("aliases", ""), "[,、]")),
            reading=fields.get("reading", ""),
            also=fields.get("also", ""),
            origin=fields.get("origin", ""),
            exceptions=tuple(_split(fields.get("except", ""), "[,、]")),
            dismissed=tuple(_split(fields.get("dismissed", ""), ";")),
            place=place,
            text_line=body + 1,
        )


def _split(text: str, separator: str) -> list[str]:
    return [item.strip() for item in re.split(separator, text) if item.strip()]


def _citation(text: str) -> Citation:
    document, _, place = text.partition(" ")
    return Citation(document, place.strip())
