import io
import json
import re
import zipfile

import openpyxl
import pytest
from limits import parse

from judge import json_input, web
from judge.desk import club_drafts, inbox, translation_files
from judge.desk.translation_files import rows, xlsx_file
from judge.errors import UserError
from judge.hosting import server
from judge.library import markup
from judge.lint import text_checks
from judge.search.engine import LONGEST_QUERY
from judge.tables import admitting, announcements, export_file, limits, links, proposals, setup
from judge.tabletop.state import SEATS
from judge.web.desk import access
from judge.web.rates import RATES
from tests.support import ROOT
from tests.support.desk import Desk
from tests.support.looking import PASSAGE
from tests.support.table import Table

MB = 2**20
LIMITS = {
    "Characters in a query": LONGEST_QUERY,
    "A request, in KB": web.LARGEST_REQUEST // 1024,
    "A form at the desk": access.LARGEST_FORM // MB,
    "An upload at the desk": access.LARGEST_UPLOAD // MB,
    "Any request": server.LARGEST_BODY // MB,
    "An imported table": export_file.LARGEST_FILE // MB,
    "A file of translations": translation_files.LARGEST_FILE // MB,
    "A workbook once unpacked": xlsx_file.MOST_UNPACKED // MB,
    "Rows": rows.MOST_ROWS,
    "Levels of JSON": json_input.DEEPEST_JSON,
    "Values in JSON": json_input.MOST_JSON_VALUES,
    "Characters in an edited text": text_checks.LONGEST_TEXT,
    "Levels of lists": text_checks.DEEPEST_NESTING,
    "Levels in any text": markup.DEEPEST,
    "Links in one": markup.MOST_LINKS,
    "Table cells": markup.MOST_CELLS,
    "Players": len(SEATS),
    "Characters in a player's name": setup.LONGEST_NAME,
    "Characters in a table's name": setup.LONGEST_NAME,
    "Characters in a club ruling": club_drafts.LONGEST_RULING,
    "Characters in a table's own ruling": admitting.LONGEST_RULING,
    "Events that a link sees": limits.MOST_EVENTS,
    "Text in those events, in MB": limits.MOST_MEGABYTES,
    "Undos past": limits.SPARE_UNDOS,
    "Secret events of one seat": limits.MOST_SECRETS,
    "Text in one seat's secrets, in KB": limits.MOST_SECRET_KILOBYTES,
    "An announced ruling, in KB": announcements.LARGEST_KILOBYTES,
    "Events in one write": limits.MOST_AT_ONCE,
    "Phones on one link": links.MOST_PHONES,
    "Open reports": inbox.MOST_KEPT,
    "Open rulings": proposals.MOST_OPEN,
    f"Connections ({server.CONNECTIONS_ON_WINDOWS} on Windows)": server.CONNECTIONS,
}
RATE_NAMES = {
    "Events recorded": "table-write",
    "Tables started": "new-table",
    "Megabytes": "imported-megabytes",
    "Pages of a PDF": "page-image",
    "Downloads": "book-file",
    "Links opened": "link",
    "Reports": "report",
    "Rulings sent in": "proposal",
    "Missed searches": "missed-search",
    "Attempts": "sign-in",
    "Wrong passwords for one name": "wrong-password",
    "Wrong passwords for one name, from all": "wrong-password-for-name",
}


@pytest.fixture
def table(client):
    return Table(client, "nemesis", 3)


def test_the_manual_states_the_limits_that_the_program_has():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\| (.+) \| (\d.*) \|$", manual, re.MULTILINE)
    actual = LIMITS | {label: RATES[name] for label, name in RATE_NAMES.items()}
    assert set(RATE_NAMES.values()) == set(RATES)
    for (text, number), (label, limit) in zip(stated, actual.items(), strict=True):
        assert text.startswith(label) and (parse if "per" in number else int)(number.replace(",", "")) == limit, text
    assert server.LARGEST_BODY > access.LARGEST_UPLOAD


@pytest.mark.parametrize(("path", "size", "limit"), [("", 65 * 1024, "64 KB"), ("/import", 17 * MB, "16 MB")])
def test_a_large_request_is_told_the_limit(client, path, size, limit):
    response = client.post(f"/api/tables{path}", data=b" " * size)
    assert response.status_code == 413 and limit in response.json["error"]


@pytest.mark.parametrize("depth", [33, 900, 10_000])
def test_deep_json_is_refused_wherever_it_comes_in(client, table, depth):
    deep = "[" * depth + "]" * depth
    phone, home = table.phone()
    for response in [
        client.post("/api/checks/locke/rejection", data=f'{{"facts": {{"dead": {deep}}}}}'),
        client.post("/api/tables/import", data=deep),
        phone.post(f"{home}/events", data={"version": 0, "event": deep}),
    ]:
        assert response.status_code == 400 and "32 niveles" in response.text


