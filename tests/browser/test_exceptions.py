"""Exceptions share one screen: with the server, without JavaScript and in the offline file."""

from playwright.sync_api import expect

REJECTION = "locke/rejection"
COUNTED = "?players=7&dead=3"


def test_none_of_these_is_one_tap_and_each_answer_can_be_corrected(referee):
    referee.open(REJECTION, COUNTED).none_apply()
    referee.answer(declarer_reveals=True, declarer_character="elmi")
    referee.is_told("The rejection is nullified.")
    state = referee.page.locator(".chip", has_text="Rejecting player's state")
    expect(state).to_contain_text("Normal state / Partner state / Arrested")

    referee.tap(state)
    referee.answer(rejecter_state="dead")
    referee.is_told("This player cannot reject.")


def test_an_exception_that_decides_ends_the_asking(referee):
    referee.open(REJECTION).applies("rejecter_seen", True)
    referee.is_told("This player cannot reject.")
    expect(referee.page.locator(".chip:visible")).to_have_count(1)


def test_several_exceptions_are_given_one_after_another(referee):
    referee.open(REJECTION).applies("rejecter_control", "told-to-reject")
    referee.applies("rejecter_state", "incapacitated")
    referee.answer(rejecter_seen=False, declarer_reveals=False)
    referee.is_told("The rejection stands.")
    expect(referee.page.locator(".alternatives")).to_contain_text("This player cannot reject.")


def test_the_hints_of_a_shared_screen_open_in_place(referee):
    hint = referee.open(REJECTION).page.get_by_text("Contact telepathy shows it to everyone")
    expect(hint).to_be_hidden()
    referee.tap(referee.page.get_by_text("What counts?"))
    expect(hint).to_be_visible()


def test_a_requirement_that_is_usually_met_is_a_line_about_its_absence(referee):
    referee.open("nemesis/hibernation").choose("The Time marker is not on a blue space")
    expect(referee.page.locator(".verdict.no")).to_be_visible()
    referee.open("locke/combat-continues").none_apply()
    expect(referee.page.locator(".chip")).to_have_count(4)


def test_a_willpower_check_takes_its_number_once_and_no_secret(referee):
    referee.open("locke/willpower-check").answer(announced_willpower=4, willpower_from="announced", check_roll=4)
    referee.is_told("The check succeeds.")
    expect(referee.page.locator(".secret")).to_have_count(0)
