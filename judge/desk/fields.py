"""The fields of a text that can be edited, and how what is typed into them becomes a unit."""

import re
import unicodedata
from dataclasses import replace
from typing import Any

from babel.messages.plurals import get_plural

from judge.errors import NotFoundError, UserError
from judge.library.snapshot import Library
from judge.library.units import BASES, CLUB_RULING, ORIGINS, Kind, Unit

LONGEST_LINE = 500
LONGEST_SLUG = 60
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def editable(library: Library, unit_id: str, lang: str) -> Unit:
    """The text in this language, or an empty one of the right shape."""
    source = library.require_source(unit_id)
    blank = Unit(source.id, source.kind, source.game, lang, "", origin="coined" if source.origin else "")
    if source.plural_forms:
        plural = get_plural(lang.replace("-", "_"))
        blank = replace(blank, plural_forms=("",) * plural.num_plurals, plural_rule=plural.plural_expr)
    return library.exact(unit_id, lang) or replace(blank, book=source.book)


def tidy(text: str) -> str:
    """Line ends, trailing spaces and decomposed accents are an editor's doing."""
    lines = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join([*(line.rstrip() for line in lines[:-1]), lines[-1]])


def one_line(text: str, field: str) -> str:
    line = " ".join(re.split(r"[ \t\n]+", tidy(text).strip()))
    if len(line) > LONGEST_LINE or UNPRINTABLE.search(line):
        raise UserError("error.text", field=field, most=LONGEST_LINE)
    return line


def with_fields(library: Library, unit: Unit, fields: dict[str, str]) -> Unit:
    """`fields` are named as in `fields_of`. Those left out stay as they are."""
    source = library.source(unit.id) or unit
    # A separator such as ", " is its spaces.
    keeps_spaces = unit.kind == "message" and source.text != source.text.strip()

    def prose(name: str) -> str:
        if name not in fields:
            return fields_of(unit)[name]
        return tidy(fields[name]) if keeps_spaces else tidy(fields[name]).strip()

    if unit.plural_forms:
        forms = tuple(prose(f"form-{number}") for number in range(len(unit.plural_forms)))
        return replace(unit, text=forms[0], plural_forms=forms)
    if unit.kind in ("message", CLUB_RULING):
        return replace(unit, text=prose("text"))
    lines: dict[str, Any] = {
        name: one_line(fields[name], name) for name in ("title", "reading", "also", "origin") if name in fields
    }
    if (unit.kind == "term" or unit.origin) and (origin := lines.get("origin", unit.origin)) not in ORIGINS:
        raise UserError("error.value", fact="origin", value=origin, values=", ".join(ORIGINS))
    if "aliases" in fields:
        aliases = map(str.strip, re.split("[,、]", one_line(fields["aliases"], "aliases")))
        lines["aliases"] = tuple(filter(None, aliases))
    return replace(unit, text=prose("text"), **lines)


def fields_of(unit: Unit) -> dict[str, str]:
    """All that can be edited, by the names that forms and exchanged files use."""
    if unit.plural_forms:
        return {f"form-{number}": form for number, form in enumerate(unit.plural_forms)}
    if unit.kind in ("message", CLUB_RULING):
        return {"text": unit.text}
    fields = {"text": unit.text, "title": unit.title, "aliases": ", ".join(unit.aliases), "reading": unit.reading}
    return fields | {"also": unit.also, "origin": unit.origin} if unit.kind == "term" or unit.origin else fields


def new_entry(library: Library, kind: Kind, rule_id: str, title: str, text: str, basis: str, mark: str) -> Unit:
    """An FAQ entry or a term, in its game's source language. It cites what its rule cites, and `mark` ends its id."""
    rule = library.require_source(rule_id)
    # What is added to a shipped game may go into its files, where no book could be referred to.
    if rule.kind != "passage" or (rule.book and not library.addition(rule.game)):
        raise NotFoundError("error.passage", id=rule_id)
    words = re.findall("[a-z0-9]+", unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower())
    slug = f"{'-'.join(words[:5])[:LONGEST_SLUG]}-{mark}".lstrip("-")
    lang = library.require_game(rule.game).source_language
    entry = Unit(f"{rule.game}/{kind}/{slug}", kind, rule.game, lang, "", rule=rule.id)
    basis = basis if basis in BASES else "reading"
    entry = replace(entry, origin="coined") if kind == "term" else replace(entry, basis=basis, authority=rule.authority)
    return with_fields(library, entry, {"title": title, "text": text})
