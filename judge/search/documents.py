"""What is indexed of a text: a field for each zone and kind of term."""

import re

from judge.library import markup
from judge.library.units import Unit
from judge.search import analysis

ZONES = ("title", "aliases", "body")
FIELDS = [f"{zone}_{kind}" for zone in ZONES for kind in ("word", "pair", "sound", "name")]
SPELLINGS = "spellings"


def document(unit: Unit, spellings_seen: set[str]) -> dict[str, list[str]]:
    """The terms of each field. A spelling is listed only with the first text that has it."""
    other_names = [unit.also, unit.reading, *unit.aliases]
    zones = {"title": unit.title, "aliases": "\n".join(other_names), "body": markup.to_plain(unit.text)}
    terms: dict[str, list[str]] = {SPELLINGS: []}
    for zone, text in zones.items():
        for term, start, end in analysis.tokens(text, unit.lang):
            terms.setdefault(f"{zone}_{term.kind}", []).append(term.text)
            if term.kind == "word" and (seen := f"{text[start:end]}={term.text}") not in spellings_seen:
                spellings_seen.add(seen)
                written = re.sub(r"[\s=]", "", text[start:end]).lower()
                terms[SPELLINGS].append(f"{analysis.name_key(written)}={term.text}={written}")
    # "Granja de cabras (山羊牧場)" goes by either half.
    titles = [unit.number, unit.title, unit.reading, *re.split(r"[()（）]", unit.title)]
    terms["title_name"] = sorted({analysis.name_key(title) for title in titles})
    terms["aliases_name"] = sorted({analysis.name_key(name) for name in [unit.also, *unit.aliases]})
    return {field: " ".join(found).split() for field, found in terms.items()}
