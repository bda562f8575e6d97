"""What happens to a character: wounds, death and hibernation."""

from judge.games.nemesis.facts import LIGHT_WOUNDS, SERIOUS_WOUNDS, WHEREABOUTS
from judge.games.nemesis.questions.pod_unlock import ANYONE_DIED, UNLOCK
from judge.games.nemesis.questions.wound import HOSTING, WOUND, WOUNDS
from judge.games.nemesis.table import checks
from judge.games.nemesis.table.facts import POD
from judge.games.nemesis.table.pods import unless_awake, unlock_all, update_locks
from judge.play import PLAYER, TABLE, Ask, EventKind, Note, State, seat


def wounded(state: State, player: str, wound: str | None = None) -> None:
    """The kind of wound need not be given when any would kill."""
    outcome = checks.WOUND.outcome(state, {"player": player}, **{"wound": wound} if wound else {})
    light, serious = state.get(player, LIGHT_WOUNDS), state.get(player, SERIOUS_WOUNDS)
    if outcome in ("dies", "dies-creeper"):
        if outcome == "dies":
            state.note("table.fatal-wound", WOUNDS, player=player)
        else:
            state.note("table.host-dies", HOSTING, player=player)
        died(state, player)
    elif outcome is None or serious is None:
        state.note("table.wounds-unknown", WOUNDS, player=player)
        state.set(player, LIGHT_WOUNDS, light if wound == "serious" else None)
        state.set(player, SERIOUS_WOUNDS, None)
    elif outcome == "light-wound":
        state.set(player, LIGHT_WOUNDS, None if light is None else light + 1)
    else:
        if outcome == "light-becomes-serious":
            state.note("table.third-light-wound", WOUNDS)
            state.set(player, LIGHT_WOUNDS, 0)
        state.set(player, SERIOUS_WOUNDS, serious + 1)


def died(state: State, player: str, by: str | None = None) -> None:
    state.set(player, WHEREABOUTS, "dead")
    state.set(player, POD, None)
    earlier_death = state.get(TABLE, ANYONE_DIED)
    if not earlier_death:
        unlock_all(state, certainly=earlier_death is False)
    if earlier_death is False:
        state.note("table.first-death", UNLOCK)
    state.set(TABLE, ANYONE_DIED, True)
    update_locks(state)


def _object_to_death(state: State, player: str, by: str | None = None) -> Note | None:
    is_dead = state.get(player, WHEREABOUTS) == "dead"
    return Note("table.already-dead", ("nemesis/wounds/death",), {"player": player}) if is_dead else None


def _object_to_wound(state: State, player: str, wound: str | None = None) -> Note | None:
    return None if state.get(player, WHEREABOUTS) == "waiting" else unless_awake(state, player)


def hibernated(state: State, player: str) -> None:
    if state.anyone(WHEREABOUTS, "hibernating") is False:
        state.note("table.first-sleeper", "nemesis/hibernation")
    state.set(player, WHEREABOUTS, "hibernating")
    state.set(player, POD, None)


def _object_to_hibernation(state: State, player: str) -> Ask | Note:
    return unless_awake(state, player) or Ask(checks.HIBERNATION, {"player": player}, ("cannot-hibernate",))


EVENTS = (
    EventKind("wound", (PLAYER, WOUND), wounded, _object_to_wound, optional=("wound",), worded_by="wound"),
    EventKind("died", (PLAYER, seat("by")), died, _object_to_death, optional=("by",), worded_by="by"),
    EventKind("hibernated", (PLAYER,), hibernated, _object_to_hibernation),
)
