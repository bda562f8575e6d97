"""Fingers land on a spot, whatever is there. The phone's clock stands still unless a test moves it."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables.conftest import NAMES

GAPS = [120, 300]


def stop_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()


def spot(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_and_wait(page, place):
    page.evaluate("() => document.querySelector('main').classList.add('old')")
    page.touchscreen.tap(*place)
    expect(page.locator("main:not(.old)")).to_be_attached()
    page.wait_for_load_state()


def chooses(page, place):
    """Whether a tap there reaches a link or a button, which is kept from acting."""
    page.evaluate("""() => {
        window.wasChosen = false;
        window.spy?.abort();
        window.spy = new AbortController();
        addEventListener("click", (event) => {
            window.wasChosen = Boolean(event.target.closest("a, button"));
            event.preventDefault();
            event.stopPropagation();
        }, { capture: true, signal: spy.signal });
    }""")  # fmt: skip
    page.touchscreen.tap(*place)
    return page.evaluate("() => wasChosen")


def put_button_at(page, place):
    """Wherever the page's own buttons happen to be."""
    page.evaluate("""([x, y]) => {
        const button = document.querySelector("main .options .button");
        button.style.cssText = `position: fixed; width: 80px; left: ${x - 40}px; top: ${y - 20}px`;
    }""", place)  # fmt: skip


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_ends_one_round_and_a_later_tap_the_next(referee, gap):
    page = referee.page
    referee.tap("event.round-ended.button")
    stop_clock(page)
    place = spot(page.get_by_role("button", name=referee.say("event.round-ended.button")))
    tap_and_wait(page, place)
    assert spot(page.get_by_role("button", name=referee.say("event.round-ended.button"))) == place
    page.clock.run_for(gap)
    page.touchscreen.tap(*place)
    page.clock.run_for(500 - gap)
    expect(page.locator("[data-record] button").first).to_be_enabled()
    expect(page.locator(".panel").first).to_contain_text("Ronda 3 de 15")
    tap_and_wait(page, place)
    expect(page.locator(".panel").first).to_contain_text("Ronda 4 de 15")


@pytest.mark.parametrize("gap", GAPS)
def test_a_double_tap_does_not_answer_the_next_question(phone, gap):
    page = phone("es")
    page.goto("/checks/locke/rejection")
    stop_clock(page)
    place = spot(page.locator(".options .button").first)
    tap_and_wait(page, place)
    put_button_at(page, place)
    page.clock.run_for(gap)
    assert not chooses(page, place)
    page.clock.run_for(500 - gap)
    assert chooses(page, place)


def test_a_double_tap_on_approve_answers_for_one_player(new_phone):
    referee = new_phone("locke")
    referee.start(NAMES)
    referee.tap("event.declared.button", "Ana")
    page = referee.page
    stop_clock(page)
    approve = page.get_by_role("button", name=referee.say("table.do.approve"), exact=True)
    place = spot(approve)
    tap_and_wait(page, place)
    referee.sees("table.asked-next", declarer="Ana", player="Chiyo")
    page.clock.run_for(200)
    assert not chooses(page, place)
    page.clock.run_for(300)
    assert chooses(page, place)


def test_a_double_tap_gives_one_answer_in_the_offline_file(phone, offline_file):
    page = phone("es")
    page.goto(offline_file.as_uri() + "#/checks/nemesis/wound")
    stop_clock(page)
    question = page.locator(".prompt h2").inner_text()
    place = spot(page.locator(".options .button").first)
    page.touchscreen.tap(*place)
    expect(page.locator(".prompt h2")).not_to_have_text(question)
    put_button_at(page, place)
    page.clock.run_for(200)
    assert not chooses(page, place)
    page.clock.run_for(300)
    assert chooses(page, place)


def test_a_double_tap_on_a_rule_does_not_close_it_again(phone):
    page = phone("es")
    page.goto("/checks/nemesis/pod-unlock?by_hand=unlocked")
    stop_clock(page)
    place = spot(page.locator("a.cite").first)
    page.touchscreen.tap(*place)
    expect(page.locator("#sheet")).to_be_visible()
    page.evaluate("() => addEventListener('click', () => (window.reached = true))")
    page.clock.run_for(200)
    page.touchscreen.tap(*place)
    assert page.evaluate("() => window.reached") is None


def test_the_keyboard_answers_as_fast_as_it_likes(phone):
    page = phone("es")
    page.goto("/checks/nemesis/noise")
    stop_clock(page)
    addresses = {page.url}
    for _ in range(2):
        with page.expect_navigation():
            page.locator(".options .button").last.press("Enter")
        addresses.add(page.url)
    assert len(addresses) == 3


def test_without_scripts_a_page_takes_no_tap_while_it_arrives(new_phone):
    scriptless = new_phone(java_script_enabled=False)
    page = scriptless.page
    session = page.context.new_cdp_session(page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.goto("/tables")
    hit = "([x, y]) => document.elementFromPoint(x, y).tagName"
    assert page.evaluate(hit, spot(page.locator(".options .button").first)) == "BODY"
    session.send("Animation.setPlaybackRate", {"playbackRate": 1})
    page.locator(".options .button").first.click()
    page.locator("textarea").fill("\n".join(NAMES))


def test_a_tap_does_not_count_just_after_another_phone_changed_the_buttons(referee, second_phone):
    page = referee.page
    referee.tap("event.round-ended.button")
    second_phone.page.reload()
    stop_clock(page)
    second_phone.tap("event.round-ended.button")
    page.evaluate("() => watch()")
    expect(page.locator(".panel").first).to_contain_text("Ronda 3 de 15")
    place = spot(page.get_by_role("button", name=referee.say("event.round-ended.button")))
    assert not chooses(page, place)
    page.clock.run_for(500)
    assert chooses(page, place)


def test_a_form_is_sent_once_while_its_answer_is_awaited(phone):
    page = phone("es")
    page.goto("/desk")
    stop_clock(page)
    sent = []
    # A browser stays on the page after a 204, as it does while a slow server thinks.
    page.route("**/desk/**", lambda route: (sent.append(route.request.method), route.fulfill(status=204)))
    page.locator("input[name=name]").fill("ana")
    page.locator("input[type=password]").fill("una contraseña")
    with page.expect_response("**/desk/**"):
        page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.locator("input[type=password]").fill("otra contraseña")
    with page.expect_response(lambda response: "otra" in response.request.post_data):
        page.keyboard.press("Enter")
    assert sent == ["POST", "POST"]
