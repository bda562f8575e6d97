"""Behind a proxy, a visitor cannot tell a server with unpublished books from one without them."""

import pytest

from judge.data_directory import DataDirectory
from judge.errors import DataError
from judge.hosting.site import Site
from judge.importing.manuscripts import parse_manuscript
from judge.library.content_folder import read_content
from judge.offline import bundle, bundle_cache
from judge.web import create_app
from tests.support.desk import Desk
from tests.support.looking import without_tokens
from tests.support.pdfs import illustrated

BOOK = """# Reglamento del editor

## La lámpara

El ornitorrinco enciende la lámpara con aceite de ballena.

## 7.3 El quetzal

El quetzal anida en la niebla.
"""
TWIN = "faro/book-1/2"
QUERIES = ["ornitorrinco", "ornitorinco", "ornito", "wolpertinger", "wolpertiger", "wolper", "aceite", "7.3", "quetzal"]
QUERIES += ["wombat", "wombt"]
BOOK_PAGES = [
    *(f"/{route}/{game}/book-1/2" for route in ("rules", "api/passages") for game in ("faro", "inedito")),
    f"/rules/{TWIN}?partial",
    f"/rules/{TWIN}?lang=ja",
    "/books/faro/book-1",
]
PAGES = [
    *BOOK_PAGES,
    *(
        f"/games/{game}{page}"
        for game in ("faro", "inedito")
        for page in ("", "/faq", "/glossary", "/print", "/rulings")
    ),
    *(f"{route}{query}" for route in ("/search?q=", "/search?partial&q=", "/api/search?q=") for query in QUERIES),
    *(f"{route}?q=aceite&game={game}" for route in ("/search", "/api/search") for game in ("inedito", "otro")),
    "/",
    "/rules/faro/lamp",
    "/api/passages/faro/lamp",
    "/api/passages/faro/book-1/club-1",
    "/rules/faro/lamp?lang=es&beside=ja",
    "/api/openapi.json",
]


@pytest.fixture
def start(draft, tmp_path):
    directories = []

    def start(name, *, behind_proxy=True):
        directories.append(DataDirectory(read_content(draft.root), tmp_path / name))
        return Desk(create_app(directories[-1], Site(behind_proxy=behind_proxy)))

    yield start
    for directory in directories:
        directory.close()


def import_books(desk):
    for game in ("faro", "inedito"):
        desk.directory.books.add([parse_manuscript("reglas.md", BOOK.encode(), "es")], game)
    assert desk.save("ja", TWIN, title="ランプ", text="wolpertinger がランプを灯す。").status_code == 303
    for passage in (TWIN, "inedito/book-1/2"):
        ruling = {"on": passage, "nature": "erratum", "lang": "es", "text": "El wombat no paga aceite."}
        assert desk.post(f"/desk/rulings/new/{passage.partition('/')[0]}", **ruling).status_code == 303
    # Saved at the same time, a text for everyone must not bring the book's words along.
    desk.change("es", "faro/lamp", "aceite", "aceite puro")
    return desk


@pytest.fixture
def editor(start):
    return import_books(start("data"))


def visit(desk, page):
    reply = desk.client.application.test_client().get(page)
    return reply.status_code, without_tokens(reply.text)


def test_a_visitor_sees_what_they_would_if_the_books_had_never_been_imported(editor, start):
    without = start("without")
    without.change("es", "faro/lamp", "aceite", "aceite puro")
    assert "ornitorrinco" in editor.read("/rules/faro/lamp") and editor.found("wolpertiger") == [TWIN]
    for page in PAGES:
        assert visit(editor, page) == visit(without, page), page


def test_a_club_ruling_on_a_book_is_shown_and_erased_with_it(editor):
    assert "no paga aceite" in editor.read("/rules/faro/lamp")
    editor.directory.books.publish("faro/book-1")
    assert "no paga aceite" in visit(editor, f"/rules/{TWIN}")[1]
    editor.directory.books.remove("faro/book-1")
    assert "no paga aceite" not in editor.read("/rules/faro/lamp")
    assert editor.client.get("/desk/ruling/faro/book-1/club-1").status_code == 404