def test_json_up_to_the_limit_is_read_but_no_infinity():
    assert json_input.parse_json("[" * 32 + "1" + "]" * 32)
    for number in ("NaN", "-Infinity", "1e999"):
        with pytest.raises(ValueError):
            json_input.parse_json(number)


@pytest.mark.parametrize(("players", "limit"), [(["Ana"] * 13, "12"), (["Ana", "a" * 41], "40")])
def test_players(client, players, limit):
    response = client.post("/api/tables", json={"game": "locke", "players": players})
    assert response.status_code == 422 and limit in response.json["error"]


@pytest.mark.parametrize("version", [0, 1], ids=["stale", "current"])
@pytest.mark.parametrize("drafts", [[["round-ended", {}]] * 51, [["undo", {"target": "e1"}]] * 2])
def test_one_write_holds_only_a_few_events(table, drafts, version):
    table.add("died", player="p1")
    phone, home = table.phone()
    response = phone.post(f"{home}/events", data={"version": version, "event": json.dumps(drafts)})
    assert response.status_code == 422 and "50 anotaciones" in response.text and table.read()["version"] == 1


@pytest.mark.parametrize("rate", ["new-table", "table-write", "link", "imported-megabytes", "sign-in"])
def test_a_rate_holds_for_each_address(client, table, monkeypatch, rate):
    export = table.call("GET", "/export").data
    client.get("/desk/sign-in")
    with client.session_transaction("/desk") as session:
        token = session["csrf"]
    act = {
        "new-table": lambda: client.post("/api/tables", json={"game": "nemesis", "players": ["Ana"]}),
        "table-write": lambda: table.post("house-ruling", text="a"),
        "link": lambda: client.post("/join", data={"link": table.tokens["table"]}),
        "imported-megabytes": lambda: client.post("/api/tables/import", data=export + b" " * MB),
        "sign-in": lambda: client.post("/desk/sign-in", data={"name": next(names), "csrf": token}),
    }[rate]
    names = iter("abcd")
    monkeypatch.setitem(RATES, rate, parse("2 per day"))
    replies = [act() for _ in range(3)]
    assert [reply.status_code == 429 for reply in replies] == [False, False, True] and replies[2].headers["Retry-After"]
    client.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    assert act().status_code != 429


TOO_COMPLEX = {
    "quotes": "> " * 3000 + "word",
    "lists": "text\n\n" + "1. - " * 1000 + "word",
    "indented": "".join("\t" * level + "- word\n" for level in range(40)),
    "links": "[word](nemesis/pods) " * 500,
    "open links": "[word](" * 2000,
    "cells": "|word" * 300 + "\n" + "|-" * 300 + "\n" + "|\n" * 300,
}


@pytest.mark.parametrize("text", TOO_COMPLEX.values(), ids=TOO_COMPLEX)
def test_markdown_beyond_the_limits_keeps_its_words_and_no_markup(text):
    html = markup.to_html(f"{text}<i>")
    assert "word" in html and set(re.findall(r"</?(\w+)", html)) == {"p"}


def test_markdown_beyond_the_limits_is_previewed_but_not_saved(open_client):
    desk = Desk(open_client().application)
    for text in [*TOO_COMPLEX.values(), "a" * 20_001]:
        assert desk.post(f"/desk/preview/es/{PASSAGE}", text=text).status_code == 200
        assert desk.save("es", PASSAGE, text=text).status_code == 422


def workbook(*cells):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for cell in cells:
        sheet = book.create_sheet()
        sheet.append(["id", "target"])
        sheet[cell] = "x"
    book.save(stream)
    return stream.getvalue()


def test_a_workbook_is_measured_unpacked():
    stream = io.BytesIO(workbook("A2"))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive, archive.open("xl/more.xml", "w") as member:
        for _ in range(xlsx_file.MOST_UNPACKED // MB):
            member.write(bytes(MB))
    with pytest.raises(UserError, match="exchange-unpacked"):
        translation_files.read_file("a.xlsx", stream.getvalue(), "ja")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", b"id,target\n" + b"a,b\n" * 11),
        ("a.po", b'\nmsgid "a"\nmsgstr "b"\n' * 11),
        ("a.xlsx", workbook("A6", "A6")),
    ],
    ids=["csv", "po", "xlsx"],
)
def test_rows_are_limited_in_every_format(monkeypatch, name, data):
    assert translation_files.read_file(name, data, "ja").rows
    monkeypatch.setattr(rows, "MOST_ROWS", 10)
    with pytest.raises(UserError, match="exchange-rows"):
        translation_files.read_file(name, data, "ja")
