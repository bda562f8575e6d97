"""A character takes one wound: what happens? (rulebook p. 21)"""

from judge.checker import Fact, Question, Situation, Verdict
from judge.games.nemesis.facts import LARVA, LIGHT_WOUNDS, SERIOUS_WOUNDS, edition

WOUNDS = "nemesis/wounds"
TREATMENT = "nemesis/wounds/treatment"
HOSTING = "nemesis/larva"

WOUND = Fact("wound", ("light", "serious"))
EDITION = edition(HOSTING)


def wound(situation: Situation) -> Verdict:
    if situation[LARVA]:
        if situation[EDITION] == "summary":
            situation.note("summary", HOSTING)
            return Verdict("dies-creeper")
        situation.note("larva-changes-nothing", HOSTING)

    if any_wound_kills(situation):
        situation.note("three-already", WOUNDS, TREATMENT, "nemesis/wounds/death")
        return Verdict("dies")
    situation.note("fewer-than-three", WOUNDS)

    if situation[WOUND] == "serious":
        situation.note("serious", WOUNDS)
        return Verdict("serious-wound")
    if situation[LIGHT_WOUNDS] == 2:
        situation.note("third-light", WOUNDS)
        return Verdict("light-becomes-serious")
    situation.note("light", WOUNDS)
    return Verdict("light-wound")


def any_wound_kills(situation: Situation) -> bool:
    return situation[SERIOUS_WOUNDS] == 3


QUESTION = Question(
    "nemesis/wound",
    facts=(SERIOUS_WOUNDS, WOUND, LIGHT_WOUNDS, LARVA, EDITION),
    outcomes={
        "light-wound": "info",
        "light-becomes-serious": "info",
        "serious-wound": "info",
        "dies": "no",
        "dies-creeper": "no",
    },
    rule=wound,
    moment="health",
    passages=(WOUNDS, TREATMENT, HOSTING),
)
