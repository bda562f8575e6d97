import base64
import io

import pytest
from PIL import Image

from judge.library.markup import to_html, to_plain
from tests.support.books import parse, passages

PAGE = """<!DOCTYPE html><title>El Faro</title><style>p { color: red }</style><nav><a href="/">Inicio</a></nav>
<h2>1. Noche</h2><p>Paga <b>dos</b>
 <a href="javascript:alert(1)">garrafas</a> &lt;i&gt; *ya*.<script>alert(1)</script>
<h3>1.1 Niebla</h3><ol start="3"><li>Tira.<ul><li>Con un 6, nada.</ul><li>Mueve.</ol>
<h4>Ejemplo</h4><table><tr><th>Dado<th>Efecto<tr><td>1|2<td>Calma</table>"""
MARKDOWN = """---
title: El Faro
---
1\\. Noche
---------
Paga __dos__
[garrafas](https://example.org) \\<i> \\*ya\\*.

### 1.1 Niebla {#niebla}
3. Tira.
   * Con un 6, nada.
4. Mueve.

#### Ejemplo
Dado | Efecto
--- | ---
1\\|2 | Calma
"""


@pytest.mark.parametrize(
    ("name", "text"),
    [("faro.html", PAGE), ("faro.txt", PAGE), ("faro.md", MARKDOWN), ("faro.md", MARKDOWN.replace("\n", " \n"))],
)
def test_headings_lists_bold_and_tables_are_kept(name, text):
    book = parse(text, name)
    assert book.title == "El Faro"
    assert passages(book) == [
        ("1", "Noche", r"Paga **dos** garrafas &lt;i> \*ya\*."),
        (
            "1.1",
            "Niebla",
            "3. Tira.\n\n    - Con un 6, nada.\n\n4. Mueve.\n\n**Ejemplo**\n\n"
            "| Dado | Efecto |\n| --- | --- |\n| 1\\|2 | Calma |",
        ),
    ]


def test_cells_that_span_keep_the_others_in_their_columns():
    rows = "<tr><td colspan=2>Tirada<td>Efecto<tr><td rowspan=2>Día<td>1<td>Calma<tr><td>2<td>Viento"
    [section] = parse(f"<table>{rows}</table>", "a.html").sections
    assert section.text.endswith(
        "| Tirada |  | Efecto |\n| --- | --- | --- |\n| Día | 1 | Calma |\n| Día | 2 | Viento |"
    )


def test_a_table_that_lays_out_the_page_is_no_table():
    book = parse("<table><tr><td><h2>Día</h2>Sol.<td><h2>Noche</h2>Luna.</table>", "a.html")
    assert passages(book) == [("", "Día", "Sol."), ("", "Noche", "Luna.")]


def test_japanese_gets_no_spaces_and_no_ruby():
    page = "<![if x]><h1>点灯</h1><p><ruby>灯台<rt>とうだい</ruby>に火を\n  ともします。"
    assert parse(page.encode("cp932"), "a.htm").sections[0].text == "灯台に火をともします。"


def test_indented_markdown_is_still_markdown():
    assert parse("Nota:\n\n    - **Uno**\n    - Dos", "a.md").sections[0].text == "Nota:\n\n- **Uno**\n- Dos"


def test_a_numbered_rule_takes_its_bold_opening_as_its_title():
    book = parse("**2.1 Niebla.** Nadie se mueve.\n2.2 El <farero> paga.", "a.md")
    assert [(section.number, section.title) for section in book.sections] == [
        ("2.1", "Niebla"),
        ("2.2", "El <farero> paga."),
    ]


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("a.html", "<div>"),
        ("a.html", "<ul><li>"),
        ("a.html", "<table><tr><td>"),
        ("a.md", "> "),
        ("a.md", "- "),
        ("a.md", "["),
    ],
)
def test_deep_nesting_keeps_the_text(name, opening):
    assert "fondo" in to_plain(parse(opening * 5000 + "el fondo.", name).sections[-1].text)


