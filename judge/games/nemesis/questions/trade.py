"""May this be handed to another character? (rulebook pp. 13, 22 and 23; FAQ Actions 4, Items 2)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, Question, Situation, Verdict
from judge.games.nemesis.card_pages import page, pages
from judge.games.nemesis.facts import IN_COMBAT, edition

TRADE = "nemesis/trade"

TRADABLE = ("item", "energy-charge", "heavy-object")
NOT_TRADABLE = ("ammo", "inactive-quest-item", "reload", "attachment")

GOODS = Fact("goods", (*TRADABLE, "loaded-weapon", *NOT_TRADABLE, "treatment"))
SAME_ROOM = Fact("same_room", YES_NO).usually(True)
EDITION = edition(TRADE)

FORBIDDEN = Verdict("forbidden")


def trade(situation: Situation) -> Verdict:
    goods = situation[GOODS]
    if goods == "treatment":
        return treatment(situation)
    situation.note(goods, "nemesis/items" if goods == "attachment" else TRADE)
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


def treatment(situation: Situation) -> Verdict:
    cards = page("bandages"), page("medkit")
    situation.note("treatment", *cards)
    if not situation[SAME_ROOM]:
        situation.note("treatment-apart", *cards, reading=True)
        return FORBIDDEN
    situation.note("together", *cards)
    if situation[IN_COMBAT]:
        situation.note("treatment-in-combat", *cards)
        return FORBIDDEN
    return Verdict("no-trade-needed")


QUESTION = Question(
    "nemesis/trade",
    facts=(GOODS, SAME_ROOM, IN_COMBAT.usually(False), EDITION),
    outcomes={"allowed": "yes", "no-trade-needed": "yes", "forbidden": "no"},
    rule=trade,
    moment="actions",
    passages=(TRADE, "nemesis/items", *pages("bandages", "medkit", "energy-charge", "extended-magazine", "autoloader")),
)
