"""A willpower check: is it legal, and does it succeed? (11.3)"""

from dataclasses import replace

from judge.checker import Question, Situation, Verdict
from judge.games.locke.facts import ANNOUNCED_WILLPOWER, CHARACTER, CHECK_ROLL, WILLPOWER, WILLPOWERS
from judge.games.locke.roll_under import (
    WILLPOWER_CHECK,
    WILLPOWER_SAID_AS,
    is_within_willpower,
    note_odds,
    overstates_willpower,
    passes_willpower_check,
)

# Unlike a card's check, this one can be asked about an announcement that is too low.
ANNOUNCED = replace(ANNOUNCED_WILLPOWER, values=(0, 1, *WILLPOWERS))


def willpower_check(situation: Situation) -> Verdict:
    if situation[ANNOUNCED] < 2:
        situation.note("below-two", WILLPOWER_CHECK)
        return Verdict("illegal-announcement")
    note_odds(situation, ANNOUNCED, WILLPOWER_CHECK)
    if not is_within_willpower(situation):
        return Verdict("illegal-announcement")
    return Verdict("succeeds" if passes_willpower_check(situation) else "fails")


QUESTION = Question(
    "locke/willpower-check",
    facts=(ANNOUNCED, WILLPOWER_SAID_AS, CHARACTER, WILLPOWER, CHECK_ROLL),
    outcomes={"illegal-announcement": "no", "succeeds": "yes", "fails": "no"},
    rule=willpower_check,
    moment="checks",
    passages=(WILLPOWER_CHECK,),
    contradiction=overstates_willpower,
)
