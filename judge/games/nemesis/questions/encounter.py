"""An intruder turns up: what is placed, and is there a surprise attack? (rulebook pp. 12, 15 and 18)"""

from judge.checker import YES_NO, Fact, FollowUp, Question, Situation, Verdict
from judge.games.nemesis.facts import TOKEN

ENCOUNTER = "nemesis/encounter"
FIRST = "nemesis/encounter/first"
BLANK = "nemesis/encounter/blank-token"

FROM_BAG = Fact("from_bag", YES_NO)
LAST_TOKEN = Fact("last_token", YES_NO)
HAND = Fact("hand", ("fewer", "equal", "more"))


def encounter(situation: Situation) -> Verdict:
    if not situation[FROM_BAG]:
        situation.note("walked-in", ENCOUNTER)
        return Verdict("no-encounter")
    situation.note("clear-noise", ENCOUNTER)

    token = situation[TOKEN]
    if token == "blank":
        return blank(situation)
    situation.note("place", ENCOUNTER)
    if token == "adult":
        situation.note("ninth-adult", ENCOUNTER)
    situation.note("first-intruder", FIRST)

    hand = situation[HAND]
    situation.note(f"hand-{hand}", ENCOUNTER)
    situation.note("turn-goes-on", "nemesis/combat")
    if hand != "fewer":
        return Verdict("appears")
    if token == "larva":
        return Verdict("larva-attacks", follow_up=FollowUp("nemesis/infection", {"cause": "larva-attack"}))
    return Verdict("surprise-attack", follow_up=FollowUp("nemesis/intruder-attack", {"intruder": token}))


def blank(situation: Situation) -> Verdict:
    situation.note("blank", BLANK)
    if situation[LAST_TOKEN]:
        situation.note("last-token", BLANK)
        return Verdict("blank-adds-adult")
    situation.note("not-last-token", BLANK)
    return Verdict("blank")


QUESTION = Question(
    "nemesis/encounter",
    facts=(FROM_BAG, TOKEN, LAST_TOKEN, HAND),
    outcomes=dict.fromkeys(
        ("no-encounter", "blank", "blank-adds-adult", "appears", "larva-attacks", "surprise-attack"), "info"
    ),
    rule=encounter,
    moment="intruders",
    passages=(ENCOUNTER, FIRST, BLANK),
)
