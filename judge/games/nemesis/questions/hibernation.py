"""Does this character manage to hibernate? (rulebook pp. 17, 24 and 26)"""

from judge.checker import YES_NO, Fact, Question, Situation, Verdict
from judge.games.nemesis.card_pages import pages
from judge.games.nemesis.facts import ROOM, edition
from judge.games.nemesis.noise_roll import ATTEMPT_FACTS, attempt
from judge.games.nemesis.room_action import room_is_usable

HIBERNATION = "nemesis/hibernation"
TIME_TRACK = "nemesis/time-track"

TIME_BLUE = Fact("time_blue", YES_NO).usually(True)
EDITION = edition(HIBERNATION)

CANNOT = Verdict("cannot-hibernate")
AFTER_ROLL = {"may-try": Verdict("may-try"), "fails": Verdict("attempt-fails"), "succeeds": Verdict("hibernates")}


def hibernation(situation: Situation) -> Verdict:
    if not situation[TIME_BLUE]:
        situation.note("chambers-closed", HIBERNATION, TIME_TRACK)
        return CANNOT
    situation.note("chambers-open", HIBERNATION, TIME_TRACK)

    if situation[EDITION] == "summary" and situation[ROOM] != "elsewhere":
        situation.note("summary", HIBERNATION)
    elif not room_is_usable(situation):
        return CANNOT
    return AFTER_ROLL[attempt(situation, HIBERNATION)]


QUESTION = Question(
    "nemesis/hibernation",
    facts=(TIME_BLUE, ROOM.usually("clear"), *ATTEMPT_FACTS, EDITION),
    outcomes={"cannot-hibernate": "no", "may-try": "yes", "attempt-fails": "no", "hibernates": "yes"},
    rule=hibernation,
    moment="escape",
    passages=(HIBERNATION, TIME_TRACK, "nemesis/rooms/hibernatorium", *pages("motion-scanner", "old-friend")),
)
