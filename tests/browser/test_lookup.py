"""From a search to a ruling, on the real server."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def site(real_site):
    return real_site


def tap(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def answer(page, fact):
    page.locator(f".options a[href*='{fact}']").click()


def test_from_a_spanish_search_to_a_ruling(phone):
    page = phone("es-MX")
    page.goto("/")
    page.get_by_role("searchbox").press_sequentially("capsulas")
    expect(page).to_have_url(re.compile(r"q=capsulas$"))
    expect(page.locator(".result strong").first).to_have_text("Cápsulas de escape")
    page.locator(".result").first.click()

    tap(page, "日本語")
    expect(page.locator(".other .title").first).to_have_text("脱出ポッド")
    page.get_by_role("link", name="¿Está desbloqueada esta cápsula de escape?").click()
    tap(page, "La autodestrucción ya ha llegado al amarillo")
    answer(page, "by_hand=untouched")
    expect(page.locator(".verdict h2")).to_have_text("La cápsula está desbloqueada.")

    page.locator(".steps .cite").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Las fuentes difieren")
    page.get_by_role("button", name="Cerrar").click()
    page.locator(".chip[href$='change=by_hand']").click()
    answer(page, "by_hand=locked")
    expect(page.locator(".verdict h2")).to_have_text("La cápsula está bloqueada.")
    expect(page.locator(".alternatives")).to_contain_text("El resumen en español")


def test_from_a_japanese_search_to_a_ruling(phone):
    page = phone("ja-JP")
    page.goto("/")
    page.get_by_role("searchbox").fill("へんしん")
    expect(page.locator(".result strong").first).to_have_text("11.4 変身チェック")
    page.locator(".result").first.click()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("へんしん")

    page.get_by_role("link", name="この変身チェックで何が起きる？").click()
    tap(page, "警官")
    answer(page, "chart_roll=4")
    page.reload()
    tap(page, "いいえ")
    expect(page.locator(".verdict h2")).to_have_text("効果はありません。")
    page.get_by_label("言語").click()
    page.get_by_role("navigation").get_by_role("link", name="Español").click()
    expect(page.locator(".verdict h2")).to_have_text("El resultado no tiene efecto.")


def test_search_and_checks_work_without_javascript(phone):
    page = phone("es", java_script_enabled=False)
    page.goto("/")
    page.get_by_role("searchbox").fill("rechazo de una declaración")
    page.get_by_role("button", name="Buscar").click()
    page.get_by_role("link", name="¿Vale este rechazo").click()
    tap(page, "Quien rechaza está muerto")
    expect(page.locator(".verdict h2")).to_have_text("Este jugador no puede rechazar.")


@pytest.mark.parametrize(("key_code", "is_submitted"), [(229, False), (13, True)])
def test_enter_that_confirms_an_ime_conversion_submits_nothing(phone, key_code, is_submitted):
    page = phone("ja")
    page.goto("/games/locke")
    page.evaluate("() => addEventListener('submit', (event) => { event.preventDefault(); window.submitted = true })")
    page.get_by_role("searchbox").fill("へんしん")
    enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": key_code}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", enter)
    assert page.evaluate("() => Boolean(window.submitted)") == is_submitted


def test_a_link_can_be_copied_over_plain_http(phone, site):
    page = phone("es")
    page.goto("/rules/nemesis/pods")
    assert not page.evaluate("() => isSecureContext")
    page.get_by_role("button", name="Copiar enlace").click()
    tap(page, "Buscar")
    page.get_by_role("searchbox").press("ControlOrMeta+v")
    expect(page.get_by_role("searchbox")).to_have_value(f"{site}/rules/nemesis/pods")


def test_a_secret_answer_stays_covered(phone):
    page = phone("es")
    page.goto("/checks/locke/rejection?rejecter_state=normal&rejecter_seen=no&rejecter_control=free")
    tap(page, "No lo sé")
    expect(page.locator(".private")).to_be_visible()
    tap(page, "Nia (ニア)")
    expect(page.locator(".verdict h2")).to_have_text("El rechazo vale.")
    assert "Nia" not in page.locator("body").inner_text()


def test_the_list_of_questions_can_be_filtered(phone):
    page = phone("es")
    page.goto("/checks")
    page.get_by_role("searchbox").fill("TRANSFORMACION que hace")
    expect(page.locator(".card:visible strong")).to_have_text(["¿Qué hace este chequeo de transformación?"])
