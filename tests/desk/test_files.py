import csv
import io
import json
import os
import random
import shutil
import subprocess

import openpyxl
import pytest
from babel.messages.pofile import read_po, write_po

from judge.desk.files import FORMATS, read_file, write_file
from judge.desk.files.rows import Row
from judge.errors import UserError
from tests.desk.desk import hidden_fields, text_of

LAMP, FOG = "faro/lamp", "faro/fog"
AWKWARD = [
    "-1 de resistencia",
    "=2D6",
    "'Bloqueado'",
    "'=2D6",
    "Good & Evil <Lv4>\ncon otra línea",
    '@todos, "dijo"; 50% de x \\n',
    "1-2",
    "007",
    "_x0041_",
]


@pytest.fixture
def export(command, tmp_path):
    def write(extension="csv", lang="ja", *options):
        file = tmp_path / f"texts.{extension}"
        assert command("translations", "export", file, "--lang", lang, *options).status == 0
        return file

    return write


@pytest.fixture
def bring_in(command):
    def read(file, lang="ja", *options):
        run = command("translations", "import", file, "--lang", lang, "--json", *options)
        assert run.status == 0, run.err
        return json.loads(run.out)

    return read


def read_csv(file):
    return list(csv.DictReader(io.StringIO(file.read_bytes().decode("utf-8-sig"), newline="")))


