import pytest

from judge.importing import outline, references
from judge.importing.pieces import LONGEST_PASSAGE
from judge.library.markup import to_html, to_plain
from tests.support.books import parse, passages

RULE = "Cada farero paga una garrafa de aceite al puerto."


def tree(text, name="faro.txt"):
    sections = parse(text, name).sections
    depths = []
    for parent in outline.parents(sections):
        depths.append(0 if parent is None else depths[parent] + 1)
    return ["  " * depth + f"{one.number} {one.title}".strip() for depth, one in zip(depths, sections, strict=True)]


@pytest.mark.parametrize(
    ("line", "number", "title"),
    [
        ("第２条（持ち時間）", "2", "持ち時間"),
        ("第十条　反則", "10", "反則"),
        ("第3条の2（延長）", "3-2", "延長"),
        ("（目的）\n第4条 この規則は灯台の扱いを定める。", "4", "目的"),
        ("Artículo 2.º Tiempo de juego", "2", "Tiempo de juego"),
        ("Art. 7.- Naufragios.", "7", "Naufragios"),
        ("ARTÍCULO DÉCIMO TERCERO: Multas", "13", "Multas"),
        ("Chapter Two", "2", "Chapter Two"),
        ("Capítulo IV: Tormentas", "IV", "Tormentas"),
        ("II. TORMENTAS", "II", "TORMENTAS"),
        ("1-2-1 嵐の夜", "1-2-1", "嵐の夜"),
        ("[4.2] Anclas", "4.2", "Anclas"),
        ("A.3 Anclas", "A.3", "Anclas"),
        ("4.2b ANCLAS: Nadie se mueve.", "4.2b", "ANCLAS"),
    ],
)
def test_each_kind_of_number_opens_a_section(line, number, title):
    assert passages(parse(f"{RULE}\n\n{line}\n{RULE}"))[-1][:2] == (number, title)


@pytest.mark.parametrize(
    "line",
    [
        "2-4 Jugadores",
        "1-2. Calma\n3-4. Viento",
        "第2条の時間を超えたら負け",
        "Artículo 2 del reglamento",
        "11.6.2011 Boletín del puerto",
        "# de jugadores",
        "Ejemplo",
        "Faro\nBarco\nPuerto\nGaviota",
        "Cuando sube la marea y el",
    ],
)
def test_ranges_references_labels_and_half_sentences_stay_text(line):
    book = parse(f"NOCHE\n{RULE}\n{line}\n{RULE}\nDÍA DE FIESTA\n{RULE}")
    assert [(number, title) for number, title, _ in passages(book)] == [("", "NOCHE"), ("", "DÍA DE FIESTA")]
    assert book.title == "faro"


@pytest.mark.parametrize(
    ("headings", "expected"),
    [
        (["LA NOCHE", "Niebla", "Marea alta", "EL DÍA"], ["LA NOCHE", "  Niebla", "  Marea alta", "EL DÍA"]),
        (["Turno", "1. Zarpar", "2. Pescar", "Final"], ["Turno", "  1 Zarpar", "  2 Pescar", "Final"]),
        (["■準備", "【手番】"], ["準備", "手番"]),
        (["第1章 総則", "第1条（目的）", "第2章 試合", "第2条（時間）"], ["1 総則", "  1 目的", "2 試合", "  2 時間"]),
        (
            ["5.0 Mar", "5.3 Olas", "5.31 Altas", "6.0 Tierra"],
            ["5.0 Mar", "  5.3 Olas", "    5.31 Altas", "6.0 Tierra"],
        ),
        (["7. Mar", "7.1 Olas", "8. Tierra", "8.1 Rocas"], ["7 Mar", "  7.1 Olas", "8 Tierra", "  8.1 Rocas"]),
        (["1.1 Olas", "Glosario", "2.1 Rocas"], ["1.1 Olas", "Glosario", "  2.1 Rocas"]),
        (["1.1 Olas", "NOTAS DEL AUTOR"], ["1.1 Olas", "NOTAS DEL AUTOR"]),
    ],
)
def test_headings_without_empty_lines_are_found_and_nested(headings, expected):
    assert tree("\n".join(f"{heading}\n{RULE}" for heading in headings)) == expected


