import io
import random
import zipfile
from contextlib import suppress

import pytest
from PIL import Image

from judge.errors import UserError
from judge.importing import limits
from tests.support.books import parse, passages
from tests.support.word_files import docx, heading, in_list, list_of, paragraph, run


def read(*body, **parts):
    return parse(docx(*body, **parts), "faro.docx")


def text_of(*body, **parts):
    return read(heading("Niebla"), *body, heading("Fin"), paragraph("Amanece."), **parts).sections[0].text


def test_headings_get_the_numbers_that_word_shows():
    book = read(
        heading("Noche", 1, in_list(1)),
        paragraph("Nadie se mueve.", in_list(1, 1)),
        paragraph("Salvo con faro.", in_list(1, 2)),
        paragraph("Se paga aceite.", in_list(1, 1)),
        heading("Día", 1, in_list(1)),
        paragraph("Se pesca.", in_list(1, 1)),
        numbering=list_of(1, ("decimal", "Artículo %1."), ("decimal", "%1.%2"), ("lowerLetter", "%3)")),
    )
    assert book.title == "faro"
    assert [(section.number, section.depth, section.text) for section in book.sections] == [
        ("1", 0, ""),
        ("1.1", 1, "Nadie se mueve.\n\na) Salvo con faro."),
        ("1.2", 1, "Se paga aceite."),
        ("2", 0, ""),
        ("2.1", 1, "Se pesca."),
    ]


@pytest.mark.parametrize(
    ("kind", "label", "second"),
    [
        ("bullet", "\uf0b7", "- Remar."),
        ("upperRoman", "%1.", "II. Remar."),
        ("decimalEnclosedCircle", "%1", "② Remar."),
        ("aiueoFullWidth", "(%1)", "(イ) Remar."),
    ],
)
def test_a_list_has_its_own_labels(kind, label, second):
    items = (paragraph(text, in_list(4)) for text in ("Pescar.", "Remar."))
    assert text_of(*items, numbering=list_of(4, (kind, label))).endswith(f"\n{second}")


def test_a_list_counts_on_after_a_paragraph_unless_it_starts_anew():
    anew = '<w:num w:numId="2"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/>'
    style = f'<w:style w:styleId="Paso"><w:pPr>{in_list(1)}</w:pPr></w:style>'
    text = text_of(
        paragraph("Uno.", '<w:pStyle w:val="Paso"/>'),
        paragraph("Aparte.", f'<w:pStyle w:val="Paso"/>{in_list(0)}'),
        paragraph("Dos.", in_list(1)),
        paragraph("Otro uno.", in_list(2)),
        numbering=list_of(1, ("lowerLetter", "%1)")) + anew + "</w:lvlOverride></w:num>",
        styles=style,
    )
    assert text.split("\n\n") == ["a) Uno.", "Aparte.", "b) Dos.", "a) Otro uno."]


def test_tracked_changes_are_accepted_and_a_deleted_item_takes_no_number():
    deleted = "<w:del><w:r><w:delText>{}</w:delText></w:r></w:del>"
    text = text_of(
        paragraph(run("Roba ") + deleted.format(7) + f"<w:ins>{run(5)}</w:ins>" + run(" cartas."), in_list(1)),
        paragraph(deleted.format("Comercia."), in_list(1) + "<w:rPr><w:del/></w:rPr>"),
        paragraph(f"<w:moveFrom>{run('Antes. ')}</w:moveFrom><w:moveTo>{run('Mueve.')}</w:moveTo>", in_list(1)),
        numbering=list_of(1, ("decimal", "%1.")),
    )
    assert text == "1. Roba 5 cartas.\n2. Mueve."


def test_hidden_and_struck_text_is_left_out_and_counted():
    hidden = '<w:style w:styleId="Oculto"><w:rPr><w:vanish/></w:rPr></w:style>'
    heir = '<w:style w:styleId="Nota"><w:basedOn w:val="Oculto"/></w:style>'
    runs = [
        run("Paga "),
        run("9", "<w:strike/>"),
        run("88", '<w:rStyle w:val="Nota"/>'),
        run("2", '<w:rStyle w:val="Nota"/><w:vanish w:val="0"/><w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>'),
    ]
    book = read(paragraph("".join(runs)), styles=hidden + heir)
    assert book.sections[0].text == "Paga 2" and (book.dropped.struck, book.dropped.hidden) == (1, 2)


