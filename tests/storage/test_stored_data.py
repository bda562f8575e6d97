"""What users stored with an earlier release opens whole."""

import html
import json
import re
import shutil

import pytest

from judge.tables.setup import Setup
from tests.support import FIXTURES, GAMES
from tests.support.books import parse
from tests.support.desk import Desk
from tests.support.made_game import Form
from tests.support.table import Table

FORMATS = sorted(file.parent for file in FIXTURES.glob("stored/*/expected.json"))
BOOK_PASSAGE = "faro/book-1/1"
# Entries that every sample holds without their words.
WORDED_THEN = {
    "ja": ["Dr.ウォンのESPレベル（カードの値）：3。", "Dr.ウォンの「半数」：本人を除いて数える。"],
    "es": ["Nivel ESP impreso de Dr. Wong", "La mitad de Dr. Wong: Se calcula sin contarlo a él."],
    "en": ["ESP level on the card of Dr. Wong", 'Dr. Wong\'s "half": Leaving him out.'],
}
FLAGGED_THEN = {"1": 0, "2": 0, "3": 1, "4": 1, "5": 1, "6": 1, "7": 1}
"""From the third on, a seat changes its secret card."""


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def sample(request):
    return request.param


@pytest.fixture
def expected(sample):
    return json.loads((sample / "expected.json").read_bytes())


@pytest.fixture(params=["data directory", "backup"])
def reopened(request, sample, data_dir, judge, open_client):
    if request.param == "backup":
        assert judge("restore", sample / "backup.judge").status == 0
    else:
        shutil.copy(sample / "judge.sqlite", data_dir)
    return open_client()


def as_far_as(found, known):
    """Leaves out the fields that a later release has added."""
    if isinstance(known, dict) and isinstance(found, dict):
        return {name: as_far_as(value, known[name]) for name, value in found.items() if name in known}
    if isinstance(known, list) and isinstance(found, list) and len(found) == len(known):
        return list(map(as_far_as, found, known))
    return found


def assert_sees(client, table_id, token, known):
    found = client.get(f"/api/tables/{table_id}", headers={"Authorization": f"Bearer {token}"}).json
    # The facts that no `set` event takes are internal.
    kept = Setup.from_json(GAMES, known).first_state()
    state = {
        subject: {name: value for name, value in facts.items() if name in kept.keeps[kept.kinds[subject]]}
        for subject, facts in known["state"].items()
        if subject in kept.kinds
    }
    # Which events are obsolete is for today's rules to say.
    events = [{name: value for name, value in event.items() if name != "obsolete"} for event in known["events"]]
    known = known | {"events": events, "state": {subject: facts for subject, facts in state.items() if facts}}
    assert as_far_as(found, known) == known


def test_no_format_has_gone_missing():
    assert [folder.name for folder in FORMATS] == ["1", "2", "3", "4", "5", "6", "7"]


def test_tables_open_through_their_links_and_phones(reopened, expected):
    for table in expected["tables"].values():
        for link in table["links"].values():
            assert_sees(reopened, table["id"], link["token"], link["sees"])
    for name, value in expected["phone"]["cookies"].items():
        reopened.set_cookie(name, value)
    for page in ("", "/history", "/report"):
        assert "Chiyo" in reopened.get(expected["phone"]["page"] + page).text


def test_old_entries_keep_their_words_and_need_no_review(reopened, sample, expected):
    stored = expected["tables"]["locke"]
    imported = reopened.post("/api/tables/import", data=(sample / "locke.json").read_bytes()).json
    for token in (stored["links"]["referee"]["token"], imported["referee_token"]):
        home = reopened.post("/join", data={"link": f"http://laptop/join#{token}"}).location
        for lang, lines in WORDED_THEN.items():
            history = html.unescape(reopened.get(f"{home}/history?lang={lang}").text)
            assert [line for line in lines if line not in history] == []
        flagged = reopened.get(f"{home}/history?flagged=1").text
        assert flagged.count('<p class="line">') == FLAGGED_THEN[sample.name]


def test_books_edits_and_accounts_are_all_there(reopened, expected):
    accounts = reopened.application.extensions["directory"].accounts
    assert [accounts.find(name).role for name in ("ana", "千代")] == ["reviewer", "translator"]
    desk = Desk(reopened.application, "千代")
    for text in expected["texts"]:
        unit = desk.unit(text["lang"], text["id"])
        assert (unit.title, unit.text) == (text["title"], text["text"])
    assert BOOK_PASSAGE in desk.found("灯台のルール")
    assert desk.status("ja", BOOK_PASSAGE) == "approved"
    assert "初訳" in desk.read(f"/desk/history/ja/{BOOK_PASSAGE}")
    assert "Nota de ejemplo" in desk.read(f"/desk/edit/ja/{BOOK_PASSAGE}")
    assert "Aviso de ejemplo" in desk.read("/desk/inbox")


