"""What does this action cost, and can this hand pay for it? (rulebook pp. 12, 13, 22, 26 and 28; FAQ Rules 9)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, Question, Situation, Verdict
from judge.games.nemesis.card_pages import page, pages
from judge.games.nemesis.card_use import (
    ACTIONS,
    HAND_WOUND,
    OPEN,
    PRINTED_COST,
    SCANNER_COST,
    item_cost,
    name,
    scanner_cost,
)
from judge.games.nemesis.data import CARDS
from judge.games.nemesis.facts import card_played

CHANGED_BY = {
    "room": ("computer-skills", "piloting", "old-friend", "blocking-access", "intranet"),
    "item": ("motion-scanner", "autoloader", "smoke-grenade"),
}

ACTION = Fact("action", ("basic", "escape", "escape-card", "careful", "room", "action-card", "item", "free"))
CARD_PLAYED = card_played(*CHANGED_BY["room"], *CHANGED_BY["item"]).usually("none")
LEG_WOUND = Fact("leg_wound", YES_NO).usually(False)
ACTION_CARDS = Fact("action_cards", (0, 1, 2, 3, 4))  # 4 stands for more too: nothing here costs more

FIXED_COSTS = {"basic": 1, "escape": 1, "careful": 2, "room": 2, "free": 0}


def pay_cost(situation: Situation) -> Verdict:
    cards = cost(situation)
    if cards is None:
        return NOT_COVERED
    if cards == 0:
        return Verdict("free")
    situation.note("no-contamination", "nemesis/contamination")
    return Verdict("can-pay" if situation[ACTION_CARDS] >= cards else "cannot-pay", {"count": cards})


def cost(situation: Situation) -> int | None:
    action = situation[ACTION]
    situation.note(action, ACTIONS)
    if action == "action-card":
        return 1 + situation[PRINTED_COST]
    if action == "escape-card":
        return None if leg_is_in_doubt(situation) else 1
    if action == "item":
        return item(situation)
    if action == "room" and (card := situation[CARD_PLAYED]) != "none":
        printed = CARDS[card].number("cost")
        situation.note("room-by-card", page(card), card=name(card), cost=printed)
        return 1 + printed
    if action == "escape" and situation[LEG_WOUND]:
        situation.note("leg-wound", page("leg"))
        return 2
    return FIXED_COSTS[action]


def item(situation: Situation) -> int | None:
    card = situation[CARD_PLAYED]
    if card == "motion-scanner":
        return scanner_cost(situation)
    if card == "autoloader":
        situation.note("autoloader-charge", page(card))
        return item_cost(situation, 0)
    if card == "smoke-grenade":
        return None if leg_is_in_doubt(situation) else item_cost(situation, CARDS[card].number("cost"))
    return item_cost(situation, situation[PRINTED_COST])


def leg_is_in_doubt(situation: Situation) -> bool:
    if situation[LEG_WOUND]:
        situation.note("bad-leg", page("leg"), OPEN)
    return situation[LEG_WOUND]


def contradiction(situation: Situation) -> str | None:
    return None if situation[CARD_PLAYED] in ("none", *CHANGED_BY.get(situation[ACTION], ())) else "other-action"


QUESTION = Question(
    "nemesis/pay-cost",
    facts=(ACTION, CARD_PLAYED, PRINTED_COST, LEG_WOUND, HAND_WOUND.usually(False), ACTION_CARDS, SCANNER_COST),
    outcomes={"free": "yes", "can-pay": "yes", "cannot-pay": "no"},
    rule=pay_cost,
    contradiction=contradiction,
    moment="actions",
    passages=(
        ACTIONS,
        "nemesis/actions/basic",
        "nemesis/actions/room",
        "nemesis/contamination",
        *pages("leg", "hand", *CARD_PLAYED.values[1:]),
    ),
)
