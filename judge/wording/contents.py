"""A game's rules, FAQ and glossary, in the order and the groups in which pages list them."""

from collections import defaultdict

from judge.library.snapshot import Library
from judge.library.units import Unit
from judge.library.voice import Voice
from judge.search.analysis import name_key

# A Japanese index has one heading for each row of the syllabary.
KANA_ROWS = dict(zip("アカサタナハマヤラワ", "あかさたなはまやらわ", strict=True))


def by_parent(library: Library, passages: list[Unit]) -> dict[str | None, list[Unit]]:
    children: dict[str | None, list[Unit]] = defaultdict(list)
    for passage in passages:
        children[library.parent_id(passage.id)].append(passage)
    return children


def unit_above(voice: Voice, unit: Unit) -> Unit | None:
    """The rule that an entry hangs under, else the passage that it is part of."""
    return voice.library.get(unit.rule or voice.library.parent_id(unit.id) or "", voice.lang)


def faq_by_rule(voice: Voice, game: str) -> list[tuple[Unit | None, list[Unit]]]:
    """Last, with no rule, those whose book is gone or is not for this reader."""
    library, lang = voice.library, voice.lang
    sources = [unit for unit in library.sources() if unit.game == game]
    groups = [(unit.id, library.attached(unit.id, "faq", lang)) for unit in sources if unit.kind == "passage"]
    loose = [library.entry(unit.id, lang) for unit in sources if unit.kind == "faq" and not library.source(unit.rule)]
    return [(library.in_edition(rule, lang), entries) for rule, entries in [*groups, ("", loose)] if entries]


def faq_under(voice: Voice, unit: Unit) -> list[Unit]:
    """Paired editions have the same."""
    rule = voice.library.rule_behind(unit.id) if unit.kind == "passage" else unit.id
    return voice.library.attached(rule, "faq", voice.lang)


def texts_beside(voice: Voice, unit: Unit) -> list[Unit]:
    """A passage in the other books that have it."""
    library = voice.library
    twins = [*library.editions(unit.id, voice.lang), *library.attached(unit.id, "passage", voice.lang)]
    return list({twin.id: twin for twin in twins if twin.text}.values())


def rule_beside(voice: Voice, unit: Unit) -> Unit | None:
    """The rule that it hangs under, unless that is only itself in another edition."""
    rule = voice.library.in_edition(unit.rule, voice.lang)
    return None if rule and rule.book and unit.kind == "passage" else rule


def sorted_terms(voice: Voice, game: str) -> list[Unit]:
    return sorted(voice.library.of_game(game, "term", voice.lang), key=_sort_key)


def by_initial(terms: list[Unit]) -> dict[str, list[Unit]]:
    groups: dict[str, list[Unit]] = defaultdict(list)
    for term in terms:
        groups[_initial(term)].append(term)
    return groups


def _sort_key(term: Unit) -> str:
    return name_key(term.reading or term.title)


def _initial(term: Unit) -> str:
    first = _sort_key(term)[:1]
    if "ァ" <= first <= "ヺ":
        return KANA_ROWS[max((row for row in KANA_ROWS if row <= first), default="ア")]
    return "0–9" if first.isdigit() else first.upper() or "…"
