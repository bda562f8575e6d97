"""A verdict to turn towards the table."""

import random

import pytest
from playwright.sync_api import expect

from judge.checker.answers import Answers
from judge.checker.deciding import decide
from judge.wording.question_links import check_url
from tests.support import GAMES

SMALL_PHONE = {"width": 360, "height": 640}
USUAL = "rejecter_state=normal&rejecter_seen=no&rejecter_control=free&declarer_reveals=yes"
ELMI = f"?{USUAL}&declarer_character=elmi&players=7&dead=3"
STROHEIM = f"?{USUAL}&declarer_character=stroheim-s"


def test_the_verdict_has_its_deciding_reason_and_its_section(referee):
    verdict = referee.open("locke/rejection", ELMI).page.locator(".verdict")
    expect(verdict).to_contain_text("needs 3 of 6 to be dead")
    expect(verdict.locator(".source")).to_contain_text("Rulebook Chapter 11: 11.1.3")
    expect(verdict).not_to_contain_text("They are alive")


def test_a_second_hand_source_is_called_that(referee):
    referee.open("nemesis/pay-cost", "?action=escape&leg_wound=yes&action_cards=2")
    expect(referee.page.locator(".source", has_text="Second-hand")).to_contain_text("transcript")


def test_each_document_is_named_once(referee):
    referee.open("nemesis/wound", "?serious_wounds=3&wound=light&larva=no")
    assert referee.page.locator(".deciding").inner_text().count("English rulebook") == 1


def test_a_second_language_is_one_tap_and_stays(referee):
    page = referee.open("locke/rejection", ELMI).page
    referee.tap(page.locator(".compare").get_by_role("link", name="日本語"))
    referee.is_told("The rejection is nullified.")
    expect(page.locator(".verdict .second").first).to_contain_text("無効化")
    expect(page.locator(".deciding .second").first).to_contain_text("エルミ")

    referee.open("nemesis/noise", "?cause=move&occupied=yes")
    expect(page.locator(".headline")).to_contain_text("ノイズ")
    referee.tap(page.locator(".compare .on"))
    expect(page.locator(".second")).to_have_count(0)
    expect(page.locator(".notice")).to_have_count(0)


def test_a_secret_reason_stays_covered_in_both_languages(referee):
    page = referee.open("locke/rejection", STROHEIM).page
    referee.answer(killed_locke=False)
    referee.tap(page.locator(".compare").get_by_role("link", name="Español"))
    expect(page.locator(".headline")).to_be_visible()
    expect(page.locator(".deciding")).to_be_hidden()
    assert "killed_locke" not in page.url
    referee.tap(page.locator(".verdict summary"))
    expect(page.locator(".deciding")).to_contain_text("has not killed Locke")


@pytest.mark.parametrize("referee", ["server", "server without JavaScript"], indirect=True)
def test_what_would_change_it_is_closed_until_asked_for(referee):
    changes = referee.open("locke/rejection", ELMI).page.locator(".changes")
    expect(changes.locator("li").first).to_be_hidden()
    referee.tap(changes.locator("summary"))
    expect(changes).to_contain_text("The rejection stands.", use_inner_text=True)


def some_verdict(question):
    dice, ruling = random.Random(question.id), decide(Answers(question), with_changes=False)
    while fact := ruling.ask:
        answers = ruling.answers.adding(fact, dice.choice(ruling.answers.options(fact)))
        ruling = decide(answers, with_changes=False)
    return check_url(ruling.answers)


def test_every_questions_verdict_and_reason_fit_a_small_phone(phone, voice):
    page, too_long = phone(voice.lang, viewport=SMALL_PHONE, java_script_enabled=False), {}
    for question in GAMES.questions.values():
        page.goto(some_verdict(question))
        box = page.locator(".verdict").bounding_box()
        if box["y"] + box["height"] > SMALL_PHONE["height"]:
            too_long[question.id] = box["y"] + box["height"]
    assert too_long == {}
