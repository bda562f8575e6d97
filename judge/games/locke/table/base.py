"""What the secret base's cards do to a player or to the game. (chapter 4)"""

from judge.checker import YES_NO, Fact
from judge.games.locke.facts import KEY_POINTS_DESTROYED, NOVA_TRIED, OFFICE_TRIED, STATE
from judge.games.locke.table.checks import NOVA_CHECK, OFFICE_CHECK
from judge.games.locke.table.facts import (
    CAPTIVE,
    CONTROLLER,
    ENDING,
    KILLED_BY_NOVA,
    REST_BEGAN_THIS_TURN,
    REST_TURNS,
    ROLLS_DUE,
    TURN,
    unless_playing,
)
from judge.games.locke.table.players import BY, unless_alive
from judge.games.locke.table.turns import enter_state
from judge.play import NOBODY, PLAYER, TABLE, Ask, EventKind, Note, State

KEY_POINT = "locke/base/key-point"
NOVA = "locke/base/nova"
OFFICE = "locke/base/king-office"
REFUSED = ("cannot-attempt",)

TURNS = Fact("turns", tuple(range(1, 13)))
SUCCEEDS = Fact("succeeds", YES_NO)


def rests(state: State, player: str, turns: int) -> None:
    enter_state(state, player, "incapacitated")
    state.set(player, REST_TURNS, turns)
    # Our reading: the countdown starts on the player's next turn.
    state.set(player, REST_BEGAN_THIS_TURN, state.get(TABLE, TURN) == player or None)


def captured(state: State, player: str) -> None:
    enter_state(state, player, "incapacitated")
    state.set(player, CAPTIVE, True)


def recovered(state: State, player: str) -> None:
    enter_state(state, player, "normal")


def controlled(state: State, player: str, by: str) -> None:
    state.set(player, CONTROLLER, by)


def released(state: State, player: str) -> None:
    state.set(player, CONTROLLER, NOBODY)
    state.set(player, ROLLS_DUE, None)


def stays_controlled(state: State, player: str) -> None:
    state.set(player, ROLLS_DUE, (state.get(player, ROLLS_DUE) or 1) - 1 or None)


def key_point_destroyed(state: State) -> None:
    before = state.get(TABLE, KEY_POINTS_DESTROYED)
    if before is not None:
        state.set(TABLE, KEY_POINTS_DESTROYED, min(before + 1, 4))
    if before == 3:
        state.set(TABLE, ENDING, "key-points")
        state.note("table.last-key-point", KEY_POINT)


def nova_check(state: State, player: str, succeeds: bool) -> None:
    state.set(player, NOVA_TRIED, True)
    if succeeds:
        for victim in state.players:
            state.set(victim, KILLED_BY_NOVA, state.get(victim, STATE) != "dead")
            enter_state(state, victim, "dead")
        state.set(TABLE, KEY_POINTS_DESTROYED, 4)
        state.set(TABLE, ENDING, "nova")
        state.note("table.nova-fires", NOVA)


def _object_to_nova(state: State, player: str, succeeds: bool) -> Ask | Note:
    return unless_playing(state) or unless_alive(state, player) or Ask(NOVA_CHECK, {"player": player}, REFUSED)


def office_check(state: State, player: str, succeeds: bool) -> None:
    state.set(player, OFFICE_TRIED, True)
    if succeeds:
        state.set(TABLE, ENDING, "office")
        state.note("table.office-falls", OFFICE)


def _object_to_office(state: State, player: str, succeeds: bool) -> Ask | Note:
    return unless_playing(state) or unless_alive(state, player) or Ask(OFFICE_CHECK, {"player": player}, REFUSED)


EVENTS = (
    EventKind("rests", (PLAYER, TURNS), rests, unless_alive),
    EventKind("captured", (PLAYER,), captured, unless_alive),
    EventKind("recovered", (PLAYER,), recovered, unless_alive),
    EventKind("controlled", (PLAYER, BY), controlled, unless_alive),
    EventKind("released", (PLAYER,), released),
    EventKind("stays-controlled", (PLAYER,), stays_controlled, listed=False),
    EventKind("key-point-destroyed", (), key_point_destroyed, unless_playing),
    EventKind("nova-check", (PLAYER, SUCCEEDS), nova_check, _object_to_nova, worded_by="succeeds"),
    EventKind("office-check", (PLAYER, SUCCEEDS), office_check, _object_to_office, worded_by="succeeds"),
)
