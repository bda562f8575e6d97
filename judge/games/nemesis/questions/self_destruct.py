"""Can the self-destruct be started or stopped? (rulebook pp. 12, 24 and 26; FAQ Rules 14)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, Question, Situation, Verdict
from judge.games.nemesis.card_pages import page, pages
from judge.games.nemesis.facts import (
    ANYONE_HIBERNATING,
    AT_COMPUTER,
    IN_COMBAT,
    ROOM,
    SELF_DESTRUCT,
    card_played,
    edition,
)
from judge.games.nemesis.room_action import room_is_usable

SEQUENCE = "nemesis/self-destruct"

ACTION = Fact("action", ("start", "stop"))
MEANS = Fact("means", ("generator", "key", "event"))
GENERATOR_MALFUNCTION = Fact("generator_malfunction", YES_NO)
GENERATOR_CLEAR = Fact("generator_clear", YES_NO)
CARD_PLAYED = card_played("intranet", "holo-computer")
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
    if reach_is_in_doubt(situation):
        return NOT_COVERED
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
    if reach_is_in_doubt(situation):
        return NOT_COVERED
    if situation[ANYONE_HIBERNATING]:
        situation.note("stop-with-sleeper", SEQUENCE, reading=True)
    return Verdict("stops")


def means_works(situation: Situation) -> bool:
    means = situation[MEANS]
    if means == "generator":
        return intranet_works(situation) if is_remote(situation) else room_is_usable(situation)
    if means == "key":
        situation.note("key" if situation[AT_COMPUTER] else "no-computer", SEQUENCE, page("self-destruct-key"))
        return situation[AT_COMPUTER]
    situation.note("leak" if situation[GENERATOR_MALFUNCTION] else "no-leak", SEQUENCE, page("coolant-leak"))
    return situation[GENERATOR_MALFUNCTION]


def is_remote(situation: Situation) -> bool:
    return situation[MEANS] == "generator" and situation[ROOM] == "elsewhere" and situation[CARD_PLAYED] != "none"


def intranet_works(situation: Situation) -> bool:
    card = situation[CARD_PLAYED]
    situation.note(card, page(card))
    if card == "intranet" and not situation[AT_COMPUTER]:
        situation.note("intranet-without-computer", page(card))
        return False
    if card == "holo-computer" and situation[IN_COMBAT]:
        situation.note("intranet-in-combat", page("intranet"), page(card))
        return False
    is_broken = situation[GENERATOR_MALFUNCTION]
    situation.note("generator-broken" if is_broken else "generator-works", page("intranet"), "nemesis/rooms/colours")
    return not is_broken


def reach_is_in_doubt(situation: Situation) -> bool:
    """Whether Intranet is aimed at a Generator that it may or may not reach."""
    if not is_remote(situation) or situation[GENERATOR_CLEAR]:
        return False
    situation.note("reach-unsettled", page("intranet"))
    return True


QUESTION = Question(
    "nemesis/self-destruct",
    facts=(
        *(
            ACTION,
            SELF_DESTRUCT,
            MEANS,
            ANYONE_HIBERNATING.usually(False),
            ROOM.usually("clear"),
            CARD_PLAYED,
            AT_COMPUTER,
            IN_COMBAT,
        ),
        *(GENERATOR_MALFUNCTION, GENERATOR_CLEAR, EDITION),
    ),
    outcomes={"starts": "yes", "starts-inactive": "yes", "cannot-start": "no", "stops": "yes", "cannot-stop": "no"},
    rule=self_destruct,
    moment="escape",
    passages=(
        *(SEQUENCE, "nemesis/rooms/generator"),
        *pages("self-destruct-key", "coolant-leak", "intranet", "holo-computer"),
    ),
)
