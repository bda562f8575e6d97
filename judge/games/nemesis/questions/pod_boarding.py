"""May this character board, launch or leave this escape pod? (rulebook pp. 24 and 26; FAQ Rules 2 and 3)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, Question, Situation, Verdict
from judge.games.nemesis.card_pages import pages
from judge.games.nemesis.facts import ROOM, edition
from judge.games.nemesis.noise_roll import ATTEMPT_FACTS, attempt
from judge.games.nemesis.room_action import room_is_usable

PODS = "nemesis/pods"
BOARDING = "nemesis/pods/boarding"

ACTION = Fact("action", ("board", "launch", "leave"))
POD_LAUNCHED = Fact("pod_launched", YES_NO).usually(False)
POD_LOCKED = Fact("pod_locked", YES_NO).usually(False)
SEATS_TAKEN = Fact("seats_taken", (0, 1, 2)).usually(0, 1)
TIMING = Fact("timing", ("just-boarded", "later-phase", "passed"), circumstance=True)
EDITION = edition(BOARDING)

CANNOT_BOARD = Verdict("cannot-board")
BOARDS = Verdict("boards")
AFTER_ROLL = {"may-try": Verdict("may-try"), "fails": Verdict("attempt-fails"), "succeeds": BOARDS}


def pod_boarding(situation: Situation) -> Verdict:
    action = situation[ACTION]
    if situation[POD_LAUNCHED]:
        situation.note("launched", BOARDING)
        return Verdict(f"cannot-{action}")
    situation.note("docked", PODS)
    return board(situation) if action == "board" else launch_or_leave(situation, action)


def board(situation: Situation) -> Verdict:
    if situation[POD_LOCKED]:
        situation.note("locked", "nemesis/pods/unlock")
        return CANNOT_BOARD
    situation.note("unlocked", "nemesis/pods/unlock")
    if situation[SEATS_TAKEN] == 2:
        situation.note("full", PODS)
        return CANNOT_BOARD
    situation.note("free-seat", PODS)

    if situation[EDITION] == "summary" and situation[ROOM] != "elsewhere":
        situation.note("summary", BOARDING)
        return BOARDS
    if not room_is_usable(situation):
        return CANNOT_BOARD
    return AFTER_ROLL[attempt(situation, BOARDING)]


def launch_or_leave(situation: Situation, action: str) -> Verdict:
    if situation[ROOM] == "intruder":
        situation.note("pulled-out", BOARDING)
        return Verdict("back-in-section")
    if situation[POD_LOCKED]:
        situation.note("locked-inside", BOARDING)
        return NOT_COVERED
    if situation[ROOM] == "malfunction":
        situation.note("malfunction-inside", BOARDING)

    timing = situation[TIMING]
    if timing == "passed":
        situation.note("passed", BOARDING)
        return Verdict(f"cannot-{action}")
    if action == "launch":
        situation.note("launch-at-once" if timing == "just-boarded" else "launch-later", BOARDING)
        return Verdict("may-launch")
    if timing == "just-boarded":
        situation.note("launch-or-wait", BOARDING, reading=True)
        return Verdict("cannot-leave")
    situation.note("leave-free", BOARDING)
    return Verdict("may-leave")


def contradiction(situation: Situation) -> str | None:
    return "not-inside" if situation[ACTION] != "board" and situation[ROOM] == "elsewhere" else None


QUESTION = Question(
    "nemesis/pod-boarding",
    facts=(ACTION, POD_LOCKED, SEATS_TAKEN, POD_LAUNCHED, ROOM.usually("clear"), TIMING, *ATTEMPT_FACTS, EDITION),
    outcomes={
        "cannot-board": "no",
        "may-try": "yes",
        "attempt-fails": "no",
        "boards": "yes",
        "may-launch": "yes",
        "cannot-launch": "no",
        "may-leave": "yes",
        "cannot-leave": "no",
        "back-in-section": "no",
    },
    rule=pod_boarding,
    contradiction=contradiction,
    moment="escape",
    passages=(PODS, BOARDING, "nemesis/rooms/evacuation", *pages("pod-ejection", "motion-scanner", "old-friend")),
)
