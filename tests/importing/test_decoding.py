"""Encodings and languages, of books and translation files alike."""

import pytest

from judge.desk.translation_files import read_file
from judge.errors import UserError
from judge.importing.manuscripts import parse_manuscript
from tests.support.books import JAPANESE, SPANISH, as_text, column, parse, pdf

SHORT = {
    "es": [
        "Búsqueda",
        "Sí",
        "Año",
        "¿Él?",
        "¡Ojo!",
        "Índice",
        "Cigüeña",
        "«Niebla»",
        "1.º turno",
        "Daño — 2",
        "Última",
    ],
    "ja": ["検索", "霧", "はい", "ランプ", "救急室", "①灯台～", "あなたは誰ですか？", "２枚まで", "復元", "表"],
}
FILES = {
    "a.csv": "id,target\r\nnav.search,{}\r\n",
    "b.csv": "id;target\nfaro/lamp#title;{}",
    "a.po": 'msgctxt "nav.search"\nmsgid "x"\nmsgstr "{}"\n',
}


@pytest.mark.parametrize(("name", "form"), FILES.items())
@pytest.mark.parametrize(
    ("lang", "encoding"),
    [("es", "cp1252"), ("ja", "cp932"), *((lang, utf) for lang in SHORT for utf in ("utf-8", "utf-16", "utf-16-be"))],
)
def test_a_file_of_one_short_row_is_read_right(name, form, lang, encoding):
    found = [read_file(name, form.format(text).encode(encoding), lang).rows[0].target for text in SHORT[lang]]
    assert found == SHORT[lang]


@pytest.mark.parametrize(
    ("named", "codec"),
    [("Shift_JIS", "cp932"), ("EUC-JP", "euc_jp"), ("iso-2022-jp", "iso2022_jp"), ("UTF-8", "utf-8-sig")],
)
def test_the_encoding_that_the_user_names_is_used(named, codec):
    assert read_file("a.csv", "id,target\nx,巣".encode(codec), "es", named).rows[0].target == "巣"
    assert parse_manuscript("a.txt", "巣".encode(codec), "es", encoding=named).sections[0].title == "巣"


@pytest.mark.parametrize(
    ("named", "cause"), [("utf-8", "file-not-in-encoding"), ("hex", "encoding-name"), ("x\0", "encoding-name")]
)
def test_an_encoding_that_does_not_fit_is_refused(named, cause):
    with pytest.raises(UserError, match=cause):
        read_file("a.csv", "id,target\nx,Año".encode("cp1252"), "es", named)


def test_a_book_is_judged_by_all_of_its_bytes():
    text = "Nada cambia en esta noche.\n\n" * 10_000 + "Fin del último año."
    assert parse(text.encode("cp1252")).sections[-1].text.endswith("último año.")


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = '<html lang="ja"><meta charset="Shift_JIS"><p>灯台</p>'.encode("cp932")
    assert parse(page, "a.html", None).sections[0].title == "灯台"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.html", '<html lang="gl-ES"><p>Faro: 3</p>'),
        ("a.md", "---\nlang: gl\n---\n\nFaro: 3"),
        ("a.pdf", pdf([column(["Faro: 3"])], lang="gl-ES")),
    ],
    ids=["html", "markdown", "pdf"],
)
def test_a_book_is_in_the_language_that_the_user_or_else_the_file_names(name, data):
    assert (parse(data, name, None).lang, parse(data, name, "es").lang) == ("gl", "es")


@pytest.mark.parametrize(("declared", "found"), [("de-DE", "es"), ("es-MX", "es-mx"), ("lad", "lad")])
def test_a_long_text_overrules_a_language_that_it_is_known_not_to_be_in(declared, found):
    text = f"---\nlang: {declared}\n---\n\n" + "\n\n".join([*SPANISH.values()] * 3)
    assert (parse(text, "a.md", None).lang_tag, parse(text, "a.md", "de").lang) == (found, "de")


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("es", as_text(SPANISH)),
        ("ja", as_text(JAPANESE)),
        ("en", "Each keeper takes a lighthouse and pays two units of oil at the start of the night."),
        ("pl", "Każdy gracz bierze latarnię i na początku nocy płaci dwie jednostki oleju."),
        ("zh", "每位玩家拿取一座灯塔，并在夜晚开始时支付两个单位的灯油。"),
    ],
    ids=lambda value: value[:2],
)
def test_otherwise_its_language_is_detected(lang, text):
    assert parse(text, lang=None).lang == lang
