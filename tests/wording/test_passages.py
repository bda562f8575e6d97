import html
import re

import pytest
from markupsafe import Markup

from judge import cli
from judge.library.markup import to_html
from judge.wording.side_by_side import paired
from tests.support import FIXTURES

BOOK = FIXTURES / "books" / "faro.txt"
STALE, UNTRANSLATED = "翻訳が古い", "未翻訳"


def write(draft, file, text):
    (draft.root / file).write_text(text, encoding="utf-8")


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def link_to(page, address):
    return text_of(re.search(rf'<a [^>]*href="{address}"[^>]*>(.*?)</a>', page, re.DOTALL)[1])


@pytest.fixture
def run(draft, data_dir, capsys):
    def command(*arguments):
        assert cli.run([*map(str, arguments), "--data", str(data_dir)], draft.root) == 0
        return capsys.readouterr().out

    return command


@pytest.fixture
def doubtful(draft, open_client):
    """In Japanese, the fog's rule and the keeper's term are out of date, and the FAQ entry is not translated."""
    draft.replace("es/faro/rules.md", "tira 1D6", "toca la sirena")
    write(draft, "es/faro/faq.md", "## ¿Y la bruma? {#faro/faq/mist}\nrule: faro/fog\nbasis: reading\n\nEs lo mismo.")
    write(draft, "es/faro/glossary.md", "## Farero {#faro/term/keeper}\nrule: faro/fog\norigin: printed\n\nLo cuida.")
    write(draft, "ja/faro/glossary.md", "## 灯台守 {#faro/term/keeper}\norigin: printed\nfrom: 00000000\n\n番人です。")
    return open_client(draft.root)


@pytest.mark.parametrize(
    "address",
    ["/search?q=霧&", "/games/faro?", "/games/faro/faq?", "/rules/faro/lamp?", "/rules/faro/term/keeper?partial&"],
)
def test_a_stale_rule_is_marked_wherever_it_is_named(doubtful, address):
    page = doubtful.get(f"{address}lang=ja").text
    named = re.findall(r'<a [^>]*href="/rules/faro/fog"[^>]*>(.*?)</a>', page, re.DOTALL)
    assert [text for text in named if "1.2" in text and STALE in text]


def test_results_mark_only_what_is_doubtful(doubtful):
    assert UNTRANSLATED in link_to(doubtful.get("/search?q=bruma&lang=ja").text, "/rules/faro/faq/mist")
    current = link_to(doubtful.get("/search?q=ランプ&lang=ja").text, "/rules/faro/lamp")
    assert STALE not in current and UNTRANSLATED not in current


def test_a_terms_stale_name_in_another_language_is_marked(doubtful):
    assert "灯台守 traducción desactualizada" in text_of(doubtful.get("/games/faro/glossary?lang=es").text)


def test_the_api_and_the_commands_warn_too(doubtful, run):
    def first(query):
        return doubtful.get(f"/api/search?q={query}&lang=ja").json["results"][0]

    assert first("sirena")["stale"] and "原文が変更されています" in first("sirena")["warning"]
    assert "まだ翻訳されていません" in first("bruma")["warning"] and first("aceite")["warning"] is None
    assert "まだ翻訳されていません" in doubtful.get("/api/passages/faro/faq/mist?lang=ja").json["warning"]
    assert "原文が変更されています" in run("search", "sirena", "--lang", "ja")


def test_a_stale_translation_finds_its_rule_but_is_not_quoted_beside_the_current_text(doubtful):
    result = doubtful.get("/api/search?q=難破&lang=es").json["results"][0]
    assert result["id"] == "faro/fog" and "難破" not in result["snippet"]


def test_a_translated_title_does_not_pass_its_body_off_as_translated(draft, open_client):
    source = "Con niebla, tira 1D6. El naufragio se resuelve según [10.12.2](absent)."
    write(draft, "ja/faro/rules.md", f"## 霧 {{#faro/fog}}\nfrom: 6658fe0c\n\n{source}")
    page = open_client(draft.root).get("/rules/faro/fog?lang=ja").text
    assert "まだ翻訳されていません" in page and 'class="prose" lang="es"' in page


def test_a_book_in_another_language_says_so_once(draft, open_client, run):
    run("import", BOOK, "--game", "faro")
    client = open_client(draft.root)
    for address in ("/books/faro/book-1", "/rules/faro/book-1/2"):
        assert client.get(f"{address}?lang=ja").text.count("まだ翻訳されていません") == 1
        assert "no está traducido" not in client.get(f"{address}?lang=es").text