def write_csv(file, rows, encoding="utf-8", above="", **dialect):
    stream = io.StringIO(newline="")
    writer = csv.DictWriter(stream, list(rows[0]), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    file.write_bytes((above + stream.getvalue()).encode(encoding, "replace"))
    return file


def with_targets(rows, targets):
    return [row | {"target": targets.get(row["id"], row["target"])} for row in rows]


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("lang", ["es", "ja", "en"])
def test_the_shipped_content_comes_back_untouched(judge, tmp_path, extension, lang):
    file = tmp_path / f"all.{extension}"
    judge("translations", "export", file, "--lang", lang)
    result = json.loads(judge("translations", "import", file, "--lang", lang, "--json").out)
    assert result.pop("unchanged") > 3000 and result == {"changed": 0, "conflicts": [], "unmatched": []}
    if extension == "po" and (shutil.which("msgfmt") or os.environ.get("CI")):
        subprocess.run(["msgfmt", "--check", "--output-file", tmp_path / "all.mo", file], check=True)


@pytest.mark.parametrize("extension", FORMATS)
def test_awkward_texts_survive_two_round_trips(extension):
    rows = [Row(f"faro/{number}", text, source="x") for number, text in enumerate(AWKWARD)]
    for _ in range(2):
        rows = read_file(f"a.{extension}", write_file(f"a.{extension}", rows, "es"), "es").rows
    assert [row.target for row in rows] == AWKWARD


def test_awkward_texts_are_inert_in_a_spreadsheet():
    rows = [Row("faro/x", text, source=text) for text in AWKWARD]
    cells = [cell for line in csv.reader(io.StringIO(write_file("a.csv", rows, "es").decode())) for cell in line]
    assert not any(cell.startswith(("=", "-", "+", "@")) for cell in cells)
    sheet = openpyxl.load_workbook(io.BytesIO(write_file("a.xlsx", rows, "es"))).active
    assert {cell.data_type for line in sheet.iter_rows(min_col=3, max_col=4) for cell in line} == {"s"}


def test_an_old_file_never_overwrites_a_newer_edit(desk, export, bring_in):
    file = export()
    desk.change("ja", LAMP, "毎晩", "夜ごとに")
    desk.change("ja", FOG, "難破", "座礁")
    write_csv(file, with_targets(read_csv(file), {FOG: "霧なら1D6。", f"{FOG}#title": "濃霧"}))
    result = bring_in(file)
    assert (result["changed"], result["conflicts"]) == (1, [FOG])
    assert "夜ごとに" in desk.unit("ja", LAMP).text
    assert desk.unit("ja", FOG).title == "濃霧" and "座礁" in desk.unit("ja", FOG).text


def test_without_its_version_column_a_file_cannot_overwrite_an_edit(desk, bring_in, tmp_path):
    desk.change("ja", LAMP, "毎晩", "夜ごとに")
    rows = [{"id": LAMP, "target": "油を2単位。"}, {"id": FOG, "target": "1D6。"}, {"id": "faro/x", "target": "x"}]
    result = bring_in(write_csv(tmp_path / "mine.csv", rows))
    assert result == {"changed": 1, "unchanged": 0, "conflicts": [LAMP], "unmatched": ["faro/x"]}


def test_a_translation_of_an_older_source_comes_in_stale(desk, export, bring_in):
    file = export()
    desk.change("es", LAMP, "2 unidades", "3 unidades")
    bring_in(write_csv(file, with_targets(read_csv(file), {LAMP: "油を2単位使います。"})))
    assert desk.unit("ja", LAMP).text == "油を2単位使います。" and desk.status("ja", LAMP) == "stale"


def test_fuzzy_flags_survive_and_clearing_one_confirms_the_translation(desk, export, bring_in):
    desk.change("es", LAMP, "gasta", "quema")
    file = export("po")
    assert bring_in(file)["changed"] == 0 and desk.status("ja", LAMP) == "stale"

    catalog = read_po(io.BytesIO(export("po").read_bytes()))
    assert {message.context.partition("#")[0] for message in catalog if message.fuzzy} == {LAMP}
    for message in catalog:
        message.flags = {"fuzzy"} if message.context == FOG else set()
    with file.open("wb") as stream:
        write_po(stream, catalog)
    bring_in(file)
    assert (desk.status("ja", LAMP), desk.status("ja", FOG)) == ("waiting", "stale")


def test_the_same_sentence_in_two_places_has_two_ids(desk, export, bring_in):
    for unit_id in (LAMP, FOG):
        desk.save("es", unit_id, text="No pasa nada.")
    catalog = read_po(io.BytesIO(export("po").read_bytes()))
    assert [message.context for message in catalog if message.id == "No pasa nada."] == [LAMP, FOG]


@pytest.mark.parametrize(
    ("lang", "title", "saving"),
    [
        ("es", "La señal ¿única?", {"encoding": "utf-8-sig"}),
        ("es", "La señal ¿única?", {"encoding": "cp1252", "delimiter": ";"}),
        ("es", "La señal ¿única?", {"above": "sep=;\r\n", "delimiter": ";"}),
        ("es", "La señal ¿única?", {"above": "Mis traducciones,,\n,,\n", "lineterminator": "\n"}),
        ("ja", "灯り", {"encoding": "cp932"}),
        ("ja", "灯り", {"encoding": "euc_jp"}),
        ("ja", "灯り", {"encoding": "utf-16", "delimiter": "\t"}),
        ("ja", "灯り", {"quoting": csv.QUOTE_ALL, "lineterminator": "\r"}),
    ],
)
def test_a_csv_as_spreadsheets_save_it(desk, export, bring_in, lang, title, saving):
    file = export("csv", lang)
    rows = with_targets(read_csv(file), {f"{LAMP}#title": title})
    rows = [
        {"Notas": "", **{name.title(): row[name] for name in reversed(row)}} for row in [*rows, dict.fromkeys(rows[0])]
    ]
    result = bring_in(write_csv(file, rows, **saving), lang)
    assert (result["changed"], result["conflicts"], result["unmatched"]) == (1, [], [])
    assert desk.unit(lang, LAMP).title == title


@pytest.mark.parametrize(
    ("row", "text"), [(LAMP, "La cÃ¡psula."), (LAMP, "??? ??"), (LAMP, "La c?psula."), ("ruling.range", "de $a a $b")]
)
def test_one_bad_row_stops_the_whole_import(desk, export, command, row, text):
    file = export("csv", "es")
    write_csv(file, with_targets(read_csv(file), {row: text, f"{FOG}#title": "La bruma"}))
    run = command("translations", "import", file, "--lang", "es")
    assert run.status == 1 and row in run.err
    assert not desk.service.library().edits.latest


def test_a_file_for_another_language_is_refused(export, command):
    assert "ja" in command("translations", "import", export("po", "ja"), "--lang", "es").err


@pytest.mark.parametrize("ending", ['msgstr "cut sho', 'msgstr "a "quoted" word"', 'msgstr "text" x', ""])
def test_a_broken_po_entry_is_refused(ending):
    with pytest.raises(UserError, match="damaged"):
        read_file("a.po", f'msgctxt "{LAMP}"\nmsgid "x"\n{ending}\n'.encode(), "es")


def test_a_dry_run_stores_nothing(desk, export, bring_in):
    file = export()
    write_csv(file, with_targets(read_csv(file), {f"{LAMP}#title": "灯り"}))
    assert bring_in(file, "ja", "--dry-run")["changed"] == 1 and desk.unit("ja", LAMP).title == "ランプ"


def test_the_desk_previews_a_workbook_and_then_applies_it(desk):
    book = openpyxl.load_workbook(io.BytesIO(desk.client.get("/desk/files/export?to=ja&area=faro&format=xlsx").data))
    next(line for line in book.active.iter_rows() if line[1].value == f"{LAMP}#title")[3].value = "灯り"
    book.save(stream := io.BytesIO())
    preview = desk.post("/desk/files/import", to="ja", file=(io.BytesIO(stream.getvalue()), "mío.xlsx"))
    assert f"{LAMP}#title" in text_of(preview) and desk.unit("ja", LAMP).title == "ランプ"

    desk.client.post("/desk/files/import", data=hidden_fields(preview) | {"apply": "yes"})
    [revision] = desk.service.editor.history(LAMP, "ja")
    assert (revision.unit.title, revision.author, revision.note) == ("灯り", "ana", "mío.xlsx")


@pytest.mark.parametrize("extension", FORMATS)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(extension):
    name, chance, refusals = f"a.{extension}", random.Random(extension), 0
    clean = write_file(name, [Row(f"faro/{number}", text, source="x") for number, text in enumerate(AWKWARD)], "es")
    for _ in range(300):
        start = chance.randrange(len(clean))
        tail = clean[start + chance.randrange(20) :] if chance.random() < 0.7 else b""
        try:
            read_file(name, clean[:start] + chance.randbytes(chance.randrange(4)) + tail, "es")
        except UserError:
            refusals += 1
    assert refusals
