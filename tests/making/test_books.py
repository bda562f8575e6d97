"""Naming an imported game, adding to its passages, and tying its books together."""

from judge.making.book_ties import Tying
from tests.support.desk import text_of
from tests.support.made_game import FAQ, RULEBOOK, SPANISH, Form, add_crossing, import_book

PAIR, HANG = (f"/desk/books/tie/{kind}/ferry/book-2?lang=en" for kind in ("edition", "faq"))
NAME = {"title": "La $barca", "summary": "Cruza el río.", "author": "Club del Río"}


def add_spanish(desk, text=SPANISH):
    return import_book(desk.directory, text, lang="es", name="barca.md")


def test_an_import_is_named_and_renamed(desk):
    add_spanish(desk)
    assert desk.client.get("/desk/add/ferry", follow_redirects=True).request.path == "/desk/make/ferry/name"
    form = Form(desk.client, "/desk/make/ferry/name").fill(NAME)
    assert "entre 1 y 12" in text_of(form.fill({"most": "1"}).press("save").page)
    assert [form.fill({"most": "５"}).send().status_code for _ in range(2)] == [303, 303]
    assert "La $barca" in desk.read("/") and "Club del Río" in desk.read("/games/ferry")
    assert desk.client.get("/tables/new/ferry").status_code == 200
    Form(desk.client, "/desk/make/ferry/name").fill({"title": "El río"}).send()
    assert "El río" in desk.read("/games/ferry")


def test_naming_a_removed_game_again_brings_back_its_questions(desk, passages):
    add_crossing(desk.client)
    desk.post("/desk/games/remove", game="ferry")
    assert Form(desk.client, "/desk/make/ferry/name").fill(NAME).send().status_code == 303
    assert len(desk.directory.games.questions_of("ferry")) == 1


def test_faq_entries_and_terms_hang_under_imported_passages(desk, passages):
    desk.submit("/desk/add/ferry", kind="faq", rule="2.3", title="Is dusk fog?", text="No.", basis="reading")
    desk.submit("/desk/add/ferry", kind="term", rule="Fog", title="Lantern", text="A light.")
    page = desk.client.get(f"/rules/{passages['2.3']}?lang=en")
    assert "Is dusk fog? No. Author's reading" in text_of(page) and 'class="peek term"' in page.text
    assert "2.3 Fog Is dusk fog?" in desk.read("/games/ferry/faq?lang=en")
    assert desk.submit("/desk/add/ferry", kind="faq", rule="7", title="?", text="No.").status_code == 422
    desk.directory.books.remove("ferry/book-1")
    assert "Is dusk fog?" in desk.read("/games/ferry/faq")


def test_paired_editions_read_side_by_side_and_each_reader_is_cited_their_own(desk, passages):
    spanish = add_spanish(desk)
    add_crossing(desk.client)
    desk.submit("/desk/add/ferry", kind="faq", rule=passages["2.3"], title="Is dusk fog?", text="No.")
    form = Form(desk.client, PAIR)
    assert form.value(spanish["2.3"]) == "2.3 Fog"
    first, second = form.send(), form.send()
    assert second.status_code == 303
    assert "a lantern may cross. 2.3 Niebla Con niebla" in desk.read(first.location)
    verdict = "/checks/ferry/can-i-cross?fog=yes&lantern=no&lang="
    assert "2.3 Niebla" in desk.read(verdict + "es") and "2.3 Fog" in desk.read(verdict + "en")
    page = desk.read(f"/rules/{spanish['2.3']}?lang=es")
    assert all(text in page for text in ("only a ferry with a lantern", "Is dusk fog?", "Can I cross?"))
    assert desk.client.get("/api/search?q=lantern&lang=es").json["results"][0]["id"] == spanish["2.3"]
    desk.post("/desk/books/untie", book="ferry/book-2")
    assert "2.3 Fog" in desk.read(verdict + "es")


def test_shifted_numbers_are_shown_for_correction(desk, passages):
    shifted = SPANISH.replace("### 2.2 Cruzar", "### 2.2 Remos\n\nCada barca tiene dos remos.\n\n### 2.3 Cruzar")
    spanish = add_spanish(desk, shifted.replace("### 2.3 Niebla", "### 2.4 Niebla"))
    tying = Tying(desk.directory.library(), "ferry/book-2", "edition", "ferry/book-1")
    unsure = tying.unsure(tying.proposal({}))
    assert {spanish[number] for number in ("2.2", "2.3", "2.4")} <= unsure and spanish["3"] not in unsure
    form = Form(desk.client, PAIR).fill({spanish["2.3"]: "2.2", spanish["2.4"]: "2.2"})
    assert "Two sections have the same match" in text_of(form.press("save").page)
    assert form.fill({spanish["2.4"]: "fog"}).send().status_code == 303
    library = desk.directory.library()
    assert library.cited(passages["2.3"], "es").title == "Niebla" and not library.editions(spanish["2.2"], "es")
    assert Form(desk.client, PAIR).value(spanish["2.2"]) == ""


