"""A player is on a secret base card: what happens? (chapter 4)

Announcements are taken on trust here, as they are at the table, where a low one hides the character.
"""

from judge.checker import Question, Situation, Verdict
from judge.games.locke import facts
from judge.games.locke.base import hazards, quiet, resting
from judge.games.locke.base.recovering import NO_RECOVERY
from judge.games.locke.characters import SHEETS
from judge.games.locke.facts import CARD, CARDS
from judge.games.locke.values import exceeds_level

RULES = {
    "key-point": quiet.key_point,
    "esp-controller": hazards.esp_controller,
    "ek": hazards.ek,
    "energy-absorber": resting.energy_absorber,
    "audio-room": resting.audio_room,
    "madonna-of-khan": hazards.madonna_of_khan,
    "cafe-dahlia": resting.cafe_dahlia,
    "king-office": quiet.king_office,
    "security-device": hazards.security_device,
    "powder-room": resting.powder_room,
    "hallucination": hazards.hallucination,
    "autograph-hall": resting.autograph_hall,
    "vortex": hazards.vortex,
    "trap": hazards.trap,
    "corridor": quiet.no_event,
    "nova": quiet.nova,
    "black-hole": hazards.black_hole,
    "barracks": hazards.barracks,
    "white-hole": quiet.no_event,
    "goat-farm": resting.goat_farm,
    "random-teleport": hazards.random_teleport,
}


def base_card(situation: Situation) -> Verdict:
    verdict = RULES[situation[CARD]](situation)
    if situation[CARD] in NO_RECOVERY:
        situation.note("no-recovery", f"locke/base/{situation[CARD]}")
    return verdict


def contradiction(situation: Situation) -> str | None:
    card = situation[CARD]
    if card == "madonna-of-khan":
        # The Madonna asks only for the sex, and with this tie not even for that if the character is known.
        return None if SHEETS[situation[facts.CHARACTER]].sex in (None, situation[facts.SEX]) else "other-sex"
    if card == "energy-absorber" or (card == "black-hole" and situation[facts.WHITE_HOLE]):
        return "above-level" if exceeds_level(situation, situation[facts.ANNOUNCED_LEVEL]) else None
    return None


QUESTION = Question(
    "locke/base-card",
    facts=(
        CARD,
        facts.STATE,
        facts.IN_AUDIO_ROOM,
        facts.SILHOUETTE_SIDE,
        facts.SILHOUETTE_IS,
        facts.SILHOUETTE_FEMALE,
        facts.WHITE_HOLE,
        hazards.TELEPORT_PLAYED,
        hazards.JAMMER_LEVEL,
        hazards.DEVICE_ATTACK_LEVEL,
        hazards.TRAP_ROLL,
        hazards.HALLUCINATION_LEVEL,
        facts.ANNOUNCED_LEVEL,
        facts.ANNOUNCED_WILLPOWER,
        facts.CHECK_ROLL,
        resting.REST_ROLL,
        facts.LEVEL_FROM,
        facts.CHARACTER,
        facts.LEVEL,
        facts.SEX,
        facts.AUDIO_REST,
    ),
    outcomes={
        "nothing-happens": "info",
        "unaffected": "info",
        "unharmed": "info",
        "rests": "info",
        "must-check": "info",
        "controlled": "info",
        "turns-combat-cards": "info",
        "ten-to-one-attack": "info",
        "device-attacks": "info",
        "no-such-card": "no",
        "dark-knights": "info",
        "moves-to-white-hole": "info",
        "teleports": "info",
        "key-point-waits": "info",
        "office-waits": "info",
        "nova-waits": "info",
    },
    rule=base_card,
    moment="base",
    passages=("locke/base", *(f"locke/base/{card}" for card in CARDS)),
    contradiction=contradiction,
)