def test_the_books_title_is_not_above_everything():
    assert tree("# Faro\n## I. Noche\n### Niebla\nA.\n## Día\nB.", "a.md") == ["Faro", "I Noche", "  Niebla", "Día"]


def test_a_heading_after_a_full_line_is_not_wrapped_into_it():
    lines = ["El farero paga por adelantado todo el aceite", "de la noche y enciende la lámpara al momento."]
    assert tree("\n".join(["Noche", *lines, "Amanecer", *lines])) == ["Noche", "Amanecer"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("lead_in", ["No puedes:", "次のことはできません。"])
@pytest.mark.parametrize("labels", [["•", "•"], ["1.", "2."], ["a)", "b)"], ["—", "—"]])
def test_a_list_stays_with_its_lead_in(gap, lead_in, labels):
    book = parse(gap.join([lead_in, f"{labels[0]} comerciar.", f"{labels[1]} zarpar."]) + f"\n\n{RULE}")
    assert len(book.sections) == 2 and all(word in book.sections[0].text for word in (lead_in, "comerciar", "zarpar"))


def test_a_list_that_is_too_long_for_one_passage_repeats_its_lead_in():
    items = "\n".join(f"• llevar la carga {count} de noche." for count in range(200))
    sections = parse(f"1.1 Carga\n{RULE} No puedes:\n{items}").sections
    assert len(sections) > 1 and all("No puedes:\n\n- llevar" in section.text for section in sections)
    assert all(len(to_plain(section.text)) <= LONGEST_PASSAGE for section in sections)


def test_steps_out_of_order_keep_their_numbers():
    shown = to_html(parse("1.1 Dado\nTira:\n1. Calma.\n3. Viento.\n4. Niebla.").sections[0].text)
    assert "<p>3. Viento.</p>" in shown and '<ol start="4">' in shown


def test_radicals_become_the_kanji_that_they_look_like():
    assert parse("⻑い⻁と⿂が⻄にいます。", lang="ja").sections[0].text == "長い虎と魚が西にいます。"


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("第２条による", "[第２条](article)による"),
        ("según el artículo 2.", "según el artículo [2](article)."),
        ("en el capítulo 2", "en el capítulo [2](chapter)"),
        ("(véase IV)", "(véase [IV](roman))"),
        ("1-2-1参照", "[1-2-1](hyphen)参照"),
        ("see 4.2b", "see [4.2b](letter)"),
        ("第3条", None),
        ("Enrique IV paga 2", None),
        ("![véase 4.2b](picture:a)", None),
    ],
)
def test_each_kind_of_number_is_linked(text, linked):
    headings = {"chapter": "第2章 A", "article": "第2条 B", "third": "第3章 C", "roman": "IV. D"}
    headings |= {"hyphen": "1-2-1 E", "letter": "4.2b F"}
    sections = parse("\n".join(f"## {heading}\nTexto." for heading in headings.values()), "a.md").sections
    assert references.link(text, "", references.targets(dict(zip(headings, sections, strict=True)))) == (linked or text)


def test_a_long_section_is_split_at_the_titles_that_open_its_paragraphs():
    body = "".join(f"**{title}:** {RULE * 6}\n\n" for title in ("Zarpar", "Nota", "Pescar", "Vender"))
    expected = ["Turno", "  Zarpar", "  Pescar", "  Vender", "Fin"]
    assert tree(f"## Turno\n{body}## Fin\n{RULE}", "a.md") == expected
    assert tree(f"## Turno\nNo puedes:\n\n{body}## Fin\n{RULE}", "a.md") == ["Turno", "Fin"]
