"""An intruder has been injured: does it die, stay or retreat? (rulebook pp. 16 and 20; FAQ Rules 8)"""

from judge.checker import Fact, Question, Situation, Verdict
from judge.games.nemesis.facts import INTRUDER

INJURIES = "nemesis/combat/injuries"
RETREAT = "nemesis/combat/retreat"

ENDURANCE = Fact("endurance", ("lower", "equal", "higher", "arrow"))
WAY_OUT = Fact("way_out", ("open", "closed-door", "technical"))

AFTER_RETREAT = {"open": "retreats", "closed-door": "destroys-door", "technical": "hides"}


def intruder_injury(situation: Situation) -> Verdict:
    intruder = situation[INTRUDER]
    if intruder == "larva":
        situation.note("larva", INJURIES)
        return Verdict("larva-dies")
    situation.note("two-cards" if intruder in ("breeder", "queen") else "one-card", INJURIES)

    endurance = situation[ENDURANCE]
    if endurance == "arrow":
        situation.note("arrow", RETREAT)
        way_out = situation[WAY_OUT]
        situation.note(f"way-{way_out}", RETREAT)
        return Verdict(AFTER_RETREAT[way_out])
    if endurance == "higher":
        situation.note("endures", INJURIES)
        return Verdict("survives")
    situation.note("succumbs", INJURIES)
    return Verdict("dies")


QUESTION = Question(
    "nemesis/intruder-injury",
    facts=(INTRUDER, ENDURANCE, WAY_OUT),
    outcomes={
        "larva-dies": "yes",
        "dies": "yes",
        "survives": "no",
        "retreats": "info",
        "destroys-door": "info",
        "hides": "info",
    },
    rule=intruder_injury,
    moment="intruders",
    passages=(INJURIES, RETREAT),
)
