"""Is there a noise roll, and what does it do? (rulebook pp. 13 to 15; FAQ Actions 11)"""

from judge.checker import NOT_COVERED, YES_NO, Fact, FollowUp, Question, Situation, Verdict
from judge.games.nemesis.card_pages import page, pages
from judge.games.nemesis.facts import IN_COMBAT, SLIME, WEAKNESSES, card_played
from judge.games.nemesis.noise_roll import NEIGHBOURS, NOISE, NOISE_RESULT, Effect, danger, noise_roll, silence

EXPLORATION = "nemesis/noise/exploration"
CAREFUL = "nemesis/noise/careful-movement"

CAUSE = Fact("cause", ("move", "explore", "careful", "ordered"))
EXPLORATION_TOKEN = Fact("exploration_token", ("silence", "danger", "slime", "other"), pictures="noise")
ALL_MARKED = Fact("all_marked", YES_NO).usually(False)
OCCUPIED = Fact("occupied", YES_NO).usually(False)
CARD_PLAYED = card_played("reconnaissance").usually("none")
WAY_OF_MOVING = WEAKNESSES["way-of-moving"]
BREAKER_AT_DOOR = Fact("breaker_at_door", YES_NO)

NO_ROLL = Verdict("no-roll")


def noise(situation: Situation) -> Verdict:
    cause = situation[CAUSE]
    if cause == "careful":
        return careful_movement(situation)
    if cause == "ordered":
        situation.note("ordered", NOISE)
        return verdict_for(situation, noise_roll(situation))

    if cause == "explore":
        token = situation[EXPLORATION_TOKEN]
        if token in ("silence", "danger"):
            if reconnoitres(situation):
                situation.note("token-cancelled", page("reconnaissance"), EXPLORATION)
                return NO_ROLL
            situation.note("token-replaces-roll", EXPLORATION)
            return verdict_for(situation, silence(situation) if token == "silence" else danger(situation))
        situation.note("slime-token" if token == "slime" else "token-first", EXPLORATION)

    if situation[OCCUPIED]:
        situation.note("occupied", NOISE)
    if reconnoitres(situation) or situation[OCCUPIED]:
        return NO_ROLL
    situation.note("empty", NOISE)
    just_slimed = cause == "explore" and situation[EXPLORATION_TOKEN] == "slime"
    return verdict_for(situation, noise_roll(situation, just_slimed=just_slimed))


def reconnoitres(situation: Situation) -> bool:
    if situation[CARD_PLAYED] == "none":
        return False
    situation.note("reconnaissance", page("reconnaissance"))
    return True


def careful_movement(situation: Situation) -> Verdict:
    if situation[IN_COMBAT]:
        situation.note("careful-in-combat", CAREFUL)
        return Verdict("cannot-move-carefully")
    situation.note("out-of-combat", CAREFUL)
    if situation[ALL_MARKED]:
        situation.note("all-marked", CAREFUL)
        return Verdict("cannot-move-carefully")
    if situation[OCCUPIED]:
        situation.note("careful-occupied", CAREFUL)
        return NOT_COVERED
    situation.note("careful", CAREFUL)
    return Verdict("choose-corridor")


def verdict_for(situation: Situation, effect: Effect) -> Verdict:
    if effect == "at-the-door":
        return at_the_door(situation)
    if effect == "encounter":
        return Verdict(effect, follow_up=FollowUp("nemesis/encounter", {"from_bag": True}))
    return Verdict(effect)


def at_the_door(situation: Situation) -> Verdict:
    if situation[WAY_OF_MOVING]:
        if not situation[BREAKER_AT_DOOR]:
            situation.note("door-holds", page("way-of-moving"))
            return Verdict("door-holds")
        situation.note("breaker", page("way-of-moving"))
    return Verdict("door-destroyed")


QUESTION = Question(
    "nemesis/noise",
    facts=(
        *(CAUSE, EXPLORATION_TOKEN, IN_COMBAT.usually(False), ALL_MARKED, OCCUPIED, CARD_PLAYED),
        *(NOISE_RESULT, SLIME.usually(False), NEIGHBOURS, WAY_OF_MOVING, BREAKER_AT_DOOR),
    ),
    outcomes={
        "no-roll": "info",
        "roll": "info",
        "marker": "info",
        "encounter": "info",
        "nothing": "info",
        "intruders-come": "info",
        "door-destroyed": "info",
        "door-holds": "info",
        "noise-everywhere": "info",
        "choose-corridor": "yes",
        "cannot-move-carefully": "no",
    },
    rule=noise,
    moment="intruders",
    passages=(
        *(NOISE, EXPLORATION, CAREFUL, "nemesis/slime"),
        *pages("reconnaissance", "way-of-moving", "motion-scanner", "covering-fire", "technical-noise"),
    ),
)
