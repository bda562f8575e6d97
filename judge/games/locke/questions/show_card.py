"""May a character card be shown now? (11.5)"""

from judge.checker import YES_NO, Fact, FollowUp, Question, Situation, Verdict

SHOWING = "locke/showing-cards"

LISTED = ("planet-card", "telepathy", "conversion", "disintegration", "nullifying")
IN_OTHER_CHAPTERS = ("trap", "random-character")
OCCASION = Fact("occasion", (*LISTED, *IN_OTHER_CHAPTERS, "game-over", "other"))
TELEPATHY_SUCCEEDED = Fact("telepathy_succeeded", YES_NO)
PROTECTS_PARTNER = Fact("protects_partner", YES_NO)
LIVING_AGREE = Fact("living_agree", YES_NO)


def show_card(situation: Situation) -> Verdict:
    occasion = situation[OCCASION]
    if occasion == "game-over":
        situation.note("game-over", SHOWING)
        return Verdict("may-show")
    if occasion == "nullifying":
        situation.note("nullifying", SHOWING, "locke/victory/nullifying")
        return Verdict("only-to-nullify", follow_up=FollowUp("locke/rejection"))
    if occasion in IN_OTHER_CHAPTERS:
        situation.note("other-chapter", SHOWING, reading=True)
        return Verdict("may-show")
    if is_listed(situation):
        situation.note("audience-missing", SHOWING)
        return Verdict("may-show")
    if situation[LIVING_AGREE]:
        situation.note("living-agree", SHOWING)
        return Verdict("may-show")
    situation.note("no-agreement", SHOWING)
    situation.note("list-is-complete", SHOWING, reading=True)
    return Verdict("may-not-show")


def is_listed(situation: Situation) -> bool:
    occasion = situation[OCCASION]
    if occasion == "telepathy" and not situation[TELEPATHY_SUCCEEDED]:
        situation.note("telepathy-failed", SHOWING)
        return False
    if occasion == "disintegration" and not situation[PROTECTS_PARTNER]:
        situation.note("not-for-partner", SHOWING)
        return False
    situation.note(occasion, SHOWING)
    return occasion != "other"


QUESTION = Question(
    "locke/show-card",
    facts=(OCCASION, TELEPATHY_SUCCEEDED, PROTECTS_PARTNER, LIVING_AGREE),
    outcomes={"may-show": "yes", "only-to-nullify": "info", "may-not-show": "no"},
    rule=show_card,
    moment="conduct",
    passages=(SHOWING,),
)
