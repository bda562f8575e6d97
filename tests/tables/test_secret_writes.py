"""No reply to a write depends on what the link cannot see."""

import json

import pytest

from tests.tables.table import Table


def test_the_id_of_an_unseen_event_is_as_good_as_any(client):
    table = Table(client, "locke", 3, referee=False)
    table.add("identity", "p2", id="same", player="p2", character="elmi")
    table.add("identity", "p3", id="same", player="p3", character="nia")
    table.add("died", "p1", id="same", player="p3")
    assert table.state("p3", "p2")["state"] == "dead"

    table.add("undo", "p2", target="same")
    assert "character" not in table.state("p2", "p2") and table.state("p3", "p2")["state"] == "dead"
    table.add("undo", "p3", target="same", secret_of=None)
    assert table.state("p3", "p3")["character"] == "nia" and table.state("p3", "p1")["state"] == "normal"


def test_events_that_share_an_id_survive_an_export(client, locke):
    for seat, character in (("p1", "elmi"), ("p2", "nia")):
        locke.add("identity", seat, id="same", player=seat, character=character)
    locke.add("died", id="same", player="p3")
    locke.add("undo", target="same", secret_of="p2")
    copy = Table(client, created=client.post("/api/tables/import", json=locke.call("GET", "/export").json).json)
    assert copy.read() == locke.read()
    assert "elmi" in json.dumps(copy.state("p1")) and "character" not in copy.state("p2")


def test_a_forms_event_id_cannot_be_worked_out_from_the_form(client):
    ids = set()
    for _ in range(2):
        table = Table(client, "locke", 3, referee=False)
        phone, home = table.phone("p2")
        identity = json.dumps([["identity", {"player": "p2", "character": "elmi"}]])
        phone.post(f"{home}/events", data={"event": identity, "version": 0})
        ids.add(table.read("p2")["events"][0]["id"])
    assert len(ids) == 2


@pytest.mark.parametrize(
    ("question", "about", "facts"),
    [
        ("winning", {"player": "p1"}, {"ending": "declaration"}),
        ("rejection", {"declarer": "p1", "rejecter": "p2"}, {"declarer_reveals": True}),
    ],
)
def test_a_ruling_that_rests_on_a_tables_secret_is_private_in_the_api(locke, question, about, facts):
    locke.add("identity", player="p1", character="nia")
    assert locke.ask(question, about, **facts)["private"]
