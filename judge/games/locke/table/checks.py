"""How the questions read a table, and what their verdicts do to it."""

from judge.checker import Facts, Value, Verdict
from judge.games.locke.facts import CHARACTER, STATE
from judge.games.locke.questions import (
    base_card,
    card_check,
    control_release,
    declaration,
    incapacitated_turn,
    key_point,
    nova_check,
    office_check,
    rejection,
    threat,
    transformation,
    winning,
)
from judge.games.locke.table.cards import locke_facts
from judge.games.locke.table.facts import CAPTIVE, CONTROLLER, DECLARER, PROVEN_WEAK, REST_TURNS, SEEN, TURN
from judge.games.locke.table.results import winning_facts
from judge.play import NOBODY, PLAYER, TABLE, About, Binding, Draft, State, seat


def current_state(state: State, player: Value | None) -> str | None:
    """Where nobody passes the turns, a sleeper may have woken unnoticed."""
    if player is None:
        return None
    turns_left = state.get(str(player), REST_TURNS)
    return None if turns_left and state.get(TABLE, TURN) is None else state.get(str(player), STATE)


def _free(state: State, player: Value | None) -> str | None:
    """What a controller orders has to be asked."""
    return "free" if player and state.get(str(player), CONTROLLER) == NOBODY else None


def player_facts(state: State, about: About) -> dict[str, Value | None]:
    facts = {"players": len(state.players), "dead": state.count(STATE, "dead")}
    return {**facts, "state": current_state(state, about.get("player"))}


def _declaration_facts(state: State, about: About) -> dict[str, Value | None]:
    declarer = about.get("declarer")
    return {
        "declarer_state": current_state(state, declarer),
        "declarer_control": _free(state, declarer),
        "own_turn_start": False if declarer and state.get(TABLE, TURN) not in (declarer, None) else None,
    }


def _rejection_facts(state: State, about: About) -> dict[str, Value | None]:
    facts = player_facts(state, about) | {
        "rejecter_state": current_state(state, about.get("rejecter")),
        "rejecter_control": _free(state, about.get("rejecter")),
    }
    if "declarer" in about:
        declarer = str(about["declarer"])
        facts |= {**locke_facts(state, declarer), "others_proven_weak": _others_proven_weak(state, declarer)}
    return facts


def _open_declaration(state: State) -> About:
    return {"declarer": declarer} if (declarer := state.get(TABLE, DECLARER)) else {}


def _others_proven_weak(state: State, declarer: str) -> bool | None:
    unproven = [
        player
        for player in state.after(declarer)
        if state.get(player, STATE) != "dead" and not state.get(player, PROVEN_WEAK)
    ]
    if any(state.get(player, STATE) and state.get(player, PROVEN_WEAK) is False for player in unproven):
        return False
    return None if unproven else True


def _record_declaration(about: About, facts: Facts, verdict: Verdict) -> list[Draft]:
    return [Draft("declared", {"player": about["declarer"]})] if verdict.outcome == "may-declare" else []


def _record_rejection(about: About, facts: Facts, verdict: Verdict) -> list[Draft]:
    if verdict.outcome == "cannot-reject":
        return [Draft("approved", {"player": about["rejecter"]})]
    drafts = [
        Draft("nullified" if verdict.outcome == "nullified" else "rejection-stands", {"player": about["rejecter"]})
    ]
    if facts.get("declarer_reveals") and "declarer_character" in facts:
        drafts.insert(0, Draft("revealed", {"player": about["declarer"], "character": facts["declarer_character"]}))
    return drafts


def _record_transformation(about: About, facts: Facts, verdict: Verdict) -> list[Draft]:
    return [Draft("transformed")] if verdict.outcome == "new-character" else []


def _record_base(about: About, facts: Facts, verdict: Verdict) -> list[Draft]:
    drafts = {
        "rests": Draft("rests", {**about, **verdict.details}),
        "captured": Draft("captured", about),
        "escapes": Draft("recovered", about),
        "wakes": Draft("recovered", about),
        "controlled": Draft("controlled", about),
        "released": Draft("released", about),
        "still-controlled": Draft("stays-controlled", about),
        "key-point-destroyed": Draft("key-point-destroyed"),
        "last-key-point-destroyed": Draft("key-point-destroyed"),
        "nova-fires": Draft("nova-check", {**about, "succeeds": True}),
        "nova-fails": Draft("nova-check", {**about, "succeeds": False}),
        "office-destroyed": Draft("office-check", {**about, "succeeds": True}),
        "office-stands": Draft("office-check", {**about, "succeeds": False}),
    }
    return [drafts[verdict.outcome]] if verdict.outcome in drafts else []


def _incapacitation_facts(state: State, about: About) -> dict[str, Value | None]:
    if "player" not in about:
        return {}
    player = str(about["player"])
    turns_left = state.get(player, REST_TURNS) if state.get(TABLE, TURN) else None
    return {"cause": "captive" if state.get(player, CAPTIVE) else None, "turns_left": turns_left}


def _threat_facts(state: State, about: About) -> dict[str, Value | None]:
    return {"has_captive": state.anyone(CAPTIVE, True)}


DECLARATION = Binding(
    declaration.QUESTION,
    (seat("declarer"),),
    slots={"declarer_state": ("declarer", STATE)},
    derive=_declaration_facts,
    record=_record_declaration,
)
REJECTION = Binding(
    rejection.QUESTION,
    (seat("declarer"), seat("rejecter")),
    slots={
        "rejecter_state": ("rejecter", STATE),
        "rejecter_seen": ("declarer>rejecter", SEEN),
        "declarer_character": ("declarer", CHARACTER),
    },
    derive=_rejection_facts,
    record=_record_rejection,
    presume=_open_declaration,
)
TRANSFORMATION = Binding(transformation.QUESTION, record=_record_transformation)
NOVA_CHECK = Binding(nova_check.QUESTION, (PLAYER,), record=_record_base)
OFFICE_CHECK = Binding(office_check.QUESTION, (PLAYER,), record=_record_base)

BINDINGS = (
    DECLARATION,
    REJECTION,
    TRANSFORMATION,
    Binding(base_card.QUESTION, (PLAYER,), derive=player_facts, record=_record_base, goes_round=True),
    Binding(incapacitated_turn.QUESTION, (PLAYER,), derive=_incapacitation_facts, record=_record_base),
    *(Binding(module.QUESTION, (PLAYER,), record=_record_base) for module in (card_check, control_release, key_point)),
    NOVA_CHECK,
    OFFICE_CHECK,
    Binding(threat.QUESTION, derive=_threat_facts),
    Binding(winning.QUESTION, (PLAYER,), derive=winning_facts),
)
