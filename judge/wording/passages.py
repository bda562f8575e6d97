"""A passage, and what a reader must be told about the text that they are served."""

from functools import reduce

from judge.library import markup
from judge.library.chart_tables import with_charts
from judge.library.units import Unit
from judge.library.voice import Voice
from judge.wording import Json
from judge.wording.citations import citations
from judge.wording.club_rulings import current_wording, ruling_label, rulings_json


def passage_url(unit_id: str) -> str:
    return f"/rules/{unit_id}"


def caveat(voice: Voice, unit: Unit, wanted: str | None = None) -> str:
    """What a reader must be told about the text served for the wanted language, if anything."""
    untranslated = voice.say("passage.untranslated") if _is_untranslated(voice, unit, wanted) else ""
    stale = voice.say("passage.stale") if voice.library.is_stale(unit) else ""
    edited = voice.say("passage.edited") if voice.library.is_edited_here(unit.id) else ""
    return reduce(voice.sentences, filter(None, [edited, untranslated, stale])) if edited or untranslated else stale


def marks(voice: Voice, unit: Unit, wanted: str | None = None) -> list[str]:
    """The same in a word or two, for where the text is only named or quoted."""
    found = [voice.say("mark.untranslated")] if _is_untranslated(voice, unit, wanted) else []
    found += [voice.say("mark.stale")] if voice.library.is_stale(unit) else []
    return [*found, voice.say("basis.edited")] if voice.library.is_edited_here(unit.id) else found


def text_language(voice: Voice, unit: Unit) -> str:
    """A translation of only the title still has its source's text."""
    source = voice.library.source(unit.id)
    return source.lang if source and unit.has_body_of(source) else unit.lang


def _is_untranslated(voice: Voice, unit: Unit, wanted: str | None) -> bool:
    """A passage of a paired book is not: its edition in that language is beside it."""
    lang = wanted or voice.lang
    is_other = {unit.lang, text_language(voice, unit)} != {lang}
    return is_other and all(edition.lang != lang for edition in voice.library.editions(unit.id, lang))


def cites_only_its_rule(voice: Voice, unit: Unit) -> bool:
    rule = voice.library.source(unit.rule)
    return unit.kind == "faq" and rule is not None and rule.authority == unit.authority


def basis_of(voice: Voice, unit: Unit) -> str:
    return "edited" if voice.library.is_edited_here(unit.id) else unit.basis


def served(voice: Voice, unit_id: str) -> Unit:
    unit = voice.library.entry(unit_id, voice.lang)
    return current_wording(voice, unit) if unit.club else unit


def passage_json(voice: Voice, unit_id: str) -> Json:
    unit = served(voice, unit_id)
    return {
        "id": unit.id,
        "lang": unit.lang,
        "title": ruling_label(voice, unit) if unit.club else unit.title,
        "text": markup.literal(unit.text) if unit.club else with_charts(voice, unit),
        "kind": unit.kind,
        "game": unit.game,
        "rule": unit.rule_id,
        "number": unit.number or None,
        "page": unit.page or None,
        "basis": basis_of(voice, unit) or None,
        "authority": citations(voice, unit),
        "club_rulings": rulings_json(voice, voice.library.club.shown_on(unit)),
        "stale": voice.library.is_stale(unit),
        "warning": caveat(voice, unit) or None,
        "url": passage_url(unit.id),
    }
