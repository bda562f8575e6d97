"""Whose turn it is, and the rests that count down with it. (chapters 8 and 9)"""

from judge.games.locke.facts import STATE
from judge.games.locke.table.facts import CAPTIVE, DECLARER, REST_BEGAN_THIS_TURN, REST_TURNS, TURN, unless_playing
from judge.play import TABLE, EventKind, Note, State


def enter_state(state: State, player: str, new_state: str) -> None:
    """Any change of state ends a rest or a captivity."""
    state.set(player, STATE, new_state)
    state.set(player, REST_TURNS, 0)
    state.set(player, CAPTIVE, False)


def turn_passed(state: State) -> None:
    player = state.get(TABLE, TURN)
    if player is None:
        return
    turns_left = state.get(player, REST_TURNS)
    if turns_left and not state.get(player, REST_BEGAN_THIS_TURN):
        state.set(player, REST_TURNS, turns_left - 1)
        if turns_left == 1:
            enter_state(state, player, "normal")
            state.note("table.wakes", "locke/states", player=player)
    state.set(player, REST_BEGAN_THIS_TURN, None)
    state.set(TABLE, TURN, next((other for other in state.after(player) if state.get(other, STATE) != "dead"), player))


def _object_to_passing(state: State) -> Note | None:
    if state.get(TABLE, DECLARER):
        return Note("table.poll-is-open", ("locke/victory/rejecting",))
    return unless_playing(state) if state.get(TABLE, TURN) else Note("table.turn-unknown")


EVENTS = (EventKind("turn-passed", (), turn_passed, _object_to_passing),)
