"""The noise roll, which moving, hibernating and boarding a pod all call for. (rulebook pp. 15, 17 and 18)"""

from typing import Literal

from judge.checker import YES_NO, Fact, Situation
from judge.games.nemesis.card_pages import page
from judge.games.nemesis.facts import SLIME

NOISE = "nemesis/noise"

NOISE_RESULT = Fact("noise_result", ("not-rolled", "unmarked", "marked", "danger", "silence"), pictures="noise")
NEIGHBOURS = Fact("neighbours", ("none", "free", "in-combat", "behind-door"))
BLANK_DRAWN = Fact("blank_drawn", YES_NO)

ATTEMPT_FACTS = (NOISE_RESULT, SLIME, NEIGHBOURS, BLANK_DRAWN)

Effect = Literal["roll", "marker", "encounter", "nothing", "intruders-come", "at-the-door", "noise-everywhere"]


def noise_roll(situation: Situation, *, just_slimed: bool = False) -> Effect:
    result = situation[NOISE_RESULT]
    if result == "not-rolled":
        situation.note("roll", NOISE)
        return "roll"
    if result == "unmarked":
        situation.note("unmarked", NOISE)
        return "marker"
    if result == "marked":
        situation.note("marked", NOISE, "nemesis/encounter")
        return "encounter"
    return silence(situation, just_slimed=just_slimed) if result == "silence" else danger(situation)


def silence(situation: Situation, *, just_slimed: bool = False) -> Effect:
    """`just_slimed`: this very move brought the slime, so what the character had before does not matter."""
    if just_slimed or situation[SLIME]:
        situation.note("slime", "nemesis/slime")
        return danger(situation)
    situation.note("silence", NOISE)
    return "nothing"


def danger(situation: Situation) -> Effect:
    neighbours = situation[NEIGHBOURS]
    if neighbours == "free":
        situation.note("danger-attracts", NOISE)
        return "intruders-come"
    if neighbours == "behind-door":
        situation.note("danger-door", NOISE, "nemesis/hazards/doors", page("way-of-moving"), reading=True)
        return "at-the-door"
    situation.note("danger-in-combat" if neighbours == "in-combat" else "danger-alone", NOISE)
    return "noise-everywhere"


def attempt(situation: Situation, passage: str) -> Literal["may-try", "fails", "succeeds"]:
    """The roll to hibernate or to board. Only an intruder's arrival spoils it; an encounter as such does not."""
    effect = noise_roll(situation)
    if effect == "roll":
        situation.note("company", passage, reading=True)
        return "may-try"
    if effect == "encounter" and situation[BLANK_DRAWN]:
        situation.note("blank", "nemesis/encounter/blank-token")
    elif effect in ("encounter", "intruders-come"):
        situation.note("intruder-arrives", passage)
        return "fails"
    situation.note("nobody-arrives", passage)
    return "succeeds"
