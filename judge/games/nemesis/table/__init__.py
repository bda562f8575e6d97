"""Nemesis at a live table."""

from judge.games.nemesis.facts import LARVA, LIGHT_WOUNDS, ROUND, SELF_DESTRUCT, SERIOUS_WOUNDS, SLIME, WHEREABOUTS
from judge.games.nemesis.questions.pod_boarding import POD_LAUNCHED, POD_LOCKED
from judge.games.nemesis.questions.pod_unlock import ANYONE_DIED, BY_HAND
from judge.games.nemesis.questions.setup import PODS_IN_SECTIONS
from judge.games.nemesis.table import checks, crew, offers, pods, ship
from judge.games.nemesis.table.facts import COUNTDOWN, ENDING, FACTS, FIRST_YELLOW_SPACE, POD, STARTED_BY_EVENT
from judge.play import TABLE, State, TableGame


def subjects(players: list[str]) -> dict[str, str]:
    return {POD.subject(pod): "pod" for pod in range(1, sum(PODS_IN_SECTIONS[len(players)]) + 1)}


def start(state: State) -> None:
    state.set(TABLE, SELF_DESTRUCT, "off")
    state.set(TABLE, STARTED_BY_EVENT, False)
    state.set(TABLE, ANYONE_DIED, False)
    state.set(TABLE, ENDING, "none")
    for player in state.players:
        state.set(player, WHEREABOUTS, "awake")
    for pod in state.of_kind("pod"):
        state.set(pod, BY_HAND, "untouched")
        state.set(pod, POD_LAUNCHED, False)
    pods.update_locks(state)


def track_rounds(state: State) -> None:
    state.set(TABLE, ROUND, 1)


def track_wounds(state: State) -> None:
    for player in state.players:
        state.set(player, LIGHT_WOUNDS, 0)
        state.set(player, SERIOUS_WOUNDS, 0)
        state.set(player, LARVA, False)
        state.set(player, SLIME, False)


def after_set(state: State, subject: str, name: str) -> None:
    if name in (fact.name for fact in (LIGHT_WOUNDS, SERIOUS_WOUNDS, LARVA, SLIME)):
        return
    space, sequence = state.get(TABLE, COUNTDOWN), state.get(TABLE, SELF_DESTRUCT)
    by_space = "yellow" if space and space <= FIRST_YELLOW_SPACE else "running"
    if _may_have_unlocked(state, subject, name):
        pods.unlock_all(state, certainly=False)
    if name == COUNTDOWN.name and space:
        state.set(TABLE, SELF_DESTRUCT, by_space)
    elif name == SELF_DESTRUCT.name and sequence != by_space:
        state.set(TABLE, COUNTDOWN, None)
    elif name == POD_LOCKED.name:
        locked = state.get(subject, POD_LOCKED)
        state.set(subject, BY_HAND, None if locked is None else "locked" if locked else "unlocked")
    elif name == WHEREABOUTS.name:
        if state.get(subject, WHEREABOUTS) not in ("waiting", "launched"):
            state.set(subject, POD, None)
        if state.get(subject, WHEREABOUTS) == "dead":
            state.set(TABLE, ANYONE_DIED, True)
    pods.update_locks(state)


def _may_have_unlocked(state: State, subject: str, name: str) -> bool:
    """A first death or a yellow space that is entered as a fact may have come before or after a pod was locked."""
    died, yellow = state.get(TABLE, ANYONE_DIED), state.get(TABLE, SELF_DESTRUCT) == "yellow"
    if name == WHEREABOUTS.name:
        return state.get(subject, WHEREABOUTS) == "dead" and not died
    if name == COUNTDOWN.name:
        space = state.get(TABLE, COUNTDOWN)
        return space is not None and space <= FIRST_YELLOW_SPACE and not yellow
    return (name == ANYONE_DIED.name and bool(died)) or (name == SELF_DESTRUCT.name and yellow)


TABLE_GAME = TableGame(
    "nemesis",
    player_counts=range(1, 6),
    subjects=subjects,
    facts=FACTS,
    start=start,
    tracking={"rounds": track_rounds, "wounds": track_wounds},
    events=(*ship.EVENTS, *crew.EVENTS, *pods.EVENTS),
    bindings=checks.BINDINGS,
    derive=checks.ship_facts,
    after_set=after_set,
    settle=ship.end_if_nobody_is_active,
    prompts=offers.prompts,
    actions=offers.actions,
)
