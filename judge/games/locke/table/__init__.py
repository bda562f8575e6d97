"""超人ロック at a live table."""

from itertools import permutations

from judge.games.locke.facts import KEY_POINTS_DESTROYED, NOVA_TRIED, OFFICE_TRIED, STATE, WHITE_HOLE
from judge.games.locke.table import base, cards, checks, offers, players, poll, turns
from judge.games.locke.table.facts import (
    CAPTIVE,
    CONTROLLER,
    ENDING,
    FACTS,
    RANDOMS_DEFEATED,
    REST_TURNS,
    ROLLS_DUE,
    TURN,
)
from judge.games.locke.table.memories import MEMORIES
from judge.play import NOBODY, TABLE, State, TableGame, pair


def subjects(seats: list[str]) -> dict[str, str]:
    return {pair(first, second): "pair" for first, second in permutations(seats, 2)}


def start(state: State) -> None:
    state.set(TABLE, ENDING, "none")
    state.set(TABLE, RANDOMS_DEFEATED, 0)
    for player in state.players:
        turns.enter_state(state, player, "normal")
        state.set(player, CONTROLLER, NOBODY)
        cards.deal_new_card(state, player)


def track_turns(state: State) -> None:
    state.set(TABLE, TURN, state.players[0])


def track_base(state: State) -> None:
    state.set(TABLE, KEY_POINTS_DESTROYED, 0)
    state.set(TABLE, WHITE_HOLE, False)
    for player in state.players:
        state.set(player, NOVA_TRIED, False)
        state.set(player, OFFICE_TRIED, False)


def after_set(state: State, subject: str, name: str) -> None:
    value = state.facts[subject].get(name)
    if name in (REST_TURNS.name, CAPTIVE.name) and value:
        state.set(subject, STATE, "incapacitated")
    elif name == STATE.name and value not in ("incapacitated", None):
        turns.enter_state(state, subject, str(value))
        if value == "dead":
            # Nobody said who did it, so anyone may have.
            cards.record_defeat(state, subject, None)
            base.released(state, subject)
    elif name == CONTROLLER.name:
        state.set(subject, ROLLS_DUE, None)


TABLE_GAME = TableGame(
    "locke",
    player_counts=range(2, 13),
    subjects=subjects,
    facts=FACTS,
    start=start,
    tracking={"turns": track_turns, "base": track_base},
    events=(*turns.EVENTS, *poll.EVENTS, *players.EVENTS, *base.EVENTS),
    bindings=checks.BINDINGS,
    derive=checks.player_facts,
    after_set=after_set,
    settle=poll.confirm_if_unopposed,
    prompts=offers.prompts,
    actions=offers.actions,
    memories=MEMORIES,
)
