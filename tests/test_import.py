import html
import json
import random
import re
import unicodedata
from pathlib import Path

import pytest

from judge.errors import UserError
from judge.library.importing import read_manuscript
from judge.library.importing.plain_text import to_markdown
from judge.library.importing.splitting import LONGEST_PASSAGE, split
from judge.library.markup import to_plain

BOOKS = Path(__file__).parent / "fixtures" / "books"
SOURCES = Path(__file__).parents[2] / "shared" / "sources"


def test_numbered_sections_keep_their_numbers():
    book = read_manuscript(BOOKS / "toudai.txt")
    assert book.lang == "ja"
    assert [(section.number, section.title) for section in book.sections] == [
        ("3", "灯台の運用"),
        ("3.1", "点灯"),
        ("3.1.1", "霧の夜"),
        ("3.2", "入港"),
    ]


def test_a_text_without_headings_is_split_into_steps_and_paragraphs():
    book = read_manuscript(BOOKS / "faro.txt")
    assert (book.title, book.lang) == ("Reglas del Faro", "es")
    assert [section.text[:8] for section in book.sections] == [
        "Cada jug",
        "1. Coloc",
        "2. Repar",
        "¿Se pued",
        "Las gavi",
    ]
    assert "reparte 4" in book.sections[2].text


def test_splitting_loses_no_word():
    chance = random.Random(3)
    shapes = ["", "", "1.2 {}", "{}.", "- {}", "    {}", "3. {}", "# {}", "{}", "{} " + "y " * LONGEST_PASSAGE]
    for _ in range(100):
        text = "\n".join(["start.", *(chance.choice(shapes).format(f"word{number}x") for number in range(15))])
        title, sections = split(text)
        kept = " ".join([title, *(f"{section.title} {to_plain(to_markdown(section.text))}" for section in sections)])
        assert set(re.findall(r"word\d+x", kept)) == set(re.findall(r"word\d+x", text))
        assert all(len(section.text) <= LONGEST_PASSAGE for section in sections)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("faro.txt", "utf-8-sig"),
        ("faro.txt", "utf-16"),
        ("faro.txt", "cp1252"),
        ("toudai.txt", "cp932"),
        ("toudai.txt", "euc_jp"),
    ],
)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_as_users_save_it_gives_the_same_book(tmp_path, name, encoding, line_end):
    (tmp_path / name).write_bytes((BOOKS / name).read_text(encoding="utf-8").replace("\n", line_end).encode(encoding))
    assert read_manuscript(tmp_path / name) == read_manuscript(BOOKS / name)


def test_decomposed_accents_give_the_same_book(tmp_path):
    text = unicodedata.normalize("NFD", (BOOKS / "faro.txt").read_text(encoding="utf-8"))
    (tmp_path / "faro.txt").write_text(text, encoding="utf-8")
    assert read_manuscript(tmp_path / "faro.txt") == read_manuscript(BOOKS / "faro.txt")


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"%PDF-1.7", "format"),
        (b"\x89PNG\r\n\x1a\n\0\0", "encoding"),
        ("la cápsula".encode().decode("cp1252").encode(), "garbled"),
        pytest.param(b"la regla " * 400_000, "too-large", id="enormous"),
        (b"xyzzy plugh", "language"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(tmp_path, data, key):
    (tmp_path / "book.txt").write_bytes(data)
    with pytest.raises(UserError, match=f"error.file-{key}"):
        read_manuscript(tmp_path / "book.txt")


def test_a_running_server_sees_a_new_game_with_its_text_as_text(judge, open_client):
    client = open_client()
    assert client.get("/games/faro").status_code == 404
    assert judge("import", BOOKS / "faro.txt", "--game", "faro").status == 0

    assert "Reglas del Faro" in client.get("/games/faro").text
    result = client.get("/api/search?q=gaviota&game=faro").json["results"][0]
    assert result["rule"] == result["id"] and "&lt;b&gt;no" in result["snippet"]
    last_line = (BOOKS / "faro.txt").read_text(encoding="utf-8").splitlines()[-1]
    for url in (result["url"], "/books/faro/book-1"):
        assert f"<p>{html.escape(last_line)}</p>" in client.get(url).text


def test_a_passage_with_our_number_or_card_name_appears_beside_ours(judge, open_client):
    judge("import", BOOKS / "cards.txt", "--game", "locke")
    client = open_client()
    twins = {
        "locke/base/goat-farm": "チーズ",
        "locke/base/hallucination": "蜃気楼",
        "locke/victory/rejecting": "鈴を鳴ら",
    }
    for rule, words in twins.items():
        assert words in client.get(f"/rules/{rule}?lang=es").text
        result = client.get("/api/search", query_string={"q": words}).json["results"][0]
        assert result["rule"] == rule and result["id"].startswith("locke/book-1/")


def test_one_bad_file_imports_nothing(judge, tmp_path):
    run = judge("import", BOOKS / "faro.txt", tmp_path / "missing.txt", "--game", "faro")
    assert run.status == 1 and "missing.txt" in run.err
    assert judge("show", "faro/book-1/1").status == 1


def test_importing_again_makes_no_copy_but_corrects_the_language(judge):
    judge("import", BOOKS / "faro.txt", "--game", "faro")
    assert "ya estaba importado" in judge("import", BOOKS / "faro.txt", "--game", "faro", "--lang", "gl").out
    assert json.loads(judge("show", "faro/book-1/1", "--json").out)["lang"] == "gl"
    assert judge("show", "faro/book-2/1").status == 1


@pytest.mark.skipif(not SOURCES.is_dir(), reason="the reference material is not beside this checkout")
def test_the_three_source_texts():
    summary, chapter_11, chapter_4 = map(read_manuscript, sorted(SOURCES.glob("*.txt")))
    assert [book.lang for book in (summary, chapter_11, chapter_4)] == ["es", "ja", "ja"]
    assert sum(bool(re.match(r"\d+\. ", section.text)) for section in summary.sections) == 18
    assert {"11.1.2", "11.4", "11.8.2"} <= {section.number for section in chapter_11.sections}
    assert sum(not section.number for section in chapter_4.sections) == 21