def compared(ours, theirs):
    pairs = paired(Markup(to_html(ours)), Markup(to_html(theirs)))
    return [tuple(map(text_of, pair)) for pair in pairs]


def test_paragraphs_list_items_and_notes_are_paired():
    shape = '{}\n\n1. {}\n2. {}\n    - {}\n\n!!! reading "{}"\n    {}\n\n---\n\n# {}'
    assert compared(shape.format(*"abcdefg"), shape.format(*"ABCDEFG")) == [
        ("a", "A"),
        ("b", "B"),
        ("c d", "C D"),
        ("e f", "E F"),
        ("", ""),
        ("g", "G"),
    ]
    assert paired(*[Markup(to_html("3. a\n4. b"))] * 2)[1][0] == '<ol start="4"><li>b</li></ol>'


def test_texts_of_different_shapes_lose_nothing():
    assert compared("a\n\n- b\n\nc", "A\n\n> X\n\nC\n\nD") == [("a", "A"), ("b", "X"), ("c", "C"), ("", "D")]
    assert compared("", "A") == [("", "A")]


def test_print_compares_the_faq_too(client, directory):
    page = text_of(client.get("/games/nemesis/print?lang=es&beside=en").text)
    titles = [entry.title for entry in directory.library().of_game("nemesis", "faq", "en")]
    assert titles and [title for title in titles if title not in page] == []


def test_chinese_is_not_marked_as_japanese(draft, open_client):
    (draft.root / "zh-TW/faro").mkdir(parents=True)
    write(draft, "zh-TW/language.toml", 'name = "中文"\ncomplete = false')
    write(draft, "zh-TW/faro/rules.md", "## 霧 {#faro/fog}\nfrom: 6658fe0c\n\n起霧時擲骰。")
    assert "<p>起霧時擲骰。</p>" in open_client(draft.root).get("/rules/faro/fog?lang=zh-TW").text


def test_a_ruling_asked_from_a_card_keeps_the_card(client):
    assert 'href="/checks/locke/base-card?card=goat-farm"' in client.get("/rules/locke/base/goat-farm").text
    found = client.get("/search?q=山羊牧場").text
    assert 'action="/checks/locke/base-card/confirm"' in found and '<option value="goat-farm" selected>' in found


@pytest.mark.parametrize("page", ["faq", "glossary"])
def test_the_index_leads_to_every_group(client, voice, page):
    text = client.get(f"/games/locke/{page}?lang={voice.lang}").text
    jumps = re.findall(r'href="#([^"]+)" data-jump', text)
    assert len(jumps) > 5 and jumps == re.findall(r'<h2 class="group" id="([^"]+)"', text)


def test_a_term_is_not_linked_where_its_word_means_something_else(draft, open_client):
    term = "## Luz {#faro/term/light}\nrule: faro/lamp\norigin: printed\nexcept: dar a luz\n\nLa del faro."
    write(draft, "es/faro/glossary.md", term)
    draft.replace("es/faro/rules.md", "tira 1D6", "puedes dar a luz o encender la luz")
    assert re.search(r"dar a luz o encender la <a [^>]*>luz</a>", open_client(draft.root).get("/rules/faro/fog").text)


@pytest.mark.parametrize(
    ("game", "phrase"), [("locke", "the rest of"), ("locke", "Special abilities"), ("nemesis", "has room")]
)
def test_everyday_english_links_to_no_term(client, game, phrase):
    page = client.get(f"/games/{game}/print?lang=en").text
    unlinked = re.sub(r"<a [^>]*peek term[^>]*>(.*?)</a>", r"[\1]", page)
    assert text_of(unlinked).count(phrase) == text_of(page).count(phrase) > 0


def test_a_snippet_names_the_columns_of_a_table(draft, open_client):
    table = "\n\n| Barcos | Aceite |\n|---|---|\n| 1 | 4 |\n| 2 | 6 |\n\n"
    draft.replace("es/faro/rules.md", " tira 1D6. ", table)
    snippet = open_client(draft.root).get("/api/search?q=naufragio").json["results"][0]["snippet"]
    assert "Barcos: 1 · Aceite: 4; Barcos: 2 · Aceite: 6." in snippet
