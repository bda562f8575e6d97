"""Can the self-destruct be started or stopped? (rulebook pp. 12, 24 and 26; FAQ Rules 14)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, Question, Situation, Verdict
from judge.games.nemesis.facts import ANYONE_HIBERNATING, AT_COMPUTER, ROOM, SELF_DESTRUCT, edition
from judge.games.nemesis.room_action import room_is_usable

SEQUENCE = "nemesis/self-destruct"

ACTION = Fact("action", ("start", "stop"))
MEANS = Fact("means", ("generator", "key", "event"))
GENERATOR_MALFUNCTION = Fact("generator_malfunction", YES_NO)
EDITION = edition(SEQUENCE)

CANNOT_START = Verdict("cannot-start")
CANNOT_STOP = Verdict("cannot-stop")


def self_destruct(situation: Situation) -> Verdict:
    return start(situation) if situation[ACTION] == "start" else stop(situation)


def start(situation: Situation) -> Verdict:
    if situation[SELF_DESTRUCT] != "off":
        situation.note("already-running", SEQUENCE)
        return CANNOT_START
    situation.note("not-started", SEQUENCE)

    means = situation[MEANS]
    if means == "generator":
        if situation[ANYONE_HIBERNATING]:
            situation.note("sleeper", SEQUENCE, "nemesis/hibernation")
            return CANNOT_START
        situation.note("no-sleeper", SEQUENCE)
    if not means_works(situation):
        return CANNOT_START
    if means == "key" and situation[ANYONE_HIBERNATING]:
        situation.note("key-with-sleeper", SEQUENCE)
        return NOT_COVERED

    if situation[EDITION] == "summary":
        situation.note("summary", SEQUENCE)
        return Verdict("starts-inactive")
    situation.note("from-green", SEQUENCE)
    return Verdict("starts")


def stop(situation: Situation) -> Verdict:
    state = situation[SELF_DESTRUCT]
    if state != "running":
        situation.note("too-late" if state == "yellow" else "not-running", SEQUENCE)
        return CANNOT_STOP
    situation.note("before-yellow", SEQUENCE)

    if situation[MEANS] == "event":
        situation.note("event-only-starts", SEQUENCE)
        return CANNOT_STOP
    if not means_works(situation):
        return CANNOT_STOP
    if situation[ANYONE_HIBERNATING]:
        situation.note("stop-with-sleeper", SEQUENCE, reading=True)
    return Verdict("stops")


def means_works(situation: Situation) -> bool:
    means = situation[MEANS]
    if means == "generator":
        return room_is_usable(situation)
    if means == "key":
        situation.note("key" if situation[AT_COMPUTER] else "no-computer", SEQUENCE)
        return situation[AT_COMPUTER]
    situation.note("leak" if situation[GENERATOR_MALFUNCTION] else "no-leak", SEQUENCE)
    return situation[GENERATOR_MALFUNCTION]


QUESTION = Question(
    "nemesis/self-destruct",
    facts=(ACTION, SELF_DESTRUCT, MEANS, ANYONE_HIBERNATING, ROOM, AT_COMPUTER, GENERATOR_MALFUNCTION, EDITION),
    outcomes={"starts": "yes", "starts-inactive": "yes", "cannot-start": "no", "stops": "yes", "cannot-stop": "no"},
    rule=self_destruct,
    moment="escape",
    passages=(SEQUENCE, "nemesis/rooms/generator"),
)
