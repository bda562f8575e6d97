"""A game from its adding to its removal, on a server that runs throughout."""

import base64
import gzip
import io
import json
import re
from datetime import date

from judge.club_games.files import read_path
from judge.games.catalogue import Catalogue
from judge.offline.bundle_cache import build_apart
from tests.support.books import BOOKS
from tests.support.club_game import GameFolder
from tests.support.desk import Desk, text_of
from tests.support.table import Table

LAMP, ANA = "torre/turn/lamp", {"player": "p1"}
MODEL = "modelo de IA"


def upload(desk, data):
    return desk.submit("/desk/games", file=(io.BytesIO(data), "torre.zip"))


def played(client):
    table = Table(client, "torre", 3, club_log=True)
    table.add("set", subject="table", fact="storm", value=True)
    table.add("set", subject="p1", fact="oil", value=2)
    table.add("set", "p1", subject="p1", fact="smuggler", value=True)
    return table


def crawl(client, *starts):
    """Every page that can be reached from these. None may fail or show a bare key."""
    waiting, seen = list(starts), set()
    while waiting:
        path = waiting.pop()
        page = client.get(path)
        assert page.status_code < 500, path
        if page.mimetype == "text/html":
            assert path.startswith("/desk") or not re.search(r"torre:\w+\.", text_of(page)), path
            links = set(re.findall(r'href="(/(?!static|offline|desk/edit/\w+/(?!torre))[^"?#]*)', page.text)) - seen
            seen |= links
            waiting += links
    return seen


def test_it_is_read_searched_and_asked_at_once(add, game, client, run):
    assert client.get("/api/search?q=contrabandista").json["results"] == []
    add(game)
    assert client.get("/api/search?q=contrabandista").json["results"][0]["game"] == "torre"
    ruling = client.post("/api/checks/torre/light", json={"facts": {"oil": 0}}).json
    assert ruling["outcome"] == "forbidden" and ruling["steps"][0]["cites"] == [LAMP]
    asked = json.loads(run("ask", "Tengo 2 de aceite, ¿puedo encender la lámpara?", "--json").out)
    assert '"torre/light"' in json.dumps(asked) and '"oil": 2' in json.dumps(asked)
    listed = json.loads(run("games", "list", "--json").out)["games"]
    assert [(one["id"], one["origin"], one["version"]) for one in listed] == [
        ("faro", "shipped", None),
        ("torre", "added", "1.0"),
    ]
    assert {"/rules/torre/turn", "/checks/torre/light", "/tables/new/torre"} <= crawl(client, "/", "/api/openapi.json")


def test_each_text_is_credited_to_its_own_source(add, game, client, run):
    def footer(path):
        return re.search("<footer>(.*)</footer>", client.get(path).text)[1]

    ours = footer("/")
    game.replace("game.toml", '"Your club"', '"Club Norte"')
    add(game)
    for path in ("/games/torre", f"/rules/{LAMP}", "/checks/torre/light"):
        assert "Club Norte" in footer(path) and MODEL not in client.get(path).text
    assert MODEL in ours and footer("/rules/faro/lamp") == ours
    assert MODEL in footer("/") and "juegos añadidos" in footer("/")
    run("import", BOOKS / "molinos.txt", "--game", "faro", "--lang", "es")
    assert "libro importado" in footer("/rules/faro/book-1/1") and MODEL not in footer("/books/faro/book-1")


def test_an_interpretation_is_its_authors_and_a_source_is_optional(add, game, client, run):
    game.replace("questions/light.toml", 'step = "no-oil"', 'step = "no-oil"\nreading = true')
    game.replace("rules.md", "basis: rulebook\nauthority: rulebook p. 2\n\nEn tu", "\nEn tu")
    game.replace("rules.md", "basis: rulebook", "basis: reading")
    add(game)
    pages = ["/checks/torre/light?oil=0", "/rules/torre/setup"]
    commands = [("check", "torre/light", "oil=0"), ("explain", "torre/light"), ("show", "torre/setup")]
    for text in [*(text_of(client.get(page)) for page in pages), *(run(*command).out for command in commands)]:
        assert "Interpretación del autor" in text and "Nuestra" not in text and "basis." not in text
    assert "Your club" in run("show", LAMP).out


def test_charts_and_cards_are_drawn(add, game, client):
    game.write("charts/sea.toml", 'passage = "torre/turn"\ndice = 1\ncolumns = ["result"]\nrows = { 1-6 = ["calm"] }')
    game.write("cards.toml", 'passage = "torre/turn"\n[card.lamp]\ncost = 4')
    game.say({"chart.sea.calm": "Mar en calma", "card.cost": "Coste"})
    add(game)
    assert "Mar en calma" in client.get("/rules/torre/turn").text and "Coste 4" in text_of(client.get(f"/rules/{LAMP}"))


