"""Exceptions that are asked together, as "does any of these apply?"."""

from dataclasses import replace

import pytest

from judge.checker import YES_NO, Fact, FollowUp, Question, Verdict
from judge.checker.answers import Answers
from judge.checker.asking import next_fact, public_part, screen_of
from judge.checker.deciding import decide
from judge.checker.rule_paths import is_alike_when_usual
from judge.errors import FactError
from tests.support import GAMES

REJECTION = GAMES.question("locke/rejection")
ELMI = {"players": 7, "dead": 3, "declarer_character": "elmi"}
AWAKE = "normal-or-partner-or-arrested"


def screen(answers):
    return screen_of(answers, next_fact(answers))


def lines(answers):
    return [(fact.name, value) for fact, value in screen(answers).lines]


def test_a_rejection_of_elmi_takes_two_taps():
    answers = Answers(REJECTION, ELMI)
    answers = answers.adding_all(screen(answers).none)
    assert next_fact(answers).name == "declarer_reveals"
    assert decide(answers.adding(next_fact(answers), True)).verdict.outcome == "nullified"


def test_values_that_change_nothing_get_no_line():
    assert lines(Answers(REJECTION)) == [
        ("rejecter_state", "incapacitated"),
        ("rejecter_state", "dead"),
        ("rejecter_seen", True),
        ("rejecter_control", "told-to-reject"),
        ("rejecter_control", "told-to-approve"),
    ]


def test_none_of_these_claims_no_state_in_particular():
    answers = Answers.from_values(REJECTION, screen(Answers(REJECTION)).none)
    assert answers.given["rejecter_state"] == AWAKE
    assert answers.exact == {"rejecter_seen": False, "rejecter_control": "free"}
    assert Answers.from_text(REJECTION, [("rejecter_state", AWAKE)]).given == {"rejecter_state": AWAKE}
    with pytest.raises(FactError):
        Answers.from_text(REJECTION, [("rejecter_state", "normal-or-dead")])


def test_after_one_exception_the_others_are_asked_only_if_they_matter():
    assert {name for name, _ in lines(Answers(REJECTION, {"rejecter_control": "told-to-reject"}))} == {
        "rejecter_state",
        "rejecter_seen",
    }
    assert decide(Answers(REJECTION, {"rejecter_seen": True})).verdict.outcome == "cannot-reject"


def test_a_tapped_line_is_the_reason_though_the_lines_above_it_stay_open():
    ruling = decide(Answers(GAMES.question("locke/threat"), {"against_other_combatant": False}))
    assert [step.key for step in ruling.steps] == ["wrong-target"]


def test_what_is_ruled_out_gets_no_line():
    assert ("rejecter_state", "dead") not in lines(Answers(REJECTION, {"dead": 0, "incapacitated_rejecter": "may-not"}))
    assert ("rejecter_state", "incapacitated") not in lines(
        Answers(REJECTION.narrowed({"rejecter_state": ("normal", "dead")}))
    )


WEATHER = Fact("weather", ("sun", "cloud", "rain")).usually("sun", "cloud")
HAS_BALL = Fact("has_ball", YES_NO).usually(True)
INJURED = Fact("injured", YES_NO, secret=True)


def play(situation):
    if situation[WEATHER] == "rain" and situation[INJURED]:
        return Verdict("off")
    return (
        Verdict("on", follow_up=FollowUp("park/pitch", passes_on=("weather",)))
        if situation[HAS_BALL]
        else Verdict("off")
    )


PLAY = Question("park/play", (WEATHER, HAS_BALL, INJURED), {"on": "yes", "off": "no"}, play, ())


def test_a_usual_yes_has_its_no_as_the_line():
    assert lines(Answers(PLAY)) == [("weather", "rain"), ("has_ball", False)]
    assert screen(Answers(PLAY)).none == {"weather": "sun-or-cloud", "has_ball": True}


def test_a_follow_up_gets_no_value_that_nobody_gave():
    def passed_on(weather):
        return decide(Answers(PLAY, {"weather": weather, "has_ball": True})).verdict.follow_up.facts

    assert passed_on("sun-or-cloud") == {} and passed_on("cloud") == {"weather": "cloud"}


def test_none_of_these_is_not_offered_where_it_cannot_be_true():
    def contradiction(situation):
        return "dry-ball" if situation[WEATHER] != "rain" and situation[HAS_BALL] else None

    assert screen_of(Answers(replace(PLAY, contradiction=contradiction)), HAS_BALL) is None


def test_a_screen_is_finished_before_a_secret_and_stays_public():
    def rule(situation):
        if not situation[INJURED]:
            return Verdict("on")
        return Verdict("off", {"days": 1 + situation[HAS_BALL] + (situation[WEATHER] == "rain")})

    question = replace(PLAY, facts=(WEATHER, INJURED, HAS_BALL), rule=rule)
    assert next_fact(Answers(question, {"weather": "rain"})) is HAS_BALL
    whole = Answers(question, {"weather": "rain", "has_ball": True, "injured": True})
    assert public_part(whole).given == {"weather": "rain", "has_ball": True}


def test_usual_values_that_the_rule_tells_apart_are_found():
    wet = WEATHER.usually("sun", "rain")
    assert is_alike_when_usual(PLAY, WEATHER) and not is_alike_when_usual(PLAY, wet)
    assert not is_alike_when_usual(
        replace(PLAY, contradiction=lambda situation: "no" if situation[WEATHER] == "cloud" else None), WEATHER
    )
