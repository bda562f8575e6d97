"""Browsing cards, and what a phone remembers of tonight's game."""

import pytest
from playwright.sync_api import expect

COMBAT = "nemesis/combat"
BLANK = "?action=shoot&target=adult&loaded=yes&die=blank"
HIT = "?action=shoot&target=adult&loaded=yes&die=hit&weapon=shotgun&card_played=none"
NO_WEAPON = "?action=shoot&target=queen&loaded=yes&die=hit"

with_scripts = pytest.mark.parametrize("referee", ["server", "offline"], indirect=True)


def choose(referee, name):
    referee.tap(referee.page.locator(".options").get_by_role("link", name=name, exact=True))


def remembered(referee):
    return referee.page.locator(".tonight .chip:visible")


def test_no_weakness_is_one_tap(referee):
    referee.open(COMBAT, BLANK)
    expect(referee.page.locator(".options a")).to_have_text(
        ["Vital Places", "Vulnerability to Energy", "Vulnerability to Fire", "None of these"]
    )
    choose(referee, "None of these")
    referee.answer(card_played="none")
    referee.is_told("They miss.")


def test_one_weakness_does_not_rule_out_the_other(referee):
    choose(referee.open(COMBAT, BLANK), "Vulnerability to Energy")
    choose(referee, "Vital Places")
    referee.answer(weapon="shotgun")
    referee.is_told("They deal it 3 Injuries.")


@with_scripts
def test_a_weakness_is_remembered_until_a_new_game(referee):
    referee.open(COMBAT, HIT).answer(weakness_vulnerability_energy=True)
    referee.is_told("They deal it 3 Injuries.")
    referee.open(COMBAT, HIT.replace("hit", "double")).is_told("They deal it 4 Injuries.")
    expect(remembered(referee)).to_contain_text(["Vulnerability to Energy"])

    referee.tap(referee.page.get_by_role("link", name="Start a new game"))
    referee.is_asked("weakness_vulnerability_energy")
    expect(remembered(referee)).to_have_count(0)


@with_scripts
def test_not_discovered_is_asked_again_before_long(referee):
    choose(referee.open(COMBAT, BLANK), "None of these")
    referee.is_asked("card_played")
    referee.open(COMBAT, HIT).is_told("They deal it 2 Injuries.")
    now = referee.page.evaluate("Date.now()")
    referee.page.clock.set_fixed_time(now / 1000 + 21 * 60)
    referee.open(COMBAT, HIT.replace("hit", "double")).is_asked("weakness_vulnerability_energy")


@with_scripts
def test_a_link_from_another_game_is_not_remembered(referee):
    referee.open(COMBAT, f"{HIT}&weakness_vulnerability_energy=yes").is_told("They deal it 3 Injuries.")
    referee.open(COMBAT, HIT).is_asked("weakness_vulnerability_energy")


@with_scripts
def test_back_passes_a_remembered_answer(referee):
    referee.open(COMBAT, HIT.replace("&die=hit", "")).answer(die="hit", weakness_vulnerability_energy=True)
    referee.is_told("They deal it 3 Injuries.")
    referee.page.go_back()
    referee.page.go_back()
    referee.is_asked("die")


@with_scripts
def test_a_weapon_is_offered_first_and_never_assumed(referee):
    choose(referee.open(COMBAT, NO_WEAPON), "Six-Shooter")
    referee.is_told("They deal it 1 Injury.")
    referee.open(COMBAT, NO_WEAPON.replace("hit", "double")).is_asked("weapon")
    expect(referee.page.locator(".options a").first).to_have_text("Six-Shooter")


def test_die_faces_are_drawn_on_their_buttons(referee):
    referee.open(COMBAT, "?action=melee&target=adult")
    pictures = referee.page.locator(".options img")
    expect(pictures).to_have_count(5)
    assert pictures.last.screenshot() != pictures.first.screenshot()


@with_scripts
def test_cards_are_filtered_by_figures_and_words(referee):
    page = referee.page
    page.goto(f"{referee.prefix}/rules/nemesis/cards")
    names = page.locator(".card-list .card:visible strong")
    expect(names).to_have_count(147)
    page.get_by_label("Deck").select_option("deck=green")
    page.get_by_label("When").select_option("when=any")
    expect(names).to_have_text(["Adrenaline Injection", "Military Drugs"])
    page.get_by_role("searchbox").fill("drugs")
    referee.tap(names)
    expect(page.locator("#sheet-title")).to_contain_text("Military Drugs")
    page.go_back()
    page.get_by_role("searchbox").fill("zzz")
    expect(page.get_by_text("No card matches.")).to_be_visible()
