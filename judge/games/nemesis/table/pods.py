"""The escape pods: their locks and seats."""

from judge.checker import YES_NO, Fact
from judge.games.nemesis.facts import WHEREABOUTS
from judge.games.nemesis.questions.pod_boarding import BOARDING as BOARDING_RULE
from judge.games.nemesis.questions.pod_boarding import POD_LAUNCHED, POD_LOCKED
from judge.games.nemesis.questions.pod_unlock import BY_HAND
from judge.games.nemesis.table.checks import BOARDING, POD_UNLOCK, occupants
from judge.games.nemesis.table.facts import POD
from judge.play import PLAYER, Ask, EventKind, Note, State

LOCKED = Fact("locked", YES_NO)


def update_locks(state: State) -> None:
    for pod in state.options(POD):
        _update_lock(state, int(pod))


def _update_lock(state: State, pod: int) -> None:
    outcome = POD_UNLOCK.outcome(state, {"pod": pod})
    state.set(POD.subject(pod), POD_LOCKED, None if outcome is None else outcome == "locked")


def unlock_all(state: State, *, certainly: bool) -> None:
    """An automatic unlock wipes out what was done by hand. If it only may have happened, a closed lock is in doubt."""
    for pod in state.of_kind("pod"):
        if certainly or state.get(pod, BY_HAND) == "locked":
            state.set(pod, BY_HAND, "untouched" if certainly else None)


def pod_lock(state: State, pod: int, locked: bool) -> None:
    state.set(POD.subject(pod), BY_HAND, "locked" if locked else "unlocked")
    _update_lock(state, pod)
    if state.get(POD.subject(pod), POD_LOCKED) not in (locked, None):
        state.note("table.summary-ignores-lock", "nemesis/pods/unlock")


def _object_to_lock(state: State, pod: int, locked: bool) -> Note | None:
    return Note("table.pod-is-gone", (BOARDING_RULE,)) if state.get(POD.subject(pod), POD_LAUNCHED) else None


def boarded(state: State, player: str, pod: int) -> None:
    state.set(player, WHEREABOUTS, "waiting")
    state.set(player, POD, pod)


def unless_awake(state: State, player: str) -> Note | None:
    if state.get(player, WHEREABOUTS) in ("awake", None):
        return None
    return Note("table.not-awake", ("nemesis/winning",), {"player": player})


def _object_to_boarding(state: State, player: str, pod: int) -> Ask | Note:
    return unless_awake(state, player) or Ask(
        BOARDING, {"player": player, "pod": pod}, ("cannot-board",), {"action": "board"}
    )


def left_pod(state: State, player: str) -> None:
    state.set(player, WHEREABOUTS, "awake")
    state.set(player, POD, None)


def _object_to_leaving(state: State, player: str) -> Note | None:
    if state.get(player, WHEREABOUTS) in ("waiting", None):
        return None
    return Note("table.not-waiting", (BOARDING_RULE,), {"player": player})


def launched(state: State, pod: int) -> None:
    state.set(POD.subject(pod), POD_LAUNCHED, True)
    for player in occupants(state, pod):
        state.set(player, WHEREABOUTS, "launched")
        state.note("table.escapes", BOARDING_RULE, player=player)


def _object_to_launch(state: State, pod: int) -> Ask | Note:
    if BOARDING.facts(state, {"pod": pod}).get("seats_taken") == 0:
        return Note("table.pod-is-empty", (BOARDING_RULE,))
    return Ask(BOARDING, {"pod": pod}, ("cannot-launch",), {"action": "launch"})


EVENTS = (
    EventKind("pod-lock", (POD, LOCKED), pod_lock, _object_to_lock, worded_by="locked"),
    EventKind("boarded", (PLAYER, POD), boarded, _object_to_boarding),
    EventKind("launched", (POD,), launched, _object_to_launch),
    EventKind("left-pod", (PLAYER,), left_pod, _object_to_leaving),
)
