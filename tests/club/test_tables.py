"""What a table hears from the club, and what the club hears from it."""

import csv
import html
import io
import re
from datetime import date

from tests.support.desk import Desk, hidden_fields, text_of
from tests.support.table import Table

TIE = {"own_initiative": 7, "rival_initiative": 7}
TIE_PAGE = "/checks/initiative?own_initiative=7&rival_initiative=7"
NEW = "/desk/rulings/new/locke"


def rule(table, text="Se repite la tirada.", role="referee"):
    return table.add("house-ruling", role, text=text, question="initiative")


def send(table, event, role="referee"):
    phone, home = table.phone(role)
    return phone.post(f"{home}/propose", data={"event": event})


def log(desk, query=""):
    return list(csv.DictReader(io.StringIO(desk.client.get(f"/desk/log.csv?{query}").data.decode("utf-8-sig"))))


def test_open_tables_of_that_game_are_told_until_each_phone_has_seen_it(client, rulings, publish):
    publish("locke/initiative", "De antes.")
    table, other_game = Table(client, "locke", 4), Table(client, "nemesis", 4)
    phone, home = table.phone("p1")
    pulse, read = phone.get(f"{home}/pulse").headers["ETag"], table.call("GET")
    assert "club-news" not in table.page() and read.json["club_rulings"] == []

    ruling = publish("locke/initiative", "Recién hecha.")
    assert phone.get(f"{home}/pulse", headers={"If-None-Match": pulse}).status_code == 200
    fresh = table.call("GET", headers={"If-None-Match": read.headers["ETag"]}).json
    assert [each["id"] for each in fresh["club_rulings"]] == [ruling] and fresh["version"] == read.json["version"]
    assert "Recién hecha." not in other_game.page()
    page = phone.get(home).text
    assert "Recién hecha." in page and "De antes." not in page
    phone.post(f"{home}/news", data={"serial": re.search(r'name="serial" value="(\d+)"', page)[1]})
    assert "club-news" not in phone.get(home).text and "club-news" in table.page(role="table")

    rulings("amend", ruling, "Recién hecha, sí.", "--by", "Rosa", "--minor")
    assert "club-news" not in phone.get(home).text
    rulings("amend", ruling, "Cambiada.", "--by", "Rosa")
    assert "Cambiada." in phone.get(home).text


def test_a_ruling_that_is_sent_in_becomes_the_clubs_with_one_tap_and_only_once(client, desk, translator, rulings):
    table = Table(client, "locke", 4, name="Mesa <3>")
    event = rule(table)
    assert [send(table, event, role).status_code for role in ("p1", "table", "referee", "referee")] == [
        403,
        403,
        303,
        303,
    ]
    assert "Propuesta al club." in table.page()
    assert translator.read("/desk/inbox").count("Se repite la tirada.") == 1 and "Mesa <3>" in desk.read("/desk/inbox")

    luis = Desk(client.application, "luis")
    forms = [hidden_fields(each.client.get("/desk/inbox")) | {"lang": "es"} for each in (desk, luis)]
    assert translator.post("/desk/inbox", dismiss=forms[0]["proposal"]).status_code == 403
    assert desk.client.post(NEW, data=forms[0]).status_code == luis.client.post(NEW, data=forms[1]).status_code == 303
    reworded = luis.client.post(NEW, data=forms[1] | {"text": "Gana el atacante."})
    assert reworded.status_code == 409 and "Gana el atacante.</textarea>" in reworded.text
    [ruling] = rulings("list")["rulings"]
    assert (ruling["text"], ruling["question"], ruling["by"]) == ("Se repite la tirada.", "locke/initiative", "ana")
    assert "Se repite" not in desk.read("/desk/inbox") and "El club la ha adoptado." in table.page()


def test_it_is_sent_as_it_is_recorded_and_leaves_the_inbox_when_retracted_or_dismissed(client, desk):
    table = Table(client, "locke", 4)
    phone, home = table.phone()
    form = {"version": 0, "text": " 振り直します。 ", "question": "initiative", "send": "on"}
    assert [phone.post(f"{home}/house-ruling", data=form).status_code for _ in range(2)] == [303, 303]
    [proposal] = desk.directory.proposals.waiting()
    assert (proposal.text, proposal.lang) == ("振り直します。", "ja")
    undo = table.add("undo", target=table.read()["events"][0]["id"])
    assert desk.directory.proposals.waiting() == []
    table.add("undo", target=undo)
    assert desk.directory.proposals.waiting() == [proposal]
    desk.post("/desk/inbox", dismiss=proposal.id)
    assert desk.directory.proposals.waiting() == [] and "no la tiene en vigor" in table.page()


def test_a_table_about_to_rule_sees_its_own_earlier_rulings_and_the_clubs(client, publish):
    table = Table(client, "locke", 4)
    rule(table, "Lo de antes.")
    table.add("undo", target=rule(table, "Lo anulado."))
    table.add("house-ruling", text="De otra cosa.", question="prison")
    publish("locke/initiative", "Lo del club.")
    for address in ("/checks/initiative", TIE_PAGE):
        page = table.page(address)
        assert "Lo de antes." in page and "Lo del club." in page and "anulado" not in page and "otra cosa" not in page
    assert page.index("Lo del club.") < page.index("Lo de antes.") < page.index("<textarea")