@pytest.mark.parametrize(
    "line", ['!!! reading "x"', "[a](b) ![c](d)", "[a]: b", "`a` _b_", "&amp; &#60;", "> a", "a | b"]
)
def test_plain_text_that_looks_like_markup_stays_text(line):
    text = parse(f"1.1 Faro\n\n{line}\n--- | ---").sections[0].text
    assert to_plain(text) == f"{line} --- | ---" and to_html(text).count("<") == 3


def text_of(body, name):
    page = f"<h2>Niebla</h2>{body}<h2>Fin</h2>Amanece." if name == "a.html" else f"## Niebla\n{body}\n## Fin\nAmanece."
    first, last = parse(page, name).sections
    assert last.text == "Amanece."
    return first.text


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("a.html", "<p>Paga <del>9</del><ins>2</ins>."),
        ("a.html", "<p>Paga <strike><b>9</b></strike>2.<del><p>Roba.</p><p>Mueve.</p></del>"),
        ("a.html", '<p style="text-decoration: underline line-through">Roba.<p>Paga 2.'),
        ("a.html", "<style>.a,.c3{color:red;text-decoration:line-through}</style>Paga <span class='c1 c3'>9</span>2."),
        ("a.md", "Paga ~~9~~2."),
    ],
)
def test_struck_text_is_left_out_and_counted(name, body):
    assert text_of(body, name) == "Paga 2." and parse(body, name).dropped.struck


@pytest.mark.parametrize(
    ("name", "body", "text"),
    [
        ("a.html", "Causa 3<sup><a href='#n'>12</a></sup>.", "Causa 3¹²."),
        ("a.html", "Causa 3<span style='vertical-align:super'>b</span>.", "Causa 3^(b)."),
        ("a.html", "The 2<sup>nd</sup> O<sub>2</sub><sup>*</sup>.", r"The 2nd O₂\*."),
        ("a.md", "Causa 3[^n].\n\nY mueve.\n\n[^n]: Doble.", "Causa 3¹.\n\n¹ Doble.\n\nY mueve."),
    ],
)
def test_a_notes_mark_stays_apart(name, body, text):
    assert text_of(body, name) == text


@pytest.mark.parametrize(
    ("opening", "text"),
    [
        ('<ol type="a" start="2">', "b. Uno c. Dos"),
        ('<ol style="list-style-type: upper-roman">', "I. Uno II. Dos"),
        ('<style>ol.k { list-style: katakana }</style><ol class="k">', "ア. Uno イ. Dos"),
        ("<ol reversed>", "Uno 1. Dos"),
    ],
)
def test_a_list_keeps_its_own_labels(opening, text):
    assert to_plain(text_of(f"{opening}<li>Uno<li>Dos</ol>", "a.html")) == text


@pytest.mark.parametrize("shape", ["<h3><button>{}</button></h3>", "<button>{}</button>", "<summary>{}</summary>"])
def test_a_question_that_unfolds_is_the_title_of_its_answer(shape):
    answers = {"¿Puedo pescar?": "No.", "¿Puedo remar?": "Sí."}
    page = "".join(f"{shape.format(question)}<div hidden>{answer}</div>" for question, answer in answers.items())
    assert {title: text for _, title, text in passages(parse(page, "a.html"))} == answers


@pytest.mark.parametrize(("name", "shape"), [("a.html", '<img src="{}" alt="{}">'), ("a.md", "![{1}]({0})")])
def test_an_embedded_picture_is_kept_and_another_leaves_its_words(name, shape):
    Image.new("RGB", (16, 16), "gold").save(png := io.BytesIO(), "PNG")
    address = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    book = parse(f"Paga {shape.format(address, 'oro')} o {shape.format('pez.png', 'pez')}.", name)
    [key] = book.originals.pictures
    assert book.sections[0].text == rf"Paga ![oro](picture:{key}) o \[pez\]." and book.originals.pictures_left_out == 1


def test_a_lone_heading_is_kept_beside_the_pages_own_title():
    book = parse("<title>Faro</title><h2>Fin</h2><p>Acaba con la marea.", "a.html")
    assert book.title == "Faro" and passages(book) == [("", "Fin", "Acaba con la marea.")]
