"""Every kind of page, for screen readers, keyboards and small or zoomed screens."""

import os
import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.conftest import PASSWORD
from tests.support.books import BOOKS

# 320 px is also what a 640 px window leaves at 200% zoom.
NARROW = {"width": 320, "height": 600}
REJECTION = "/checks/locke/rejection?rejecter_state=normal&rejecter_seen=no&rejecter_control=free"
WHOLE_BOOK = "/games/locke/print"
READING = [
    "/",
    "/search?q=carta",
    "/search?q=dragón",
    "/games/locke",
    "/games/nemesis/faq",
    "/rules/nemesis/cards",
    "/rules/nemesis/cards/sawed-off",
    "/checks/nemesis/combat?action=shoot&target=adult&loaded=yes&die=blank&weapon=shotgun&card_played=none",
    "/games/nemesis/glossary",
    "/games/locke/faq",
    "/rules/locke/victory/nullifying?beside=ja",
    "/rules/nemesis/pods/unlock?beside=none",
    "/checks",
    "/checks/locke/rejection?change=declarer_character",
    f"{REJECTION}&declarer_reveals=yes&declarer_character=dr-wong&players=7&dead=3",
    "/checks/nemesis/pod-unlock?anyone_died=yes&self_destruct=off&by_hand=locked",
    "/checks/locke/damage?change=strength&typed=x",
    "/offline",
    "/tables/new/locke",
    "/desk/sign-in",
    "/nowhere",
]
AT_A_TABLE = ["", "/new", "/new/died", "/subjects/p1", "/checks", "/history", "/options", "/links", "/report"]
DESK = [
    "?checked",
    "/queue/ja/nemesis",
    "/edit/es/locke/victory/rejecting",
    "/edit/en/nemesis/term/larva",
    "/edit/es/search.count",
    "/history/es/nemesis/pods",
    "/add/locke",
    "/inbox",
    "/rulings",
    "/rulings/new/nemesis",
    "/rulings/readings/nemesis",
    "/ruling/nemesis/club-1",
    "/log",
    "/files",
    "/books",
]
# A button's Japanese label can be a sentence, which has to break somewhere.
KEPT_WHOLE = {".tabs a": "a-zá-úぁ-ヿ一-鿿", ".button": "a-zá-ú"}
BROKEN_WORDS = """(controls, letters) => controls.flatMap((control) => [...control.childNodes]).flatMap((node) =>
    [...(node.data ?? "").matchAll(new RegExp(`[${letters}]+`, "gi"))].filter((word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map((word) => word[0]))"""
# It is sent to a phone once, and run only on the pages that are checked.
DEFINE_LOAD_AXE = f"window.loadAxe = function () {{ {AXE_SCRIPT}\n}}"
# The rule `region` is among the slowest, and what it finds is never more than moderate.
SERIOUS_VIOLATIONS = """async () => {
    loadAxe();
    const { violations } = await axe.run({ resultTypes: ["violations"], rules: { region: { enabled: false } } });
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return serious.map(({ id, nodes }) => [id, nodes[0].html]);
}"""


@pytest.fixture
def site(own_site):
    return own_site


def visit(page, paths):
    for path in paths:
        page.goto(path)
        yield


def reading_pages(page):
    yield from visit(page, [*READING, WHOLE_BOOK])
    page.goto("/rules/nemesis/pods")
    page.locator("a.peek").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    yield


def table_pages(page):
    for game, question in [
        ("locke", "rejection?about.declarer=p2&about.rejecter=p1"),
        ("nemesis", "pod-unlock?about.pod=1"),
    ]:
        page.goto(f"/tables/new/{game}")
        page.locator("textarea").fill("Ana\nMaximiliano\n千代\nDani\nEri")
        page.locator("[name=referee]").last.check()
        page.locator("main .primary").click()
        home = page.locator("#table").get_attribute("data-home")
        page.goto(f"{home}/new/died?player=p1")
        page.locator("[data-record] button").first.click()
        page.wait_for_selector(".log > li")
        yield from visit(page, [home + path for path in [*AT_A_TABLE, f"/checks/{question}"]])
    yield from visit(page, ["/tables"])


