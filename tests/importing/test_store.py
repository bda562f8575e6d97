from contextlib import closing

import pytest
from sqlite_utils import Database

from judge.data_directory import DataDirectory
from judge.errors import NotFoundError
from judge.importing.book_store import BookStore
from judge.library.content_folder import Content
from judge.storage.database import DataFile
from judge.storage.schema import migrations
from tests.support.books import JAPANESE, SPANISH, as_text, column, parse, pdf

OTHER = dict.fromkeys(SPANISH, "Esta ampliación trae ballenas.")


@pytest.fixture
def directory(content, tmp_path):
    with closing(DataDirectory(content, tmp_path)) as directory:
        yield directory


def books(directory):
    return list(directory.library().books.values())


def preview_of(directory, manuscript, game="faro", replacing=None):
    return directory.books.add([manuscript], game, replacing, dry_run=True)[0]


def add(directory, rules, replacing=None):
    return directory.books.add([parse(as_text(rules))], "faro", replacing)[0]


def ids(directory):
    return {passage.title: passage.id.removeprefix("faro/") for passage in books(directory)[-1].passages}


def test_an_inserted_section_moves_no_id_and_a_removed_id_never_returns(directory):
    add(directory, SPANISH)
    before = ids(directory)
    kept = {title: text for title, text in SPANISH.items() if title != "Puerto"}
    edition = add(directory, {"Gaviotas": "Las gaviotas roban un pez.", **kept})
    assert ids(directory) == {"Gaviotas": "book-1/5"} | {title: before[title] for title in kept}
    assert [len(changes) for changes in (edition.added, edition.changed, edition.removed, edition.unchanged)] == [
        1,
        3,
        1,
        0,
    ]
    add(directory, kept)
    add(directory, SPANISH)
    assert ids(directory) == before | {"Puerto": "book-1/6"}


@pytest.mark.parametrize("rules", [SPANISH, JAPANESE])
def test_passages_that_were_renamed_reordered_and_reworded_at_once_keep_their_ids(directory, rules):
    add(directory, rules)
    before = ids(directory)
    add(directory, {f"{title} B": text[:20] + text[26:] for title, text in reversed(rules.items())})
    assert ids(directory) == {f"{title} B": passage_id for title, passage_id in before.items()}


def test_another_rule_under_an_old_number_gets_a_new_id(directory):
    add(directory, SPANISH)
    add(directory, {"Ballenas": "Una ballena hunde el barco de la casilla.", **dict(list(SPANISH.items())[1:])})
    assert ids(directory)["Ballenas"] == "book-1/5"


def test_the_same_name_and_headings_make_no_edition_unless_the_user_says_so(directory):
    add(directory, SPANISH)
    apart = preview_of(directory, parse(as_text(OTHER)))
    assert (apart.outcome, apart.book, apart.namesake) == ("new", "faro/book-2", "faro/book-1")
    assert len(add(directory, OTHER, "faro/book-1").changed) == 4 and len(books(directory)) == 1
    with pytest.raises(NotFoundError, match="book-game"):
        preview_of(directory, parse(as_text(OTHER)), "otro", "faro/book-1")


def test_a_preview_tells_the_truth_and_only_writes_count_as_versions(directory):
    def version():
        return directory._data.fetch_one("select version from content_version")[0]

    add(directory, SPANISH)
    edition = parse(as_text(SPANISH | {"Final": "Gana quien tenga más monedas."}))
    preview = preview_of(directory, edition)
    assert version() == 1 and len(ids(directory)) == 4
    assert directory.books.add([edition], "faro") == [preview]
    directory.books.remove("faro/book-1")
    assert version() == 3 and books(directory) == []
    assert add(directory, SPANISH).book == "faro/book-2"


def test_files_that_come_together_do_not_replace_each_other(directory):
    first, second = parse(as_text(SPANISH)), parse(as_text(SPANISH) + " Fin.")
    stored = directory.books.add([first, second, first], "faro")
    assert [(one.outcome, one.book[-1]) for one in stored] == [("new", "1"), ("new", "2"), ("same", "1")]


def test_a_corrected_language_outlasts_a_later_guess(directory):
    directory.books.add([parse(as_text(SPANISH), lang="gl")], "faro")
    directory.books.add([parse(as_text(SPANISH) + " Fin.", lang=None)], "faro")
    assert [book.lang for book in books(directory)] == ["gl"]


def test_a_passage_follows_its_page(directory):
    page = column(["#1.1 Niebla", "Nadie se mueve."])
    directory.books.add([parse(pdf([page]), "a.pdf")], "faro")
    [moved] = directory.books.add([parse(pdf([[], page]), "a.pdf")], "faro")
    assert len(moved.unchanged) == 1 and books(directory)[0].passages[0].page == 2


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Véase 3.2.", "Véase [3.2](2)."),
        ("Paga (3.2) según las reglas 3.2 y 11.1.2.", "Paga ([3.2](2)) según las reglas [3.2](2) y [11.1.2](3)."),
        ("Lee el capítulo 4.", "Lee el capítulo [4](1)."),
        ("霧は11.1.2参照。", "霧は[11.1.2](3)参照。"),
        ("霧は３．２を参照。嵐は第４章と第四章。", "霧は[３．２](2)を参照。嵐は[第４章](1)と[第四章](1)。"),
        ("Mide 3.2 metros y ver 4 cartas; véase 3.25, véase 9.9 o la regla 12.1.", None),
        ("¡Ojo!11.1.2 no es una imagen.", None),
    ],
)
def test_references_lead_to_the_books_own_sections(directory, text, linked):
    directory.books.add([parse(f"第４章 嵐\n\n3.2 Niebla\n\n11.1.2 Puerto\n\n12.1 Notas\n\n{text}")], "faro")
    assert books(directory)[0].passages[-1].text.replace("faro/book-1/", "") == (linked or text)


def test_an_upgrade_unpublishes_books_and_erases_what_removed_ones_left(tmp_path):
    with Database(tmp_path / "judge.sqlite") as db:
        migrations.apply(db, stop_before="guard_books")
        db.execute("insert into books values ('faro/book-10', 'faro', 'Faro', 'es', 'a.txt', '', '2026-01-01')")
        db.execute("insert into last_ids values ('faro', 10), ('faro/book-1', 1), ('faro/book-10', 1)")
        notes = [{"unit_id": unit_id} for unit_id in ("faro/book-1/1", "faro/book-10/1", "faro/lamp")]
        db.table("notes").insert_all(note | {"author": "", "text": "", "created_at": ""} for note in notes)
    with closing(DataFile(tmp_path / "judge.sqlite")) as data, data.read() as db:
        assert [book.published for book in BookStore(data).books(Content(tmp_path))] == [False]
        assert [note["unit_id"] for note in db.table("notes").rows] == ["faro/book-10/1", "faro/lamp"]
