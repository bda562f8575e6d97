"""Does a block stop an escape, and what does a failed block cost? (10.9, 5.3.1, 10.8.4)"""

from judge.checker import YES_NO, Example, Fact, FollowUp, Question, Situation, Verdict
from judge.games.locke.combat_facts import CARD_LEVELS

BLOCK = "locke/combat/teleport-block"
TELEPORT = "locke/combat-cards/teleport"
PLANET_MIRROR = "locke/planet-cards/mirror"

ESCAPE_BY = Fact("escape_by", ("teleport", "planet-mirror", "own-mirror", "subspace-field"))
BLOCK_WITH = Fact("block_with", ("teleport", "planet-mirror", "own-mirror"), circumstance=True)
HIGHER_MIRROR = Fact("higher_mirror", YES_NO)
TELEPORT_LEVEL = Fact("teleport_level", tuple(range(1, 13)))
BLOCK_LEVEL = Fact("block_level", CARD_LEVELS)
BLOCK_CARD = Fact("block_card", ("played", "check-failed", "jammed")).usually("played")
JOINED = Fact("cards_joined", (0, 1, 2, 3, 4, 5, 6))
HOPED = Fact("hoped_for_help", YES_NO).usually(False)


def teleport_block(situation: Situation) -> Verdict:
    means = situation[ESCAPE_BY]
    if means in ("own-mirror", "subspace-field"):
        situation.note(means, "locke/equipment/mirror" if means == "own-mirror" else "locke/equipment/subspace-field")
        return Verdict("cannot-block")
    if situation[BLOCK_WITH] != situation[ESCAPE_BY]:
        situation.note(f"only-{means}", BLOCK if means == "teleport" else PLANET_MIRROR)
        return Verdict("cannot-block")
    if means == "planet-mirror":
        situation.note("higher-mirror" if situation[HIGHER_MIRROR] else "lower-mirror", PLANET_MIRROR)
        return Verdict("mirror-blocked" if situation[HIGHER_MIRROR] else "cannot-block")

    if situation[BLOCK_CARD] == "jammed":
        situation.note("jammed", "locke/combat/jammers")
        return Verdict("cannot-block", follow_up=FollowUp("locke/jammer", {"is_telepathy": False}))
    is_played = situation[BLOCK_CARD] == "played"
    teleport, card = situation[TELEPORT_LEVEL], situation[BLOCK_LEVEL]
    if is_played:
        level = card if card > teleport else card + situation[JOINED]
        if level > card:
            situation.note("one-level-each", "locke/combat/synchronising", "locke/combat/synchronising-blocks")
        situation.note("higher" if level > teleport else "not-higher", BLOCK, TELEPORT, block=level, teleport=teleport)
        if level > teleport:
            return Verdict("blocked")
    else:
        situation.note("check-failed", "locke/combat/making-up-levels")

    if card <= teleport and ((is_played and situation[JOINED] > 0) or situation[HOPED]):
        situation.note("counted-on-help", BLOCK)
        return Verdict("fails-refunded")
    situation.note("alone", BLOCK)
    return Verdict("fails-spent")


QUESTION = Question(
    "locke/teleport-block",
    facts=(ESCAPE_BY, BLOCK_WITH, HIGHER_MIRROR, BLOCK_CARD, TELEPORT_LEVEL, BLOCK_LEVEL, JOINED, HOPED),
    outcomes={
        "blocked": "yes",
        "mirror-blocked": "yes",
        "fails-refunded": "no",
        "fails-spent": "no",
        "cannot-block": "no",
    },
    rule=teleport_block,
    moment="combat",
    passages=(BLOCK, TELEPORT, "locke/combat/synchronising-blocks"),
    examples=(
        Example(
            "nobody-joins",
            BLOCK,
            {
                "escape_by": "teleport",
                "block_with": "teleport",
                "teleport_level": 5,
                "block_level": 4,
                "block_card": "played",
                "cards_joined": 0,
                "hoped_for_help": True,
            },
        ),
    ),
)
