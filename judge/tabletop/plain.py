"""A live table for a game that has no code: seats, and facts that the players set by hand."""

from collections.abc import Iterable

from judge.checker import AnyFact, Question
from judge.tabletop.game import TableGame
from judge.tabletop.state import TABLE


def kept_for(fact: AnyFact) -> str:
    """The kind of subject that a plain table keeps it for, if any. What lasts is kept without further saying."""
    return "" if fact.is_reading else fact.per or {"game": TABLE, "player": "player"}.get(fact.lasts, "")


def plain_table(game: str, player_counts: range, facts: Iterable[AnyFact], questions: Iterable[Question]) -> TableGame:
    """Nothing is known at the start, and nothing follows by itself."""
    kept = list(facts)
    return TableGame(
        game,
        player_counts,
        subjects=lambda players: {},
        facts={kind: tuple(fact for fact in kept if kept_for(fact) == kind) for kind in (TABLE, "player")},
        start=lambda state: None,
        tracking={},
        events=(),
        bindings=(),
        derive=lambda state, about: {},
        after_set=lambda state, subject, name: None,
        settle=lambda state: None,
        prompts=lambda state: (),
        actions=lambda state: (),
        is_plain=True,
        questions=tuple(questions),
    )