def desk_pages(page):
    page.goto("/desk?checked")
    page.locator("[name=name]").fill("rosa")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_selector(".tabs")
    page.goto("/desk/edit/es/nemesis/pods")
    page.locator("textarea[name=text]").fill("Hay 7 cápsulas.")
    page.keyboard.press("Control+Enter")
    page.wait_for_selector(".saved")
    page.goto("/desk/rulings/new/nemesis?on=nemesis/pods/unlock")
    page.locator("textarea[name=text]").fill("Aquí se abren siempre.")
    page.locator("main .primary").click()
    page.wait_for_selector(".saved")
    yield from visit(
        page, ["/games/nemesis/rulings", "/checks/nemesis/pod-unlock?by_hand=locked", "/rules/nemesis/pods"]
    )
    yield from visit(page, [f"/desk{path}" for path in ["/edit/ja/nemesis/pods", *DESK]])

    page.locator("[type=file]").set_input_files(BOOKS / "toudai.txt")
    page.locator("main .primary").click()
    page.wait_for_selector("article.entry")
    yield
    page.locator("main .primary").click()
    page.wait_for_url(re.compile(r"/book-1$"))
    yield

    page.goto("/desk/files")
    rows = b"id,target\nnav.search,Otro\nruling.range,sin marcadores\nnothing,x\n"
    page.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": rows})
    page.locator("[action$=import] button").click()
    page.wait_for_selector("article.entry")
    yield


@pytest.mark.parametrize("pages", [reading_pages, table_pages, desk_pages])
@pytest.mark.parametrize(("lang", "scheme"), [("es", "light"), ("ja", "dark"), ("en", "light")])
def test_every_kind_of_page_fits_and_passes_axe(phone, pages, lang, scheme):
    page, faults = phone(lang, viewport=NARROW, color_scheme=scheme), []
    page.add_init_script(DEFINE_LOAD_AXE)
    for number, _ in enumerate(pages(page)):
        page.wait_for_load_state()
        if page.evaluate("() => document.documentElement.scrollWidth") > NARROW["width"]:
            faults.append((page.url, "too wide"))
        for controls, letters in KEPT_WHOLE.items():
            faults += [(page.url, word) for word in page.locator(controls).evaluate_all(BROKEN_WORDS, letters)]
        # A long page repeats itself, and axe would take a minute over it.
        page.locator("main > :nth-child(n + 40)").evaluate_all("(parts) => parts.forEach((part) => part.remove())")
        if folder := os.environ.get("JUDGE_SCREENSHOTS"):
            top = NARROW | {"x": 0, "y": 0, "height": 1500}
            page.screenshot(path=f"{folder}/{pages.__name__}-{lang}-{number:02}.png", full_page=True, clip=top)
        page.locator("main details").evaluate_all("(parts) => parts.forEach((part) => part.open = true)")
        faults += [(page.url, *violation) for violation in page.evaluate(SERIOUS_VIOLATIONS)]
    assert faults == []


def test_axe_finds_a_serious_fault(phone):
    page = phone("es")
    page.add_init_script(DEFINE_LOAD_AXE)
    page.goto("/")
    page.locator("main").evaluate("(main) => main.append(document.createElement('button'))")
    assert page.evaluate(SERIOUS_VIOLATIONS) == [["button-name", "<button></button>"]]


def tab_to(page, name):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("() => document.activeElement.innerText").strip().endswith(name):
            return
    pytest.fail(f"Tab never reaches {name}")


def test_a_search_and_a_ruling_by_keyboard_are_announced(phone):
    page = phone("es", is_mobile=False, has_touch=False)
    page.goto("/search")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("desbloquear capsulas")
    expect(page).to_have_url(re.compile("capsulas$"))
    expect(page.get_by_role("status")).to_have_text(re.compile(r"\d+ resultados"))

    for choice in ["esta cápsula de escape?", "el personaje de algún jugador", "Nada en toda la partida"]:
        tab_to(page, choice)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        # A screen reader starts at the focus, which is on the next question or on the verdict.
        expect(page.locator(":is(.prompt, .verdict) h2")).to_be_focused()
    expect(page.locator(":focus")).to_have_text("La cápsula está desbloqueada.")

    citation = page.locator(".steps .cite").first
    tab_to(page, citation.inner_text())
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Cerrar")).to_be_focused()
    page.keyboard.press("Escape")
    expect(citation).to_be_focused()


@pytest.mark.parametrize("lang", ["es", "ja"])
def test_a_first_view_of_any_reading_page_is_under_100_kb(phone, lang):
    page = phone(lang)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    for path in READING:
        page.context.clear_cookies()
        page.goto(path)
        sizes = page.evaluate("() => performance.getEntries().map((entry) => entry.transferSize ?? 0)")
        assert 10_000 < sum(sizes) < 100_000, path
