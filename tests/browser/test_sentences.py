"""From a typed sentence to a verdict, on the real server."""

import re

import pytest
from playwright.sync_api import expect

ELMI = "7人で3人死んでてエルミが勝利宣言、拒否できる？"
WOUNDS = "tengo 2 graves y 2 leves y me hacen 2 leves, ¿muero?"


@pytest.fixture
def site(real_site):
    return real_site


def say(page, sentence):
    page.get_by_role("searchbox").fill(sentence)
    page.get_by_role("searchbox").press("Enter")
    return page.locator(".offer[open]")


def test_the_elmi_sentence_takes_three_taps_and_no_address_holds_her(phone):
    page, addresses = phone("ja-JP"), []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("framenavigated", lambda frame: addresses.append(frame.url))
    page.goto("/")
    page.get_by_role("searchbox").press_sequentially(ELMI)
    offer = page.locator(".offer[open]")
    expect(offer.locator(".because")).to_contain_text(["7人", "3人死ん", "エルミ"])
    expect(page).to_have_url(re.compile("said="))
    expect(page.locator(".verdict")).to_have_count(0)

    offer.get_by_role("button", name="この内容で合っています").click()
    page.locator(".options .button").last.click()
    page.get_by_role("link", name="はい", exact=True).click()
    expect(page.locator(".verdict h2")).to_contain_text("無効")
    assert not re.search("elmi|%E3%82%A8%E3%83%AB", " ".join(addresses))

    for _ in range(3):
        page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value(ELMI)


@pytest.mark.parametrize("has_scripts", [True, False])
def test_the_wounds_sentence_takes_one_tap_and_a_chip_is_corrected_or_dropped_with_another(phone, has_scripts):
    page = phone("es-ES", java_script_enabled=has_scripts)
    page.goto("/")
    say(page, WOUNDS).get_by_role("button", name="Es correcto").dblclick()
    expect(page.locator(".verdict h2")).to_have_text("El personaje muere.")

    page.go_back()
    offer = page.locator(".offer[open]")
    offer.get_by_role("radiogroup", name="Heridas graves").get_by_role("radio", name="0").check()
    offer.get_by_role("checkbox", name="Quitar «Heridas leves»").check()
    offer.get_by_role("button", name="Es correcto").click()
    expect(page.locator(".prompt h2")).to_contain_text("leves")
    expect(page).to_have_url(re.compile("serious_wounds=0"))


def test_at_a_table_a_name_picks_the_player_and_a_contradiction_is_a_what_if(phone):
    page = phone("en-GB")
    started = {"game": "nemesis", "players": ["Carla", "Carlos", "Yui"], "track": ["wounds"]}
    page.goto("/")
    send = "body => fetch('/api/tables', {method: 'POST', body: JSON.stringify(body)}).then(reply => reply.json())"
    page.goto(f"/join#{page.evaluate(send, started)['referee_token']}")
    page.get_by_role("link", name="Ask", exact=True).click()
    offer = say(page, "Carlos has 3 serious wounds and takes a light wound, does he die?")
    expect(offer.get_by_role("combobox").first).to_have_value("p2")
    expect(offer).to_contain_text("The table has: 0")
    offer.get_by_role("button", name="Go on as a what-if").click()
    expect(page.locator(".what-if")).to_be_visible()
    expect(page.locator(".verdict h2")).to_contain_text("die")


def test_a_long_value_is_shown_whole_before_it_is_confirmed(phone):
    page = phone("en-GB")
    page.goto("/")
    choice = say(page, "I move into an explored room, do I roll for noise?").locator(".choice").first
    whole = choice.locator("> span")
    expect(whole).to_contain_text("not by Careful Movement", use_inner_text=True)
    assert whole.is_visible() and whole.evaluate("text => text.scrollWidth <= text.clientWidth")
    choice.get_by_role("combobox").select_option("careful")
    expect(whole).to_be_hidden()
