"""The club's choice on a disputed reading."""

import json
from dataclasses import replace

from tests.support import GAMES
from tests.support.desk import text_of
from tests.support.table import Table

TAPE = {"first_item": "chemicals", "second_item": "duct-tape", "ingenuity": False}
FOLLOWS = "the reading that the club has chosen"


def craft(client, **more):
    return client.post("/api/checks/nemesis/craft", json={"facts": TAPE | more, "lang": "en"}).json


def craft_at(table):
    about = {who.name: "p1" for who in GAMES.table("nemesis").binding("craft").about}
    return table.call("POST", "/checks/craft", json={"about": about, "facts": TAPE, "lang": "en"}).json


def follow(rulings, value="tool"):
    return rulings("follow", "nemesis", f"duct_tape_part={value}", "--by", "Rosa")["id"]


def says(reply, words):
    return any(words in step["text"] for step in reply["steps"])


def test_verdicts_follow_it_and_say_so_until_it_is_withdrawn(client, judge, rulings):
    before = craft(client)
    choice = follow(rulings)
    after = craft(client)
    assert (before["outcome"], after["outcome"]) == ("nothing", "flamethrower") and says(after, FOLLOWS)
    assert [(ruling["id"], ruling["lang"]) for ruling in after["club_rulings"]] == [(choice, "en")]
    assert [other["value"] for other in after["alternatives"]] == ["none"]
    page = text_of(client.get("/checks/nemesis/craft", query_string=TAPE | {"lang": "en"}))
    assert "The verdict below follows this reading." in page and FOLLOWS in page
    arguments = [f"{name}={value}" for name, value in TAPE.items()]
    assert json.loads(judge("check", "nemesis/craft", *arguments, "--json", "--lang", "en").out) == after

    otherwise = craft(client, duct_tape_part="none")
    assert otherwise["outcome"] == "nothing" and not says(otherwise, FOLLOWS)
    assert "another reading." in text_of(
        client.get("/checks/nemesis/craft", query_string=TAPE | {"duct_tape_part": "none"})
    )
    beside_the_point = craft(client, second_item="tools")
    assert not says(beside_the_point, FOLLOWS) and beside_the_point["club_rulings"] == []

    judge("rulings", "withdraw", choice)
    assert craft(client) == before


def test_it_says_so_too_where_only_the_reasons_differ(client, rulings):
    rulings("follow", "nemesis", "edition=summary", "--by", "Rosa")
    facts = {"by_hand": "locked", "anyone_died": False, "self_destruct": "off"}
    reply = client.post("/api/checks/nemesis/pod-unlock", json={"facts": facts, "lang": "en"}).json
    assert reply["alternatives"] == [] and says(reply, FOLLOWS) and len(reply["club_rulings"]) == 1


def test_search_offers_a_question_once_whatever_the_club_follows(client, rulings):
    before = text_of(client.get("/search?q=desbloqueo+de+cápsulas"))
    rulings("follow", "nemesis", "edition=summary", "--by", "Rosa")
    title = client.application.extensions["directory"].library().source("nemesis:pod-unlock.title").text
    assert text_of(client.get("/search?q=desbloqueo+de+cápsulas")).count(title) == before.count(title) > 0


def test_a_new_choice_takes_the_place_of_the_last_and_the_desk_can_take_it_back(client, desk, rulings):
    assert follow(rulings) == follow(rulings)
    page = "/desk/rulings/readings/nemesis"
    assert desk.submit(page, fact="duct_tape_part", value="none").status_code == 303
    assert [ruling["reading"] for ruling in rulings("list")["rulings"]] == [{"fact": "duct_tape_part", "value": "none"}]
    assert says(craft(client), FOLLOWS)
    assert desk.submit(page, fact="duct_tape_part", value="glue").status_code == 422
    desk.submit(page, fact="duct_tape_part", value="")
    assert rulings("list") == {"rulings": []}


def test_a_game_keeps_the_readings_that_it_began_with(client, judge, rulings):
    earlier = Table(client, "nemesis", 4)
    choice = follow(rulings)
    later = Table(client, "nemesis", 4)
    assert craft_at(earlier)["outcome"] == "nothing" and "sigue con la lectura que tenía" in earlier.page()
    assert craft_at(later)["outcome"] == "flamethrower" and says(craft_at(later), FOLLOWS)
    assert later.read()["version"] == 0

    def copy_of(table):
        return Table(client, created=client.post("/api/tables/import", data=table.call("GET", "/export").data).json)

    assert craft_at(copy_of(earlier))["outcome"] == "nothing"
    phone, home = earlier.phone()
    again = phone.post(f"{home}/again").location
    assert (
        "Flamethrower"
        in text_of(phone.get(f"{again}/checks/craft", query_string=TAPE | {"lang": "en"})).split("Why")[0]
    )

    judge("rulings", "withdraw", choice)
    for table in (later, copy_of(later)):
        assert craft_at(table)["outcome"] == "flamethrower" and says(craft_at(table), "when this game began")


def test_a_table_may_choose_otherwise_and_go_back(client, rulings):
    follow(rulings)
    table = Table(client, "nemesis", 4, house_rules={"duct_tape_part": "none"})
    assert craft_at(table)["outcome"] == "nothing" and not says(craft_at(table), FOLLOWS)
    table.add("set", subject="house", fact="duct_tape_part", value=None)
    assert craft_at(table)["outcome"] == "flamethrower"


def test_an_export_with_damaged_readings_is_refused_and_one_that_is_gone_is_ignored(client):
    export = Table(client, "nemesis", 4).call("GET", "/export").json
    for readings in ([], {"edition": {}}, {"edition": "\ud800"}, {"edition": "a" * 20_000}):
        assert client.post("/api/tables/import", json=export | {"club_readings": readings}).status_code == 422
    created = client.post("/api/tables/import", json=export | {"club_readings": {"duct_tape_part": "glue", "gone": 1}})
    assert craft_at(Table(client, created=created.json))["outcome"] == "nothing"


def test_a_choice_lapses_when_a_release_no_longer_has_the_dispute(open_client, rulings):
    follow(rulings)
    without = replace(GAMES, questions={key: each for key, each in GAMES.questions.items() if key != "nemesis/craft"})
    assert "data-club-ruling" not in open_client(games=without).get("/games/nemesis/rulings").text