def test_a_books_address_offers_the_sign_in_that_leads_back_to_it(editor):
    assert {visit(editor, page)[0] for page in BOOK_PAGES} == {401}
    assert f'href="/desk/sign-in?then=/rules/{TWIN}"' in visit(editor, f"/rules/{TWIN}")[1]
    assert editor.client.get("/rules/faro/book-9/1").status_code == 404


def test_a_visitor_cannot_report_a_passage_of_it(editor):
    reply = editor.client.application.test_client().post(f"/report/{TWIN}", data={"text": "a"})
    assert reply.status_code == 401 and not editor.directory.inbox.reports()


def test_the_offline_edition_has_nothing_of_it_even_for_an_editor(editor, monkeypatch):
    packed = []
    monkeypatch.setattr(bundle.gzip, "compress", lambda data, **_: packed.append(data.decode()) or b"")
    monkeypatch.setattr(bundle_cache, "build_apart", bundle.build_bundle)
    assert editor.client.get("/offline/judge.html").status_code == 200
    [data] = packed
    assert "aceite" in data and not any(word in data for word in ("ornito", "wolper", "inedito", "book-1"))


def test_an_editor_reads_it_until_signing_out_and_no_cache_keeps_it(editor):
    for page in BOOK_PAGES:
        reply = editor.client.get(page)
        assert reply.status_code == 200 and reply.cache_control.no_store
    editor.post("/desk/sign-out")
    assert editor.client.get(f"/rules/{TWIN}").status_code == 401


def test_publishing_opens_that_book_alone_and_can_be_taken_back(editor):
    editor.directory.books.publish("faro/book-1")
    assert "ornitorrinco" in visit(editor, f"/rules/{TWIN}")[1]
    assert TWIN in visit(editor, "/api/search?q=wolpertinger")[1]
    assert "inedito" not in visit(editor, "/api/search?q=ornitorrinco")[1]
    editor.directory.books.publish("faro/book-1", False)
    assert visit(editor, f"/rules/{TWIN}")[0] == 401 and TWIN not in visit(editor, "/api/search?q=ornitorrinco")[1]


def test_an_index_that_cannot_be_renewed_does_not_keep_it_public(editor, monkeypatch):
    def no_room(*_):
        raise DataError("error.disk-full", path="data")

    editor.directory.books.publish("faro/book-1")
    assert TWIN in visit(editor, "/api/search?q=ornitorrinco")[1]
    monkeypatch.setattr("judge.search.index_folder.IndexFolder.for_library", no_room)
    editor.directory.books.publish("faro/book-1", False)
    status, found = visit(editor, "/api/search?q=ornitorrinco+aceite")
    assert status == 200 and "faro/lamp" in found and "book-1" not in found


def test_without_a_proxy_the_whole_club_reads_it(start):
    assert "ornitorrinco" in visit(import_books(start("data", behind_proxy=False)), f"/rules/{TWIN}")[1]


def test_a_books_pages_and_pictures_are_as_private_as_its_text(start):
    editor, without = start("data"), start("without")
    editor.directory.books.add([parse_manuscript("a.pdf", illustrated(), "es")], "faro")
    [figure] = [
        one for one in editor.directory.library().books["faro/book-1"].facsimile.addresses.values() if one[0] == "/"
    ]
    pages = [figure, *(f"/originals/faro/book-1/{path}" for path in ("pages/1", "pages/1.webp", "book.pdf"))]
    visitor = editor.client.application.test_client()
    for page in pages:
        reply = editor.client.get(page)
        assert reply.status_code == 200 and reply.cache_control.no_store
        assert visit(editor, page) == visit(without, page) and visitor.get(page).status_code == 401
    editor.directory.books.publish("faro/book-1")
    assert {visitor.get(page).status_code for page in pages} == {200}
