"""What a game declares so that a table can track it: its facts, its events, and how questions read them."""

from judge.play.bindings import SET, About, Binding, Derived, Draft, setting
from judge.play.events import Ask, EventKind
from judge.play.game import Action, Check, Prompt, TableGame
from judge.play.memories import CHART_ROLL, Memory
from judge.play.state import HOUSE, MEMORY, NOBODY, PLAYER, TABLE, Note, State, Who, pair, seat

__all__ = [
    "CHART_ROLL",
    "HOUSE",
    "MEMORY",
    "NOBODY",
    "PLAYER",
    "SET",
    "TABLE",
    "About",
    "Action",
    "Ask",
    "Binding",
    "Check",
    "Derived",
    "Draft",
    "EventKind",
    "Memory",
    "Note",
    "Prompt",
    "State",
    "TableGame",
    "Who",
    "pair",
    "seat",
    "setting",
]
