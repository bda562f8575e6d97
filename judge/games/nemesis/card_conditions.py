"""What each Action card and Item demands besides its icon and its cost. (three transcripts; FAQ Actions 12 to 17)"""

from typing import Literal

from judge.checker import YES_NO, AnyFact, Fact, Situation
from judge.games.nemesis.card_pages import page
from judge.games.nemesis.card_use import OPEN
from judge.games.nemesis.facts import ANYONE_HIBERNATING, AT_COMPUTER, SELF_DESTRUCT

Fit = Literal["fits", "fails", "open", "door-only"]

COLOURS = "nemesis/rooms/colours"

HOLO_COMPUTER = Fact("holo_computer", YES_NO)
AT_COCKPIT = Fact("at_cockpit", YES_NO)
SIGNAL_SENT = Fact("anyone_signalled", YES_NO)
ITEM_COUNTER = Fact("item_counter", ("some", "zero", "none"), circumstance=True)
INTERRUPTS = Fact("interrupts", ("here", "elsewhere", "interruption-elsewhere"), circumstance=True)
REMOTE_ROOM = Fact("remote_room", ("working", "empty-laboratory", "unusable", "doubtful"), circumstance=True)
AT_OPEN_DOOR = Fact("at_open_door", YES_NO).usually(False, screen="circumstances")
# One transcript says each, so the card in the player's hand decides.
SAYS_CLOSED = Fact("says_closed", YES_NO)

NEEDED_BY: dict[Fact[bool], tuple[str, ...]] = {
    Fact("in_plain_room", YES_NO): ("old-friend",),
    Fact("at_entrance", YES_NO): ("technical-corridors", "corridor-plans"),
    Fact("in_yellow_room", YES_NO): ("space-suit",),
    Fact("at_pods", YES_NO): ("evacuation-key", "pilot-evacuation-key"),
    Fact("beside_object", YES_NO): ("lab-equipment",),
    Fact("crewmate_in_reach", YES_NO): ("order",),
    Fact("has_ammo", YES_NO): ("suppressive-fire", "covering-fire"),
    Fact("has_loaded_energy_weapon", YES_NO): ("taking-aim",),
    Fact("has_loaded_assault_rifle", YES_NO): ("full-auto",),
    Fact("has_energy_weapon", YES_NO): ("extended-magazine",),
    Fact("has_six_shooter", YES_NO): ("reload",),
    Fact("has_flamethrower", YES_NO): ("chemicals",),
    Fact("target_in_range", YES_NO): ("grenade", "molotov"),
    Fact("surprise_attack", YES_NO): ("nerves-of-steel",),
    Fact("just_attacked", YES_NO): ("armor",),
    Fact("just_rolled", YES_NO): ("motion-scanner",),
}
NEEDS = {card: fact for fact, cards in NEEDED_BY.items() for card in cards}
SEARCHES = ("search", "flashlight", "scavenging")
AT_A_COMPUTER = (
    "computer-skills",
    "piloting",
    "intranet",
    "blocking-access",
    "risk-assessment",
    "log-key",
    "comms-key",
    "self-destruct-key",
)

CONDITION_FACTS: tuple[AnyFact, ...] = (
    AT_OPEN_DOOR,
    SAYS_CLOSED,
    AT_COMPUTER,
    SELF_DESTRUCT,
    ANYONE_HIBERNATING,
    HOLO_COMPUTER,
    AT_COCKPIT,
    SIGNAL_SENT,
    REMOTE_ROOM,
    ITEM_COUNTER,
    INTERRUPTS,
    *NEEDED_BY,
)


def conditions(situation: Situation, card: str) -> Fit:
    if card in NEEDS:
        return _needs(situation, card, NEEDS[card])
    if card in SEARCHES:
        return _search(situation, card)
    if card in AT_A_COMPUTER:
        return _from_a_computer(situation, card)
    if card == "interruption":
        return _interruption(situation)
    if card == "demolition" and situation[AT_OPEN_DOOR]:
        situation.note("closed-doors-only" if situation[SAYS_CLOSED] else "any-door", page(card))
        return "fails" if situation[SAYS_CLOSED] else "fits"
    return "fits"


def _needs(situation: Situation, card: str, fact: Fact[bool]) -> Fit:
    situation.note(f"needs.{fact.name}", page(card))
    situation.note("condition-met" if situation[fact] else "condition-unmet", page(card))
    return "fits" if situation[fact] else "fails"


def _search(situation: Situation, card: str) -> Fit:
    counter = situation[ITEM_COUNTER]
    scavenges = counter == "zero" and card == "scavenging"
    situation.note("scavenges" if scavenges else f"counter-{counter}", "nemesis/items/search", page(card))
    return "fits" if counter == "some" or scavenges else "fails"


def _interruption(situation: Situation) -> Fit:
    interrupts = situation[INTERRUPTS]
    situation.note(f"interrupts-{interrupts}", page("interruption"))
    return "fits" if interrupts == "here" else "fails" if interrupts == "elsewhere" else "open"


def _from_a_computer(situation: Situation, card: str) -> Fit:
    if not _has_access(situation, card):
        return "door-only" if card == "computer-skills" else "fails"
    if card == "comms-key":
        return _needs(situation, card, SIGNAL_SENT)
    if card == "self-destruct-key":
        return _self_destruct_key(situation, card)
    if card != "intranet":
        return "fits"
    room = situation[REMOTE_ROOM]
    situation.note(f"remote-{room}", page(card), OPEN if room == "doubtful" else COLOURS)
    return "fits" if room == "working" else "open" if room == "doubtful" else "fails"


def _self_destruct_key(situation: Situation, card: str) -> Fit:
    if situation[SELF_DESTRUCT] == "yellow":
        situation.note("key-too-late", page(card), "nemesis/self-destruct")
        return "fails"
    if situation[SELF_DESTRUCT] == "off" and situation[ANYONE_HIBERNATING]:
        situation.note("key-with-sleeper", page(card), "nemesis/self-destruct")
        return "open"
    return "fits"


def _has_access(situation: Situation, card: str) -> bool:
    if situation[AT_COMPUTER]:
        situation.note("computer", page(card), COLOURS)
        return True
    if card == "piloting" and situation[AT_COCKPIT]:
        situation.note("cockpit", page(card))
        return True
    if card in ("intranet", "risk-assessment") and situation[HOLO_COMPUTER]:
        situation.note("holo-computer", page("holo-computer"))
        return True
    situation.note("no-computer", page(card), COLOURS, "nemesis/hazards/malfunction")
    return False
