import re

import pytest

from judge.desk.reimporting import lost_work
from tests.support.books import parse
from tests.support.desk import hidden_fields, text_of

BOOK = "faro/book-1"
RULES = """1.1 Niebla
Con un seis, la niebla cubre toda la costa. Ningún barco avanza más de una casilla.
Marea alta
Los barcos varados vuelven a flotar al amanecer.

1.2 Puerto
Un faro encendido guía a un barco hasta el muelle (véase 1.3).

1.3 Gaviota
El capitán entrega tantas monedas como mercancías lleve.

1.4 Final
Gana quien tenga más monedas tras la séptima noche.
"""


@pytest.fixture(autouse=True)
def book(desk):
    bring(desk, RULES)


def bring(desk, text):
    return desk.directory.books.add([parse(text)], "faro")[0]


def page(count):
    return f"/desk/books/correct/{BOOK}/{count}"


def split_form(desk, count, words):
    shown = desk.client.get(page(count))
    return hidden_fields(shown) | {"split": re.search(rf'value="(\d+-\d+)".*\s*<p [^>]*>{words}', shown.text)[1]}


def split(desk, count, words):
    return desk.client.post(page(count), data=split_form(desk, count, words))


def outline(desk):
    library = desk.directory.library()
    return [f"{one.id.rpartition('/')[2]}: {library.source(one.id).heading}" for one in library.books[BOOK].passages]


def text(desk, count, lang="es"):
    return desk.unit(lang, f"{BOOK}/{count}").text


def correct_all(desk):
    split(desk, 1, "Marea alta")
    desk.submit(page(3), join="yes")
    desk.submit(page(4), number="Artículo 9", title="Victoria")


def test_a_missed_heading_becomes_a_passage_that_is_found(desk):
    assert split(desk, 1, "Marea alta").location == f"{page(5)}?done=split"
    assert outline(desk)[:3] == ["1: 1.1 Niebla", "5: Marea alta", "2: 1.2 Puerto"]
    assert text(desk, 1).endswith("una casilla.") and text(desk, 5).startswith("Los barcos varados")
    assert desk.found("varados") == [f"{BOOK}/5"]


def test_a_split_at_a_sentence_stays_part_of_its_rule(desk):
    split(desk, 1, "Ningún barco")
    second = desk.unit("es", f"{BOOK}/5")
    assert (second.number, second.parent) == ("1.1", f"{BOOK}/1") and second.text.startswith("Ningún barco")


def test_a_joined_passage_keeps_its_words_and_its_address(desk):
    desk.submit(page(3), join="yes")
    assert "1.3 Gaviota\n\nEl capitán" in text(desk, 2) and len(outline(desk)) == 3
    assert "Un faro encendido" in desk.read(f"/rules/{BOOK}/3")


def test_a_new_number_takes_its_links(desk):
    desk.submit(page(3), number="1.5", title="Gaviota")
    desk.submit(page(4), number="１．３", title="Final")
    assert f"[1.3]({BOOK}/4)" in text(desk, 2) and desk.found("1.5")[0] != f"{BOOK}/4"


def test_a_false_title_becomes_text_and_a_passage_can_move_under_another(desk):
    desk.submit(page(3), number="", title="", parent=f"{BOOK}/2")
    assert text(desk, 3).startswith("Gaviota\n\nEl capitán") and desk.unit("es", f"{BOOK}/3").parent == f"{BOOK}/2"


def test_corrections_ids_and_translations_survive_a_new_edition(desk):
    correct_all(desk)
    desk.save("ja", f"{BOOK}/4", title="勝利", text="コインが最も多い人の勝ちです。")
    edition = "1.0 Material\nHay cuatro faros.\n\n" + RULES.replace("Con un seis", "Si sale un cinco o un seis")
    comparison = bring(desk, edition.replace("al amanecer", "al alba"))
    assert (len(comparison.added), len(comparison.changed), comparison.lost_corrections) == (1, 2, [])
    assert outline(desk) == ["6: 1.0 Material", "1: 1.1 Niebla", "5: Marea alta", "2: 1.2 Puerto", "4: 9 Victoria"]
    assert not desk.directory.library().is_stale(desk.unit("ja", f"{BOOK}/4"))
    assert bring(desk, edition.replace("al amanecer", "al alba")).outcome == "same" and len(outline(desk)) == 5


def test_a_correction_that_no_longer_applies_is_named(desk):
    correct_all(desk)
    edition = RULES.replace("Marea alta\nLos barcos varados vuelven a flotar al amanecer.", "")
    edition = edition.replace("1.3 Gaviota", "1.3 Ancla\nNadie zarpa.\n\n1.4 Gaviota").replace("1.4 Final", "1.5 Final")
    [comparison] = desk.directory.books.add([parse(edition)], "faro", BOOK)
    assert comparison.lost_corrections == ["Marea alta", "1.3 Gaviota", "9 Victoria"]
    assert outline(desk)[-2:] == ["3: 1.4 Gaviota", "4: 1.5 Victoria"]


