"""Stroheim (S), who wins by defeating Locke himself (11.8.2)."""

from judge.checker import NOT_COVERED, YES_NO, Fact, Situation, Verdict
from judge.checker.facts import AnyFact
from judge.games.locke.ending import ENDING

STROHEIM = "locke/winning/stroheim-s"
OFFICE = "locke/base/king-office"

DEFEATED = Fact("defeated", ("locke", "liza", "random-locke", "other-random", "none"))
SAW_VICTIM = Fact("saw_victim", YES_NO)
VICTIM_TRANSFORMED = Fact("victim_transformed", YES_NO)
HAS_PROOF = Fact("has_proof", YES_NO)

RANDOM_VICTIM = Fact("random_victim", ("must-be-locke", "anyone"), default="must-be-locke", cites=(STROHEIM,))

FACTS: tuple[AnyFact, ...] = (DEFEATED, SAW_VICTIM, VICTIM_TRANSFORMED, HAS_PROOF, RANDOM_VICTIM)


def stroheim(situation: Situation) -> Verdict:
    if not has_defeated_locke(situation):
        return Verdict("loses")
    if situation[DEFEATED] in ("random-locke", "other-random") or saw_the_card(situation):
        situation.note("win-secured", STROHEIM)
        if situation[ENDING] == "office":
            situation.note("secured-against-office", STROHEIM, OFFICE, reading=True)
        return Verdict("wins")
    if not is_known_at_the_end(situation):
        return Verdict("loses")
    if situation[ENDING] == "office":
        situation.note("unsecured-against-office", STROHEIM, OFFICE)
        return NOT_COVERED
    return Verdict("wins")


def has_defeated_locke(situation: Situation) -> bool:
    defeated = situation[DEFEATED]
    if defeated == "other-random":
        reading = situation[RANDOM_VICTIM]
        situation.note(f"random-{reading}", STROHEIM, reading=True)
        return reading == "anyone"
    situation.note(f"defeated-{defeated}", STROHEIM, reading=defeated == "liza")
    return defeated != "none"


def saw_the_card(situation: Situation) -> bool:
    if situation[SAW_VICTIM]:
        situation.note("saw-victim", STROHEIM)
        return True
    return False


def is_known_at_the_end(situation: Situation) -> bool:
    if not situation[VICTIM_TRANSFORMED]:
        situation.note("revealed-at-end", STROHEIM)
        return True
    proven = situation[HAS_PROOF]
    situation.note("proven" if proven else "unproven", STROHEIM)
    return proven
