"""From an uploaded rulebook to a cited verdict at a table, on a phone. It is the example of docs/add-a-game.md."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from judge.data_directory import DataDirectory
from judge.games.catalogue import Catalogue
from judge.library.content_folder import read_content
from tests.browser.conftest import PASSWORD, site_of
from tests.browser.test_imports import choose_file, fits
from tests.support import ROOT
from tests.support.made_game import FAQ, SPANISH, make_game, with_english


@pytest.fixture
def club(draft, data_dir):
    with closing(DataDirectory(read_content(with_english(draft).root), data_dir, Catalogue())) as directory:
        directory.accounts.add("rosa", "reviewer", PASSWORD)
        yield directory


@pytest.fixture
def site(browser, club):
    with site_of(club) as url:
        yield url


def signed_in(phone, address, **options):
    page = phone("en", **options)
    page.goto(address)
    page.locator("[name=name]").fill("rosa")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"/desk/(?!sign-in)"))
    return page


def press(within, name):
    """By keyboard, since a second tap in one place so soon would be taken for half of a double tap."""
    within.get_by_role("button", name=name, exact=True).or_(
        within.get_by_role("link", name=name, exact=True)
    ).first.press("Enter")


def upload(page, name, text):
    choose_file(page, name, text.encode())
    press(page, "Preview")
    page.locator("form[action*='/uploads/'], form:not([action])").locator("button.primary").press("Enter")


def fill_row(row, then, verdict, reason, rule):
    row.get_by_label("Then").select_option(label=then)
    row.get_by_label("Verdict").fill(verdict)
    row.get_by_label("Because").fill(reason)
    row.get_by_label("By the rule").fill(rule)


def test_from_an_uploaded_rulebook_to_a_verdict_at_a_table(phone, tmp_path):
    manual = (ROOT / "docs" / "add-a-game.md").read_text(encoding="utf-8")
    rulebook = re.search(r"`ferry.md`:\n\n```markdown\n(.*?)```", manual, re.DOTALL)[1]
    page = signed_in(phone, "/desk/games")
    press(page, "Make a game from a rulebook")
    page.get_by_label("Or a new game").fill("ferry")
    upload(page, "ferry.md", rulebook)
    press(page, "Name this game")
    page.get_by_label("The game in one line").fill("Carry passengers over the river.")
    page.get_by_label("Author").fill("Riverside Club")
    press(page, "Save")

    for name, text, action in (
        ("barca.md", SPANISH, "Pair with the edition in another language"),
        ("faq.md", FAQ, "Mark as the FAQ"),
    ):
        press(page, "Import another book")
        upload(page, name, text)
        press(page, "Work on this game")
        press(page.locator("article").last, action)
        expect(page.get_by_text("Matched:")).to_be_visible()
        assert fits(page)
        press(page, "Save")
        expect(page.get_by_text("Con niebla, solo puede" if name == "barca.md" else "Can I borrow")).to_be_visible()
        page.goto("/desk/make/ferry")

    press(page, "New question with a verdict")
    page.get_by_label("The question, as a player").fill("Can I cross?")
    for slot, (label, kept) in enumerate([("Fog", "Kept for the whole table"), ("Lantern", "Kept for each player")], 1):
        if slot > 1:
            press(page, "Another fact")
        page.locator(f"#fact-{slot}").get_by_label("Name of the fact").fill(label)
        page.locator(f"#fact-{slot}").get_by_label("At a table").select_option(label=kept)
    first = page.locator("#row-1")
    first.locator("#row-1-test-1").select_option(label="Fog = Yes")
    press(first, "Another condition")
    first.locator("#row-1-test-2").select_option(label="Lantern = No")
    fill_row(first, "No, it is not", "You cannot cross", "In fog you need a lantern.", "2.3")
    expect(page.locator("#coverage")).to_contain_text("Fog: Yes; Lantern: Yes")
    press(page, "Another row")
    fill_row(page.locator("#row-2"), "Yes, it is allowed", "You can cross", "No fog stops you.", "2.3")
    expect(page.locator("#coverage")).to_contain_text("The rows cover every situation")
    page.locator("#try-1").select_option(label="No")
    expect(page.locator("#trial .verdict")).to_contain_text("You can cross")
    assert fits(page)
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_role("link", name="Can I cross?")).to_have_count(1)

    page.get_by_label("I may share").check()
    with page.expect_download() as download:
        press(page, "Export")
    assert download.value.suggested_filename == "ferry.zip"

    table = phone("es")
    table.goto("/tables/new/ferry")
    table.locator("textarea[name=players]").fill("Ana\nBeto")
    table.locator("input[name=referee][value=yes]").check()
    table.locator("form.fields button.primary").press("Enter")
    table.get_by_role("link", name="Fog").press("Enter")
    press(table, "Sí")
    expect(table.locator(".chip", has_text="Fog").first).to_contain_text("Sí")
    table.locator(".tabs a[href$='/checks']").press("Enter")
    table.get_by_role("link", name="Can I cross?").press("Enter")
    press(table, "Ana")
    press(table, "No")
    expect(table.locator(".verdict")).to_contain_text("You cannot cross")
    expect(table.locator(".verdict .source")).to_contain_text("La barca: 2.3")
    table.locator("a.cite:visible").first.click()
    expect(table.locator("#sheet")).to_contain_text("solo puede cruzar una barca con farol")


def test_a_half_written_question_outlives_its_page_until_it_is_saved(phone, club):
    make_game(club)
    address = "/desk/make/ferry/questions/new"
    page = signed_in(phone, address)
    page.get_by_label("The question, as a player").fill("Do I pay?")
    press(page, "Another row")
    fill_row(page.locator("#row-2"), "Something happens", "Pay 1 coin", "Everyone pays.", "Loading")
    page.reload()
    expect(page.locator("#row-2").get_by_label("Because")).to_have_value("Everyone pays.")
    expect(page.locator(".restored")).to_be_visible()
    press(page, "Save")
    press(page, "New question with a verdict")
    page.wait_for_load_state("networkidle")
    expect(page.get_by_label("The question, as a player")).to_have_value("")
