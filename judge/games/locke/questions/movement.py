"""Which squares can this player reach? (9.2.1, 9.3.1, 10.7.2)"""

from judge.checker import Fact, FollowUp, Question, Situation, Verdict, roll
from judge.games.locke.facts import ANNOUNCED_LEVEL, SILHOUETTE_SIDE, STAGE, STATE

ON_PLANETS = "locke/turn/planet-movement"
IN_BASE = "locke/turn/base-movement"
LEVEL_TELEPORT = "locke/turn/level-teleport"
ESCAPE = "locke/combat/escape-phase"

SPACEPORT = 0
RING = 7
"""A planet's squares: its spaceport, then 1 to 6."""

MOVE_BY = Fact("move_by", ("walk", "level-teleport", "flight", "escape", "prison-escape", "arrival"))
AT_SPACEPORT = Fact("at_spaceport", ("from-the-start", "just-arrived", "elsewhere"), circumstance=True)
TELEPORT_ROLL = roll("teleport_roll", 1)
PLANET_SQUARE = Fact("planet_square", tuple(range(RING)))

CANNOT_MOVE = Verdict("cannot-move")


def movement(situation: Situation) -> Verdict:
    move_by = situation[MOVE_BY]
    if move_by == "escape":
        situation.note("escape-waits", ESCAPE, "locke/combat/after-escaping")
        situation.note("escape", ESCAPE, roll=situation[TELEPORT_ROLL])
        return destinations(situation, situation[TELEPORT_ROLL])
    if move_by == "prison-escape":
        situation.note("rearrested", "locke/planet-cards/arrest", reading=True)
        return CANNOT_MOVE
    if not has_movement_phase(situation):
        return CANNOT_MOVE
    if move_by == "arrival":
        return arrival(situation)
    if move_by == "flight":
        return flight(situation)
    if move_by == "level-teleport":
        return level_teleport(situation)
    situation.note("walk", ON_PLANETS if situation[STAGE] == "planet" else IN_BASE)
    return destinations(situation, 1)


def has_movement_phase(situation: Situation) -> bool:
    if situation[STATE] != "normal":
        situation.note("not-free", "locke/states")
        return False
    if situation[STAGE] == "planet" and situation[SILHOUETTE_SIDE] == "evil":
        situation.note("no-planet-turn", "locke/setup/planet-turns")
        return False
    return True


def arrival(situation: Situation) -> Verdict:
    if situation[STAGE] == "planet":
        situation.note("first-move", ON_PLANETS)
        return Verdict("left-spaceport")
    situation.note("base-entry", "locke/turn/entering-base")
    return Verdict(
        "must-enter", follow_up=FollowUp("locke/entering-base", passes_on=(STATE.name, SILHOUETTE_SIDE.name))
    )


def flight(situation: Situation) -> Verdict:
    if situation[STAGE] == "base":
        situation.note("no-spaceports", IN_BASE)
        return CANNOT_MOVE
    situation.note(situation[AT_SPACEPORT], ON_PLANETS, "locke/planet-cards/spaceport")
    return Verdict("any-spaceport") if situation[AT_SPACEPORT] == "from-the-start" else CANNOT_MOVE


def level_teleport(situation: Situation) -> Verdict:
    """The announcement is taken on trust, as it is at the table, where a low one hides the character."""
    announced = situation[ANNOUNCED_LEVEL]
    if announced == 0:
        situation.note("no-level", LEVEL_TELEPORT)
        return CANNOT_MOVE
    situation.note("teleport-odds", LEVEL_TELEPORT, announced=announced, percent=round(100 * min(announced, 6) / 6))
    rolled = situation[TELEPORT_ROLL]
    if rolled > situation[ANNOUNCED_LEVEL]:
        situation.note("teleport-fails", LEVEL_TELEPORT, roll=rolled)
        return Verdict("stays-put")
    situation.note("teleport-succeeds", LEVEL_TELEPORT, roll=rolled)
    return destinations(situation, rolled)


def destinations(situation: Situation, steps: int) -> Verdict:
    return on_the_planet(situation, steps) if situation[STAGE] == "planet" else in_the_base(situation, steps)


def on_the_planet(situation: Situation, steps: int) -> Verdict:
    situation.note("planet-ring", ON_PLANETS)
    start = situation[PLANET_SQUARE]
    first, second = sorted(((start - steps) % RING, (start + steps) % RING))
    if first == SPACEPORT:
        return Verdict("square-or-spaceport", {"square": second})
    return Verdict("either-square", {"first": first, "second": second})


def in_the_base(situation: Situation, steps: int) -> Verdict:
    situation.note("base-grid", IN_BASE)
    if steps == 1:
        return Verdict("adjacent")
    situation.note("base-turning", IN_BASE)
    one_square = FollowUp("locke/base-square", {"steps": steps})
    if steps == 2:
        return Verdict("one-distance", {"distance": steps}, one_square)
    if steps <= 4:
        return Verdict("two-distances", {"near": steps - 2, "far": steps}, one_square)
    return Verdict("three-distances", {"near": steps - 4, "middle": steps - 2, "far": steps}, one_square)


QUESTION = Question(
    "locke/movement",
    facts=(MOVE_BY, STAGE, STATE, SILHOUETTE_SIDE, AT_SPACEPORT, ANNOUNCED_LEVEL, TELEPORT_ROLL, PLANET_SQUARE),
    outcomes={
        "cannot-move": "no",
        "stays-put": "no",
        "either-square": "yes",
        "square-or-spaceport": "yes",
        "any-spaceport": "yes",
        "left-spaceport": "yes",
        "must-enter": "info",
        "adjacent": "yes",
        "one-distance": "yes",
        "two-distances": "yes",
        "three-distances": "yes",
    },
    rule=movement,
    moment="turn",
    passages=(ON_PLANETS, LEVEL_TELEPORT, IN_BASE, "locke/planet-cards/spaceport"),
)