def test_translations_are_joined_and_come_back_when_the_join_is_undone(desk):
    before = outline(desk)
    desk.save("ja", f"{BOOK}/3", title="カモメ", text="船長は払います。")
    desk.save("ja", f"{BOOK}/4", title="終了", text="多い人の勝ちです。")
    desk.submit(page(4), join="yes")
    assert text(desk, 3, "ja") == "船長は払います。\n\n1.4 終了\n\n多い人の勝ちです。"
    split(desk, 3, "1.4 Final")
    assert outline(desk) == before
    assert [text(desk, count, "ja") for count in (3, 4)] == ["船長は払います。", "多い人の勝ちです。"]
    assert not any(desk.directory.library().is_stale(desk.unit("ja", f"{BOOK}/{count}")) for count in (3, 4))


def test_an_edit_follows_each_correction(desk):
    desk.change("es", f"{BOOK}/1", "al amanecer", "al alba")
    split(desk, 1, "Marea alta")
    assert "varados" not in text(desk, 1) and text(desk, 5) == "Los barcos varados vuelven a flotar al alba."
    desk.submit(page(5), number="", title="Pleamar")
    desk.submit(page(5), join="yes")
    assert text(desk, 1).endswith("Pleamar\n\nLos barcos varados vuelven a flotar al alba.")


def test_a_double_tap_splits_once_and_a_stale_page_not_at_all(desk):
    form, stale = split_form(desk, 1, "Marea alta"), split_form(desk, 1, "Ningún barco")
    assert desk.client.post(page(1), data=form).location == desk.client.post(page(1), data=form).location
    refused = desk.client.post(page(1), data=stale)
    assert refused.status_code == 409 and "ha cambiado mientras tanto" in text_of(refused) and len(outline(desk)) == 5


@pytest.mark.parametrize(
    ("count", "fields"),
    [
        (1, {"join": "yes"}),
        (1, {"split": "0-3"}),
        (1, {"split": "x"}),
        (2, {"number": "1" * 99, "title": "A"}),
        (2, {}),
    ],
)
def test_what_cannot_be_done_changes_nothing(desk, count, fields):
    before = outline(desk)
    assert 400 <= desk.submit(page(count), **fields).status_code < 500 and outline(desk) == before


def test_corrections_need_an_account_and_go_with_their_book(desk, data_dir):
    form = hidden_fields(desk.client.get(page(3))) | {"join": "yes"}
    desk.client.application.test_client().post(page(3), data=form)
    assert len(outline(desk)) == 4
    correct_all(desk)
    desk.directory.books.remove(BOOK)
    assert b"varados" not in (data_dir / "judge.sqlite").read_bytes()


def test_club_rulings_follow_splits_joins_and_editions(desk, judge):
    def ruled():
        library = desk.directory.library()
        shown = {one.id.rpartition("/")[2]: library.club.shown_on(one) for one in library.books[BOOK].passages}
        return {count: [ruling.text for ruling in rulings] for count, rulings in shown.items() if rulings}

    for count, words in ((1, "Sin bruma."), (3, "Gratis.")):
        assert judge("rulings", "add", f"{BOOK}/{count}", words, "--by", "Rosa", "--lang", "es").status == 0
    correct_all(desk)
    expected = {"1": ["Sin bruma."], "5": ["Sin bruma."], "2": ["Gratis."]}
    assert ruled() == expected and desk.found("gratis") == [f"{BOOK}/2"] and "Gratis." in desk.read(f"/books/{BOOK}")
    bring(desk, RULES.replace("séptima", "sexta"))
    assert ruled() == expected
    bring(desk, RULES.replace("1.3 Gaviota", "1.2b Ancla\nNadie zarpa.\n\n1.3 Gaviota"))
    assert ruled() == {"1": ["Sin bruma."], "5": ["Sin bruma."], "3": ["Gratis."]}
    without = parse(re.sub(r"1.3 Gaviota\n.*", "", RULES))
    assert lost_work(desk.directory.library(), *desk.directory.books.add([without], "faro", BOOK, dry_run=True)) == 1


def test_what_is_split_off_does_not_take_the_sections_within(desk):
    bring(desk, RULES.replace("1.2 Puerto", "1.1.1 Puerto"))
    split(desk, 1, "Marea alta")
    assert [desk.unit("es", f"{BOOK}/{count}").parent for count in (5, 2)] == [f"{BOOK}/1"] * 2
