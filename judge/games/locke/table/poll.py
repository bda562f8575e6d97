"""A victory declaration and the answers to it. (11.1)"""

from judge.games.locke.questions.declaration import DECLARING
from judge.games.locke.questions.rejection import NULLIFYING, REJECTING
from judge.games.locke.table.checks import DECLARATION, REJECTION
from judge.games.locke.table.facts import ANSWER, DECLARER, ENDING, REVEALED, unless_playing
from judge.play import PLAYER, TABLE, About, Ask, EventKind, Note, State


def between(state: State, rejecter: str) -> About:
    declarer = state.get(TABLE, DECLARER)
    return {"declarer": declarer, "rejecter": rejecter} if declarer not in (None, rejecter) else {"rejecter": rejecter}


def is_skipped(state: State, player: str) -> bool:
    return state.get(player, ANSWER) is None and REJECTION.outcome(state, between(state, player)) == "cannot-reject"


def next_to_answer(state: State, declarer: str) -> str | None:
    waiting = (player for player in state.after(declarer) if state.get(player, ANSWER) is None)
    return next((player for player in waiting if not is_skipped(state, player)), None)


def rejecter(state: State) -> str | None:
    return next(iter(state.having(ANSWER, "rejected")), None)


def close_poll(state: State) -> None:
    state.set(TABLE, DECLARER, None)
    for player in state.players:
        state.set(player, ANSWER, None)


def confirm_if_unopposed(state: State) -> None:
    declarer = state.get(TABLE, DECLARER)
    if declarer and not rejecter(state) and not next_to_answer(state, declarer):
        state.note("table.confirmed", REJECTING)
        state.set(TABLE, ENDING, "declaration")
        close_poll(state)


def declared(state: State, player: str) -> None:
    close_poll(state)
    state.set(TABLE, DECLARER, player)


def _object_to_declaration(state: State, player: str) -> Ask | Note:
    if state.get(TABLE, DECLARER):
        return Note("table.poll-is-open", (REJECTING,))
    return unless_playing(state) or Ask(DECLARATION, {"declarer": player}, ("cannot-declare",))


def approved(state: State, player: str) -> None:
    if state.get(TABLE, DECLARER):
        state.set(player, ANSWER, "approved")


def rejected(state: State, player: str) -> None:
    if state.get(TABLE, DECLARER) not in (None, player):
        state.set(player, ANSWER, "rejected")


def _unless_polled(state: State, player: str) -> Note | None:
    return Note("table.no-poll", (DECLARING,)) if state.get(TABLE, DECLARER) in (None, player) else None


def _object_to_rejection(state: State, player: str) -> Ask | Note:
    return _unless_polled(state, player) or Ask(REJECTION, between(state, player), ("cannot-reject",))


def rejection_stands(state: State, player: str) -> None:
    close_poll(state)
    state.note("table.play-goes-on", REJECTING)


def nullified(state: State, player: str) -> None:
    close_poll(state)
    state.set(TABLE, ENDING, "declaration")
    state.note("table.ends-at-once", NULLIFYING)


def _object_to_nullifying(state: State, player: str) -> Ask | Note:
    if no_poll := _unless_polled(state, player):
        return no_poll
    reveals = bool(state.get(str(state.get(TABLE, DECLARER)), REVEALED))
    control = REJECTION.facts(state, between(state, player)).get("rejecter_control", "told-to-reject")
    facts = {"declarer_reveals": reveals, "rejecter_control": control}
    return Ask(REJECTION, between(state, player), ("stands", "cannot-reject"), facts)


EVENTS = (
    EventKind("declared", (PLAYER,), declared, _object_to_declaration),
    EventKind("approved", (PLAYER,), approved, _unless_polled, listed=False),
    EventKind("rejected", (PLAYER,), rejected, _object_to_rejection, listed=False),
    EventKind("rejection-stands", (PLAYER,), rejection_stands, _object_to_rejection, listed=False),
    EventKind("nullified", (PLAYER,), nullified, _object_to_nullifying, listed=False),
)
