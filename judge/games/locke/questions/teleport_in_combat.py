"""A Random Teleport opens under a combat between base players: what now, step by step? (11.7)"""

from judge.checker import YES_NO, Fact, FollowUp, Question, Situation, Verdict

SPECIAL_CASE = "locke/special-cases"

JOINED = Fact("joined_base_combat", YES_NO).usually(True)
OPENED_TELEPORT = Fact("opened_teleport", YES_NO).usually(True)
DONE = Fact("done_so_far", ("nothing", "destinations", "cards-opened"))
COMBAT_FOLLOWS = Fact("combat_follows", YES_NO)


def teleport_in_combat(situation: Situation) -> Verdict:
    if not (situation[JOINED] and situation[OPENED_TELEPORT]):
        situation.note("other-situation", SPECIAL_CASE)
        situation.note("ordinary-rule", "locke/combat/newcomers")
        return Verdict("ordinary-rule")
    done = situation[DONE]
    if done == "nothing":
        situation.note("destinations-first", SPECIAL_CASE, "locke/base/random-teleport")
        return Verdict("roll-destinations", follow_up=after("destinations"))
    if done == "destinations":
        situation.note("open-in-turn-order", SPECIAL_CASE)
        return Verdict("open-cards", follow_up=after("cards-opened"))
    if not situation[COMBAT_FOLLOWS]:
        situation.note("no-combat", SPECIAL_CASE)
        return Verdict("finished")
    situation.note("counts-as-continued", SPECIAL_CASE)
    situation.note("hands-refilled", SPECIAL_CASE, "locke/combat/preparation")
    return Verdict("continued-combat")


def after(done: str) -> FollowUp:
    return FollowUp("locke/teleport-in-combat", {JOINED.name: True, OPENED_TELEPORT.name: True, DONE.name: done})


QUESTION = Question(
    "locke/teleport-in-combat",
    facts=(JOINED, OPENED_TELEPORT, DONE, COMBAT_FOLLOWS),
    outcomes=dict.fromkeys(
        ("roll-destinations", "open-cards", "continued-combat", "finished", "ordinary-rule"), "info"
    ),
    rule=teleport_in_combat,
    moment="conduct",
    passages=(SPECIAL_CASE, "locke/base/random-teleport"),
)
