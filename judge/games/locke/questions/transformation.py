"""An attack result calls for a transformation check: what happens? (11.4)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, Question, Situation, Verdict

CHECK = "locke/transformation-check"
DURING_DECLARATION = "locke/victory/transforming"

CHARACTERS = ("character", "suited-character", "nike")
MACHINES = ("security-device", "dark-knights")

TARGET = Fact("target", (*CHARACTERS, "police", "cyber", "hell-diver", *MACHINES))
# The chart itself is in a chapter that we do not have, so the table reads its own.
CHART_RESULT = Fact("chart_result", ("transforms", "level-up", "willpower-2-or-more", "two-extra-cards", "other"))
USES_COMBAT_CARDS = Fact("uses_combat_cards", YES_NO)


def transformation_check(situation: Situation) -> Verdict:
    target = situation[TARGET]
    if target in MACHINES:
        situation.note("machine", CHECK)
        return Verdict("no-check")
    if target in CHARACTERS:
        situation.note("character-checks", CHECK)
        return character_result(situation)
    situation.note("human-checks", CHECK)
    if target == "cyber":
        situation.note("cyber", CHECK)
        return NOT_COVERED
    return police_or_hell_diver_result(situation)


def character_result(situation: Situation) -> Verdict:
    result = situation[CHART_RESULT]
    if result == "transforms":
        situation.note("draw-character", CHECK)
        situation.note("old-card", CHECK)
        situation.note("reset", CHECK)
        situation.note("minions", CHECK)
        situation.note("damage-afterwards", CHECK)
        situation.note("voids-declaration", DURING_DECLARATION)
        situation.note("needs-no-ability", CHECK, reading=True)
        return Verdict("new-character")
    if result == "two-extra-cards":
        situation.note("character-draws", CHECK)
        return Verdict("draws-two", {"cards": 2})
    situation.note("follow-chart", CHECK)
    return Verdict("apply-chart")


def police_or_hell_diver_result(situation: Situation) -> Verdict:
    result = situation[CHART_RESULT]
    if result == "transforms":
        situation.note("independent", CHECK)
        situation.note("loses-weapons", CHECK)
        situation.note("damage-afterwards", CHECK)
        return Verdict("becomes-random-character")
    if result in ("level-up", "willpower-2-or-more"):
        situation.note("takes-cards", CHECK)
        situation.note("both-attacks", CHECK)
        return Verdict("takes-combat-cards", {"cards": 7})
    if result == "two-extra-cards":
        if situation[USES_COMBAT_CARDS]:
            situation.note("can-use-cards", CHECK)
            return Verdict("draws-two", {"cards": 2})
        situation.note("cannot-use-cards", CHECK)
        return Verdict("no-effect")
    situation.note("follow-chart", CHECK)
    return Verdict("apply-chart")


QUESTION = Question(
    "locke/transformation-check",
    facts=(TARGET, CHART_RESULT, USES_COMBAT_CARDS),
    outcomes={
        "no-check": "info",
        "new-character": "info",
        "apply-chart": "info",
        "draws-two": "info",
        "becomes-random-character": "info",
        "takes-combat-cards": "info",
        "no-effect": "info",
    },
    rule=transformation_check,
    moment="checks",
    passages=(CHECK,),
)
