"""Does this player, who is still off the board, get into the secret base? (9.3.1, 7.3.1)"""

from judge.checker import Fact, Question, Situation, Verdict, roll
from judge.games.locke.facts import ANNOUNCED_LEVEL, SILHOUETTE_SIDE, STATE
from judge.games.locke.roll_under import WAYS_TO_SUCCEED

ENTERING = "locke/turn/entering-base"

# Whoever had 3 at the change of stage is already inside, unless they were dead or held.
INFORMATION_CARDS = Fact("information_cards", (0, 1, 2, 3))
# By the 13th check even level 0 cannot fail.
FAILED_ENTRIES = Fact("failed_entries", tuple(range(13)))
ENTRY_ROLL = roll("entry_roll", 2)

CHECKS_COUNTED = Fact("entry_checks_counted", ("earlier", "this-one-too"), default="earlier", cites=(ENTERING,))


def entering_base(situation: Situation) -> Verdict:
    if situation[STATE] != "normal":
        situation.note("not-free", ENTERING, "locke/states")
        return Verdict("no-check")
    if situation[SILHOUETTE_SIDE] == "evil":
        situation.note("base-player", "locke/setup/base-setup", "locke/setup/random-location")
        return Verdict("enters-at-random")
    target = number_to_roll(situation)
    if not 2 <= target < 12:
        return Verdict("enters" if target >= 12 else "stays-outside")
    situation.note("rolled", ENTERING, roll=situation[ENTRY_ROLL])
    return Verdict("enters" if situation[ENTRY_ROLL] <= target else "stays-outside")


def number_to_roll(situation: Situation) -> int:
    counted = situation[CHECKS_COUNTED]
    situation.note(f"counts-{counted}", ENTERING, reading=True)
    level, cards = situation[ANNOUNCED_LEVEL], situation[INFORMATION_CARDS]
    checks = situation[FAILED_ENTRIES] + (1 if counted == "this-one-too" else 0)
    target = level + cards + checks
    percent = round(100 * WAYS_TO_SUCCEED[min(target, 12)] / 36)
    situation.note("target", ENTERING, level=level, cards=cards, checks=checks, target=target, percent=percent)
    return target


QUESTION = Question(
    "locke/entering-base",
    facts=(
        STATE.usually("normal"),
        SILHOUETTE_SIDE.usually("good", "special"),
        ANNOUNCED_LEVEL,
        INFORMATION_CARDS,
        FAILED_ENTRIES,
        ENTRY_ROLL,
        CHECKS_COUNTED,
    ),
    outcomes={"enters": "yes", "stays-outside": "no", "enters-at-random": "yes", "no-check": "no"},
    rule=entering_base,
    moment="turn",
    passages=(ENTERING, "locke/setup/base-setup"),
)