def test_a_language_that_the_interface_lacks(add, tmp_path, client, run):
    add(GameFolder(tmp_path / "tour", "torre", "fr"))
    assert "The lamp cannot be lit" in client.get("/checks/torre/light?oil=0&lang=fr").text
    assert '"oil": 2' in run("ask", "I have 2 oil, can I light the lamp?", "--json").out
    table = played(client)
    table.act("/checks/light?about.player=p1", "announce")
    phone, home = table.phone()
    crawl(phone, home)
    run("games", "remove", "torre")
    assert 'hreflang="fr"' not in client.get("/").text and "The lamp cannot be lit" in table.page("/history")


def test_the_plain_table_keeps_facts_and_secrets_and_undoes(add, game, client):
    add(game)
    table = played(client)
    assert table.state("p1", "p1") == {"oil": 2, "smuggler": True} and table.state("p1", "p2") == {"oil": 2}
    assert table.post("set", "p2", subject="p1", fact="smuggler", value=False).status_code == 403
    assert table.ask("light", ANA)["outcome"] == "forbidden" and table.ask("light", ANA, "p2")["outcome"] is None
    table.add("undo", target="e1")
    assert table.ask("light", ANA, storm=False)["outcome"] == "allowed" and table.state("table") == {}
    assert client.post("/api/tables", json={"game": "torre", "players": ["Ana"]}).status_code == 422
    phone, home = table.phone("p1")
    assert f"{home}/subjects/p1/smuggler" in crawl(phone, home)


def test_club_rulings_work_on_it(add, game, client, run):
    game.dispute()
    add(game)
    facts = {"facts": {"oil": 2, "storm": True, "smuggler": True}}
    assert client.post("/api/checks/torre/light", json=facts).json["outcome"] == "forbidden"
    assert run("rulings", "add", LAMP, "Vale una vela.", "--by", "Rosa", "--lang", "es").status == 0
    assert run("rulings", "follow", "torre", "strict=no", "--by", "Rosa").status == 0
    game.replace("game.toml", "1.0", "1.1")
    assert "Decisiones del club: 2" in add(game)
    ruling = client.post("/api/checks/torre/light", json=facts).json
    assert ruling["outcome"] == "allowed" and "Vale una vela." in [one["text"] for one in ruling["club_rulings"]]
    assert played(client).ask("light", ANA)["outcome"] == "allowed"


def test_an_upgrade_is_previewed_and_keeps_edits_and_tables(add, game, client, desk):
    add(game)
    table = played(client)
    assert table.ask("light", ANA)["outcome"] == "forbidden"
    desk.change("es", "torre/setup", "Cada jugador", "Cada farera")
    game.replace("game.toml", "1.0", "2.0")
    game.replace("rules.md", "toma 3", "coge 3")
    game.replace("questions/light.toml", "storm = true,", "storm = true, oil = 1,")
    game.replace("cases/light.toml", "oil=2", "oil=1")
    (game.inside / "faq.md").unlink()

    preview = upload(desk, game.zipped()).location
    page = desk.read(preview)
    assert "La versión 2.0 sustituye a la 1.0" in page and "Ediciones: 1" in page and "Mesas: 1" in page
    assert "Cambia torre/setup es se sigue mostrando" in page and "Se quita torre/faq/borrowing" in page
    assert "Cambia questions/light.toml" in page and LAMP not in page.split("questions/light.toml")[0]
    assert table.ask("light", ANA)["outcome"] == "forbidden"

    assert [desk.submit(preview).location for _ in range(2)] == ["/games/torre"] * 2
    assert table.ask("light", ANA)["outcome"] == "allowed" and table.state("p1")["smuggler"] is True
    assert "Cada farera" in desk.read("/rules/torre/setup") and desk.status("es", "torre/setup") == "upgraded"
    assert "torre/faq/borrowing" not in desk.found("prestado")


def test_a_table_outlives_its_facts_and_questions(add, game, client):
    add(game)
    table = played(client)
    table.act("/checks/light?about.player=p1", "announce")
    for file in ("facts.toml", "questions/light.toml", "cases/light.toml"):
        (game.inside / file).unlink()
    game.write("messages.po", game.read("messages.po").partition('msgid "moment.turn"')[0])
    add(game)
    phone, home = table.phone()
    crawl(phone, home)
    assert "Aceite" in table.page("/history") and "Contrabandista" not in table.page("/history", "p2")


