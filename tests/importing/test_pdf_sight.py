"""What a PDF's characters say, as a reader sees them."""

import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

from tests.support.books import JAPANESE_FONT, column, parse, pdf
from tests.support.pdfs import doubts, drawn, picture, text_of

SEEN = "La lámpara gasta dos garrafas."
OLD = "La lámpara gasta nueve toneles."


def patched(canvas):
    canvas.drawString(50, 700, OLD)
    canvas.setFillGray(1)
    canvas.rect(45, 695, 300, 16, stroke=0, fill=1)


def under_a_picture(canvas):
    canvas.drawString(50, 600, OLD)
    canvas.drawImage(ImageReader(picture()), 40, 550, 300, 100)


def white(canvas):
    canvas.setFillGray(1)
    canvas.drawString(50, 600, OLD)


def transparent(canvas):
    canvas.setFillAlpha(0)
    canvas.drawString(50, 600, OLD)


def clipped(canvas):
    path = canvas.beginPath()
    path.rect(400, 400, 10, 10)
    canvas.clipPath(path, stroke=0)
    canvas.drawString(50, 600, OLD)


def struck(canvas):
    canvas.drawString(50, 600, OLD)
    canvas.line(50, 603, 50 + canvas.stringWidth(OLD), 603)


@pytest.mark.parametrize("hide", [patched, under_a_picture, white, transparent, clipped, struck])
def test_text_that_is_hidden_or_struck_is_left_out_with_a_warning(hide):
    def page(canvas):
        canvas.saveState()
        hide(canvas)
        canvas.restoreState()
        canvas.drawString(50, 700, SEEN)

    book = parse(drawn(page), "a.pdf")
    assert text_of(book) == SEEN
    assert "hidden" in doubts(book)[1]


def test_light_text_on_a_dark_band_and_text_under_a_highlighter_are_seen():
    def page(canvas):
        canvas.drawString(50, 600, OLD)
        canvas.line(50, 598, 200, 598)
        canvas.rect(45, 695, 300, 16, fill=1)
        canvas.setFillGray(1)
        canvas.drawString(50, 700, SEEN)
        canvas.setFillColorRGB(1, 1, 0, alpha=0.4)
        canvas.rect(45, 595, 300, 16, stroke=0, fill=1)

    book = parse(drawn(page), "a.pdf")
    assert (text_of(book), doubts(book)) == (f"{SEEN} {OLD}", {})


def test_a_scan_with_recognised_text_is_read_with_a_warning():
    def page(canvas):
        for x in range(50, 250, 3):
            canvas.line(x, 698, x, 710)
        canvas.drawString(50, 700, SEEN, mode=3)

    book = parse(drawn(page), "a.pdf")
    assert (text_of(book), doubts(book)) == (SEEN, {1: ("recognised",)})


def test_a_word_that_is_drawn_as_shapes_with_its_text_unseen_over_them_is_read():
    def page(canvas):
        canvas.circle(55, 704, 4, fill=1)
        canvas.circle(64, 704, 4, fill=1)
        canvas.drawString(50, 700, "No", mode=3)
        canvas.drawString(70, 700, "se puede pescar de noche.", mode=0)

    assert text_of(parse(drawn(page), "a.pdf")) == "No se puede pescar de noche."


def test_a_raised_mark_never_joins_the_number_before_it():
    page = [(50, 700, "Pierdes 3", "Courier", 10), (104, 704, "1", "Courier", 6), (114, 700, "vidas.", "Courier", 10)]
    assert text_of(parse(pdf([page]), "a.pdf")) == "Pierdes 3¹ vidas."


def test_accents_join_their_letters_and_apostrophes_do_not():
    over = [(50, 700, "El ca", "Courier", 10), (80, 700, "˜", "Courier", 10), (80, 700, "non gira.", "Courier", 10)]
    book = parse(pdf([[*over, (50, 650, "Una lesi´on en l´eau.", "Helvetica", 10)]]), "a.pdf")
    assert text_of(book) == "El cañon gira. Una lesión en l´eau."


def test_a_hyphen_stays_only_where_it_is_the_words_own():
    lines = [
        "Quand la nuit tombe, prenez les jetons et posez-",
        "les sur le phare qui est le plus proche des ba-",
        "teaux.",
    ]
    assert "posez-les sur le phare qui est le plus proche des bateaux." in text_of(
        parse(pdf([column(lines)]), "a.pdf", "fr")
    )


COLUMNS = ["夜になったら灯台に油を一", "つ置きます。油がなければ、", "消灯します。"]


def test_vertical_text_is_read_down_and_from_the_right_without_its_ruby():
    page = [
        (500 - 22 * across, 700 - 12 * down, char, JAPANESE_FONT, 12)
        for across, text in enumerate(COLUMNS)
        for down, char in enumerate(text)
    ]
    ruby = [(512, 706 - 6 * down, char, JAPANESE_FONT, 6) for down, char in enumerate("よる")]
    assert text_of(parse(pdf([page + ruby]), "a.pdf", "ja")) == "".join(COLUMNS)


def test_a_font_that_writes_downwards_is_read_too():
    pdfmetrics.registerFont(UnicodeCIDFont("HeiseiKakuGo-W5", isVertical=True))
    page = [(500 - 20 * across, 700, text, "HeiseiKakuGo-W5", 12) for across, text in enumerate(COLUMNS)]
    assert text_of(parse(pdf([page]), "a.pdf", "ja")) == "".join(COLUMNS)


def test_ruby_is_left_out_of_level_text():
    page = [(50, 712, "とうだい", JAPANESE_FONT, 6), (50, 700, "灯台に火をつけます。", JAPANESE_FONT, 12)]
    assert text_of(parse(pdf([page]), "a.pdf", "ja")) == "灯台に火をつけます。"


def test_a_circle_beside_crosses_is_no_bullet():
    page = column(["#天気", "○ 晴れの日に出港する", "× 嵐の日に出港する"], font=JAPANESE_FONT)
    assert parse(pdf([page]), "a.pdf", "ja").sections[-1].text == "- ○ 晴れの日に出港する\n- × 嵐の日に出港する"


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_page_that_lies_on_its_side_is_read(angle):
    def page(canvas):
        canvas.translate(300, 400)
        canvas.rotate(angle)
        canvas.drawString(0, -30, OLD)
        canvas.drawString(0, 0, SEEN)

    assert text_of(parse(drawn(page), "a.pdf")) == f"{SEEN} {OLD}"
