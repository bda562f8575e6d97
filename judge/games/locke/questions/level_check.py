"""An ESP level check, or the reflection check after attacking an E-suit: is it legal, and does it succeed? (11.2)"""

from judge.checker import Fact, Question, Situation, Verdict
from judge.games.locke.character_values import exceeds_level
from judge.games.locke.facts import ANNOUNCED_LEVEL, CHARACTER, CHECK_ROLL, LEVEL, LEVELS
from judge.games.locke.roll_under import (
    LEVEL_CHECK,
    LEVEL_SAID_AS,
    is_within,
    is_within_level,
    note_odds,
    overstates_level,
    passes_level_check,
)

E_SUITS = ("locke/equipment/e-suit", "locke/planet-cards/e-suit")
TELEPATHY = "locke/combat-cards/contact-telepathy"
INDUSTRIAL_ZONE_LEVEL = 6

KIND = Fact("check_kind", ("ordinary", "industrial-zone", "reflection-own", "reflection-field", "reflection-ship"))
ATTACK_LEVEL = Fact("attack_level", LEVELS)
"""Of the field, of the ship's attack, or as much of their own as they used: willpower can add to that, even to 0."""


def level_check(situation: Situation) -> Verdict:
    if situation[KIND] == "industrial-zone":
        return telepathy_with_industrial_zone(situation)
    if situation[KIND] == "ordinary":
        note_odds(situation, ANNOUNCED_LEVEL, LEVEL_CHECK)
        is_legal = is_within_level(situation)
    else:
        situation.note(situation[KIND], LEVEL_CHECK)
        note_odds(situation, ANNOUNCED_LEVEL, LEVEL_CHECK)
        is_legal = fits_the_attack(situation)
    if not is_legal:
        return Verdict("illegal-announcement")
    passed = passes_level_check(situation)
    if situation[KIND] != "ordinary":
        situation.note("not-reflected" if passed else "reflected", *E_SUITS)
    return Verdict("succeeds" if passed else "fails")


def telepathy_with_industrial_zone(situation: Situation) -> Verdict:
    situation.note("industrial-zone", TELEPATHY, "locke/planet-cards/industrial-zone")
    total = situation[CHECK_ROLL]
    passed = total <= INDUSTRIAL_ZONE_LEVEL
    key = "roll-succeeds" if passed else "roll-fails"
    situation.note(key, LEVEL_CHECK, announced=INDUSTRIAL_ZONE_LEVEL, roll=total)
    return Verdict("succeeds" if passed else "fails")


def fits_the_attack(situation: Situation) -> bool:
    announced, attack = situation[ANNOUNCED_LEVEL], situation[ATTACK_LEVEL]
    if announced == attack:
        situation.note("matches-attack", LEVEL_CHECK)
        return True
    if situation[KIND] != "reflection-own":
        situation.note("differs-from-attack", LEVEL_CHECK, announced=announced, attack=attack)
        return False
    if announced < attack:
        situation.note("below-level-used", LEVEL_CHECK, announced=announced, attack=attack)
        return False
    # Rare enough to ask for the number itself; going through the character would multiply the paths by five.
    return is_within(situation, announced, situation[LEVEL], LEVEL_CHECK)


def contradiction(situation: Situation) -> str | None:
    """The rule lets a player announce the level that they used without asking for their own, which it cannot exceed."""
    if situation[KIND] == "ordinary":
        return overstates_level(situation)
    if situation[KIND] != "reflection-own" or situation[ANNOUNCED_LEVEL] != situation[ATTACK_LEVEL]:
        return None
    return "above-level" if exceeds_level(situation, situation[ATTACK_LEVEL]) else None


QUESTION = Question(
    "locke/level-check",
    facts=(KIND, ATTACK_LEVEL, ANNOUNCED_LEVEL, LEVEL_SAID_AS, CHARACTER, LEVEL, CHECK_ROLL),
    outcomes={"illegal-announcement": "no", "succeeds": "yes", "fails": "no"},
    rule=level_check,
    moment="checks",
    passages=(LEVEL_CHECK,),
    contradiction=contradiction,
)