@pytest.mark.parametrize(
    "word",
    [
        f"<w:r><w:ruby><w:rt>{run('とうだい')}</w:rt><w:rubyBase>{run('灯台')}</w:rubyBase></w:ruby></w:r>",
        r"<w:r><w:instrText>EQ \* jc2 \o\ad(\s\up 9(とうだい),灯台)</w:instrText></w:r><w:r><w:fldChar/></w:r>",
    ],
)
def test_ruby_leaves_its_word(word):
    assert text_of(paragraph(word + run("に火をともします。"))) == "灯台に火をともします。"


def test_a_footnote_follows_its_paragraph_and_its_mark_stays_apart():
    note = f'<w:footnote w:id="7"><w:p><w:r><w:footnoteRef/></w:r>{run("El doble de noche.")}</w:p></w:footnote>'
    cited = run("Causa 3") + '<w:r><w:footnoteReference w:id="7"/></w:r>' + run(" en 1 m")
    text = text_of(paragraph(cited + run("2", '<w:vertAlign w:val="superscript"/>')), footnotes=note)
    assert text == "Causa 3¹ en 1 m²\n\n¹ El doble de noche."


def test_merged_cells_keep_their_columns_and_a_deleted_row_goes():
    def row(*cells, properties=""):
        written = "".join(f"<w:tc><w:tcPr>{merge}</w:tcPr>{paragraph(text)}</w:tc>" for text, merge in cells)
        return f"<w:tr><w:trPr>{properties}</w:trPr>{written}</w:tr>"

    rows = [
        row(("Tirada", '<w:gridSpan w:val="2"/>'), ("Efecto", "")),
        row(("Día", '<w:vMerge w:val="restart"/>'), ("1", ""), ("Calma", "")),
        row(("", "<w:vMerge/>"), ("2", ""), ("Viento", "")),
        row(("Noche", ""), ("3", ""), ("Niebla", ""), properties="<w:del/>"),
    ]
    assert text_of(f"<w:tbl>{''.join(rows)}</w:tbl>") == (
        "| Tirada |  | Efecto |\n| --- | --- | --- |\n| Día | 1 | Calma |\n| Día | 2 | Viento |"
    )


def test_a_text_box_is_read_once():
    box = f"<w:txbxContent>{paragraph('Sin faro no.')}</w:txbxContent>"
    both = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    content = f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>{run('Puedes zarpar.')}"
    assert text_of(paragraph(content)) == "Puedes zarpar.\n\nSin faro no."


def test_an_embedded_icon_stays_in_its_sentence():
    Image.new("RGB", (300, 300), "gold").save(png := io.BytesIO(), "PNG")
    icon = '<wp:inline><wp:extent cy="150000"/><wp:docPr descr="moneda"/><a:blip r:embed="image"/></wp:inline>'
    book = read(paragraph(f"{run('Paga 2 ')}<w:r><w:drawing>{icon}</w:drawing></w:r>{run('.')}"), image=png.getvalue())
    [key] = book.originals.pictures
    assert book.sections[0].text == f"Paga 2 ![moneda](picture:{key})."


def test_a_file_without_styles_has_its_headings_guessed():
    parts = [(paragraph(run(title, "<w:b/>")), paragraph("Paga dos monedas.")) for title in ("Noche", "Día")]
    assert [title for _, title, _ in passages(read(*parts[0], *parts[1]))] == ["Noche", "Día"]


@pytest.mark.parametrize(
    ("limit", "body"),
    [("MAX_XML_BYTES", " " * 9000), ("MAX_UNPACKED_BYTES", " " * 9000), ("MAX_XML_ELEMENTS", "<w:p/>" * 9000)],
    ids=["part", "all", "elements"],
)
def test_a_small_file_that_unpacks_into_too_much_is_refused(monkeypatch, limit, body):
    monkeypatch.setattr(limits, limit, 5000)
    with pytest.raises(UserError, match=r"error\.file-unpacks"):
        read(paragraph("Hola."), body)


def test_endless_nesting_and_entities_are_refused():
    with pytest.raises(UserError, match=r"error\.file-unpacks"):
        read("<w:sdt>" * 5000 + "</w:sdt>" * 5000)
    with pytest.raises(UserError, match=r"error\.file-corrupt-word"):
        read(paragraph("&a;"), prologue='<!DOCTYPE d [<!ENTITY a "Hola">]>')


def test_another_archive_is_another_format():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "<a>Hola.</a>")
    with pytest.raises(UserError, match=r"error\.file-format"):
        parse(file.getvalue(), "faro.odt")


def test_a_damaged_file_is_refused_or_read():
    chance, whole = random.Random(7), docx(heading("Niebla"), paragraph("Nadie se mueve."))
    for _ in range(400):
        data = bytearray(whole)
        data[chance.randrange(4, len(data))] = chance.randrange(256)
        with suppress(UserError):
            assert parse(bytes(data), "a.docx").sections
