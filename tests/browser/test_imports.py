"""Files and books at the desk, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_desk import at_the_desk
from tests.support.books import SPANISH, as_text
from tests.support.pdfs import illustrated

RULE = "nemesis/pods/unlock"


@pytest.fixture
def site(own_site):
    return own_site


def choose_file(page, name, data):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def tap_twice(page, name, gap):
    """The server is slow, so the second tap finds the same form."""
    page.evaluate(
        """async ([button, gap]) => {
            const body = new FormData(button.form, button);
            fetch(button.form.action, { method: "POST", body, keepalive: true, redirect: "manual" });
            await new Promise((resolve) => setTimeout(resolve, gap));
            button.click();
        }""",
        [page.get_by_role("button", name=name).element_handle(), gap],
    )


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_file_is_read_again_warned_about_and_applied_once(phone):
    page = at_the_desk(phone, "rosa", "/desk/files")
    rows = f"id,target\nnav.search,Búsqueda\n{RULE}#title,Las 9 cápsulas\n".encode("cp1252")
    choose_file(page, "mío.csv", rows)
    page.get_by_label("Codificación").select_option(label="Shift_JIS")
    page.get_by_role("button", name="Vista previa").click()
    page.get_by_text("Leído como Shift_JIS").click()
    page.get_by_label("Codificación").select_option(label="Windows-1252")
    page.get_by_role("button", name="Volver a leerlo").click()
    expect(page.locator("ins", has_text="úsqueda")).to_be_visible()
    expect(page.locator(".warning")).to_contain_text("∅ → 9")
    assert fits(page)

    tap_twice(page, "Aplicar los cambios", 120)
    expect(page.locator(".saved")).to_be_visible()

    page.goto("/desk/files")
    choose_file(page, "otro.csv", b"id,target\nnav.search,Encontrar\n")
    page.get_by_role("button", name="Vista previa").click()
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Editar con el texto del archivo").click()
    expect(opened.value.locator("textarea[name=text]")).to_have_value("Encontrar")
    expect(opened.value.get_by_role("alert")).to_contain_text("Búsqueda")


def test_a_book_is_imported_published_and_removed_with_double_taps(phone):
    page = at_the_desk(phone, "rosa", "/desk/books")
    choose_file(page, "faro.txt", as_text(SPANISH).encode("cp1252"))
    tap_twice(page, "Vista previa", 120)
    expect(page.get_by_text("Leído como Windows-1252")).to_be_visible()
    assert fits(page)
    tap_twice(page, "Importar el libro", 300)
    page.wait_for_url("**/book-1")

    page.goto("/desk/books")
    expect(page.locator("article .tag")).to_have_text(["sin publicar"])
    page.get_by_text("Publicar", exact=True).click()
    tap_twice(page, "Publicar el libro", 120)
    expect(page.locator("article .tag")).to_have_text(["publicado"])
    page.get_by_text("Eliminar", exact=True).click()
    tap_twice(page, "Eliminar el libro", 300)
    expect(page.get_by_text("No hay libros")).to_be_visible()


def test_a_doubtful_page_is_checked_in_the_preview_and_opened_from_its_rule(phone):
    page = at_the_desk(phone, "rosa", "/desk/books")
    choose_file(page, "faro.pdf", illustrated(hidden="Paga nueve."))
    page.locator("[name=book_lang]").fill("es")
    page.get_by_role("button", name="Vista previa").click()
    page.get_by_role("link", name="puede estar mal leída").click()
    expect(page.locator(".doubtful img")).not_to_have_js_property("naturalWidth", 0)
    assert fits(page)
    page.locator(".actions .primary").click()
    page.get_by_role("link", name="Niebla").click()
    page.get_by_role("link", name="Ver el original (página 12)").click()
    expect(page.locator(".original-page img")).not_to_have_js_property("naturalWidth", 0)
    assert fits(page)
    page.get_by_role("link", name="Página anterior").click()
    page.get_by_role("link", name="Volver al texto").click()
    expect(page.locator("h1")).to_have_text("Niebla")


def test_passages_are_split_retitled_and_joined_on_a_phone(phone):
    page = at_the_desk(phone, "rosa", "/desk/books")
    rules = {title: f"{text}\nMarea alta\n{text * 5}" for title, text in SPANISH.items()}
    choose_file(page, "faro.txt", as_text(rules).encode())
    page.locator("[name=new_game]").fill("costa")
    page.get_by_role("button", name="Vista previa").click()
    page.locator("form.actions button").click()
    page.wait_for_url("**/books/costa/book-1")
    page.get_by_role("link", name="Niebla").click()
    page.get_by_role("link", name="Índice").first.click()
    page.get_by_role("link", name="Corregir los apartados").click()
    page.get_by_role("link", name="Niebla").click()
    page.get_by_text("Dividir", exact=True).click()
    assert fits(page)
    page.get_by_role("button", name="Dividir aquí").first.dblclick()
    expect(page.locator("h1")).to_have_text("Marea alta")

    page.get_by_text("Cambiar el título o el número").click()
    page.get_by_label("Número").fill("1.3.1")
    page.get_by_role("button", name="Guardar").click()
    expect(page.locator("h1")).to_have_text("1.3.1 Marea alta")

    page.get_by_text("Unir al anterior").click()
    page.get_by_role("button", name="Unir").click()
    expect(page.locator("h1")).to_have_text("1.3 Niebla")
