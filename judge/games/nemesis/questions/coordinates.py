"""May this character look at the coordinates or set the destination? (rulebook p. 26)"""

from judge.checker import Fact, Question, Situation, Verdict
from judge.games.nemesis.card_pages import page
from judge.games.nemesis.facts import ANYONE_HIBERNATING, AT_COMPUTER, ROOM, edition
from judge.games.nemesis.room_action import room_is_usable

COORDINATES = "nemesis/coordinates"

ACTION = Fact("action", ("look", "set", "both", "look-again", "piloting"))
EDITION = edition(COORDINATES)

FORBIDDEN = Verdict("forbidden")
MAY_LOOK = Verdict("may-look")


def coordinates(situation: Situation) -> Verdict:
    action = situation[ACTION]
    if action in ("both", "look-again"):
        situation.note(action, COORDINATES)
        return FORBIDDEN
    if action == "piloting":
        return piloting(situation)

    if action == "set":
        if situation[ANYONE_HIBERNATING]:
            situation.note("sleeper", COORDINATES, "nemesis/hibernation")
            return FORBIDDEN
        situation.note("no-sleeper", COORDINATES)
    else:
        situation.note("look", COORDINATES)
    if not room_is_usable(situation):
        if situation[ROOM] == "elsewhere":
            situation.note("no-intranet", page("intranet"), "nemesis/rooms/colours", reading=True)
        return FORBIDDEN
    return Verdict("may-set") if action == "set" else MAY_LOOK


def piloting(situation: Situation) -> Verdict:
    if situation[EDITION] == "summary":
        situation.note("summary", COORDINATES)
        return FORBIDDEN
    situation.note("piloting", COORDINATES, page("piloting"))
    if not situation[AT_COMPUTER]:
        situation.note("no-computer", "nemesis/hazards/malfunction", page("piloting"))
        return FORBIDDEN
    return MAY_LOOK


QUESTION = Question(
    "nemesis/coordinates",
    facts=(ACTION, ANYONE_HIBERNATING.usually(False), ROOM.usually("clear"), AT_COMPUTER, EDITION),
    outcomes={"may-look": "yes", "may-set": "yes", "forbidden": "no"},
    rule=coordinates,
    moment="actions",
    passages=(COORDINATES, "nemesis/rooms/cockpit", page("piloting")),
)
