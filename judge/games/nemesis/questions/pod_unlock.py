"""Is this escape pod unlocked? (rulebook pp. 6, 12 and 24 to 26)"""

from judge.checker import YES_NO, Fact, Question, Situation, Verdict
from judge.games.nemesis.card_pages import pages
from judge.games.nemesis.facts import SELF_DESTRUCT, edition

UNLOCK = "nemesis/pods/unlock"
SEQUENCE = "nemesis/self-destruct"
SETUP = "nemesis/setup/pods"

# `reopened`: locked by hand, but before the first death or the first yellow space.
BY_HAND = Fact("by_hand", ("untouched", "unlocked", "locked", "reopened")).usually("untouched")
ANYONE_DIED = Fact("anyone_died", YES_NO).usually(False)
EDITION = edition(UNLOCK)

LOCKED = Verdict("locked")
UNLOCKED = Verdict("unlocked")


def pod_unlock(situation: Situation) -> Verdict:
    if situation[EDITION] == "summary":
        situation.note("summary", UNLOCK)
        return automatic_unlock(situation)

    by_hand = situation[BY_HAND]
    if by_hand == "unlocked":
        situation.note("unlocked-by-hand", UNLOCK)
        return UNLOCKED
    if by_hand == "locked":
        situation.note("locked-by-hand", UNLOCK)
        situation.note("later-deaths", UNLOCK, reading=True)
        return LOCKED
    if by_hand == "reopened":
        situation.note("reopened", UNLOCK)
        return UNLOCKED
    situation.note("untouched", UNLOCK)
    return automatic_unlock(situation)


def automatic_unlock(situation: Situation) -> Verdict:
    if situation[ANYONE_DIED]:
        situation.note("first-death", UNLOCK)
        return UNLOCKED
    situation.note("no-death", UNLOCK)

    if situation[SELF_DESTRUCT] == "yellow":
        situation.note("yellow", UNLOCK, SEQUENCE)
        return UNLOCKED
    situation.note("not-yellow", UNLOCK, SEQUENCE)
    situation.note("starts-locked", SETUP)
    return LOCKED


def contradiction(situation: Situation) -> str | None:
    if situation[BY_HAND] == "reopened" and not situation[ANYONE_DIED] and situation[SELF_DESTRUCT] != "yellow":
        return "nothing-reopened"
    return None


QUESTION = Question(
    "nemesis/pod-unlock",
    facts=(BY_HAND, ANYONE_DIED, SELF_DESTRUCT.usually("off", "running"), EDITION),
    outcomes={"locked": "no", "unlocked": "yes"},
    rule=pod_unlock,
    contradiction=contradiction,
    moment="escape",
    passages=(
        *("nemesis/pods", UNLOCK, SEQUENCE, "nemesis/rooms/hatch-control"),
        *pages("evacuation-key", "pilot-evacuation-key"),
    ),
)
