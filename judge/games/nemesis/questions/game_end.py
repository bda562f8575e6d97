"""What does this ending do to this character? (rulebook pp. 11, 17 and 24)"""

from judge.checker import NOT_COVERED, Fact, FollowUp, Question, Situation, Verdict
from judge.games.nemesis.card_pages import page, pages
from judge.games.nemesis.card_use import OPEN
from judge.games.nemesis.facts import FINAL_WHEREABOUTS, SELF_DESTRUCT, edition

GAME_END = "nemesis/game-end"
SEQUENCE = "nemesis/self-destruct"
BOARDING = "nemesis/pods/boarding"
WINNING = "nemesis/winning"

TRIGGER = Fact("trigger", ("jump", "skull", "ninth-marker", "nobody-active"))
EDITION = edition(GAME_END, SEQUENCE)

DIES = Verdict("dies")


def game_end(situation: Situation) -> Verdict:
    if situation[EDITION] == "summary" and situation[TRIGGER] == "ninth-marker":
        situation.note("summary-no-ending", GAME_END)
        return Verdict("play-continues")

    whereabouts = situation[FINAL_WHEREABOUTS]
    if whereabouts == "dead":
        situation.note("dead", WINNING, "nemesis/modes/co-op")
        return Verdict("already-dead")
    if whereabouts == "ejected":
        situation.note("ejected", page("pod-ejection"), OPEN)
        return NOT_COVERED
    if whereabouts == "launched":
        situation.note("launched", GAME_END, "nemesis/pods")
        return goes_to_check(whereabouts=whereabouts)
    if whereabouts == "awake":
        situation.note("awake", GAME_END)
        return DIES
    if whereabouts == "waiting":
        if situation[TRIGGER] == "nobody-active":
            situation.note("last-one-waits", GAME_END)
            return NOT_COVERED
        situation.note("waiting", BOARDING, reading=True)
        return DIES

    if ship_is_destroyed(situation):
        situation.note("sleeper-dies", GAME_END)
        return DIES
    situation.note("sleeper-survives-jump", GAME_END)
    return goes_to_check(whereabouts=whereabouts, ship_destroyed=False)


def goes_to_check(**known: str | bool) -> Verdict:
    return Verdict("goes-to-check", follow_up=FollowUp(WINNING, known, passes_on=(EDITION.name,)))


def ship_is_destroyed(situation: Situation) -> bool:
    trigger = situation[TRIGGER]
    if trigger in ("skull", "ninth-marker"):
        situation.note(trigger, GAME_END)
        return True
    if situation[SELF_DESTRUCT] == "off":
        situation.note("jumps", GAME_END)
        return False
    if situation[EDITION] == "summary" and situation[SELF_DESTRUCT] == "running":
        situation.note("summary-not-active", SEQUENCE, reading=True)
        return False
    situation.note("jump-while-running" if trigger == "jump" else "straight-to-skull", GAME_END, SEQUENCE)
    return True


def contradiction(situation: Situation) -> str | None:
    return "still-active" if situation[TRIGGER] == "nobody-active" and situation[FINAL_WHEREABOUTS] == "awake" else None


QUESTION = Question(
    "nemesis/game-end",
    facts=(TRIGGER, FINAL_WHEREABOUTS, SELF_DESTRUCT, EDITION),
    outcomes={"dies": "no", "goes-to-check": "yes", "already-dead": "no", "play-continues": "info"},
    rule=game_end,
    contradiction=contradiction,
    moment="ending",
    passages=(GAME_END, SEQUENCE, "nemesis/hazards", *pages("coolant-leak", "pod-ejection")),
)