def test_a_clubs_rulings_and_what_its_tables_told_it_are_all_there(reopened, expected, judge):
    club = expected.get("club", {"rulings": [], "log": [], "inbox": []})
    rulings = json.loads(judge("rulings", "list", "--lang", "ja", "--json").out)["rulings"]
    assert as_far_as(rulings, club["rulings"]) == club["rulings"]
    directory = reopened.application.extensions["directory"]
    assert [proposal.text for proposal in directory.proposals.waiting()] == club["inbox"]
    # This table was never told that the club can see its rulings.
    stored = expected["tables"]["locke"]
    tokens = {"referee_token": stored["links"]["referee"]["token"], "table_token": "", "seat_tokens": {}}
    Table(reopened, created={"id": stored["id"], **tokens}).add("house-ruling", id="late", text="Sin avisar")
    assert [[ruling.table_name, ruling.question] for ruling in directory.club_log.read()] == club["log"]
    if table := club.get("table"):
        assert_sees(reopened, table["id"], table["token"], table["sees"])


@pytest.mark.parametrize("sample", [FIXTURES / "stored/5"], ids=["5"])
def test_a_books_corrections_pages_and_pictures_are_all_there(reopened, expected):
    directory = reopened.application.extensions["directory"]
    corrected, printed = (directory.library().books[expected["books"][name]] for name in ("corrected", "printed"))
    assert [[one.id, one.heading, one.parent] for one in corrected.passages] == expected["books"]["outline"]
    assert corrected.joined == {f"{corrected.id}/4": f"{corrected.id}/3"}
    [edition] = directory.books.add([parse(expected["books"]["text"] + " Y nada más.", "costa.txt")], corrected.game)
    assert (len(edition.changed), edition.added, edition.removed, edition.lost_corrections) == (1, [], [], [])

    assert directory.originals.pdf(printed).startswith(b"%PDF")
    assert (printed.facsimile.page(2).label, printed.facsimile.page(2).is_doubtful) == ("12", True)
    page = reopened.get(f"/rules/{printed.passages[1].id}").text
    [picture] = re.findall(r'src="(/originals/[^"]*)"', page)
    assert "data:image/" in page and reopened.get(picture).status_code == 200


@pytest.mark.parametrize("sample", [FIXTURES / "stored/6"], ids=["6"])
def test_added_games_and_their_tables_are_all_there(reopened, expected, judge, sample):
    for table in expected["added"].values():
        found = reopened.get(f"/api/tables/{table['id']}", headers={"Authorization": f"Bearer {table['token']}"}).json
        assert as_far_as(found, table["sees"]) == table["sees"]
    assert reopened.post("/api/checks/torre/light", json={"facts": {"oil": 0}}).json["outcome"] == "forbidden"
    assert reopened.get("/games/toudai").status_code == 404
    assert "sin ninguna diferencia" in judge("games", "add", sample / "torre.zip").out


@pytest.mark.parametrize("sample", [FIXTURES / "stored/7"], ids=["7"])
def test_a_game_made_at_the_desk_is_all_there(reopened, judge, sample):
    verdict = reopened.get("/checks/ferry/can-i-cross?fog=yes&lantern=no&lang=es").text
    assert "You cannot cross" in verdict and "La barca: 2.3" in verdict
    assert "Can I borrow a lantern?" in reopened.get("/rules/ferry/book-1/6").text
    form = Form(Desk(reopened.application).client, "/desk/make/ferry/questions/can-i-cross")
    assert form.value("row-1.reason") == "In fog you need a lantern."
    assert judge("games", "check", sample / "ferry.zip").status == 0


def test_an_exported_game_keeps_the_clubs_readings(client):
    created = client.post("/api/tables/import", data=(FIXTURES / "stored/4/club.json").read_bytes()).json
    table = Table(client, created=created).read()
    assert (table["name"], table["state"]["house"], table["club_log"]) == ("Mesa 2", {"edition": "summary"}, False)


def test_exported_tables_import(client, sample, expected):
    for game, table in expected["tables"].items():
        created = client.post("/api/tables/import", data=(sample / f"{game}.json").read_bytes()).json
        tokens = {"referee": created["referee_token"], "table": created["table_token"], **created["seat_tokens"]}
        for role, link in table["links"].items():
            assert_sees(client, created["id"], tokens[role], link["sees"])


@pytest.mark.parametrize(("name", "game"), [("locke-tracking", "locke"), ("nemesis-cards", "nemesis")])
def test_a_table_that_tracks_everything_imports(client, name, game):
    folder = FIXTURES / "stored" / name
    created = client.post("/api/tables/import", data=(folder / f"{game}.json").read_bytes()).json
    tokens = {"referee": created["referee_token"], "table": created["table_token"]}
    for role, sees in json.loads((folder / "sees.json").read_bytes()).items():
        assert_sees(client, created["id"], tokens[role], sees)
    home = client.post("/join", data={"link": f"http://laptop/join#{tokens['referee']}"}).location
    assert '<p class="line">' not in client.get(f"{home}/history?flagged=1").text


def test_exported_translations_import(sample, data_dir, judge):
    shutil.copy(sample / "judge.sqlite", data_dir)
    for name in ("faro.po", "faro.csv", "faro.xlsx"):
        result = json.loads(judge("translations", "import", sample / name, "--lang", "ja", "--json").out)
        assert result == {"changed": 0, "unchanged": 20, "conflicts": [], "unmatched": []}
