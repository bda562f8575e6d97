"""May this Action card be played or this Item used now, and for how many cards? (rulebook pp. 10, 12, 13 and 22)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, FollowUp, Question, Situation, Verdict
from judge.games.nemesis.card_conditions import CONDITION_FACTS, conditions
from judge.games.nemesis.card_pages import page, pages
from judge.games.nemesis.card_use import (
    ACTIONS,
    HAND_WOUND,
    IN_COMBAT,
    OPEN,
    PASSED,
    PRINTED_COST,
    SCANNER_COST,
    has_passed,
    icon_allows,
    item_cost,
    scanner_cost,
)
from judge.games.nemesis.data import CARDS
from judge.games.nemesis.facts import CHARACTERS

# Weapons have no cost of their own: shooting is a Basic Action.
PLAYABLE = tuple(card for card in CARDS.by_slug if CARDS[card]["cost"])
ACTION_CARDS = CARDS.having("deck", "actions")
QUEST_ITEMS = CARDS.having("deck", "quest")
PASSIVE = ("intercom", "autoloader", "holo-computer")
REACTIONS = ("interruption", "nerves-of-steel", "armor", "motion-scanner")
GRANT_AN_ESCAPE = ("suppressive-fire", "covering-fire", "adrenaline", "smoke-grenade")
MAY_FIND_NOTHING_TO_DO = (
    *("rest", "demolition", "basic-repairs", "repairs", "fast-repairs", "ingenuity", "pyrotechnics", "reload"),
    *("energy-charge", "chemicals", "tools", "duct-tape", "fire-extinguisher", "taser", "recon-drone", "nemesis-plans"),
    *("clothes", "bandages", "medkit", "alcohol", "lab-equipment"),
)
REMARKS = {
    **dict.fromkeys(("computer-skills", "piloting", "old-friend", "blocking-access", "intranet"), "room-action-free"),
    **{card: card for card in ("bandages", "medkit", "military-drugs", "lab-equipment", "decoy")},
}
LEADS_TO = {
    "rest": FollowUp("nemesis/infection", {"cause": "hand-scan"}),
    "alcohol": FollowUp("nemesis/infection", {"cause": "alcohol"}),
    "antidote": FollowUp("nemesis/infection", {"cause": "antidote"}),
    "self-destruct-key": FollowUp(
        "nemesis/self-destruct",
        {"means": "key", "at_computer": True},
        passes_on=("self_destruct", "anyone_hibernating"),
    ),
    "ingenuity": FollowUp("nemesis/craft", {"ingenuity": True}),
    **{
        card: FollowUp("nemesis/no-die-attack", {"means": card})
        for card in ("grenade", "molotov", "taser", "fire-extinguisher")
    },
}

DECK = Fact(
    "deck", (*CHARACTERS, "red", "yellow", "green", "crafted"), named_under="nemesis/characters", narrows="card"
)
CARD = Fact("card", tuple(sorted(PLAYABLE, key=lambda card: card not in ACTION_CARDS)), named_under=CARDS.passage)
INACTIVE = Fact("inactive", YES_NO).usually(False, screen="circumstances")
CHANGES_NOTHING = Fact("changes_nothing", YES_NO).usually(False, screen="circumstances")
ESCAPES_ON_BAD_LEG = Fact("escapes_on_bad_leg", YES_NO).usually(False, screen="circumstances")
WITH_AUTOLOADER = Fact("with_autoloader", YES_NO).usually(False, screen="circumstances")
PRINTED_ICON = Fact("printed_icon", ("out", "in", "any"), pictures="when", circumstance=True)

FORBIDDEN = Verdict("forbidden")


def play_card(situation: Situation) -> Verdict:
    card = situation[CARD]
    if card in QUEST_ITEMS and situation[INACTIVE]:
        situation.note("inactive", "nemesis/decks/quest")
        return Verdict(
            "activate-first",
            follow_up=FollowUp("nemesis/quest-item", {"card": card}, passes_on=("in_combat", "passed")),
        )
    if card in PASSIVE:
        situation.note(card, page(card))
        return Verdict("passive")
    if not is_the_moment(situation, card):
        return FORBIDDEN

    fit = conditions(situation, card)
    if fit == "fails":
        return FORBIDDEN
    if fit == "open":
        return NOT_COVERED
    if fit == "door-only":
        return Verdict("door-only")
    if card in REMARKS:
        situation.note(REMARKS[card], page(card))
    if card in GRANT_AN_ESCAPE and situation[ESCAPES_ON_BAD_LEG]:
        situation.note("bad-leg", page("leg"), OPEN)
        return NOT_COVERED
    return action_card(situation, card) if card in ACTION_CARDS else item(situation, card)


def is_the_moment(situation: Situation, card: str) -> bool:
    if card == "interruption":
        situation.note("even-after-passing", page(card))
    elif card in REACTIONS:
        situation.note("reaction", page(card), reading=True)
    elif has_passed(situation):
        return False

    when = CARDS[card].word("when")
    if when == "not-known":
        situation.note("icon-not-known", page(card))
        when = situation[PRINTED_ICON]
    # Whoever is attacked is in Combat, so Armor's own condition covers its icon.
    if card != "armor" and not icon_allows(situation, card, when):
        return False
    if card in MAY_FIND_NOTHING_TO_DO and situation[CHANGES_NOTHING]:
        situation.note("changes-nothing", ACTIONS)
        return False
    return True


def action_card(situation: Situation, card: str) -> Verdict:
    cost = CARDS[card].number("cost")
    situation.note("action-card", page(card), ACTIONS, cost=cost)
    if cost == 0:
        return Verdict("play-alone", follow_up=LEADS_TO.get(card))
    situation.note("no-contamination", "nemesis/contamination")
    return Verdict(
        "play", {"count": cost}, FollowUp("nemesis/pay-cost", {"action": "action-card", "printed_cost": cost})
    )


def item(situation: Situation, card: str) -> Verdict:
    cost = scanner_cost(situation) if card == "motion-scanner" else item_cost(situation, printed_cost(situation, card))
    if cost is None:
        return NOT_COVERED
    if cost:
        situation.note("no-contamination", "nemesis/contamination")
    situation.note(f"use-{CARDS[card].word('use')}", page(card))
    if cost == 0:
        return Verdict("use-free", follow_up=LEADS_TO.get(card))
    return Verdict("use", {"count": cost}, LEADS_TO.get(card))


def printed_cost(situation: Situation, card: str) -> int:
    if card == "energy-charge" and situation[WITH_AUTOLOADER]:
        situation.note("autoloader-charge", page("autoloader"))
        return 0
    [cost] = CARDS[card]["cost"]
    if isinstance(cost, str) or "cost" in CARDS[card].differs:
        situation.note("cost-not-known", page(card))
        cost = situation[PRINTED_COST]
    situation.note("item", page(card), ACTIONS, cost=cost)
    return cost


def contradiction(situation: Situation) -> str | None:
    card = CARDS[situation[CARD]]
    return None if situation[DECK] in (*card["deck"], *card["character"]) else "other-deck"


QUESTION = Question(
    "nemesis/play-card",
    facts=(
        DECK,
        CARD,
        PRINTED_ICON,
        INACTIVE,
        IN_COMBAT,
        PASSED,
        HAND_WOUND,
        ESCAPES_ON_BAD_LEG,
        WITH_AUTOLOADER,
        CHANGES_NOTHING,
        *CONDITION_FACTS,
        PRINTED_COST,
        SCANNER_COST,
    ),
    outcomes={
        "play-alone": "yes",
        "play": "yes",
        "use-free": "yes",
        "use": "yes",
        "door-only": "info",
        "passive": "info",
        "activate-first": "no",
        "forbidden": "no",
    },
    rule=play_card,
    contradiction=contradiction,
    moment="cards",
    passages=(ACTIONS, "nemesis/items", "nemesis/decks/actions", page("hand"), *pages(*PLAYABLE)),
)
