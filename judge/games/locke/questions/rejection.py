"""Does this rejection of a victory declaration stand? (11.1.2 and 11.1.3)"""

from math import ceil

from judge.checker import YES_NO, Fact, Question, Situation, Title, Verdict
from judge.games.locke.characters import CHARACTERS
from judge.games.locke.facts import PLAYERS, STATES
from judge.games.locke.questions.base_card import AUTOMATIC_COMBAT, ESP_CONTROLLER

REJECTING = "locke/victory/rejecting"
NULLIFYING = "locke/victory/nullifying"
STROHEIM = "locke/winning/stroheim-s"

REJECTER_STATE = Fact("rejecter_state", STATES).usually("normal", "partner", "arrested")
REJECTER_SEEN = Fact("rejecter_seen", YES_NO).usually(False)
REJECTER_CONTROL = Fact("rejecter_control", ("free", "told-to-reject", "told-to-approve")).usually("free")
REVEALS = Fact("declarer_reveals", YES_NO)
DECLARER = Fact("declarer_character", CHARACTERS, secret=True, revealed_by=REVEALS, named_under="locke/characters")
DEAD = Fact("dead", tuple(range(12)))
# These two stay secret after the reveal, because they are about another player's card.
KILLED_LOCKE = Fact("killed_locke", YES_NO, secret=True)
SAW_LOCKE = Fact("saw_locke", YES_NO, secret=True)
OTHERS_PROVEN_WEAK = Fact("others_proven_weak", YES_NO, secret=True, revealed_by=REVEALS)

INCAPACITATED = Fact("incapacitated_rejecter", ("may-reject", "may-not"), default="may-reject", cites=(REJECTING,))


def rejection(situation: Situation) -> Verdict:
    if not may_reject(situation):
        return Verdict("cannot-reject")
    if not situation[REVEALS]:
        situation.note("stays-hidden", NULLIFYING)
        return Verdict("stands")
    situation.note("reveals", NULLIFYING)
    return Verdict("nullified" if may_nullify(situation) else "stands")


def may_reject(situation: Situation) -> bool:
    state = situation[REJECTER_STATE]
    if state == "dead":
        situation.note("dead", REJECTING)
        return False
    if state != "incapacitated":
        situation.note("alive", REJECTING)
    elif situation[INCAPACITATED] == "may-reject":
        situation.note("incapacitated-may", REJECTING, reading=True)
    else:
        situation.note("incapacitated-may-not", REJECTING, reading=True)
        return False

    if situation[REJECTER_SEEN]:
        situation.note("seen", REJECTING)
        return False
    situation.note("unseen", REJECTING)

    control = situation[REJECTER_CONTROL]
    if control == "told-to-approve":
        situation.note("told-to-approve", ESP_CONTROLLER)
        return False
    if control == "told-to-reject":
        situation.note("told-to-reject", ESP_CONTROLLER, REJECTING, reading=True)
    return True


def may_nullify(situation: Situation) -> bool:
    character = situation[DECLARER]
    name = Title(f"locke/characters/{character}")
    if character == "elmi":
        situation.note("elmi", NULLIFYING)
        return half_are_dead(situation, name, counting_declarer=False)
    if character == "dr-wong":
        situation.note("wong-all", NULLIFYING, "locke/characters/dr-wong")
        return half_are_dead(situation, name, counting_declarer=True)
    if character == "stroheim-s":
        situation.note("stroheim", NULLIFYING, STROHEIM)
        return has_secured_win(situation)
    if character == "lord-leon":
        situation.note("leon", NULLIFYING)
        return others_are_proven_weak(situation)
    situation.note("no-right", NULLIFYING, character=name)
    return False


def half_are_dead(situation: Situation, name: Title, *, counting_declarer: bool) -> bool:
    counted = situation[PLAYERS] if counting_declarer else situation[PLAYERS] - 1
    needed, dead = ceil(counted / 2), situation[DEAD]
    key = "enough-dead" if dead >= needed else "too-few-dead"
    situation.note(key, NULLIFYING, character=name, counted=counted, count=needed, dead=dead)
    return dead >= needed


def has_secured_win(situation: Situation) -> bool:
    if not situation[KILLED_LOCKE]:
        situation.note("not-killed", NULLIFYING, STROHEIM, AUTOMATIC_COMBAT)
        return False
    situation.note("killed", STROHEIM)
    if not situation[SAW_LOCKE]:
        situation.note("card-not-seen", NULLIFYING, STROHEIM)
        return False
    situation.note("win-secured", NULLIFYING, STROHEIM)
    return True


def others_are_proven_weak(situation: Situation) -> bool:
    if not situation[OTHERS_PROVEN_WEAK]:
        situation.note("not-proven", NULLIFYING)
        return False
    situation.note("proven", NULLIFYING)
    situation.note("dead-do-not-count", NULLIFYING, reading=True)
    return True


def contradiction(situation: Situation) -> str | None:
    dead = situation[DEAD]
    living = situation[PLAYERS] - dead
    if living < 1:
        return "declarer-dead"
    if situation[REJECTER_STATE] == "dead":
        return "nobody-dead" if dead == 0 else None
    return "too-many-dead" if living < 2 else None


QUESTION = Question(
    "locke/rejection",
    facts=(
        REJECTER_STATE,
        REJECTER_SEEN,
        REJECTER_CONTROL,
        REVEALS,
        DECLARER,
        PLAYERS,
        DEAD,
        KILLED_LOCKE,
        SAW_LOCKE,
        OTHERS_PROVEN_WEAK,
        INCAPACITATED,
    ),
    outcomes={"cannot-reject": "no", "stands": "yes", "nullified": "no"},
    rule=rejection,
    moment="victory",
    passages=("locke/victory", REJECTING, NULLIFYING),
    contradiction=contradiction,
)
