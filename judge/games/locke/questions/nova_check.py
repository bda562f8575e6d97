"""Does the Nova go off? (chapter 4)"""

from judge.checker import FollowUp, Question, Situation, Verdict
from judge.games.locke.facts import ANNOUNCED_LEVEL, CHARACTER, CHECK_ROLL, LEVEL, NOVA_TRIED
from judge.games.locke.questions.base_card import NOVA, TURN
from judge.games.locke.roll_under import (
    LEVEL_CHECK,
    LEVEL_SAID_AS,
    is_within_level,
    note_odds,
    overstates_level,
    passes_level_check,
)


def nova_check(situation: Situation) -> Verdict:
    if situation[NOVA_TRIED]:
        situation.note("already-tried", NOVA)
        return Verdict("cannot-attempt")
    situation.note("may-try", NOVA, TURN, "locke/states/partner")
    note_odds(situation, ANNOUNCED_LEVEL, LEVEL_CHECK)
    if not is_within_level(situation):
        return Verdict("illegal-announcement")
    if not passes_level_check(situation):
        return Verdict("nova-fails")
    situation.note("fires", NOVA, "locke/winning/endings")
    return Verdict("nova-fires", follow_up=FollowUp("locke/winning", {"ending": "nova"}))


QUESTION = Question(
    "locke/nova-check",
    facts=(NOVA_TRIED, ANNOUNCED_LEVEL, LEVEL_SAID_AS, CHARACTER, LEVEL, CHECK_ROLL),
    outcomes={"cannot-attempt": "no", "illegal-announcement": "no", "nova-fails": "no", "nova-fires": "yes"},
    rule=nova_check,
    moment="base",
    passages=(NOVA, "locke/turn/base-destruction"),
    contradiction=overstates_level,
)
