"""The cards on which nothing happens by itself. On three of them a player may choose to act later."""

from judge.checker import FollowUp, Situation, Verdict
from judge.games.locke.facts import CARD

TURN = "locke/turn"


def no_event(situation: Situation) -> Verdict:
    situation.note("no-event", f"locke/base/{situation[CARD]}")
    return Verdict("nothing-happens")


def key_point(situation: Situation) -> Verdict:
    situation.note("key-point", "locke/base/key-point", TURN)
    return Verdict("key-point-waits", follow_up=FollowUp("locke/key-point"))


def king_office(situation: Situation) -> Verdict:
    situation.note("office", "locke/base/king-office", TURN)
    return Verdict("office-waits", follow_up=FollowUp("locke/office-check"))


def nova(situation: Situation) -> Verdict:
    situation.note("nova", "locke/base/nova", TURN)
    return Verdict("nova-waits", follow_up=FollowUp("locke/nova-check"))
