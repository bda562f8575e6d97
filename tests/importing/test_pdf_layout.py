"""Which text a PDF has under which heading."""

import random
import textwrap

import pytest

from tests.support.books import SPANISH, column, parse, pdf
from tests.support.pdfs import doubts, drawn, tagged, text_of, titled

BOLD, PLAIN = "Helvetica-Bold", "Helvetica"


def section(x, y, title, text, width=38, size=14):
    lines = textwrap.wrap(text, width)
    return [(x, y, title, BOLD, size), *((x, y - 18 - 12 * row, line, PLAIN, 10) for row, line in enumerate(lines))]


def read(*pages):
    return parse(pdf(pages), "faro.pdf")


@pytest.mark.parametrize("size", [10, 14])
@pytest.mark.parametrize(("across", "width"), [(2, 44), (3, 24), (4, 20)])
@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_each_card_of_a_grid_keeps_its_name_in_whatever_order_they_are_drawn(size, across, width, seed):
    page = [
        line
        for count, card in enumerate(SPANISH.items())
        for line in section(40 + 520 / across * (count % across), 720 - 160 * (count // across), *card, width, size)
    ]
    if seed:
        random.Random(seed).shuffle(page)
    assert titled(read(page)) == SPANISH


def test_columns_end_at_a_heading_that_the_file_draws_after_them():
    page = []
    for y, (title, text) in zip((720, 600), SPANISH.items(), strict=False):
        lines = textwrap.wrap(text, 40)
        page += section(50, y, title, " ".join(lines[:2]), 40)
        page += [(260, y - 18 - 12 * row, line, PLAIN, 10) for row, line in enumerate(lines[2:])]
    book = read(page)
    assert (titled(book), doubts(book)) == (dict(list(SPANISH.items())[:2]), {})


def test_a_column_that_could_continue_either_of_two_sections_is_doubted():
    loose = [(320, 702, "Nadie puede hacerlo dos veces en la misma noche.", PLAIN, 10)]
    page = [*section(50, 720, "Niebla", SPANISH["Niebla"]), *loose, *section(50, 700 - 60, "Puerto", SPANISH["Puerto"])]
    loose_below = [(320, 640, "Tampoco en la primera noche de la partida.", PLAIN, 10)]
    assert doubts(read(page + loose_below)) == {1: ("order",)}


def test_the_text_goes_on_past_a_box_with_a_heading_of_its_own():
    lines = textwrap.wrap(SPANISH["Niebla"], 40)
    left = [
        (50, 720, "Niebla", BOLD, 16),
        *((50, 700 - 12 * row, line, PLAIN, 10) for row, line in enumerate(lines[:2])),
    ]
    box = [(50, 640, "Historia", BOLD, 12), (50, 625, "Los faros ardían con leña.", "Times-Italic", 10)]
    box += [(50, 613, "Después llegó el aceite.", "Times-Italic", 10)]
    right = [(320, 700 - 12 * row, line, PLAIN, 10) for row, line in enumerate(lines[2:])]
    book = read(left + right + box)
    assert (titled(book)["Niebla"], list(titled(book))) == (SPANISH["Niebla"], ["Niebla", "Historia"])


def test_headings_in_the_margin_head_the_text_beside_them():
    page = []
    for count, (title, text) in enumerate(SPANISH.items()):
        page += [(50, 700 - 70 * count, title, BOLD, 13)]
        page += [(170, 700 - 70 * count - 12 * row, one, PLAIN, 10) for row, one in enumerate(textwrap.wrap(text, 70))]
    assert titled(read(page)) == SPANISH


ROWS = [("Barco", "Carga", "Coste"), ("Bote", "Una caja", "2"), ("Goleta", "Tres cajas", "5"), ("Nao", "Seis", "9")]
TABLE = "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 3, *ROWS[1:]])
CELLS = [(50 + 90 * x, 690 - 15 * y, text) for y, row in enumerate(ROWS) for x, text in enumerate(row)]


@pytest.mark.parametrize("cells", [CELLS, sorted(CELLS)], ids=["by rows", "by columns"])
def test_text_in_rows_and_columns_is_a_table(cells):
    around = [*section(50, 730, "Flota", "Cada barco tiene su precio."), (50, 610, "Se paga al zarpar.", PLAIN, 10)]
    book = read([*around[:2], *((*cell, PLAIN, 10) for cell in cells), around[2]])
    assert titled(book) == {"Flota": f"Cada barco tiene su precio.\n\n{TABLE}\n\nSe paga al zarpar."}


def test_ruled_cells_keep_their_lines_together_and_a_tall_one_holds_for_each_row():
    def page(canvas):
        canvas.grid([50, 120, 300], [700, 680, 620])
        canvas.line(120, 645, 300, 645)
        cells = [(55, 686, "Dado"), (125, 686, "Efecto"), (55, 646, "6"), (125, 666, "La niebla cubre")]
        for cell in [*cells, (125, 654, "la costa."), (125, 630, "Nadie zarpa.")]:
            canvas.drawString(*cell)

    assert parse(drawn(page), "a.pdf").sections[0].text.splitlines()[2:] == [
        "| 6 | La niebla cubre la costa. |",
        "| 6 | Nadie zarpa. |",
    ]


def test_two_lists_side_by_side_are_no_table():
    lists = [column([f"• {count} fichas de {name}" for count in "234"], x) for x, name in ((50, "sal"), (300, "pez"))]
    assert text_of(read(lists[0] + lists[1])).index("4 fichas de sal") < 40


def test_tags_give_headings_cells_and_order_that_the_type_does_not_show():
    content = [
        (320, 720, "Flota"),
        (320, 705, "Cada barco tiene su precio."),
        (50, 720, "Final"),
        (50, 705, "Gana uno."),
    ]
    content += [(x + 270, y - 10, text) for x, y, text in CELLS]
    table = ("Table", [("TR", [("TD", [4 + 3 * row + cell]) for cell in range(3)]) for row in range(4)])
    elements = [("H1", [2]), ("P", [3]), ("H1", [0]), ("P", [1]), table]
    book = parse(tagged(content, elements), "a.pdf")
    assert list(titled(book).items()) == [("Final", "Gana uno."), ("Flota", f"Cada barco tiene su precio.\n\n{TABLE}")]


def test_tags_that_jump_about_the_page_give_way_to_positions():
    content = [(50, 720, "Flota"), (50, 705, "Cada barco tiene su precio."), (50, 670, "Final"), (50, 655, "Gana uno.")]
    book = parse(tagged(content, [("H1", [0]), ("H1", [2]), ("P", [1]), ("P", [3])]), "a.pdf")
    assert titled(book) == {"Flota": "Cada barco tiene su precio.", "Final": "Gana uno."}


@pytest.mark.parametrize(
    "intruder",
    [
        [(90, 640, "X Y Z", BOLD, 20)],
        [(200, 640, "NORTE", BOLD, 20)],
        [(50, 640, "Ejemplo:", BOLD, 10)],
        [(50, 640, "Ningún faro alumbra en la niebla", BOLD, 10), (50, 628, "si le falta el aceite.", PLAIN, 10)],
    ],
)
def test_a_label_or_half_a_sentence_is_no_title(intruder):
    rest = [(50, 560, "La niebla dura una noche.", PLAIN, 10), *section(50, 520, "Puerto", SPANISH["Puerto"])]
    book = read([*section(50, 720, "Niebla", SPANISH["Niebla"]), *intruder, *rest])
    assert list(titled(book)) == ["Niebla", "Puerto"]
    assert titled(book)["Niebla"].endswith("La niebla dura una noche.") and book.title == "faro"


def test_an_underlined_line_that_stands_apart_is_a_heading():
    def page(canvas):
        for y, title, text in ((720, "Mareas:", "Suben dos casillas."), (670, "Niebla:", "Dura una noche.")):
            canvas.drawString(50, y, title)
            canvas.line(50, y - 1.5, 50 + canvas.stringWidth(title), y - 1.5)
            canvas.drawString(50, y - 14, text)

    assert list(titled(parse(drawn(page), "a.pdf")).values()) == ["Suben dos casillas.", "Dura una noche."]


def test_a_line_that_might_be_a_heading_is_doubted():
    rest = [(50, 630, "Mareas vivas", PLAIN, 10), (50, 618, "Suben dos casillas.", PLAIN, 10)]
    assert doubts(read(section(50, 720, "Niebla", SPANISH["Niebla"]) + rest)) == {1: ("heading",)}


def test_a_book_is_not_named_after_its_first_part():
    parts = [
        [(50, 760, f"PARTE {count}", BOLD, 18), *section(50, 720, *rule)]
        for count, rule in enumerate(SPANISH.items(), 1)
    ]
    assert read(*parts).title == "faro"


def test_figures_in_the_margin_stay_and_the_printed_page_numbers_are_noted():
    pages = [
        [
            *section(50, 805, title, f"Alcance: {count}"),
            *column([text[:50] + "."]),
            (290, 30, f"- {count + 10} -", PLAIN, 9),
        ]
        for count, (title, text) in enumerate(SPANISH.items(), 1)
    ]
    book = read(*pages)
    assert [text[:10] for text in titled(book).values()] == [f"Alcance: {count}" for count in "1234"]
    assert book.originals.labels == ("11", "12", "13", "14") and "11" not in text_of(book)


def lines_from(y, *lines):
    """Each is (x, text) or (x, text, font), and None is an empty line."""
    return [(one[0], y - 13 * row, one[1], *(one[2:] or [PLAIN]), 10) for row, one in enumerate(lines) if one]


def test_a_heading_that_opens_its_first_line_is_found():
    def draw(canvas):
        for y, (title, text) in zip((720, 600), SPANISH.items(), strict=False):
            first, *rest = textwrap.wrap(text, 50)
            for row, line in enumerate(rest, 1):
                canvas.drawString(50, y - 12 * row, line)
            canvas.drawString(56 + canvas.stringWidth(f"{title}:", BOLD, 14), y, first)
            canvas.setFont(BOLD, 14)
            canvas.drawString(50, y, f"{title}:")
            canvas.setFont(PLAIN, 10)

    assert titled(parse(drawn(draw), "faro.pdf")) == dict(list(SPANISH.items())[:2])


def test_a_lead_in_is_a_heading_if_another_in_its_type_is():
    page = section(50, 760, "Niebla", SPANISH["Niebla"]) + lines_from(
        660,
        (50, "Puedes zarpar cuando:", BOLD),
        (50, "Tu barco tiene vela y el puerto sigue abierto esa noche."),
        (50, "Si tienes un farol, y sigue encendido, puedes:", BOLD),
        (50, "Mover dos casillas en lugar de una, aunque haya niebla."),
    )
    assert "dos casillas" not in titled(read(page))["Puedes zarpar cuando:"]


def test_a_plain_question_among_headings_that_are_questions_is_doubted():
    page = section(50, 760, "¿Y la niebla?", SPANISH["Niebla"]) + section(50, 660, "¿Y el puerto?", SPANISH["Puerto"])
    assert doubts(read(page)) == {}
    asked = lines_from(560, (50, "¿Cuál es el orden en que se mueven los barcos?"), None, (70, "1. Se mueve el rojo."))
    assert doubts(read(page + asked)) == {1: ("heading",)}


def test_a_list_that_steps_back_out_of_a_subheading_is_doubted():
    page = section(50, 760, "Niebla", SPANISH["Niebla"], size=16) + lines_from(
        670,
        (60, "- Cada barco elige una sola ruta por noche."),
        None,
        (50, "Rutas prohibidas", BOLD),
        (75, "- Las que cruzan un arrecife sin farol."),
        (75, "- Las que vuelven al puerto de salida."),
    )
    assert doubts(read(page)) == {}
    assert doubts(read(page + lines_from(590, (60, "- La ruta se anuncia en voz alta.")))) == {1: ("order",)}


@pytest.mark.parametrize("is_prose", [False, True])
def test_a_table_with_only_its_headings_ruled_keeps_each_value_in_its_place(is_prose):
    def page(canvas):
        canvas.rect(50, 640, 210, 60)
        canvas.grid([50, 120, 190, 260], [700, 680])
        canvas.grid([50, 120], [680, 660, 640])
        body = [(125, 666, "1"), (195, 666, "2"), (125, 646, "3"), (195, 646, "4")]
        headings = [(55, 686, "Barco"), (125, 686, "Calma"), (195, 686, "Viento"), (55, 666, "Bote"), (55, 646, "Vela")]
        for cell in headings + ([(125, 656, "Nadie mueve ninguna casilla")] if is_prose else body):
            canvas.drawString(*cell)

    book = parse(drawn(page), "a.pdf")
    if is_prose:
        assert "Nadie mueve ninguna casilla" in text_of(book) and doubts(book) == {1: ("table",)}
    else:
        assert book.sections[0].text.splitlines()[2:] == ["| Bote | 1 | 2 |", "| Vela | 3 | 4 |"]


@pytest.mark.parametrize("line", ["Barcos 2 2 3 3 4", "15 puntos"])
def test_a_row_of_figures_or_a_score_in_a_headings_type_is_no_title(line):
    page = section(50, 760, "Niebla", SPANISH["Niebla"]) + section(50, 660, line, SPANISH["Puerto"])
    assert line not in titled(read(page)) and line in text_of(read(page))
