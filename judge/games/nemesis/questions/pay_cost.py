"""What does this action cost, and can this hand pay for it? (rulebook pp. 12, 13, 22, 26 and 28)"""

from judge.checker import YES_NO, Fact, Question, Situation, Verdict

ACTIONS = "nemesis/actions"
WOUND_CARDS = "nemesis/wounds/cards"

ACTION = Fact("action", ("basic", "escape", "careful", "room", "action-card", "item", "free"))
PRINTED_COST = Fact("printed_cost", (0, 1, 2, 3))
LEG_WOUND = Fact("leg_wound", YES_NO)
HAND_WOUND = Fact("hand_wound", YES_NO)
ACTION_CARDS = Fact("action_cards", (0, 1, 2, 3, 4))  # 4 stands for more too: nothing here costs more

FIXED_COSTS = {"basic": 1, "escape": 1, "careful": 2, "room": 2, "free": 0}


def pay_cost(situation: Situation) -> Verdict:
    cards = cost(situation)
    if cards == 0:
        return Verdict("free")
    situation.note("no-contamination", "nemesis/contamination")
    return Verdict("can-pay" if situation[ACTION_CARDS] >= cards else "cannot-pay", {"count": cards})


def cost(situation: Situation) -> int:
    action = situation[ACTION]
    situation.note(action, ACTIONS)
    if action == "action-card":
        return 1 + situation[PRINTED_COST]
    if action == "item":
        if situation[HAND_WOUND]:
            situation.note("hand-wound", WOUND_CARDS)
            return situation[PRINTED_COST] + 1
        return situation[PRINTED_COST]
    if action == "escape" and situation[LEG_WOUND]:
        situation.note("leg-wound", WOUND_CARDS)
        return 2
    return FIXED_COSTS[action]


QUESTION = Question(
    "nemesis/pay-cost",
    facts=(ACTION, PRINTED_COST, LEG_WOUND, HAND_WOUND, ACTION_CARDS),
    outcomes={"free": "yes", "can-pay": "yes", "cannot-pay": "no"},
    rule=pay_cost,
    moment="actions",
    passages=(ACTIONS, "nemesis/actions/basic", "nemesis/actions/room", "nemesis/contamination"),
)
