"""Which of the club's rulings bear on a question, and on one verdict of it.

The rules that a verdict cites can name a secret character. So only `on_verdict` looks at the answers, and what it
returns is as private as the reasons are. The rest depends on the question alone.
"""

from collections.abc import Iterable
from dataclasses import replace
from threading import Lock

from cachetools import LRUCache, cached

from judge.checker import AnyFact, Question, Value
from judge.checker.deciding import Ruling
from judge.checker.rule_paths import every_path
from judge.library.snapshot import Library
from judge.library.units import Unit


def on_every_verdict(library: Library, question: Question) -> list[Unit]:
    """Those on the question itself, then those on its rules, apart from the cards that it is only sometimes about."""
    rulings = library.club.of_game(question.game)
    if not rulings:
        return []
    cards, lists = library.games[question.game].cards, {fact.named_under for fact in question.facts}
    rules = {rule for rule in question.passages if not (cards.shown_on(rule) or rule.rpartition("/")[0] in lists)}
    return [*library.club.on_question(question.id), *_on(library, rulings, rules, ())]


def on_some_verdicts(library: Library, question: Question) -> list[Unit]:
    """All the others that the question can come to rest on."""
    rulings = _others(library, question)
    if not rulings:
        return []
    named = {f"{fact.named_under}/{value}" for fact in question.facts if fact.named_under for value in fact.values}
    readings = [fact for fact in question.facts if fact.is_reading]
    cites = {*citations_of(question), *named, *(cite for fact in readings for cite in fact.cites)}
    return _on(library, rulings, cites, readings)


def on_verdict(library: Library, ruling: Ruling) -> list[Unit]:
    """Of those others, the ones that this verdict rests on."""
    rulings = _others(library, ruling.answers.question)
    return _on(library, rulings, rests_on(ruling), disputes_in(ruling)) if rulings else []


def on_rules(library: Library, game: str, cites: Iterable[str], question: Question | None = None) -> list[Unit]:
    """For what a table says without asking: an announcement, an objection or a prompt."""
    always = on_every_verdict(library, question) if question else []
    cited = _on(library, library.club.of_game(game), set(cites), ())
    return [*always, *(unit for unit in cited if unit not in always)]


def rests_on(ruling: Ruling) -> set[str]:
    """The rules that it cites, and the cards that it is about."""
    known = ruling.answers.exact
    named = (fact for fact in ruling.answers.question.facts if fact.named_under and fact.name in known)
    return {
        *(cite for step in ruling.steps for cite in step.cites),
        *(cite for partly in ruling.partly_known for cite in partly.cites),
        *(ruling.either_way.cites if ruling.either_way else ()),
        *(cite for other in ruling.alternatives for cite in other.fact.cites),
        *(f"{fact.named_under}/{known[fact.name]}" for fact in named),
    }


def disputes_in(ruling: Ruling) -> list[AnyFact]:
    """The readings on which the verdict hangs, and those of the club's on which only a reason does."""
    question, deciding = ruling.answers.question, {other.fact.name for other in ruling.alternatives}
    read = {name for step in ruling.steps for name in step.rests_on if name in question.followed}
    return [fact for fact in question.facts if fact.name in deciding or fact.name in read]


def followed_in(ruling: Ruling) -> list[tuple[AnyFact, Value]]:
    """Of those, the ones on which it takes the club's side."""
    followed = ruling.answers.question.followed
    chosen = [(fact, followed[fact.name]) for fact in disputes_in(ruling) if fact.name in followed] if followed else []
    return [(fact, value) for fact, value in chosen if ruling.answers.known[fact.name] == value]


# A table's narrowed question, and one that follows a club, cite nothing that the plain one could not.
@cached(LRUCache(1024), key=lambda question: (question.id, question.rule), lock=Lock())
def citations_of(question: Question) -> frozenset[str]:
    paths = every_path(replace(question, remaining={}) if question.remaining else question)
    return frozenset([*question.passages, *(cite for path in paths for step in path.steps for cite in step.cites)])


def leaves_no_doubt(question: Question, ruling: Unit) -> bool:
    """Whether it can only be about the point on which a verdict is silent. Nothing here reads its text."""
    return bool(ruling.decision.question) and silent_points(question) == 1


@cached(LRUCache(1024), key=lambda question: (question.id, question.rule), lock=Lock())
def silent_points(question: Question) -> int:
    """On how many different points the question can end with no rule."""
    paths = every_path(replace(question, remaining={}) if question.remaining else question)
    return len({(step.key, step.cites) for path in paths if not path.verdict.outcome for step in path.steps[-1:]})


def _others(library: Library, question: Question) -> list[Unit]:
    always = on_every_verdict(library, question)
    return [unit for unit in library.club.of_game(question.game) if unit not in always]


def _on(library: Library, rulings: Iterable[Unit], cites: set[str], readings: Iterable[AnyFact]) -> list[Unit]:
    """The choice of a reading bears only where that reading does, whatever else cites its rules."""
    names, passages = {fact.name for fact in readings}, set(map(library.rule_behind, cites))

    def bears(ruling: Unit) -> bool:
        chosen = ruling.decision.reading
        return chosen.fact in names if chosen else not passages.isdisjoint(ruling.decision.passages)

    return list(filter(bears, rulings))
