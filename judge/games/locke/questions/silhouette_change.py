"""May this silhouette be changed? (2.2.3, 2.2.5, 3.1.3)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, Question, Situation, Title, Verdict
from judge.games.locke.characters import SHEETS
from judge.games.locke.facts import CHARACTER

PRIVILEGE = "locke/abilities/authors-privilege"
ABILITY = "locke/abilities/transformation"
CARD = "locke/planet-cards/transformation"

CHANGED_BY = Fact("changed_by", ("ability", "privilege", "planet-card"))
SAME_ALIGNMENT = Fact("same_alignment", YES_NO).usually(True)
SAME_SQUARE = Fact("same_square", YES_NO).usually(True)
KNOWN_TO_TRANSFORM = Fact("known_to_transform", YES_NO).usually(False)


def silhouette_change(situation: Situation) -> Verdict:
    if situation[CHANGED_BY] == "planet-card":
        return by_card(situation)
    is_own = situation[CHANGED_BY] == "ability"
    if not situation[SAME_ALIGNMENT]:
        situation.note("other-alignment", ABILITY if is_own else PRIVILEGE)
        return Verdict("cannot-change")
    allowed = can_transform(situation) if is_own else privilege_applies(situation)
    return Verdict("may-change" if allowed else "cannot-change")


def by_card(situation: Situation) -> Verdict:
    situation.note("card", CARD)
    if situation[SAME_ALIGNMENT]:
        return Verdict("may-change")
    situation.note("card-has-no-limit", CARD, ABILITY)
    return NOT_COVERED


def can_transform(situation: Situation) -> bool:
    character = situation[CHARACTER]
    card, can = f"locke/characters/{character}", SHEETS[character].can_transform
    situation.note("can-transform" if can else "cannot-transform", ABILITY, card, character=Title(card))
    return can


def privilege_applies(situation: Situation) -> bool:
    if not situation[SAME_SQUARE]:
        situation.note("apart", PRIVILEGE)
        return False
    if situation[KNOWN_TO_TRANSFORM]:
        situation.note("immune", PRIVILEGE)
        return False
    is_author = situation[CHARACTER] == "hijiri-yuki"
    situation.note("author" if is_author else "not-author", PRIVILEGE)
    return is_author


QUESTION = Question(
    "locke/silhouette-change",
    facts=(CHANGED_BY, SAME_ALIGNMENT, SAME_SQUARE, KNOWN_TO_TRANSFORM, CHARACTER),
    outcomes={"may-change": "yes", "cannot-change": "no"},
    rule=silhouette_change,
    moment="abilities",
    passages=(PRIVILEGE, ABILITY, CARD),
)
