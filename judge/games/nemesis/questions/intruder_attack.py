"""An intruder attacks a character: what does the card do? (rulebook p. 20; the cards' transcripts)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, FollowUp, Question, Situation, Verdict
from judge.games.nemesis.card_pages import page, pages
from judge.games.nemesis.data import CARDS
from judge.games.nemesis.defence import DEFENCE, DEFENCES, IGNORED, SURPRISE, is_ignored
from judge.games.nemesis.facts import INTRUDER, LIGHT_WOUNDS, SERIOUS_WOUNDS, WEAKNESSES
from judge.games.nemesis.questions.wound import WOUNDS, any_wound_kills, kills

ATTACK = "nemesis/combat/intruder-attack"

ATTACK_CARDS = CARDS.having("deck", "attacks")

CARD = Fact("card", (*ATTACK_CARDS, "no-symbol"), named_under=CARDS.passage)
SHOWS_ATTACKER = Fact("shows_attacker", YES_NO)
DRESSED_WOUNDS = Fact("dressed_wounds", (0, 1, 2, 3))
BREEDER_SPARE = Fact("breeder_spare", YES_NO).usually(True)
HAND_EMPTY = Fact("hand_empty", YES_NO).usually(False)
WAY_OF_FIGHTING = WEAKNESSES["way-of-fighting"]

LETHAL_FROM = {"bite": 2, "frenzy": 2, "tail": 1}
WOUND_OF = {"scratch": "light", "claw": "2-light"}

DIES = Verdict("dies")


def intruder_attack(situation: Situation) -> Verdict:
    if situation[INTRUDER] == "larva":
        situation.note("larva", "nemesis/larva")
        infection = FollowUp("nemesis/infection", {"cause": "larva-attack"}, passes_on=("card_played", "surprise"))
        return Verdict("larva-attacks", follow_up=infection)
    situation.note("draw", ATTACK)

    card = situation[CARD]
    if not shows_attacker(situation, card):
        return Verdict("misses")
    situation.note(card, page(card))
    if is_ignored(situation):
        if card == "frenzy":
            # The FAQ says so of Nerves of Steel alone.
            situation.note("shields-one", page(situation[DEFENCE]), reading=situation[DEFENCE] == "armor")
        return IGNORED

    if card in LETHAL_FROM:
        return lethal_card(situation, card)
    if card in WOUND_OF:
        return wounding_card(situation, card)
    if card == "transformation":
        return transformation(situation)
    return Verdict("slimed" if card == "slime" else "summons")


def shows_attacker(situation: Situation, card: str) -> bool:
    if card == "no-symbol":
        situation.note("no-symbol", ATTACK)
        return False
    attackers, intruder = CARDS[card]["attackers"], situation[INTRUDER]
    is_shown = intruder in attackers
    if is_shown != (intruder in CARDS[card].differs.get("attackers", attackers)):
        situation.note("attackers-differ", page(card))
        is_shown = situation[SHOWS_ATTACKER]
    situation.note("symbol" if is_shown else "no-symbol", ATTACK, page(card))
    return is_shown


def wounding_card(situation: Situation, card: str) -> Verdict:
    if any_wound_kills(situation):
        situation.note("three-already", WOUNDS)
        return DIES
    if kills(situation, WOUND_OF[card]):
        situation.note("second-wound-kills", WOUNDS)
        return DIES
    return Verdict("scratched" if card == "scratch" else "clawed", follow_up=to_wound(WOUND_OF[card]))


def lethal_card(situation: Situation, card: str) -> Verdict:
    if any_wound_kills(situation):
        situation.note("three-already", WOUNDS)
        return DIES
    serious, threshold = situation[SERIOUS_WOUNDS], LETHAL_FROM[card]
    if card == "bite" and situation[INTRUDER] == "adult" and situation[WAY_OF_FIGHTING]:
        situation.note("way-of-fighting", page("way-of-fighting"))
        if situation[SERIOUS_WOUNDS] < threshold:
            return Verdict("light-wound", follow_up=to_wound("light"))
        situation.note("weak-bite-may-kill", page("way-of-fighting"), page(card))
        return NOT_COVERED

    if serious < threshold:
        situation.note("below-threshold", page(card))
        return Verdict("serious-wound", follow_up=to_wound("serious"))
    if serious - situation[DRESSED_WOUNDS] < threshold:
        situation.note("only-with-dressed", page(card))
        return NOT_COVERED
    situation.note("at-threshold", page(card))
    return DIES


def to_wound(wound: str) -> FollowUp:
    return FollowUp("nemesis/wound", {"wound": wound}, passes_on=("serious_wounds", "light_wounds"))


def transformation(situation: Situation) -> Verdict:
    if not situation[BREEDER_SPARE]:
        situation.note("no-breeder", page("transformation"))
        return Verdict("cannot-transform")
    if not situation[HAND_EMPTY]:
        situation.note("holds-cards", page("transformation"))
        return Verdict("transforms")
    situation.note("hand-empty", page("transformation"))
    attack = FollowUp("nemesis/intruder-attack", {"intruder": "breeder", "surprise": True})
    return Verdict("transforms-and-attacks", follow_up=attack)


def contradiction(situation: Situation) -> str | None:
    return "dressed" if situation[DRESSED_WOUNDS] > situation[SERIOUS_WOUNDS] else None


QUESTION = Question(
    "nemesis/intruder-attack",
    facts=(
        *(INTRUDER, CARD, SHOWS_ATTACKER, DEFENCE.usually("none"), SURPRISE, BREEDER_SPARE, HAND_EMPTY),
        *(SERIOUS_WOUNDS, LIGHT_WOUNDS, WAY_OF_FIGHTING, DRESSED_WOUNDS),
    ),
    outcomes={
        "larva-attacks": "info",
        "misses": "info",
        "attack-ignored": "info",
        "scratched": "info",
        "clawed": "info",
        "light-wound": "info",
        "serious-wound": "info",
        "slimed": "info",
        "summons": "info",
        "transforms": "info",
        "transforms-and-attacks": "info",
        "cannot-transform": "info",
        "dies": "no",
    },
    rule=intruder_attack,
    contradiction=contradiction,
    moment="intruders",
    passages=(ATTACK, "nemesis/decks/attacks", *pages(*ATTACK_CARDS, *DEFENCES, "way-of-fighting")),
)
