"""The game is over: did this character win? (6.3.2 and 11.8)"""

from dataclasses import replace

from judge.checker import Example, Question, Situation, Verdict
from judge.games.locke.ending import ENDING, personal, sides, stroheim
from judge.games.locke.ending.personal import MARIAN_FRANCIS, OTHERS_DEAD, PLAYERS
from judge.games.locke.facts import ALIGNMENT, CHARACTER, CONVERTED

WINNING = "locke/winning"
OFFICE = "locke/base/king-office"


def winning(situation: Situation) -> Verdict:
    if situation[CHARACTER] == "stroheim-s":
        return stroheim.stroheim(situation)
    if situation[ENDING] == "office":
        is_hijiri = situation[CHARACTER] == "hijiri-yuki"
        situation.note("office-hijiri" if is_hijiri else "office-others", OFFICE)
        return Verdict("wins" if is_hijiri else "loses")
    if not (sides.meets_side_condition(situation) and personal.meets_personal_condition(situation)):
        return Verdict("loses")
    if situation[ENDING] == "nova":
        situation.note("class-b", "locke/winning/classes", MARIAN_FRANCIS, reading=True)
    return Verdict("wins")


def contradiction(situation: Situation) -> str | None:
    if situation[CHARACTER] == "elmi" and situation[OTHERS_DEAD] >= situation[PLAYERS]:
        return "too-many-dead"
    return None


def example(number: int, **facts: str) -> Example:
    return Example(str(number), MARIAN_FRANCIS, {"character": "francis", **facts})


QUESTION = Question(
    "locke/winning",
    facts=(
        # Every identity is revealed when the game ends, so nothing here is secret any more.
        replace(CHARACTER, secret=False),
        ENDING,
        replace(ALIGNMENT, secret=False),
        replace(CONVERTED, secret=False),
        sides.EVIL_ALIVE,
        sides.GOOD_ALIVE,
        *personal.FACTS,
        *stroheim.FACTS,
        sides.SIDE_CONDITION_MET,
    ),
    outcomes={"wins": "yes", "loses": "no"},
    rule=winning,
    moment="ending",
    passages=(WINNING, sides.ALIGNMENTS, MARIAN_FRANCIS, stroheim.STROHEIM, "locke/characters"),
    contradiction=contradiction,
    examples=(
        example(1, lockes="dead"),
        example(2, lockes="dead"),
        example(3, ending="key-points", lockes="alive"),
        example(4, ending="key-points", lockes="absent"),
        example(5, ending="nova", lockes="absent"),
    ),
)
