"""May this player declare victory now? (11.1.1)"""

from judge.checker import YES_NO, Fact, Question, Situation, Verdict
from judge.games.locke.facts import AUDIO_REST, IN_AUDIO_ROOM, STATES
from judge.games.locke.questions.base_card import ESP_CONTROLLER, TURN, is_awake_in_audio_room

DECLARING = "locke/victory/declaring"

DECLARER_STATE = Fact("declarer_state", STATES).usually("normal", "partner", "arrested")
OWN_TURN_START = Fact("own_turn_start", YES_NO).usually(True)
DECLARER_CONTROL = Fact("declarer_control", ("free", "told-to-declare", "not-told")).usually("free")


def declaration(situation: Situation) -> Verdict:
    if not (is_awake(situation) and is_the_moment(situation) and has_the_choice(situation)):
        return Verdict("cannot-declare")
    situation.note("need-not-be-true", DECLARING)
    return Verdict("may-declare")


def is_awake(situation: Situation) -> bool:
    state = situation[DECLARER_STATE]
    if state == "dead":
        situation.note("dead", DECLARING)
        return False
    if state != "incapacitated":
        situation.note("awake", DECLARING)
        return True
    situation.note("incapacitated", DECLARING, "locke/states")
    return is_awake_in_audio_room(situation)


def is_the_moment(situation: Situation) -> bool:
    in_time = situation[OWN_TURN_START]
    situation.note("in-time" if in_time else "wrong-moment", DECLARING, TURN)
    return in_time


def has_the_choice(situation: Situation) -> bool:
    control = situation[DECLARER_CONTROL]
    if control != "free":
        situation.note(control, DECLARING, ESP_CONTROLLER)
    return control != "not-told"


QUESTION = Question(
    "locke/declaration",
    facts=(DECLARER_STATE, OWN_TURN_START, DECLARER_CONTROL, IN_AUDIO_ROOM, AUDIO_REST),
    outcomes={"may-declare": "yes", "cannot-declare": "no"},
    rule=declaration,
    moment="victory",
    passages=("locke/victory", DECLARING),
)