def test_a_preview_of_an_earlier_edition_is_not_stored_unseen(desk, passages):
    add_spanish(desk)
    form = Form(desk.client, PAIR)
    import_book(desk.directory, RULEBOOK + "\n## 4 The end\n\nTwelve coins win.", replacing="ferry/book-1")
    assert "has changed since" in text_of(form.send())
    assert not desk.directory.library().books["ferry/book-2"].tie


def test_a_club_ruling_on_either_edition_is_above_the_verdict(desk, passages, run):
    spanish = add_spanish(desk)
    add_crossing(desk.client)
    ruled = desk.submit(
        "/desk/rulings/new/ferry", on=spanish["2.3"], nature="house-rule", text="Vale una vela.", lang="es"
    )
    assert ruled.status_code == 303, text_of(ruled)
    Form(desk.client, PAIR).send()
    for page in (
        "/checks/ferry/can-i-cross?fog=yes&lantern=no",
        f"/rules/{passages['2.3']}",
        f"/rules/{spanish['2.3']}",
    ):
        assert "Vale una vela." in desk.read(page)


def test_an_faq_book_links_to_the_rules_and_hangs_under_them(desk, passages):
    questions = import_book(desk.directory, FAQ, name="faq.md")
    form = Form(desk.client, HANG)
    assert [form.value(questions[number]) for number in "12"] == ["2.3 Fog", ""]
    assert form.fill({questions["2"]: "Loading"}).send().status_code == 303
    assert f"(see [2.3]({passages['2.3']}))" in desk.unit("en", questions["1"]).text
    assert "Can I borrow a lantern?" in desk.read(f"/rules/{passages['2.3']}")
    assert "2.1 Loading 2 Does a goat" in desk.read("/games/ferry/faq?lang=en")
    assert desk.client.get("/api/search?q=goat&faq=1").json["results"][0]["rule"] == passages["2.1"]
    desk.directory.books.remove("ferry/book-1")
    assert not desk.directory.library().books["ferry/book-2"].tie


def test_an_faq_may_be_on_a_shipped_games_own_rules(desk):
    lamp = desk.directory.library().source("faro/lamp")
    text = f"# Dudas\n\n## 1 ¿Vale una vela?\n\nNo, véase el apartado {lamp.number}.\n\n## 2 ¿Y dos?\n\nTampoco."
    import_book(desk.directory, text, "faro", "es")
    assert Form(desk.client, "/desk/books/tie/faq/faro/book-1").send().status_code == 303
    assert "¿Vale una vela?" in desk.read("/rules/faro/lamp")


def test_an_edition_with_an_faq_of_its_own_can_be_paired(desk, passages):
    add_spanish(desk)
    import_book(desk.directory, "# Dudas\n\n## ¿Vale una vela?\n\nNo (véase 2.3).", lang="es", name="dudas.md")
    for address in ("/desk/books/tie/faq/ferry/book-3", PAIR):
        assert Form(desk.client, address).send().status_code == 303
    assert "¿Vale una vela?" in desk.read(f"/rules/{passages['2.3']}")


def test_books_of_one_language_or_two_games_are_not_paired(desk, passages):
    import_book(desk.directory, FAQ, name="faq.md")
    import_book(desk.directory, SPANISH, "faro", "es")
    for other in ("ferry/book-1", "faro/book-1", "ferry/book-2"):
        assert desk.client.get(f"{PAIR}&other={other}").status_code == 400


def long_book(chapters, word):
    """Each chapter is its number and its name, and has 30 sections."""
    return "\n\n".join(
        f"## {number} {name}\n\n" + "\n\n".join(f"### {number}.{n} {name} {n}\n\n{word} {name}." for n in range(1, 31))
        for number, name in chapters
    )


def test_a_moved_chapter_takes_its_sections_along_and_no_page_of_corrections_is_lost(desk):
    english = import_book(desk.directory, long_book([(1, "Boats"), (2, "Fog"), (3, "Tides")], "On"))
    spanish = add_spanish(desk, long_book([(1, "Barcas"), (2, "Mareas")], "Sobre"))
    form = Form(desk.client, f"{PAIR}&start=0").fill({spanish["2"]: "3"})
    assert "changed other matches" in text_of(form.press("save 40").page)
    assert form.value(spanish["2.1"]) == "3.1 Tides 1"
    following = Form(desk.client, form.send("save 40").location)
    assert following.value(spanish["2.30"]) == "3.30 Tides 30"
    library = desk.directory.library()
    assert [library.cited(english[number], "es").title for number in ("3.30", "2.30")] == ["Mareas 30", "Fog 30"]


def test_a_glossary_that_is_sorted_anew_is_doubted_whole(desk):
    def glossary(lengths):
        terms = (f"### 2.{number} Term\n\n{'Word word. ' * length}" for number, length in enumerate(lengths, 1))
        return "## 1 Rules\n\nPlay in turns.\n\n## 2 Glossary\n\n" + "\n\n".join(terms)

    import_book(desk.directory, glossary([2, 12, 5, 5]))
    spanish = add_spanish(desk, glossary([12, 2, 5, 5]))
    tying = Tying(desk.directory.library(), "ferry/book-2", "edition", "ferry/book-1")
    assert tying.unsure(tying.proposal({})) == {spanish[f"2.{number}"] for number in range(1, 5)}
