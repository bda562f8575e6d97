"""What a phone keeps from one ruling to the next: tonight's game, its players and the latest rulings."""

import pytest
from playwright.sync_api import expect

REJECTION = "locke/rejection"
REVEALED = "?rejecter_state=normal&rejecter_seen=no&rejecter_control=free&declarer_reveals=yes&declarer_character="
WOUND = "?serious_wounds=0&wound=light&light_wounds=0"

with_scripts = pytest.mark.parametrize("referee", ["server", "offline"], indirect=True)


def visit(referee, path):
    referee.page.goto(referee.prefix + path)
    return referee.page


def latest(referee):
    expect(visit(referee, "/").locator("#start")).to_be_visible()
    return referee.page.locator(".latest .card:visible")


def test_the_list_opens_on_tonights_game_and_one_tap_changes_it(referee):
    current = referee.page.locator(".tabs [aria-current]")
    referee.open("nemesis/wound")
    page = visit(referee, "/checks")
    expect(current).to_have_text("Nemesis")
    expect(page.locator("[data-question^='locke/']")).to_have_count(0)

    referee.tap(page.locator(".tabs a").first)
    expect(page.locator("[data-question='locke/rejection']")).to_be_visible()
    visit(referee, "/checks")
    expect(current).to_have_text(referee.voice.say("search.all-games"))


@with_scripts
def test_the_number_of_players_is_asked_once_and_shown(referee):
    referee.open(REJECTION, f"{REVEALED}elmi").answer(players=7, dead=3)
    referee.open(REJECTION, f"{REVEALED}dr-wong").answer(dead=3)
    referee.is_told("The rejection stands.")
    referee.tap(referee.page.locator(".tonight .chip:visible", has_text="7"))
    referee.is_asked("players")


@with_scripts
def test_an_answer_given_in_private_is_not_remembered(referee):
    at_mars = "?whereabouts=hibernating&ship_destroyed=no&damaged_engines=0&destination=mars&larva=no&infected=no"
    referee.open("nemesis/winning", f"{at_mars}&quarantine=yes").answer(mode="standard")
    expect(referee.page.locator(".verdict")).to_be_visible()
    expect(referee.page.locator(".tonight")).to_be_hidden()


@with_scripts
def test_the_latest_rulings_reopen_and_can_be_cleared(referee):
    expect(latest(referee)).to_have_count(0)
    referee.open("nemesis/wound", WOUND)
    referee.open(REJECTION, f"{REVEALED}elmi&players=7&dead=3")
    expect(latest(referee)).to_contain_text(["The rejection is nullified.", "1 Light Wound"])
    referee.tap(latest(referee).first)
    referee.is_told("The rejection is nullified.")

    expect(latest(referee)).to_have_count(2)
    referee.tap(referee.page.get_by_role("button", name="Clear this list"))
    expect(referee.page.locator(".latest")).to_be_hidden()
    referee.page.reload()
    expect(latest(referee)).to_have_count(0)


@with_scripts
def test_a_corrected_ruling_takes_the_wrong_ones_place(referee):
    page = referee.open(REJECTION, f"{REVEALED}elmi&players=7&dead=3").page
    referee.tap(page.locator(".chip", has_text="Dead players"))
    referee.answer(dead=2)
    referee.is_told("The rejection stands.")
    expect(latest(referee).locator("strong")).to_have_text(["The rejection stands."])


@with_scripts
def test_a_ruling_on_a_secret_and_its_follow_up_leave_nothing_on_the_phone(referee):
    referee.open("locke/base-card", "?card=madonna-of-khan&silhouette_side=good").answer(sex="male")
    referee.go_on("locke/card-check")
    referee.answer(announced_willpower=4, check_roll=12)
    expect(referee.page.locator(".verdict")).to_be_visible()
    expect(latest(referee)).to_have_count(0)
    assert "card" not in referee.page.evaluate("JSON.stringify(localStorage)")