def test_only_a_reviewer_adds_and_only_over_what_was_previewed(add, game, client, desk):
    translator = Desk(client.application, "chiyo", "translator")
    assert translator.post("/desk/games", file=(io.BytesIO(game.zipped()), "torre.zip")).status_code == 403
    preview = upload(desk, game.zipped()).location
    assert translator.post(preview).status_code == 403 and client.get("/games/torre").status_code == 404
    game.replace("game.toml", "1.0", "2.0")
    add(game)
    assert desk.submit(preview).status_code == 409
    assert translator.post("/desk/games/remove", game="torre").status_code == 403
    game.replace("questions/light.toml", "oil = 0", "oil = 9")
    refused = upload(desk, game.zipped())
    assert refused.status_code == 422 and "es/torre/questions/light.toml:7 `oil` nunca vale 9" in text_of(refused)
    assert upload(desk, b"no").status_code == 422 and "Versión 2.0" in desk.read("/games/torre")


def test_a_failure_while_storing_leaves_the_earlier_version(add, game, run, client, monkeypatch):
    def fail():
        raise OSError(28, "No space left on device")

    add(game)
    game.replace("game.toml", "1.0", "2.0")
    monkeypatch.setattr("judge.club_games.collection.stamp", fail)
    assert run("games", "add", game).status == 1 and "Versión 1.0" in client.get("/games/torre").text


def test_after_removal_tables_are_read_and_all_comes_back_with_the_game(add, game, client, desk, run):
    add(game)
    table = played(client)
    table.act("/checks/light?about.player=p1", "announce")
    event = table.add("house-ruling", text="Se repite.", question="light")
    phone, home = table.phone()
    phone.post(f"{home}/propose", data={"event": event})
    desk.change("es", "torre/setup", "Cada jugador", "Cada farera")
    run("rulings", "add", LAMP, "Vale una vela.", "--by", "Rosa", "--lang", "es")
    before = phone.get(f"{home}/export").json

    assert desk.post("/desk/games/remove", game="torre").status_code == 303
    assert client.get("/games/torre").status_code == client.get("/checks/torre/light").status_code == 404
    assert desk.found("contrabandista") == desk.found("farera") == [] and "torre" not in run("games", "list").out
    assert phone.get(f"{home}/export").json == before and table.state("p1", "p2") == {"oil": 2}
    assert "Este juego se ha quitado" in table.page() and "Aceite" in table.page("/history")
    assert table.post("set", subject="p1", fact="oil", value=1).status_code == 404
    assert phone.post(f"{home}/again").status_code == 404
    assert client.post("/api/tables", json={"game": "torre", "players": ["Ana", "Beto"]}).status_code == 404
    crawl(phone, home, f"{home}/checks")
    crawl(desk.client, "/desk")

    add(game)
    table.add("set", subject="p1", fact="oil", value=1)
    assert "Cada farera" in desk.read("/rules/torre/setup") and "Vale una vela." in desk.read(f"/rules/{LAMP}")


def test_an_export_carries_the_desks_work_to_another_club(add, game, desk, run, tmp_path):
    add(game)
    desk.change("es", "torre/setup", "Cada jugador", "Cada farera")
    assert desk.save("ja", "torre:game.title", text="灯台").status_code == 303
    file, other = tmp_path / "out.zip", tmp_path / "other"
    assert run("games", "export", "torre", file, "--as-added").status == 0 and read_path(file) == read_path(game.root)
    assert run("games", "export", "torre", file).status == 0
    assert desk.client.get("/desk/games/torre.zip").data == file.read_bytes()
    add(file, "--data", other)
    assert "Cada farera" in run("show", "torre/setup", "--data", other).out
    assert "灯台" in run("games", "list", "--data", other, "--lang", "ja").out
    assert run("content", "export", tmp_path / "ours").status == 0 and not (tmp_path / "ours").exists()


def test_it_is_in_a_backup(add, game, client, run, tmp_path):
    add(game)
    run("backup", tmp_path / "club.judge")
    run("games", "remove", "torre")
    assert client.get("/checks/torre/light").status_code == 404
    assert run("restore", tmp_path / "club.judge").status == 0
    assert client.get("/checks/torre/light").status_code == 200


def test_books_of_the_same_slug_stay(add, game, client, run):
    run("import", BOOKS / "molinos.txt", "--game", "torre", "--lang", "es")
    assert "Libros importados con este mismo identificador: 1" in add(game)
    assert "/books/torre/book-1" in client.get("/games/torre").text
    run("games", "remove", "torre")
    assert client.get("/rules/torre/book-1/1").status_code == 200 and client.get(f"/rules/{LAMP}").status_code == 404
    crawl(client, "/")


def test_the_servers_offline_edition_has_it(add, game, client):
    add(game)
    html = build_apart(client.application.extensions["directory"].library(), Catalogue(), date.today()).decode()
    data = json.loads(gzip.decompress(base64.b64decode(re.search(r"H4sI[\w+/=]+", html)[0])))
    assert list(data["checks"]) == ["torre/light"] and "juegos añadidos" in data["languages"]["es"]["footer"]
