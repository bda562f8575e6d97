"""The condition of a character's alignment (6.3.2). Only Good's is in the sources."""

from judge.checker import YES_NO, Fact, Situation
from judge.games.locke.ending import ENDING
from judge.games.locke.values import current_alignment

ALIGNMENTS = "locke/winning/alignments"
KEY_POINT = "locke/base/key-point"
NOVA = "locke/base/nova"

EVIL_ALIVE = Fact("evil_alive", YES_NO)
GOOD_ALIVE = Fact("good_alive", YES_NO)
SIDE_CONDITION_MET = Fact("side_condition_met", YES_NO)


def meets_side_condition(situation: Situation) -> bool:
    alignment = current_alignment(situation)
    situation.note(f"is-{alignment}", ALIGNMENTS)
    if alignment == "good":
        return good_wins(situation)
    if alignment in ("evil", "eg") and situation[ENDING] == "nova":
        situation.note("evil-nova", NOVA)
        return False
    if alignment in ("evil", "eg") and situation[ENDING] == "key-points":
        situation.note("evil-key-points", KEY_POINT, ALIGNMENTS, reading=True)
        return False
    met = situation[SIDE_CONDITION_MET]
    situation.note("side-confirmed" if met else "side-denied", ALIGNMENTS)
    return met


def good_wins(situation: Situation) -> bool:
    ending = situation[ENDING]
    if ending != "declaration":
        situation.note(f"good-{ending}", NOVA if ending == "nova" else KEY_POINT, ALIGNMENTS)
        return True
    if situation[EVIL_ALIVE]:
        situation.note("evil-survives", ALIGNMENTS)
        return False
    if not situation[GOOD_ALIVE]:
        situation.note("no-good-survives", ALIGNMENTS)
        return False
    situation.note("only-good-survives", ALIGNMENTS)
    return True
