"""The club's rulings in a reader's language."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from judge.checker.deciding import Ruling
from judge.library.units import Unit
from judge.library.voice import Voice
from judge.wording import Json
from judge.wording.caveats import CarefulVoice
from judge.wording.club_bearing import leaves_no_doubt, on_every_verdict, on_verdict, rests_on


@dataclass(frozen=True)
class AboveVerdict:
    answers: list[Unit]
    """Where the rules are silent, those that may speak to this very point."""
    is_sure: bool
    """Whether they can be about no other point."""
    others: list[Unit]
    covered: list[Unit]
    """Those that only a secret makes bear on it."""


def above_verdict(voice: Voice, ruling: Ruling, is_secret: bool) -> AboveVerdict:
    question = ruling.answers.question
    always, particular = on_every_verdict(voice.library, question), on_verdict(voice.library, ruling)
    shown = always if is_secret else [*always, *particular]
    answers = []
    if shown and ruling.verdict and not ruling.verdict.outcome:
        cited = set() if is_secret else set(map(voice.library.rule_behind, rests_on(ruling)))
        typed = (unit for unit in shown if not unit.decision.reading)
        answers = [unit for unit in typed if unit.decision.question or cited.intersection(unit.decision.passages)]
    sure = [unit for unit in answers if leaves_no_doubt(question, unit)]
    answers = sure or answers
    others = [unit for unit in shown if unit not in answers]
    return AboveVerdict(answers, bool(sure), others, particular if is_secret else [])


def current_wording(voice: Voice, ruling: Unit) -> Unit:
    """A translation from before an amendment may say the opposite, so the source is given in its place."""
    source = voice.library.source(ruling.id) or ruling
    versions = filter(None, (voice.library.exact(ruling.id, lang) for lang in voice.languages))
    return next((unit for unit in versions if not (voice.library.is_stale(unit) or unit.has_body_of(source))), source)


def ruling_caveat(voice: Voice, shown: Unit) -> str:
    if shown.lang == voice.lang:
        return ""
    own = voice.library.exact(shown.id, voice.lang)
    return (
        voice.say("club.amended-untranslated")
        if own and voice.library.is_stale(own)
        else voice.say("mark.untranslated")
    )


def ruling_label(voice: Voice, ruling: Unit) -> str:
    return voice.say("club.label", nature=voice.say(f"nature.{ruling.decision.nature}"))


def day_of(moment: str) -> str:
    """Where the server is."""
    return datetime.fromisoformat(moment).astimezone().date().isoformat()


def question_title(voice: Voice, question_id: str) -> str:
    """Its id will do for one that is gone."""
    return CarefulVoice.of(voice).optional(f"{question_id.replace('/', ':', 1)}.title") or question_id


def only_rule(voice: Voice, ruling: Unit) -> Unit | None:
    """None if it is on a question, on a dispute that runs through several rules, or on a rule that is gone."""
    return voice.library.get(ruling.subject_id, voice.lang) if len(ruling.decision.passages) == 1 else None


def subject_title(voice: Voice, ruling: Unit) -> str:
    if ruling.decision.question:
        return question_title(voice, ruling.decision.question)
    if rule := only_rule(voice, ruling):
        return rule.heading
    return voice.say("club.readings") if ruling.decision.reading else voice.say("club.rule-is-gone")


def in_reading_order(voice: Voice, game: str) -> list[Unit]:
    """A game's rulings as its rules come, and on one rule the latest first."""
    rulings = voice.library.club.of_game(game)
    places = {unit.id: place for place, unit in enumerate(voice.library.sources() if rulings else ())}
    return sorted(rulings, key=lambda unit: places.get(unit.rule, len(places)))


def rulings_json(voice: Voice, rulings: Iterable[Unit]) -> list[Json]:
    return [club_ruling_json(voice, ruling) for ruling in rulings]


def verdict_rulings_json(voice: Voice, ruling: Ruling) -> list[Json]:
    library = voice.library
    if not library.club:
        return []
    return rulings_json(voice, [*on_every_verdict(library, ruling.answers.question), *on_verdict(library, ruling)])


def club_ruling_json(voice: Voice, ruling: Unit) -> Json:
    shown, decision = current_wording(voice, ruling), ruling.decision
    return {
        "id": ruling.id,
        "text": shown.text,
        "lang": shown.lang,
        "by": decision.by,
        "date": day_of(decision.at),
        "kind": decision.nature,
        "title": subject_title(voice, ruling),
        "game": ruling.game,
        "rules": list(decision.passages),
        "entry": decision.entry or None,
        "question": decision.question or None,
        "reading": decision.reading and {"fact": decision.reading.fact, "value": decision.reading.value},
        "warning": ruling_caveat(voice, shown) or None,
    }


def club_lines(voice: Voice, rulings: Iterable[Json]) -> list[str]:
    """For a terminal, from their JSON."""
    lines = []
    for ruling in rulings:
        label = voice.say("club.label", nature=voice.say(f"nature.{ruling['kind']}"))
        warning = f" [{ruling['warning']}]" if ruling["warning"] else ""
        lines.append(f"{label} · {ruling['title']} · {ruling['by']} · {ruling['date']} · {ruling['id']}{warning}")
        lines += (f"│ {line}" for line in ruling["text"].split("\n"))
    return lines
