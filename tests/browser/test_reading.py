import re

import pytest
from playwright.sync_api import expect

RULE = "/rules/nemesis/pods/unlock"
# What Safari lacks in iOS 15.0.
OLD_SAFARI = """
delete Array.prototype.at; delete String.prototype.at; delete Array.prototype.findLast; delete Object.hasOwn;
delete AbortSignal.timeout; delete window.structuredClone; delete window.DecompressionStream;
delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;
delete HTMLFormElement.prototype.requestSubmit;
"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("main table, .options .button")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent.trim().slice(0, 40))"""
PARTS = re.compile(r"[?&]partial")
OUTAGES = {
    "hangs": lambda route: None,
    "is down": lambda route: route.abort(),
    "is behind a proxy": lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"),
    "is behind a hotel's page": lambda route: route.fulfill(status=200, body="<h1>Gateway: sign in</h1>"),
}


@pytest.mark.parametrize("outage", OUTAGES)
def test_a_search_says_that_the_server_does_not_answer_and_keeps_the_typing(phone, outage):
    page = phone("es")
    page.goto("/")
    page.route(PARTS, OUTAGES[outage])
    page.get_by_role("searchbox").press_sequentially("capsu")
    expect(page.locator("#results .notice")).to_contain_text("No hay conexión")
    expect(page.locator("body")).not_to_contain_text("Gateway")
    page.keyboard.type("las")
    expect(page.get_by_role("searchbox")).to_have_value("capsulas")

    page.route(PARTS, lambda route: route.continue_())
    page.get_by_role("button", name="Reintentar").click()
    expect(page.locator(".result strong").first).to_have_text("Cápsulas de escape")


@pytest.mark.parametrize("outage", OUTAGES)
def test_a_reference_says_that_the_server_does_not_answer_and_keeps_the_page(phone, outage):
    page = phone("es")
    page.goto(RULE)
    page.locator("summary").last.click()
    page.locator("textarea").fill("Falta una coma")
    page.route(PARTS, OUTAGES[outage])
    page.locator("a.peek").first.click()
    expect(page.locator("#sheet .notice")).to_contain_text("No hay conexión")

    page.route(PARTS, lambda route: route.continue_())
    page.get_by_role("button", name="Reintentar").click()
    expect(page.locator("#sheet .prose")).to_be_visible()
    page.get_by_role("button", name="Cerrar").click()
    expect(page.locator("textarea")).to_have_value("Falta una coma")


def back_closes_each_sheet_in_turn(page):
    """From a rule's page that was reached by a link."""
    address, title = page.url, page.locator("#sheet-title")
    page.locator("main a.term").first.click()
    first = title.inner_text()
    page.locator("#sheet .actions .peek").click()
    expect(page.locator("#sheet-back")).to_be_visible()
    page.go_back()
    expect(title).to_have_text(first)
    page.go_back()
    expect(title).to_be_hidden()
    assert page.url == address

    # However it is closed, it leaves no step behind.
    for close in (page.locator("#sheet .close").click, lambda: page.keyboard.press("Escape")):
        page.locator("main a.term").first.click()
        expect(title).to_be_visible()
        expect(title).to_have_text(first)
        close()
        expect(title).to_be_hidden()
        page.wait_for_function("() => !history.state?.sheets")
    page.go_back()
    expect(page).not_to_have_url(address)


def test_back_closes_the_sheet_and_then_leaves_the_page(phone):
    page = phone("es")
    page.goto("/games/nemesis")
    page.locator(f"[href='{RULE}']").click()
    back_closes_each_sheet_in_turn(page)


def filtering_reads_words_as_search_does(page):
    for typed, question in [
        ("E.K.", "locke/base-card"),
        ("エルミ", "locke/rejection"),
        ("capsulas", "nemesis/pod-unlock"),
        ("へんしん", "locke/transformation-check"),
        ("ﾉｳﾞｧ", "locke/nova-check"),
        ("勝利の宣言", "locke/declaration"),
        ("la baba", "nemesis/noise"),
    ]:
        page.get_by_role("searchbox").fill(typed)
        expect(page.locator(f"[href$='/checks/{question}']")).to_be_visible()
        expect(page.locator("[href$='/checks/nemesis/pay-cost']")).to_be_hidden()
    page.get_by_role("searchbox").fill("paella")
    expect(page.locator("#no-questions")).to_be_visible()


@pytest.mark.parametrize("locale", ["es", "ja"])
def test_the_filter_reads_words_as_search_does_and_sends_none_of_them(phone, locale):
    page, asked = phone(locale), []
    page.goto("/checks")
    page.on("request", lambda request: asked.append(request.url))
    filtering_reads_words_as_search_does(page)
    assert [url for url in asked if "?" in url] == []


def test_each_paragraph_is_followed_by_its_translation_on_a_phone_and_has_it_beside_on_a_desktop(phone):
    page = phone("es")
    page.goto(f"{RULE}?beside=ja")
    ours, theirs = (page.locator(f"main .prose[lang={lang}]") for lang in ("es", "ja"))
    assert ours.first.bounding_box()["y"] < theirs.first.bounding_box()["y"] < ours.nth(1).bounding_box()["y"]
    expect(theirs.first).to_be_in_viewport()
    page.set_viewport_size({"width": 1100, "height": 800})
    assert ours.nth(2).bounding_box()["y"] == theirs.nth(2).bounding_box()["y"]


@pytest.mark.parametrize("locale", ["es", "ja", "en"])
def test_the_card_picker_and_every_table_fit_a_phone(phone, locale):
    page = phone(locale)
    for address in ("/checks/locke/base-card", "/games/locke/print", "/games/nemesis/print"):
        page.goto(address)
        for width in (390, 320):
            page.set_viewport_size({"width": width, "height": 700})
            assert page.evaluate(TOO_WIDE) == [], (address, width)


def test_search_and_references_work_in_an_old_safari(phone):
    page = phone("es")
    page.add_init_script(OLD_SAFARI)
    page.goto("/")
    page.get_by_role("searchbox").fill("desbloqueo capsulas")
    page.locator(f".result[href='{RULE}']").click()
    page.locator("main a.term").first.click()
    expect(page).to_have_url(re.compile("/term/"))
