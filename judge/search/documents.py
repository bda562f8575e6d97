"""What is indexed of a text: a field for each zone and kind of term, and what a result shows of it."""

import re
from typing import NamedTuple, get_args

from judge.library import markup
from judge.library.units import Unit
from judge.search import analysis
from judge.search.everyday_words import everyday_words
from judge.search.highlighting import Highlightable

ZONES = ("title", "aliases", "body", "context")
KINDS = get_args(analysis.TermKind)
FIELDS = [f"{zone}_{kind}" for zone in ZONES for kind in KINDS]
SPELLINGS = "spellings"
SHOWN = "shown"
DIVISION_NAMES = {
    "part": ("parte {}", "part {}", "título {}", "第{}部", "第{}編"),
    "chapter": ("capítulo {}", "cap {}", "chapter {}", "第{}章", "{}章"),
    "section": ("sección {}", "section {}", "第{}節", "{}節"),
    "article": ("artículo {}", "article {}", "art {}", "regla {}", "rule {}", "第{}条", "{}条"),
}
"""A book may have both a chapter 2 and an article 2."""


class Shown(NamedTuple):
    title: Highlightable
    body: Highlightable


def document(unit: Unit, spellings_seen: set[str]) -> tuple[dict[str, list[str]], Shown]:
    """The terms of each field. A spelling is listed only with the first text that has it."""
    other_names = [unit.also, unit.reading, *unit.aliases]
    zones = {"title": unit.title, "aliases": "\n".join(other_names), "body": markup.to_plain(unit.text)}
    asked_with = everyday_words(f"{unit.title}\n{zones['body']}", unit.lang) if unit.book and not unit.club else ""
    zones["context"] = "\n".join([*unit.titles_above, asked_with])
    # Words that only open the text should not count as a title too.
    is_untitled = bool(unit.book) and markup.is_opening_of(unit.title, unit.text)
    tokens = {zone: list(analysis.tokens(text, unit.lang)) for zone, text in zones.items()}
    terms: dict[str, list[str]] = {SPELLINGS: []}
    for zone, text in zones.items():
        for term, start, end in [] if zone == "title" and is_untitled else tokens[zone]:
            terms.setdefault(f"{zone}_{term.kind}", []).append(term.text)
            if term.kind == "word" and (seen := f"{text[start:end]}={term.text}") not in spellings_seen:
                spellings_seen.add(seen)
                written = re.sub(r"[\s=]", "", text[start:end]).lower()
                terms[SPELLINGS].append(f"{analysis.name_key(written)}={term.text}={written}")
    # "Granja de cabras (山羊牧場)" goes by either half.
    titles = [unit.number, analysis.dotted(unit.number), unit.title, unit.reading, *re.split(r"[()（）]", unit.title)]
    titles += [name.format(unit.number) for name in DIVISION_NAMES.get(unit.division, ())]
    terms["title_name"] = sorted({analysis.name_key(title) for title in titles})
    terms["aliases_name"] = sorted({analysis.name_key(name) for name in [unit.also, *unit.aliases]})
    title, body = (Highlightable.of(zones[zone], tokens[zone]) for zone in ("title", "body"))
    if (running := markup.to_running_text(unit.text)) != zones["body"]:
        body = Highlightable.of(running, analysis.tokens(running, unit.lang))
    if unit.kind == "term" and unit.aliases:
        # A term is often found by another name for it, so its snippet can show those.
        names = f"({', '.join(unit.aliases)})"
        body = body.followed_by(" ", Highlightable.of(names, analysis.tokens(names, unit.lang)))
    return {field: " ".join(found).split() for field, found in terms.items()}, Shown(title, body)
