"""Time, the self-destruct and the end of the game."""

from judge.games.nemesis.facts import ROUND, SELF_DESTRUCT, SHIP_DESTROYED, WHEREABOUTS
from judge.games.nemesis.questions.game_end import GAME_END, TRIGGER
from judge.games.nemesis.questions.pod_unlock import SEQUENCE, UNLOCK
from judge.games.nemesis.questions.self_destruct import ACTION, MEANS
from judge.games.nemesis.table import checks
from judge.games.nemesis.table.facts import (
    COUNTDOWN,
    ENDING,
    FIRST_BLUE_ROUND,
    FIRST_YELLOW_SPACE,
    GREEN_SPACE,
    LAST_ROUND,
    STARTED_BY_EVENT,
)
from judge.games.nemesis.table.pods import unlock_all, update_locks
from judge.play import TABLE, Ask, EventKind, Note, State

TIME_TRACK = "nemesis/time-track"


def is_over(state: State) -> bool:
    return state.get(TABLE, ENDING) not in ("none", None)


def unless_playing(state: State, **fields: object) -> Note | None:
    return Note("table.game-is-over", (GAME_END,)) if is_over(state) else None


def round_ended(state: State) -> None:
    finished = state.get(TABLE, ROUND)
    if finished == LAST_ROUND:
        state.note("table.time-is-up", TIME_TRACK)
        ended(state, "jump")
        return
    if finished is not None:
        state.set(TABLE, ROUND, finished + 1)
        if finished + 1 == FIRST_BLUE_ROUND:
            state.note("table.chambers-open", TIME_TRACK, "nemesis/hibernation")
    if state.get(TABLE, STARTED_BY_EVENT):
        state.set(TABLE, STARTED_BY_EVENT, False)
    elif state.get(TABLE, SELF_DESTRUCT) != "off":
        _count_down(state)
        update_locks(state)


def _count_down(state: State) -> None:
    space = state.get(TABLE, COUNTDOWN)
    if space is None:
        if state.get(TABLE, SELF_DESTRUCT) != "yellow":
            state.set(TABLE, SELF_DESTRUCT, None)
            unlock_all(state, certainly=False)
    elif space == 1:
        state.note("table.skull", SEQUENCE)
        ended(state, "skull")
    else:
        state.set(TABLE, COUNTDOWN, space - 1)
        if space - 1 == FIRST_YELLOW_SPACE:
            state.set(TABLE, SELF_DESTRUCT, "yellow")
            unlock_all(state, certainly=True)
            state.note("table.yellow", SEQUENCE, UNLOCK)


def self_destruct(state: State, action: str, means: str) -> None:
    state.set(TABLE, SELF_DESTRUCT, "running" if action == "start" else "off")
    state.set(TABLE, COUNTDOWN, GREEN_SPACE if action == "start" else None)
    by_event = action == "start" and means == "event"
    state.set(TABLE, STARTED_BY_EVENT, by_event)
    if by_event:
        state.note("table.started-by-event", SEQUENCE, "nemesis/round/event-phase")
    update_locks(state)


def _object_to_self_destruct(state: State, action: str, means: str) -> Ask | Note:
    forbidding = ("cannot-start", "cannot-stop")
    return unless_playing(state) or Ask(checks.SELF_DESTRUCTION, {}, forbidding, {"action": action, "means": means})


def ended(state: State, trigger: str) -> None:
    state.set(TABLE, ENDING, trigger)
    # The ship is lost exactly when a sleeper would be.
    sleeper = checks.GAME_END.outcome(state, {}, trigger=trigger, whereabouts="hibernating")
    state.set(TABLE, SHIP_DESTROYED, None if sleeper is None else sleeper == "dies")
    for player in state.players:
        if checks.GAME_END.outcome(state, {"player": player}, trigger=trigger) == "dies":
            state.set(player, WHEREABOUTS, "dead")
            state.note("table.dies-at-the-end", GAME_END, player=player)


def _object_to_ending(state: State, trigger: str) -> Ask | Note | None:
    if trigger == "nobody-active" and state.having(WHEREABOUTS, "awake"):
        return Note("table.someone-is-awake", (GAME_END,))
    return unless_playing(state) or Ask(checks.GAME_END, {}, ("play-continues",), {"trigger": trigger})


def end_if_nobody_is_active(state: State) -> None:
    if not is_over(state) and state.count(WHEREABOUTS, "awake", "waiting") == 0:
        state.note("table.nobody-is-active", GAME_END)
        ended(state, "nobody-active")


EVENTS = (
    EventKind("round-ended", (), round_ended, unless_playing),
    EventKind("self-destruct", (ACTION, MEANS), self_destruct, _object_to_self_destruct, worded_by="action"),
    EventKind("ended", (TRIGGER,), ended, _object_to_ending, worded_by="trigger"),
)
