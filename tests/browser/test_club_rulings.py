"""A club's ruling on its way from one table to another, and into the offline edition."""

from dataclasses import replace
from datetime import date

import pytest
from playwright.sync_api import expect

from judge.data_directory import DataDirectory
from judge.desk.club_drafts import draft_reading, draft_ruling
from judge.library.voice import Voice
from judge.offline.bundle import build_bundle
from tests.browser.conftest import PASSWORD
from tests.browser.tables.phone import Phone
from tests.support import GAMES

NAMES = ["Ana", "Beto", "Chiyo", "Dani"]
SPANISH = "Si hay empate, decide una moneda."
JAPANESE = "同点のときはコイントスで決めます。"


@pytest.fixture
def site(own_site):
    return own_site


@pytest.fixture
def new_phone(phone, directory):
    return lambda lang: Phone(phone(lang), Voice(directory.library(), lang), "locke")


def ask_about_a_tie(player):
    player.tap("tables.ask")
    player.press(player.page.locator("[data-question='locke/initiative']"))
    player.tap("7", "7")


def assert_above(upper, lower):
    expect(lower).to_be_visible()
    assert upper.bounding_box()["y"] < lower.bounding_box()["y"]


def test_one_tables_ruling_reaches_another_in_its_language_until_it_is_withdrawn(new_phone):
    referee, player, reviewer = new_phone("es"), new_phone("ja"), new_phone("es")
    referee.start(NAMES)
    player.start(NAMES)

    ask_about_a_tie(referee)
    expect(referee.page.locator(".verdict.open")).to_be_visible()
    referee.page.locator("textarea").fill(SPANISH)
    referee.tap("tables.record", "club.send")
    referee.sees("club.sent")

    reviewer.page.goto("/desk/inbox")
    reviewer.page.get_by_label("Nombre").fill("rosa")
    reviewer.page.get_by_label("Contraseña").fill(PASSWORD)
    reviewer.press(reviewer.page.locator("main button.primary"))
    reviewer.tap("club.adopt")
    news = player.page.locator("#club-news")
    expect(news).to_contain_text(SPANISH)
    expect(news).to_contain_text(player.say("mark.untranslated"))
    referee.sees("club.adopted")

    history = reviewer.page.url
    reviewer.press(reviewer.page.locator("main a.button", has_text="日本語"))
    reviewer.page.locator("textarea[name=text]").fill(JAPANESE)
    reviewer.tap("desk.save")
    expect(news).to_contain_text(JAPANESE)
    expect(news).not_to_contain_text(player.say("mark.untranslated"))

    searching = Phone(player.page.context.new_page(), player.voice, "locke")
    searching.page.goto("/search")
    searching.page.locator("input[name=q]").fill("コイントス")
    found = searching.page.locator(".results > li").first
    expect(found.locator(".club")).to_contain_text(JAPANESE)
    searching.press(found.locator(".result"))
    assert_above(searching.page.locator(".club"), searching.page.locator("main .prose").first)
    searching.look()

    player.page.bring_to_front()
    player.tap("club.got-it")
    expect(news).to_have_count(0)
    ask_about_a_tie(player)
    answer = player.page.locator(".club-answer")
    expect(answer).to_contain_text(JAPANESE)
    expect(answer).to_contain_text("rosa")
    assert_above(answer, player.page.locator(".verdict.open"))
    player.look()

    for address in ("/desk/log", "/desk/rulings", "/games/locke/rulings", history):
        reviewer.page.goto(address)
        reviewer.sees(SPANISH)
        reviewer.look()
    reviewer.page.locator("summary", has_text=reviewer.say("club.withdraw")).click()
    reviewer.tap("club.withdraw")
    expect(reviewer.page.locator("#history")).to_contain_text(SPANISH)
    reviewer.sees("step.withdrawn", "#history")
    reviewer.look()

    expect(answer).to_have_count(0)
    expect(player.page.locator(".verdict.open")).to_be_visible()
    player.tap("tables.table")
    for address in (
        player.page.url,
        searching.page.url,
        "/search?q=コイントス",
        "/games/locke/rulings",
        "/games/locke/print",
    ):
        player.page.goto(address)
        assert JAPANESE not in player.page.content() and SPANISH not in player.page.content()


QUESTIONS = ("locke/initiative", "locke/silhouette-change", "nemesis/craft", "nemesis/pod-unlock")
CHANGING = "/checks/locke/silhouette-change?changed_by=ability&same_alignment=yes&character="
TAPE = "/checks/nemesis/craft?first_item=chemicals&ingenuity=no&second_item="
ABOVE_VERDICT = """() => [...document.querySelectorAll(".club, .club-answer, .club-more, .club-note, .verdict h2")]
    .map((part) => [part.className, part.textContent.replace(/\\s+/g, ""), Boolean(part.closest(".secret"))])"""


@pytest.mark.slow
def test_the_offline_edition_shows_and_follows_them_as_the_server_does(phone, content, data_dir, tmp_path):
    directory = DataDirectory(content, data_dir)
    for on, text in [
        ("locke/initiative", "Ties go to a <b>marmalade</b> toss."),
        ("locke/characters/liza", "Liza changes for free."),
        ("nemesis/cards/duct-tape", "Tape is\nsticky."),
    ]:
        directory.club_rulings.publish(draft_ruling(directory.library(), GAMES, on, "house-rule", "en", text), "Rosa")
    for reading in (("duct_tape_part", "tool"), ("edition", "summary")):
        directory.club_rulings.publish(draft_reading(directory.library(), GAMES, "nemesis", *reading), "Rosa")
    few = replace(GAMES, questions={key: GAMES.questions[key] for key in QUESTIONS})
    file = tmp_path / "judge.html"
    file.write_bytes(build_bundle(directory.library().limited_to((), ("en", "es")), few, date.today()))
    directory.close()

    online, offline = phone("en"), phone("en")
    for address in [
        "/checks/locke/initiative",
        "/checks/locke/initiative?own_initiative=7&rival_initiative=7",
        "/checks/locke/initiative?own_initiative=8&rival_initiative=7",
        f"{CHANGING}liza",
        f"{CHANGING}riot",
        f"{TAPE}duct-tape",
        f"{TAPE}duct-tape&duct_tape_part=none",
        f"{TAPE}tools",
        "/checks/nemesis/pod-unlock?by_hand=locked&anyone_died=no&self_destruct=off",
        "/rules/nemesis/cards/duct-tape",
        "/games/nemesis/rulings",
        "/search?q=marmalade",
    ]:
        online.goto(address)
        offline.goto("about:blank")
        offline.goto(f"{file.as_uri()}#{address}")
        for page in (online, offline):
            expect(page.locator(".club").first).to_be_attached()
        assert offline.evaluate(ABOVE_VERDICT) == online.evaluate(ABOVE_VERDICT), address
    for page, prefix in ((online, ""), (offline.context.new_page(), f"{file.as_uri()}#")):
        page.goto(f"{prefix}/")
        expect(page.locator(".latest a", has_text="initiative").first).to_contain_text("(has a club ruling)")
    expect(offline.locator(".results .result")).to_have_attribute("href", "#/rules/locke/combat/initiative")
