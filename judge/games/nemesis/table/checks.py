"""How the questions read a table, and what their verdicts do to it."""

from judge.checker import Facts, Value, Verdict
from judge.games.nemesis.facts import LARVA, ROUND, SELF_DESTRUCT, WHEREABOUTS
from judge.games.nemesis.questions import (
    game_end,
    hibernation,
    infection,
    intruder_attack,
    pod_boarding,
    pod_unlock,
    self_destruct,
    winning,
    wound,
)
from judge.games.nemesis.table.facts import FIRST_BLUE_ROUND, POD
from judge.play import PLAYER, TABLE, About, Binding, Draft, State, setting


def ship_facts(state: State, about: About) -> dict[str, Value | None]:
    current_round = state.get(TABLE, ROUND)
    facts: dict[str, Value | None] = {
        "players": len(state.players),
        "anyone_hibernating": state.anyone(WHEREABOUTS, "hibernating"),
        "time_blue": None if current_round is None else current_round >= FIRST_BLUE_ROUND,
    }
    # Where nobody counts the rounds, a running sequence may have reached yellow unnoticed.
    if current_round is None and state.get(TABLE, SELF_DESTRUCT) == "running":
        facts["self_destruct"] = None
    return facts


def occupants(state: State, pod: Value) -> list[str]:
    return [player for player in state.having(WHEREABOUTS, "waiting", "launched") if state.get(player, POD) == pod]


def _boarding_facts(state: State, about: About) -> dict[str, Value | None]:
    unplaced = set(state.having(WHEREABOUTS, "waiting", None)) & set(state.having(POD, None))
    return {"seats_taken": None if unplaced or "pod" not in about else min(len(occupants(state, about["pod"])), 2)}


def _record_wound(about: About, facts: Facts, verdict: Verdict) -> list[Draft]:
    return [Draft("wound", {**about, "wound": facts.get("wound")})]


def _record_harm(about: About, facts: Facts, verdict: Verdict) -> list[Draft]:
    if verdict.outcome in ("dies", "dies-creeper"):
        return [Draft("died", {**about, "by": None})]
    hosts = {"infested": True, "gains-larva": True, "cured-by-surgery": False, "cured-by-antidote": False}
    return [setting(str(about["player"]), LARVA, hosts[verdict.outcome])] if verdict.outcome in hosts else []


def _record_boarding(about: About, facts: Facts, verdict: Verdict) -> list[Draft]:
    drafts = {
        "boards": Draft("boarded", about),
        "may-launch": Draft("launched", {"pod": about["pod"]}),
        "may-leave": Draft("left-pod", {"player": about["player"]}),
        "back-in-section": Draft("left-pod", {"player": about["player"]}),
    }
    return [drafts[verdict.outcome]] if verdict.outcome in drafts else []


def _record_hibernation(about: About, facts: Facts, verdict: Verdict) -> list[Draft]:
    return [Draft("hibernated", about)] if verdict.outcome == "hibernates" else []


def _record_self_destruct(about: About, facts: Facts, verdict: Verdict) -> list[Draft]:
    if verdict.outcome not in ("starts", "starts-inactive", "stops"):
        return []
    return [Draft("self-destruct", {"action": facts["action"], "means": facts["means"]})]


POD_UNLOCK = Binding(pod_unlock.QUESTION, (POD,), derive=ship_facts)
WOUND = Binding(wound.QUESTION, (PLAYER,), record=_record_wound)
BOARDING = Binding(pod_boarding.QUESTION, (PLAYER, POD), derive=_boarding_facts, record=_record_boarding)
HIBERNATION = Binding(hibernation.QUESTION, (PLAYER,), derive=ship_facts, record=_record_hibernation)
SELF_DESTRUCTION = Binding(self_destruct.QUESTION, derive=ship_facts, record=_record_self_destruct)
GAME_END = Binding(game_end.QUESTION, (PLAYER,), derive=ship_facts)
WINNING = Binding(winning.QUESTION, (PLAYER,))
HARM = [Binding(harm.QUESTION, (PLAYER,), record=_record_harm) for harm in (infection, intruder_attack)]

BINDINGS = (POD_UNLOCK, WOUND, BOARDING, HIBERNATION, SELF_DESTRUCTION, GAME_END, WINNING, *HARM)
