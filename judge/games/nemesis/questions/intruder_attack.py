"""An intruder attacks a character: what does the card do? (rulebook p. 20; a fan's transcript of the cards)"""

from judge.checker import NOT_COVERED, Fact, FollowUp, Question, Situation, Verdict
from judge.games.nemesis.facts import INTRUDER, SERIOUS_WOUNDS
from judge.games.nemesis.questions.wound import any_wound_kills

ATTACK = "nemesis/combat/intruder-attack"

CARD = Fact("card", ("no-symbol", "bite", "frenzy", "tail", "other"))
DRESSED_WOUNDS = Fact("dressed_wounds", (0, 1, 2, 3))

LETHAL_FROM = {"bite": 2, "frenzy": 2, "tail": 1}


def intruder_attack(situation: Situation) -> Verdict:
    if situation[INTRUDER] == "larva":
        situation.note("larva", "nemesis/larva")
        return Verdict("larva-attacks", follow_up=FollowUp("nemesis/infection", {"cause": "larva-attack"}))
    situation.note("draw", ATTACK)

    card = situation[CARD]
    if card == "no-symbol":
        situation.note("no-symbol", ATTACK)
        return Verdict("misses")
    if card == "other":
        situation.note("symbol", ATTACK)
        return Verdict("apply-card")
    situation.note(card, ATTACK)
    return lethal_card(situation, LETHAL_FROM[card])


def lethal_card(situation: Situation, threshold: int) -> Verdict:
    if any_wound_kills(situation):
        situation.note("three-already", "nemesis/wounds")
        return Verdict("dies")
    serious = situation[SERIOUS_WOUNDS]
    if serious < threshold:
        situation.note("below-threshold", ATTACK)
        wound = FollowUp("nemesis/wound", {"wound": "serious", "serious_wounds": serious})
        return Verdict("serious-wound", follow_up=wound)
    if serious - situation[DRESSED_WOUNDS] < threshold:
        situation.note("only-with-dressed", ATTACK)
        return NOT_COVERED
    situation.note("at-threshold", ATTACK)
    return Verdict("dies")


def contradiction(situation: Situation) -> str | None:
    if situation[CARD] == "tail" and situation[INTRUDER] != "queen":
        return "tail"
    return "dressed" if situation[DRESSED_WOUNDS] > situation[SERIOUS_WOUNDS] else None


QUESTION = Question(
    "nemesis/intruder-attack",
    facts=(INTRUDER, CARD, SERIOUS_WOUNDS, DRESSED_WOUNDS),
    outcomes={"larva-attacks": "info", "misses": "info", "apply-card": "info", "serious-wound": "info", "dies": "no"},
    rule=intruder_attack,
    contradiction=contradiction,
    moment="intruders",
    passages=(ATTACK,),
)
