import io
import time

import pytest

from tests.desk.desk import text_of
from tests.importing.books import SPANISH, as_text

BOOK = "faro/book-1"


def when_done(desk, address):
    while "Refresh" in (page := desk.client.get(address)).headers:
        assert "<progress" in page.text
        time.sleep(0.02)
    return page


def upload(desk, data, name="faro.txt", **fields):
    address = desk.post("/desk/books", file=(io.BytesIO(data), name), game="faro", **fields).location
    return address, when_done(desk, address)


def store(desk, rules, **fields):
    address, preview = upload(desk, as_text(rules).encode("cp1252"), **fields)
    desk.post(address)
    return preview, when_done(desk, address)


def test_a_book_is_previewed_before_it_is_stored(desk):
    address, preview = upload(desk, as_text(SPANISH).encode())
    assert "1.3 Niebla Cuando el dado" in text_of(preview) and desk.found("muelle") == []
    desk.post(address)
    assert when_done(desk, address).location == f"/books/{BOOK}"
    assert desk.found("muelle") == [f"{BOOK}/4"]


def test_a_book_can_start_a_new_game(desk):
    assert store(desk, SPANISH, new_game="Costa")[1].location == "/books/costa/book-1"


def test_a_new_edition_shows_its_changes_and_makes_their_translations_stale(desk):
    store(desk, SPANISH)
    desk.save("ja", f"{BOOK}/1", title="準備", text="灯台を取ります。")
    desk.save("ja", f"{BOOK}/3", title="霧", text="霧が海岸を覆います。")
    assert "霧が海岸を覆います。" in desk.read(f"/books/{BOOK}?lang=ja")
    assert "霧が海岸を覆います。" in desk.read(f"/rules/{BOOK}/3?lang=es&beside=ja")

    preview, _ = store(desk, SPANISH | {"Niebla": SPANISH["Niebla"].replace("un seis", "un 5")})
    assert "<del>seis</del><ins>5</ins>" in preview.text and "Modificados: 1." in preview.text
    assert desk.status("ja", f"{BOOK}/3") == "stale" != desk.status("ja", f"{BOOK}/1")
    assert "<ins>5</ins>" in desk.client.get(f"/desk/edit/ja/{BOOK}/3").text


def test_a_removed_book_is_gone_with_its_translations(desk):
    store(desk, SPANISH)
    desk.save("ja", f"{BOOK}/4", title="港", text="埠頭に導きます。")
    desk.post("/desk/books/remove", book=BOOK)
    assert desk.found("muelle") == desk.found("埠頭") == []
    assert desk.client.get("/desk").status_code == 200


@pytest.mark.parametrize(
    ("data", "name", "fields", "cause"),
    [
        (b"%PDF-1.7 cut short", "a.pdf", {}, "dañado"),
        (b"", "a.txt", {}, "no contiene texto"),
        (as_text(SPANISH).encode(), "a.txt", {"new_game": "../x"}, "../x"),
        (as_text(SPANISH).encode(), "a.txt", {"replace": "faro/book-9"}, "faro/book-9"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(desk, data, name, fields, cause):
    address, refused = upload(desk, data, name, **fields)
    desk.post(address)
    assert refused.status_code == 422 and cause in text_of(refused)
    assert not desk.service.library().books


def test_a_book_is_unpublished_until_an_editor_publishes_it(desk, command):
    def is_published():
        return desk.service.library().books[BOOK].published

    store(desk, SPANISH)
    assert not is_published() and "[sin publicar]" in command("books").out
    for _ in range(2):
        assert desk.post("/desk/books/publish", book=BOOK, published="yes").status_code == 303 and is_published()
    assert command("books", "unpublish", BOOK).status == 0 and not is_published()
    assert command("books", "publish", BOOK).status == 0 and is_published()
    desk.post("/desk/books/publish", book=BOOK, published="no")
    assert not is_published() and command("books", "publish", "faro/book-9").status == 1
