"""A game that was made at the desk goes to another club."""

import io
import zipfile
from contextlib import ExitStack, closing

import pytest

from judge.data_directory import DataDirectory
from judge.games.catalogue import Catalogue
from judge.hosting.site import Site
from judge.library.content_folder import read_content
from judge.web import create_app
from tests.support.desk import Desk, text_of
from tests.support.made_game import FAQ, RULEBOOK, SPANISH, Form, add_crossing, import_book

VERDICT = "/checks/ferry/can-i-cross?fog=yes&lantern=no&lang="
PRIVATE = ("only a ferry", "solo puede", "ランタン", "borrow", "Set-up", "dos ríos", "vela", "book-")


@pytest.fixture
def made(desk, passages):
    extra = SPANISH.replace("2.3", "2.9") + "\n## 4 Variante\n\nCon seis jugadores hay dos ríos.\n"
    import_book(desk.directory, extra, lang="es", name="barca.md")
    import_book(desk.directory, FAQ, name="faq.md")
    import_book(desk.directory, "# Dudas\n\n## ¿Vale una vela?\n\nNo (véase 2.9).", lang="es", name="dudas.md")
    assert (
        Form(desk.client, "/desk/books/tie/edition/ferry/book-2?other=ferry/book-1")
        .fill({"ferry/book-2/6": "2.3"})
        .send()
        .status_code
        == 303
    )
    for book in ("book-3?other=ferry/book-1", "book-4?other=ferry/book-2"):
        assert Form(desk.client, f"/desk/books/tie/faq/ferry/{book}").send().status_code == 303
    add_crossing(desk.client)
    desk.submit("/desk/add/ferry", kind="faq", rule="2.1", title="Do children pay?", text="Yes.", basis="reading")
    desk.submit("/desk/add/ferry", kind="term", rule="2.3", title="Lantern", text="A light.")
    desk.save("es", "ferry:can-i-cross.outcome.you-cannot-cross", text="No puedes cruzar")
    desk.save("ja", passages["2.3"], title="霧", text="霧の中ではランタンのある船だけが渡れます。")


@pytest.fixture
def hand_over(made, run, draft, tmp_path):
    """Returns all that the file says, and the other club's directory and a visitor to it."""
    with ExitStack() as stack:

        def hand(*options):
            file, there = tmp_path / "ferry.zip", tmp_path / "other"
            for command in (["export", "ferry", file, *options], ["add", file, "--data", there]):
                done = run("games", *command)
                assert done.status == 0, done.out + done.err
            directory = stack.enter_context(closing(DataDirectory(read_content(draft.root), there, Catalogue())))
            return words_in(file.read_bytes()), directory, create_app(directory).test_client()

        yield hand


def words_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "\n".join(archive.read(name).decode() for name in archive.namelist())


def test_without_consent_only_cited_headings_go(hand_over):
    words, directory, other = hand_over()
    assert [text for text in PRIVATE if text in words] == []
    page = text_of(other.get(VERDICT + "es"))
    assert "No puedes cruzar" in page and "2.9 Niebla" in page and "La barca 2.9" in page
    assert "Do children pay?" in text_of(other.get("/games/ferry/faq"))
    own_copy = import_book(directory, RULEBOOK.replace("## 1 Set-up", "## 1 Fog"))
    assert f'href="/rules/{own_copy["2.3"]}"' in other.get(VERDICT + "en").text


def test_with_consent_the_books_go_whole_and_keep_their_credit(hand_over):
    words, directory, other = hand_over("--with-imported-text")
    assert all(text in words for text in ("Shuffle the weather", "dos ríos", "Only if it pays", "ランタン"))
    (fog,) = [one for one in directory.library().of_game("ferry", "passage", "en") if one.number == "2.3"]
    page = text_of(other.get(f"/rules/{fog.id}?lang=en&beside=es"))
    assert all(
        text in page
        for text in ("only a ferry", "solo puede", "borrow a lantern", "¿Vale una vela?", "No (véase", "Can I cross?")
    )
    assert "belongs to its authors" in page and "Text by Riverside Club" not in page and "AI model" not in page
    assert "out of date" not in page
    assert other.get("/api/search?q=2.9&lang=es").json["results"][0]["id"] == fog.id
    assert f'href="/rules/{fog.id}"' in other.get(f"/rules/{fog.id.rpartition('/')[0]}/5").text


def test_the_other_club_goes_on_in_the_forms_and_hands_it_on(hand_over):
    _, directory, other = hand_over()
    desk = Desk(other.application)
    import_book(directory)
    form = Form(desk.client, "/desk/make/ferry/questions/can-i-cross")
    assert form.fill({"row-1.reason": "Too thick.", "row-2.cite": "Set-up"}).send().status_code == 303
    for query in ("", "?with-imported-text=yes"):
        assert "Too thick." in words_in(desk.client.get(f"/desk/games/ferry.zip{query}").data)


def test_a_club_that_got_the_text_is_asked_before_it_hands_it_on(hand_over):
    _, _, other = hand_over("--with-imported-text")
    desk = Desk(other.application)
    assert "with-imported-text" in desk.client.get("/desk/make/ferry").text
    words = words_in(desk.client.get("/desk/games/ferry.zip").data)
    assert [text for text in PRIVATE if text in words] == [] and "Niebla" in words and "Do children pay?" in words
    assert "only a ferry" in words_in(desk.client.get("/desk/games/ferry.zip?with-imported-text=yes").data)


def test_the_desk_asks_for_consent_too(desk, made):
    assert "only a ferry" not in words_in(desk.client.get("/desk/games/ferry.zip").data)
    assert "only a ferry" in words_in(desk.client.get("/desk/games/ferry.zip?with-imported-text=yes").data)


def test_a_game_with_nothing_but_a_name_exports(desk, passages):
    assert "Shuffle" not in words_in(desk.client.get("/desk/games/ferry.zip").data)


def test_a_citation_of_a_removed_book_stops_the_export(desk, passages):
    add_crossing(desk.client)
    desk.directory.books.remove("ferry/book-1")
    assert desk.client.get("/desk/games/ferry.zip").status_code == 422


def test_an_unpublished_book_shows_through_nothing_on_the_internet(desk, made):
    desk.directory.books.publish("ferry/book-3")
    visitor = create_app(desk.directory, Site(behind_proxy=True)).test_client()
    pages = (VERDICT + "es", "/games/ferry", "/games/ferry/faq", "/games/ferry/glossary", "/books/ferry/book-3")
    for page in (*pages, "/search?q=lantern", "/rules/ferry/book-3/2", "/games/ferry/print"):
        found = visitor.get(page)
        assert found.status_code == 200, page
        assert not any(text in found.text for text in ("only a ferry", "solo puede", "Niebla", "Loading")), page


def test_the_offline_edition_has_it_with_or_without_its_books(made, run, tmp_path):
    for options in ([], ["--books"]):
        done = run("offline", tmp_path / "judge.html", *options)
        assert done.status == 0, done.err
