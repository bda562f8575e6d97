"""What a Nemesis table's screen offers next."""

from collections.abc import Iterator

from judge.checker import AnyFact
from judge.games.nemesis.facts import DAMAGED_ENGINES, DESTINATION, SELF_DESTRUCT, SHIP_DESTROYED, WHEREABOUTS
from judge.games.nemesis.questions.game_end import GAME_END
from judge.games.nemesis.questions.pod_boarding import BOARDING, POD_LAUNCHED, POD_LOCKED
from judge.games.nemesis.questions.winning import COORDINATES, ENGINES
from judge.games.nemesis.table.checks import WINNING, ship_facts
from judge.games.nemesis.table.facts import POD
from judge.games.nemesis.table.ship import is_over
from judge.play import TABLE, Action, Check, Draft, Note, Prompt, State, setting


def prompts(state: State) -> Iterator[Prompt]:
    if is_over(state):
        yield _victory_check(state)
        return
    for player in state.having(WHEREABOUTS, "waiting"):
        if pod := state.get(player, POD):
            yield Prompt(
                Note("table.waits", (BOARDING,), {"player": player, "pod": POD.subject(pod)}),
                (
                    Action("table.do.launch", Draft("launched", {"pod": pod})),
                    Action("table.do.leave", Draft("left-pod", {"player": player})),
                ),
            )


def _victory_check(state: State) -> Prompt:
    """In the rulebook's order: the engines and the destination once for all sleepers, then each seat's own checks."""
    if state.having(WHEREABOUTS, "hibernating") and not state.get(TABLE, SHIP_DESTROYED):
        damaged = state.get(TABLE, DAMAGED_ENGINES)
        if damaged is None:
            return _ask_for(Note("table.check-engines", (ENGINES,)), DAMAGED_ENGINES)
        fate = WINNING.outcome(state, {}, whereabouts="hibernating", ship_destroyed=False)
        if fate is None and state.get(TABLE, DESTINATION) is None:
            return _ask_for(Note("table.check-coordinates", (COORDINATES,)), DESTINATION)
    results = [(Note("table.seat", (), {"player": seat}), Check("winning", {"player": seat})) for seat in state.players]
    return Prompt(Note("table.game-is-over", (GAME_END,)), rulings=tuple(results))


def _ask_for(note: Note, fact: AnyFact) -> Prompt:
    return Prompt(note, tuple(Action("", setting(TABLE, fact, value)) for value in fact.values))


def actions(state: State) -> Iterator[Action]:
    if is_over(state):
        return
    yield Action("event.round-ended.button", Draft("round-ended"))
    yield Action("event.wound.button", Check("wound"))
    yield Action("event.pod-lock.button", Draft("pod-lock"))
    docked = [pod for pod in state.of_kind("pod") if not state.get(pod, POD_LAUNCHED)]
    if not all(state.get(pod, POD_LOCKED) for pod in docked):
        yield Action("event.boarded.button", Draft("boarded"))
    if ship_facts(state, {})["time_blue"] is not False:
        yield Action("event.hibernated.button", Draft("hibernated"))
    if state.get(TABLE, SELF_DESTRUCT) == "running":
        yield Action("table.do.stop-self-destruct", Draft("self-destruct", {"action": "stop"}))
    elif state.get(TABLE, SELF_DESTRUCT) != "yellow":
        yield Action("table.do.start-self-destruct", Draft("self-destruct", {"action": "start"}))
