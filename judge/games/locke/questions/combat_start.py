"""Does a combat start here, and must it? (10.1, 9.2.3, 10.11, chapter 8)"""

from judge.checker import NOT_COVERED, YES_NO, Example, Fact, Question, Situation, Verdict
from judge.games.locke.combat_facts import ENOUGH_CARDS

STARTING = "locke/combat/starting"
PHASE = "locke/turn/planet-combat"
CARD_PHASE = "locke/turn/planet-card"
AFTER_ESCAPING = "locke/combat/after-escaping"

OCCASION = Fact("occasion", ("own-turn", "arrival", "after-escape", "card"))
MOVEMENT = Fact(
    "movement_done",
    ("moved", "nop", "failed-teleport", "something-else", "partner", "arrested", "incapacitated"),
    circumstance=True,
)
HOST_STATE = Fact("host_state", ("normal", "partner", "arrested", "incapacitated"), circumstance=True)
PLANET_FACE_DOWN = Fact("planet_card_face_down", YES_NO)
CARD_EFFECT = Fact("card_effect", ("nothing", "combat", "held", "other")).usually("nothing")
COMPANY = Fact("company", ("same-silhouette", "others", "only-incapacitated", "nobody"), circumstance=True)
SAME_SILHOUETTE = Fact("same_silhouette", YES_NO)
CARD_RESULT = Fact("card_result", ("enemies", "submitted", "bomb", "ambush-taken", "ambush-declined"))
OBSTACLE = Fact("obstacle", ("none", "combat-elsewhere", "cards-collected")).usually("none")
NEEDS_MOVE = Fact("combat_needs", ("move-or-nop", "any-turn"), default="move-or-nop", cites=(PHASE, STARTING))

NO_COMBAT = Verdict("no-combat")


def combat_start(situation: Situation) -> Verdict:
    occasions = {"own-turn": own_turn, "arrival": arrival, "after-escape": after_escape, "card": by_card}
    verdict = occasions[situation[OCCASION]](situation)
    if verdict == NO_COMBAT:
        return verdict
    if situation[OBSTACLE] != "none":
        situation.note(situation[OBSTACLE], STARTING)
        return Verdict("not-yet") if situation[OBSTACLE] == "combat-elsewhere" else NO_COMBAT
    if not situation[ENOUGH_CARDS]:
        situation.note("too-few-cards", STARTING)
        return NO_COMBAT
    return verdict


def own_turn(situation: Situation) -> Verdict:
    done = situation[MOVEMENT]
    if done == "incapacitated":
        situation.note("incapacitated", "locke/states/incapacitated")
        return NO_COMBAT
    if done in ("moved", "nop"):
        situation.note("moved-or-nop", PHASE)
    elif situation[NEEDS_MOVE] == "any-turn":
        situation.note("any-turn", STARTING, reading=True)
    elif done in ("partner", "arrested"):
        situation.note(done, f"locke/states/{done}", PHASE)
        return NO_COMBAT
    else:
        situation.note("needs-move", PHASE, STARTING, reading=True)
        return NO_COMBAT
    if situation[CARD_EFFECT] in ("combat", "held"):
        situation.note(f"card-{situation[CARD_EFFECT]}", CARD_PHASE, PHASE)
        return NO_COMBAT
    # Under either reading, a partner or a prisoner cannot declare a combat.
    if done in ("partner", "arrested") and situation[COMPANY] != "same-silhouette":
        situation.note(situation[MOVEMENT], f"locke/states/{done}", PHASE)
        return NO_COMBAT
    return with_company(situation, STARTING, PHASE)


def arrival(situation: Situation) -> Verdict:
    if situation[HOST_STATE] == "incapacitated":
        situation.note("host-incapacitated", STARTING)
        return NO_COMBAT
    if situation[CARD_EFFECT] == "combat":
        situation.note("card-combat", CARD_PHASE)
        return NO_COMBAT
    if situation[CARD_EFFECT] == "held":
        situation.note("newcomer-held", STARTING, PHASE)
        return NOT_COVERED
    if situation[SAME_SILHOUETTE]:
        situation.note("company-same-silhouette", STARTING, PHASE)
        return Verdict("starts")
    if situation[HOST_STATE] != "normal":
        situation.note("host-restricted", STARTING, f"locke/states/{situation[HOST_STATE]}")
        return NOT_COVERED
    situation.note("host-may-declare", STARTING, "locke/turn")
    return Verdict("may-declare")


def after_escape(situation: Situation) -> Verdict:
    if situation[PLANET_FACE_DOWN]:
        situation.note("combat-before-card", AFTER_ESCAPING)
        if situation[COMPANY] == "only-incapacitated":
            situation.note("needs-two-able", AFTER_ESCAPING)
            return NO_COMBAT
    elif situation[CARD_EFFECT] == "nothing":
        situation.note("card-did-nothing", AFTER_ESCAPING)
    elif situation[CARD_EFFECT] == "other" and situation[COMPANY] == "same-silhouette":
        situation.note("double-after-card", AFTER_ESCAPING)
        return NOT_COVERED
    else:
        situation.note("card-did-something", AFTER_ESCAPING)
        return NO_COMBAT
    return with_company(situation, AFTER_ESCAPING)


def by_card(situation: Situation) -> Verdict:
    result = situation[CARD_RESULT]
    passage = "locke/planet-cards/ambush" if result.startswith("ambush") else "locke/combat/random-start"
    situation.note(result, STARTING, passage)
    return Verdict("starts") if result in ("enemies", "ambush-taken") else NO_COMBAT


def with_company(situation: Situation, *passages: str) -> Verdict:
    company = situation[COMPANY]
    situation.note(f"company-{company}", *passages)
    return {
        "same-silhouette": Verdict("starts"),
        "others": Verdict("may-declare"),
        "only-incapacitated": NOT_COVERED,
        "nobody": NO_COMBAT,
    }[company]


QUESTION = Question(
    "locke/combat-start",
    facts=(
        OCCASION,
        MOVEMENT,
        HOST_STATE,
        PLANET_FACE_DOWN,
        CARD_RESULT,
        COMPANY,
        CARD_EFFECT,
        SAME_SILHOUETTE,
        OBSTACLE,
        ENOUGH_CARDS.usually(True),
        NEEDS_MOVE,
    ),
    outcomes={"starts": "yes", "may-declare": "yes", "not-yet": "info", "no-combat": "no"},
    rule=combat_start,
    moment="combat",
    passages=(STARTING, PHASE, "locke/turn/base-combat", AFTER_ESCAPING),
    examples=(
        Example(
            "recovering-beside-a-double",
            PHASE,
            {"occasion": "own-turn", "movement_done": "something-else", "company": "same-silhouette"},
        ),
    ),
)