def test_it_is_above_an_announcement_and_an_objection_and_in_the_report(client, publish):
    table = Table(client, "locke", 4)
    table.add("announced", question="initiative", facts=TIE)
    publish("locke/initiative", "Lo del club.")
    phone, home = table.phone("table")
    phone.post(f"{home}/news", data={"serial": 99})
    screen = phone.get(home).text
    assert "club-news" not in screen and screen.index("Lo del club.") < screen.index("Dictamen:")
    assert "Lo del club." in table.page("/report")

    ship = Table(client, "nemesis", 4, track=["rounds"])
    [*_, rule_cited] = ship.post("hibernated", player="p1").json["objection"]["steps"][-1]["cites"]
    publish(rule_cited, "Aquí se duerme cuando se quiere.")
    phone, home = ship.phone()
    stopped = phone.post(f"{home}/events", data={"version": 0, "event": '[["hibernated", {"player": "p1"}]]'})
    assert stopped.status_code == 422 and "Aquí se duerme cuando se quiere." in stopped.text


def test_the_log_has_the_public_rulings_of_the_tables_that_were_told(client, desk, translator):
    first, second = (Table(client, "locke", 4, club_log=True, name=name) for name in ("=Mesa 1", None))
    untold = Table(client, "locke", 4)
    for table in (first, second, untold):
        table.add("announced", question="initiative", facts=TIE)
    rule(first, "@uno;=dos")
    rule(untold)
    first.add("announced", question="initiative", facts=TIE | {"own_initiative": 8})
    second.add("undo", target=rule(second, "Lo anulado."))
    imported = Table(client, created=client.post("/api/tables/import", data=first.call("GET", "/export").data).json)
    imported.add("house-ruling", id="copy", text="De la copia.")
    assert (imported.read()["name"], imported.read()["club_log"]) == ("=Mesa 1", False)

    rows = log(desk)
    assert [(row["kind"], row["table"][:8]) for row in rows] == [
        ("announced", "'=Mesa 1"),
        ("house-ruling", "'=Mesa 1"),
        ("announced", "Mesa emp"),
        ("announced", "'=Mesa 1"),
    ]
    assert (rows[1]["text"], rows[2]["outcome"]) == ("'@uno;'=dos", "not-covered")
    assert {(row["date"], row["game"], row["question"]) for row in rows} == {
        (str(date.today()), "locke", "locke/initiative")
    }
    assert log(desk, f"day={date.today()}&game=locke&question=locke/initiative") == rows
    assert log(desk, "day=2020-01-01") == log(desk, "game=nemesis") == log(desk, "question=locke/prison") == []
    assert desk.client.get("/desk/log?day=ayer").status_code == 400

    page = desk.client.get("/desk/log")
    assert "2 veces · 2 mesas" in text_of(page) and "@uno;=dos" in html.unescape(page.text)
    everything = page.text + desk.client.get("/desk/log.csv").text
    assert not any(word in everything for word in (first.id, *first.tokens.values(), "Beto"))
    for address in ("/desk/log", "/desk/log.csv"):
        assert (translator.client.get(address).status_code, client.get(address).status_code) == (403, 303)
    first.call("DELETE")
    assert len(log(desk)) == 1


def test_the_log_is_the_same_whatever_the_secrets(client, desk):
    for name, secret_entries in (("liza", 1), ("riot", 3)):
        table = Table(client, "locke", 4, club_log=True, name="Mesa")
        for _ in range(secret_entries - 1):
            table.add("undo", "p1", target=table.add("identity", "p1", player="p1", character="elmi"))
        table.add("identity", "p1", player="p1", character=name)
        facts = {"changed_by": "ability", "same_alignment": True}
        table.add("announced", question="silhouette-change", about={"player": "p1"}, facts=facts)
        assert table.read()["events"][-1]["kind"] == "secret-reasons"
    one, other = (row | {"time": ""} for row in log(desk))
    assert one == other and one["outcome"] == "may-change"


def test_a_table_is_told_at_its_start_and_can_be_named_then_or_later(client, desk):
    assert 'name="club_log" checked' in client.get("/tables/new/locke").text
    form = {"players": "A\nB\nC\nD", "referee": "yes", "name": "Ventana"}
    assert "puede ver" not in client.get(client.post("/tables/new/locke", data=form).location).text
    assert client.post("/tables/new/locke", data=form | {"name": "a" * 41}).status_code == 422
    home = client.post("/tables/new/locke", data=form | {"club_log": "on"}).location
    assert "El club puede ver" in client.get(home).text and "Ventana" in client.get("/tables").text
    client.post(f"{home}/house-ruling", data={"version": 0, "text": "Para siempre.", "keep": "on"})
    client.post(f"{home}/name", data={"name": "Puerta"})
    again = client.post(f"{home}/again").location
    client.post(f"{again}/house-ruling", data={"version": 1, "text": "De la segunda."})
    assert [(row["table"], row["text"]) for row in log(desk)] == [
        ("Puerta", "De la segunda."),
        ("Puerta", "Para siempre."),
    ]
    phone, seat = Table(client, "locke", 4).phone("p1")
    assert phone.post(f"{seat}/name", data={"name": "Mía"}).status_code == 403
