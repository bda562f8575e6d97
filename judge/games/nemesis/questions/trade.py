"""May this be handed to another character? (rulebook pp. 13 and 23; FAQ Actions 4)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, Question, Situation, Verdict
from judge.games.nemesis.facts import IN_COMBAT, edition

TRADE = "nemesis/trade"

TRADABLE = ("item", "energy-charge", "heavy-object")
NOT_TRADABLE = ("ammo", "inactive-quest-item", "reload")

GOODS = Fact("goods", (*TRADABLE, "loaded-weapon", *NOT_TRADABLE))
SAME_ROOM = Fact("same_room", YES_NO)
EDITION = edition(TRADE)

FORBIDDEN = Verdict("forbidden")


def trade(situation: Situation) -> Verdict:
    goods = situation[GOODS]
    situation.note(goods, TRADE)
    if goods in NOT_TRADABLE:
        return FORBIDDEN

    if not situation[SAME_ROOM]:
        situation.note("apart", TRADE)
        return FORBIDDEN
    situation.note("together", TRADE)

    if situation[IN_COMBAT]:
        if situation[EDITION] == "publisher":
            situation.note("in-combat", TRADE)
            return FORBIDDEN
        situation.note("summary", TRADE)
    return NOT_COVERED if goods == "loaded-weapon" else Verdict("allowed")


QUESTION = Question(
    "nemesis/trade",
    facts=(GOODS, SAME_ROOM, IN_COMBAT, EDITION),
    outcomes={"allowed": "yes", "forbidden": "no"},
    rule=trade,
    moment="actions",
    passages=(TRADE, "nemesis/items"),
)
