"""A book's pages and pictures, from its preview to its removal."""

import io
import re
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from judge.importing import limits
from judge.importing.manuscripts import parse_manuscript
from judge.library.voice import Voice
from judge.offline.rendering import Renderer
from tests.desk.test_books import upload, when_done
from tests.support.desk import text_of
from tests.support.pdfs import illustrated

BOOK = "faro/book-1"
PAGE = f"/originals/{BOOK}/pages/2"


def add(desk, data, name="faro.pdf"):
    desk.directory.books.add([parse_manuscript(name, data, "es")], "faro")


def passage(desk, title="Niebla"):
    return next(one for one in desk.directory.library().books[BOOK].passages if one.title == title)


def figure(desk):
    return re.search(r'class="book-figure" href="(.*?)"', desk.client.get(f"/rules/{passage(desk).id}").text)[1]


def colour_at(response, x, y):
    image = Image.open(io.BytesIO(response.data)).convert("RGB")
    return tuple(round(value / 255) for value in image.getpixel((int(x * image.width), int(y * image.height))))


def test_a_passage_opens_its_page_by_the_printed_number(desk):
    add(desk, illustrated())
    rule = f"/rules/{passage(desk).id}"
    for address in (rule, f"{rule}?partial"):
        link = re.search(r'href="(/originals/[^"]*/pages/.*?)">(.*?)<', desk.client.get(f"{address}").text)
        assert link[1].startswith(PAGE) and "página 12" in link[2]
    page = desk.client.get(link[1]).text
    assert f'src="{PAGE}.webp"' in page and f'href="{rule}"' in page and "pages/1?" in page and "pages/3" not in page
    assert colour_at(desk.client.get(f"{PAGE}.webp"), 0.2, 0.25) == (0, 0, 1)
    download = desk.client.get(f"/originals/{BOOK}/book.pdf")
    assert download.data == illustrated() and download.headers["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize("path", ["pages/0", "pages/3", "pages/3.webp", f"pages/{10**30}.webp", "pictures/fa"])
def test_what_a_book_lacks_is_not_found(desk, path):
    add(desk, illustrated())
    assert desk.client.get(f"/originals/{BOOK}/{path}").status_code == 404


def test_an_icon_stays_in_its_sentence_and_a_picture_under_its_heading(desk):
    add(desk, illustrated())
    page = desk.client.get(f"/rules/{passage(desk).id}").text
    assert re.search(r'Paga dos <img class="book-icon" src="data:image/webp[^>]*> para verla', page)
    assert colour_at(desk.client.get(figure(desk)), 0.5, 0.5) == (0, 0, 1)


def test_the_offline_edition_has_the_icons_and_asks_no_server_for_the_rest(desk):
    add(desk, illustrated())
    render = Renderer(Voice(desk.directory.library(), "es"), desk.directory.games)
    page = render("macros/rules", "body", unit=passage(desk))
    assert "book-icon" in page and "[imagen]" in page and "página 12" in page and "/originals/" not in page


def test_a_new_edition_replaces_the_pages_and_pictures(desk):
    add(desk, illustrated())
    old_figure, old_page = figure(desk), desk.client.get(f"{PAGE}.webp")
    add(desk, illustrated("red"))
    new_page = desk.client.get(f"{PAGE}.webp", headers={"If-None-Match": old_page.headers["ETag"]})
    assert colour_at(new_page, 0.2, 0.25) == colour_at(desk.client.get(figure(desk)), 0.5, 0.5) == (1, 0, 0)
    assert desk.client.get(old_figure).status_code == 404


def test_they_go_with_a_removed_book_and_come_back_with_a_backup(desk, command, tmp_path, data_dir, monkeypatch):
    monkeypatch.setattr("judge.importing.original_store.PART_BYTES", 1000)
    add(desk, illustrated())
    addresses = [f"{PAGE}.webp", figure(desk), f"/originals/{BOOK}/book.pdf"]
    before = [desk.client.get(address).data for address in addresses]
    assert command("backup", tmp_path / "copy").status == 0
    desk.directory.books.remove(BOOK)
    assert {desk.client.get(address).status_code for address in addresses} == {404}
    assert not any(b"%PDF" in file.read_bytes() for file in data_dir.glob("judge.sqlite*"))
    assert command("restore", tmp_path / "copy").status == 0
    assert [desk.client.get(address).data for address in addresses] == before


def test_a_book_without_its_pdf_names_the_page_and_gains_it_when_imported_again(desk, data_dir):
    add(desk, illustrated())
    with closing(sqlite3.connect(data_dir / "judge.sqlite")) as db:
        db.executescript("delete from book_pdfs; delete from book_pages; update content_version set version = 99")
    page = desk.client.get(f"/rules/{passage(desk).id}").text
    assert "página 2 del PDF" in page and "/pages/" not in page
    assert desk.client.get(f"/originals/{BOOK}/book.pdf").status_code == 404
    add(desk, illustrated())
    assert desk.client.get(PAGE).status_code == 200


def test_a_page_with_pictures_beyond_the_limit_is_read_but_not_drawn(desk, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGE_PIXELS", 100)
    add(desk, illustrated())
    assert "Paga dos" in passage(desk).text and "Descarga el PDF" in desk.read(f"{PAGE}.webp")


def test_a_doubtful_page_is_previewed_beside_its_text_and_marked_for_readers(desk):
    address, preview = upload(desk, illustrated(hidden="Paga nueve."), "faro.pdf", book_lang="es")
    assert re.findall(r'<img src="(/desk.*?)"', preview.text) == [f"{address}/pages/2.webp"]
    assert re.search("texto oculto.*Lo que se ha leído Niebla Paga dos", text_of(preview))
    assert desk.client.get(f"{address}/pages/2.webp").mimetype == "image/webp"
    assert desk.client.application.test_client().get(f"{address}/pages/2.webp").mimetype != "image/webp"
    desk.post(address)
    when_done(desk, address)
    assert "Puede estar mal leído" in desk.read(f"/rules/{passage(desk).id}")
    assert "Puede estar mal leído" not in desk.read(f"/rules/{passage(desk, 'Puerto').id}")


def test_the_command_names_the_doubtful_pages(command, tmp_path):
    (tmp_path / "faro.pdf").write_bytes(illustrated(hidden="Paga nueve."))
    run = command("import", tmp_path / "faro.pdf", "--game", "faro", "--lang", "es", "--dry-run")
    assert "Pág. 2 del PDF: Se ha omitido texto oculto" in run.out
