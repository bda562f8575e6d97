"""A threat in combat while the Madonna of Khan holds a captive (chapter 4)."""

from judge.checker import YES_NO, Fact, Question, Situation, Verdict, roll
from judge.games.locke.questions.base_card import MADONNA

HAS_CAPTIVE = Fact("has_captive", YES_NO).usually(True)
BY_BASE_PLAYER = Fact("by_base_player", YES_NO).usually(True)
AGAINST_OTHER = Fact("against_other_combatant", YES_NO).usually(True)
GIVES_IN = Fact("gives_in", YES_NO)
CAPTIVE_ROLL = roll("captive_roll", 1)


def threat(situation: Situation) -> Verdict:
    if not may_threaten(situation):
        return Verdict("cannot-threaten")
    if situation[GIVES_IN]:
        situation.note("gives-in", MADONNA)
        return Verdict("one-card-fewer")
    situation.note("refuses", MADONNA)
    rolled = situation[CAPTIVE_ROLL]
    situation.note("captive-roll", MADONNA, roll=rolled)
    return Verdict("captive-hurt" if rolled >= 4 else "captive-unhurt")


def may_threaten(situation: Situation) -> bool:
    if not situation[HAS_CAPTIVE]:
        situation.note("no-captive", MADONNA)
        return False
    if not situation[BY_BASE_PLAYER]:
        situation.note("wrong-threatener", MADONNA)
        return False
    if not situation[AGAINST_OTHER]:
        situation.note("wrong-target", MADONNA)
        return False
    situation.note("may-threaten", MADONNA)
    return True


QUESTION = Question(
    "locke/threat",
    facts=(HAS_CAPTIVE, BY_BASE_PLAYER, AGAINST_OTHER, GIVES_IN, CAPTIVE_ROLL),
    outcomes={"cannot-threaten": "no", "one-card-fewer": "info", "captive-hurt": "info", "captive-unhurt": "info"},
    rule=threat,
    moment="base",
    passages=(MADONNA,),
)
