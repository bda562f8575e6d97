import pytest
from playwright.sync_api import expect

from tests.browser.tables.conftest import NAMES


def open_and_press(phone, summary, button):
    phone.page.locator("summary", has_text=phone.say(summary)).click()
    phone.tap(button)


@pytest.mark.parametrize("lang", ["es", "ja", "en"])
def test_a_player_corrects_their_seat_and_carries_it_out_of_a_scanners_browser(new_phone, lang):
    ana, scanner, usual = (new_phone("locke", lang) for _ in range(3))
    nia = ana.voice.library.entry("locke/characters/nia", lang).title
    ana.start(NAMES, referee=False)
    ana.tap("Ana")
    invitation = ana.link("tables.invitation")

    scanner.page.goto(invitation)
    scanner.tap("Chiyo")
    scanner.page.go_back()
    scanner.sees("seats.moving-frees", name="Chiyo")
    scanner.tap("Beto", "tables.more", "event.identity.button", "Beto", nia)

    usual.page.goto(invitation)
    expect(usual.page.get_by_role("button", name="Chiyo")).to_be_enabled()
    expect(usual.page.get_by_role("button", name="Beto")).to_be_disabled()
    usual.sees("seats.other-browser")
    scanner.tap("tables.options", "seats.mine")
    scanner.page.locator("summary", has_text=scanner.say("seats.carry")).click()
    link = scanner.page.get_by_role("textbox", name="Beto").input_value()
    scanner.tap("tables.table")
    usual.tap("tables.paste-link")
    usual.page.locator("input[name=link]").fill(link)
    usual.tap("tables.join")
    expect(usual.page.locator("details.secret").first).to_contain_text(nia)
    scanner.sees("seats.other-phone", name="Beto")
    usual.tap("seats.shut-out")
    scanner.sees("error.link")
    scanner.look()

    usual.page.goto(invitation)
    usual.tap("Dani")
    usual.sees("seats.moving-erases", name="Beto")
    usual.tap("seats.stay")
    usual.press(usual.page.locator("a.card"))
    usual.tap("tables.options", "seats.mine")
    open_and_press(usual, "seats.give-back", "seats.give-back-confirm")
    ana.tap("tables.options")
    open_and_press(ana, "tables.delete", "seats.delete-confirm")
    ana.tap("seats.restore")
    usual.tap("Beto")
    assert nia not in usual.page.content()


def test_a_new_link_opens_in_the_tab_that_a_replaced_one_failed_in(referee, new_phone):
    player, old = new_phone(), referee.link("Ana")
    referee.tap("tables.options", "tables.links")
    referee.page.locator("summary", has_text="Ana").click()
    referee.press(referee.page.locator("details[open] form button"))
    player.page.goto(old)
    player.sees("error.link")
    player.join(referee.link("Ana"))
    player.sees("Ana", ".crumbs")


def test_a_seats_link_from_before_play_again_leads_to_the_new_game(referee, new_phone):
    player, link = new_phone(), referee.link("Ana")
    referee.tap("event.round-ended.button", "tables.options", "tables.again")
    player.join(link)
    player.tap("tables.next-game")
    expect(player.page.locator(".panel").first).to_contain_text("Ronda 1 de 15")
