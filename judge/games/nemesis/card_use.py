"""What the questions about playing a card have in common. (rulebook pp. 10, 12 and 13; FAQ Rules 9, Items 7)"""

from judge.checker import YES_NO, Fact, Situation, Title
from judge.games.nemesis.card_pages import page

ACTIONS = "nemesis/actions"
PLAYER_PHASE = "nemesis/round/player-phase"
OPEN = "nemesis/about/open"

PASSED = Fact("passed", YES_NO).usually(False, screen="circumstances")
IN_COMBAT = Fact("in_combat", YES_NO).usually(False, screen="circumstances")
HAND_WOUND = Fact("hand_wound", YES_NO).usually(False, screen="circumstances")
PRINTED_COST = Fact("printed_cost", (0, 1, 2, 3))
SCANNER_COST = Fact("scanner_cost", ("one-card", "two-cards"), default="one-card", cites=(page("motion-scanner"),))


def name(card: str) -> Title:
    return Title(page(card))


def has_passed(situation: Situation) -> bool:
    if situation[PASSED]:
        situation.note("has-passed", PLAYER_PHASE)
    return situation[PASSED]


def icon_allows(situation: Situation, card: str, when: str) -> bool:
    if when == "any":
        situation.note("icon-any", page(card), ACTIONS)
        return True
    situation.note(f"icon-{when}", page(card), ACTIONS)
    situation.note("is-in-combat" if situation[IN_COMBAT] else "is-out-of-combat", ACTIONS)
    return situation[IN_COMBAT] == (when == "in")


def item_cost(situation: Situation, cost: int) -> int | None:
    """With the Hand wound. None where it meets a cost of 0, which no source settles."""
    if not situation[HAND_WOUND]:
        return cost
    if cost == 0:
        situation.note("hand-wound-on-0", page("hand"), OPEN)
        return None
    situation.note("hand-wound", page("hand"))
    return cost + 1


def scanner_cost(situation: Situation) -> int:
    situation.note("scanner-is-a-reaction", page("motion-scanner"))
    situation.note(f"scanner-{situation[SCANNER_COST]}", page("motion-scanner"))
    return 1 if situation[SCANNER_COST] == "one-card" else 2
