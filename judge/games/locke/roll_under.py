"""The two steps of a level check (11.2) or a willpower check (11.3): announce a number, then roll at most that."""

from dataclasses import replace
from itertools import product

from judge.checker import Fact, Situation
from judge.games.locke.character_values import current_level, current_willpower
from judge.games.locke.facts import (
    ANNOUNCED_LEVEL,
    ANNOUNCED_WILLPOWER,
    CHECK_ROLL,
    LEVEL,
    LEVEL_FROM,
    WILLPOWER,
    WILLPOWER_FROM,
)

LEVEL_CHECK = "locke/level-check"
WILLPOWER_CHECK = "locke/willpower-check"

LOWEST_ROLL = 2
WAYS_TO_SUCCEED = [sum(a + b <= target for a, b in product(range(1, 7), repeat=2)) for target in range(13)]

# "At least what they announced" spares the same number a second time, and tells the table nothing new.
LEVEL_SAID_AS = replace(LEVEL_FROM, values=("announced", *LEVEL_FROM.values))
WILLPOWER_SAID_AS = replace(WILLPOWER_FROM, values=("announced", *WILLPOWER_FROM.values))


def note_odds(situation: Situation, announcement: Fact[int], passage: str) -> None:
    announced = situation[announcement]
    ways = WAYS_TO_SUCCEED[announced]
    situation.note("odds", passage, announced=announced, ways=ways, percent=round(100 * ways / 36))


def is_within_level(situation: Situation) -> bool:
    announced = situation[ANNOUNCED_LEVEL]
    if announced > 0 and situation[LEVEL_SAID_AS] == "announced":
        situation.note("vouched-for", LEVEL_CHECK)
        return True
    # The lowest announcement is within everyone's limit, so the character need not be read for it.
    return is_within(situation, announced, current_level(situation) if announced > 0 else 0, LEVEL_CHECK)


def is_within_willpower(situation: Situation) -> bool:
    announced = situation[ANNOUNCED_WILLPOWER]
    if announced > 2 and situation[WILLPOWER_SAID_AS] == "announced":
        situation.note("vouched-for", WILLPOWER_CHECK)
        return True
    return is_within(situation, announced, current_willpower(situation) if announced > 2 else 2, WILLPOWER_CHECK)


def overstates_level(situation: Situation) -> str | None:
    """A contradiction: they vouch for the announcement, and give a level below it."""
    is_false = situation[LEVEL_SAID_AS] == "announced" and situation[LEVEL] < situation[ANNOUNCED_LEVEL]
    return "below-announced" if is_false else None


def overstates_willpower(situation: Situation) -> str | None:
    is_false = situation[WILLPOWER_SAID_AS] == "announced" and situation[WILLPOWER] < situation[ANNOUNCED_WILLPOWER]
    return "below-announced" if is_false else None


def is_within(situation: Situation, announced: int, limit: int, passage: str) -> bool:
    if announced > limit:
        situation.note("above-limit", passage, announced=announced, limit=limit)
        return False
    situation.note("within-limit", passage)
    return True


def passes_level_check(situation: Situation) -> bool:
    if situation[ANNOUNCED_LEVEL] < LOWEST_ROLL:
        situation.note("cannot-succeed", LEVEL_CHECK, reading=True)
        return False
    return _roll_succeeds(situation, ANNOUNCED_LEVEL, LEVEL_CHECK)


def passes_willpower_check(situation: Situation) -> bool:
    return _roll_succeeds(situation, ANNOUNCED_WILLPOWER, WILLPOWER_CHECK)


def _roll_succeeds(situation: Situation, announcement: Fact[int], passage: str) -> bool:
    announced, total = situation[announcement], situation[CHECK_ROLL]
    situation.note("roll-succeeds" if total <= announced else "roll-fails", passage, announced=announced, roll=total)
    return total <= announced
