"""Secrets and corrections in a real browser's history, with the server and in the offline file."""

import re

import pytest
from playwright.sync_api import expect

from judge.library.voice import Voice
from judge.wording.questions import QuestionWording
from tests.support import GAMES

REJECTION = "/checks/locke/rejection?rejecter_state=normal&rejecter_seen=no&rejecter_control=free"


class Check:
    """Keys, unlike taps, are never taken for the second half of a double tap."""

    def __init__(self, page, prefix, voice):
        self.page, self.prefix, self.voice, self.addresses = page, prefix, voice, []
        page.on("framenavigated", lambda frame: self.addresses.append(frame.url))
        page.on("request", lambda request: self.addresses.append(request.url))

    def open(self, address):
        self.words = QuestionWording(self.voice, GAMES.question(address.removeprefix("/checks/").partition("?")[0]))
        self.page.goto(self.prefix + address)
        expect(self.page.locator("h2[tabindex]")).to_be_visible()
        return self

    def expect_question(self, name):
        expect(self.page.locator(".prompt h2")).to_have_text(self.words.prompt(self.words.question.fact(name)))

    def answer(self, **facts):
        for name, value in facts.items():
            self.expect_question(name)
            if self.words.question.fact(name).is_typed:
                self.page.get_by_role("textbox").fill(str(value))
                self.page.keyboard.press("Enter")
                continue
            label = self.words.value(self.words.question.fact(name), value)
            self.page.locator(".options").get_by_role("link", name=label, exact=True).press("Enter")

    def change(self, name, value):
        self.page.locator(".chip", has_text=self.words.label(self.words.question.fact(name))).first.press("Enter")
        self.answer(**{name: value})

    def naming(self, *words):
        readable = [re.sub(r"(sealed=|/cited/)[\w-]+", "", address) for address in self.addresses]
        return [address for address in readable if not address.startswith("data:") and any(w in address for w in words)]


@pytest.fixture(params=["server", "server without JavaScript", "offline"])
def new_check(request, phone, directory):
    prefix = f"{request.getfixturevalue('offline_file').as_uri()}#" if request.param == "offline" else ""
    scripts = request.param != "server without JavaScript"
    return lambda: Check(phone("es", java_script_enabled=scripts), prefix, Voice(directory.library(), "es"))


def test_a_secret_survives_back_reload_and_another_language_but_not_a_copied_address(new_check):
    check = new_check().open(REJECTION)
    page = check.page
    check.answer(declarer_reveals=True, declarer_character="stroheim-s", killed_locke=True)
    check.expect_question("saw_locke")
    page.reload()
    check.answer(saw_locke=True)
    expect(page.locator(".verdict")).to_be_visible()

    other = new_check().open(page.url[page.url.index("/checks/locke") :])
    other.expect_question("killed_locke")
    page.go_back()
    check.expect_question("saw_locke")
    page.go_back()
    check.expect_question("killed_locke")
    page.go_forward()
    check.expect_question("saw_locke")
    page.locator(".languages summary").press("Enter")
    page.locator(".language[hreflang=ja]").press("Enter")
    check.words = QuestionWording(Voice(check.voice.library, "ja"), check.words.question)
    check.expect_question("saw_locke")
    assert check.naming("killed_locke", "saw_locke") == []


def test_the_follow_up_of_a_private_ruling_leaves_no_trace(new_check):
    check = new_check().open("/checks/locke/base-card?card=madonna-of-khan&silhouette_side=good")
    title = check.page.title()
    check.answer(sex="male")
    check.page.locator(".card.call").press("Enter")
    check.words = QuestionWording(check.voice, GAMES.question("locke/card-check"))
    check.answer(announced_willpower=4)
    check.page.reload()
    check.answer(check_roll=12)
    expect(check.page.locator(".verdict")).to_be_visible()
    expect(check.page.locator("h1:visible")).to_have_text(check.words.title)
    assert check.page.title() == title and check.naming("sex", "card-check", "roll") == []


def test_a_typed_secret_is_used_and_never_repeated(new_check):
    check = new_check().open(
        "/checks/locke/rejection?declarer_reveals=yes&declarer_character=stroheim-s&killed_locke=no"
    )
    check.addresses.clear()
    check.page.get_by_role("link", name=check.voice.say("answer.none-of-these")).press("Enter")
    expect(check.page.locator(".verdict")).to_be_visible()
    check.page.locator("details.secret:has(.steps) > summary").first.press("Enter")
    check.page.locator(".cite", has_text="Stroheim").first.press("Enter")
    expect(check.page.locator(".prose:visible").first).to_contain_text("Stroheim")
    assert check.naming("stroheim", "killed_locke") == []


def test_another_card_asks_for_its_own_roll(new_check):
    check = new_check().open("/checks/locke/base-card?card=energy-absorber&announced_level=0&check_roll=12&rest_roll=3")
    check.change("card", "goat-farm")
    check.answer(silhouette_is="locke")
    check.expect_question("rest_roll")


def test_the_other_text_says_when_it_rules_otherwise(new_check):
    check = new_check().open("/checks/nemesis/wound?serious_wounds=0&wound=light&light_wounds=0&igshid=abc")
    expect(check.page.locator(".alternatives li")).to_contain_text(
        check.words.label(check.words.question.fact("larva"))
    )
    expect(check.page.locator(".notice")).to_have_count(0)
    check.open("/checks/nemesis/wound?heridas=2")
    expect(check.page.locator(".notice")).to_contain_text("heridas")
