"""Who may see and write what."""

import html
import json
import re

import pytest

from tests.support.table import Table

ELMI = {"declarer": "p1", "rejecter": "p2"}


def play(client, characters, slips):
    """The same public game, over different secrets."""
    table = Table(client, "locke", 5, track=["turns"])
    for player, character in characters.items():
        table.add("identity", id=f"secret-{player}", player=player, character=character)
    for number in range(slips):
        table.add("identity", "p3", id=f"slip{number}", player="p3", character="rag")
        table.add("undo", "p3", id=f"unslip{number}", target=f"slip{number}")
        table.add("set", "p3", id=f"memo{number}", subject="p3", fact="character", value=characters.get("p3"))
    table.add("died", id="a", player="p4", by="p1")
    table.add("died", id="b", player="p3", by="p1")
    table.add("saw", id="c", viewer="p1", player="p4")
    table.add("transformed", id="d", player="p4")
    table.add("declared", id="e", player="p1")
    table.add("rejected", id="f", player="p2")
    table.add("announced", id="g", question="rejection", about=ELMI, facts={"declarer_reveals": False})
    return table


def everything_seen(table, role):
    """Each reply of the API, and each page that can be reached from the table's screen."""
    seen = [table.call("GET", role=role).headers["ETag"], table.read(role), table.call("GET", "/export", role).json]
    for facts in [{}, {"declarer_reveals": True}, {"declarer_reveals": None}, {"declarer_character": "stroheim-s"}]:
        seen += [table.ask("rejection", ELMI, role, **facts)]
    seen += [table.ask(question, {"player": "p1"}, role) for question in ("winning", "level-check", "office-check")]
    for target in ("secret-p1", "slip0"):
        seen += [table.post("undo", role, id="x", target=target).json]

    browser, home = table.phone(role)
    pages, waiting = {}, [home, f"{home}/pulse"]
    while waiting and len(pages) < 60:
        url = waiting.pop(0)
        if url not in pages and not url.endswith("/links"):
            response = browser.get(url, follow_redirects=True)
            assert response.status_code == 200, url
            pages[url] = [response.request.url, response.text]
            waiting += map(html.unescape, re.findall(f'href="({home}[^"]*)"', response.text))
    text = json.dumps([seen, pages], ensure_ascii=False).replace(table.id, "TABLE")
    text = re.sub(r"(sealed=|/cited/)[\w-]+", lambda found: f"{found[1]}{len(found[0])}", text)
    return re.sub(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?", "DATE", text)


@pytest.mark.parametrize("role", ["table", "p2"])
@pytest.mark.slow
def test_two_games_that_differ_only_in_secrets_look_identical(client, role):
    games = [
        play(client, {"p2": "nia"}, slips=0),
        play(client, {"p1": "elmi", "p2": "nia", "p4": "riot"}, slips=1),
        play(client, {"p1": "stroheim-s", "p2": "nia", "p4": "locke-1"}, slips=2),
        play(client, {"p1": "lord-leon", "p2": "nia", "p5": "liza"}, slips=0),
    ]
    first, *others = [everything_seen(game, role) for game in games]
    assert ("nia" in json.dumps(games[0].read(role)["state"])) == (role == "p2")
    assert all(other == first for other in others)
    assert games[1].read() != games[2].read()


def test_a_poll_tells_of_a_change_and_only_to_a_phone_that_holds_the_link(locke):
    (phone, home), (other_seat, _) = locke.phone("p1"), locke.phone("p2")
    unchanged = {"If-None-Match": phone.get(f"{home}/pulse").headers["ETag"]}
    assert phone.get(f"{home}/pulse", headers=unchanged).status_code == 304
    assert other_seat.get(f"{home}/pulse", headers=unchanged).status_code == 401
    locke.add("died", player="p5")
    assert phone.get(f"{home}/pulse", headers=unchanged).status_code == 200


def test_a_seat_gets_private_rulings_from_its_own_secrets(locke):
    for player in ("p5", "p6", "p7"):
        locke.add("died", player=player)
    locke.add("identity", "p1", player="p1", character="elmi")
    assert locke.ask("rejection", ELMI, "p1", declarer_reveals=True)["outcome"] == "nullified"
    assert locke.ask("rejection", ELMI, "p2", declarer_reveals=True)["needs"] == ["declarer_character"]


@pytest.mark.parametrize("character", ["elmi", "nia"])
def test_the_referees_screen_asks_every_declarer_whether_they_reveal(locke, character):
    locke.add("identity", player="p1", character=character)
    assert "¿Revela el declarante" in locke.page("/checks/rejection?about.declarer=p1&about.rejecter=p2")


def test_reasons_that_rest_on_a_secret_are_announced_to_nobody_else(locke):
    locke.add("identity", player="p1", character="nia")
    locke.add("announced", question="rejection", about=ELMI, facts={"declarer_reveals": None})
    assert "Nia" in locke.page("/history")
    public = locke.page("/history", "table")
    assert "Dictamen: El rechazo vale." in public and "Nia" not in public


@pytest.mark.parametrize(
    "check",
    [
        "winning?about.player=p1&ending=declaration",
        "rejection?about.declarer=p1&about.rejecter=p2&declarer_reveals=yes",
    ],
)
def test_a_what_if_does_not_uncover_an_identity(locke, check):
    locke.add("identity", player="p1", character="nia")
    # A sealed address is random letters, and may have any three.
    page = re.sub(r"gAAAA[\w-]+", "", locke.page(f"/checks/{check}"))
    assert "Nia" in page and "Nia" not in re.sub(r'(?s)<details class="secret">.*?</details>', "", page)


def test_undo_takes_back_an_announced_ruling_with_its_secret_reasons(locke):
    def press(label):
        [event] = re.findall(rf'name="event" value="([^"]*)">{label}:', referee.get(home).text)
        referee.post(f"{home}/events", data={"event": html.unescape(event), "version": locke.read()["version"]})
        return [event["retracted"] for event in locke.read()["events"][1:3]], locke.read("table")["events"][0]

    locke.add("identity", player="p1", character="nia")
    locke.add("announced", question="rejection", about=ELMI, facts={"declarer_reveals": None})
    referee, home = locke.phone()
    retracted, public = press("Deshacer")
    assert retracted == [True, True] and public["retracted"]
    retracted, public = press("Rehacer")
    assert retracted == [False, False] and not public["retracted"]


def test_with_a_referee_seats_write_only_their_own_secrets(locke):
    death = locke.add("died", player="p3")
    assert locke.post("identity", "p1", player="p1", character="nia").status_code == 201
    for role, kind, fields in [
        ("p1", "identity", {"player": "p2", "character": "nia"}),
        ("p1", "set", {"subject": "p2", "fact": "character", "value": "nia"}),
        ("p1", "died", {"player": "p2"}),
        ("p1", "undo", {"target": death}),
        ("table", "died", {"player": "p2"}),
    ]:
        assert locke.post(kind, role, **fields).status_code == 403
    assert locke.call("DELETE", role="p1").status_code == 403


def test_without_a_referee_no_link_sees_all_and_the_history_says_who_wrote(client):
    table = Table(client, "locke", 3, referee=False)
    assert table.tokens["referee"] is None
    table.add("identity", "p1", player="p1", character="elmi")
    table.add("undo", "p3", target=table.add("died", "p2", player="p1"))
    assert [event["author"] for event in table.read("table")["events"]] == ["p2", "p3"]
    assert all("elmi" not in json.dumps(table.read(role)) for role in ("table", "p2", "p3"))
    assert table.tokens["p1"] not in table.page("/links", "p2")


def test_a_token_opens_only_its_own_table_and_role(client, locke, nemesis):
    assert client.get(f"/api/tables/{locke.id}").status_code == 401
    locke.tokens["stranger"] = nemesis.tokens["referee"]
    assert locke.call("GET", role="stranger").status_code == 401
    browser, _ = locke.phone("p1")
    assert browser.get(f"/tables/{locke.id}/referee").status_code == 401
    assert browser.post(f"/tables/{locke.id}/seats", data={"seat": "p2"}).status_code == 401


def test_a_replaced_link_stops_working_on_the_phone_that_had_it(locke):
    player, seat = locke.phone("p1")
    referee, home = locke.phone()
    referee.post(f"{home}/links", data={"role": "p1"})
    assert player.get(seat).status_code == locke.call("GET", role="p1").status_code == 401
    referee.post(f"{home}/links", data={"role": "referee"})
    assert referee.get(home).status_code == 200 and locke.call("GET").status_code == 401


def test_tokens_appear_only_in_fragments(locke):
    browser, home = locke.phone()
    response = browser.get(f"{home}/links")
    assert response.headers["Referrer-Policy"] == "same-origin" and response.cache_control.no_store
    for token in locke.tokens.values():
        assert token not in home and response.text.count(token) == response.text.count(f"#{token}") > 0


@pytest.mark.parametrize("header", [{"Origin": "http://elsewhere.test"}, {"Sec-Fetch-Site": "same-site"}])
def test_a_form_from_another_site_is_refused(locke, header):
    browser, home = locke.phone()
    assert browser.post(f"{home}/delete", headers=header).status_code == 403
    assert browser.post(f"{home}/delete").status_code == 303
    assert locke.call("GET").status_code == 401


def test_names_and_house_rulings_stay_text(client):
    created = client.post("/api/tables", json={"game": "locke", "players": ["<b>$by</b>", '"x" & {{7*7}}']}).json
    table = Table(client, created=created)
    table.add("died", player="p1", by="p2")
    table.add("house-ruling", text="<script>x</script>", keep=True)
    for path in ("", "/history", "/report", "/links", "/new", "/subjects/p1"):
        assert not re.search("<b>\\$|<script>x|49 derrota", table.page(path))
    assert "&#34;x&#34; &amp; {{7*7}} derrota a &lt;b&gt;$by&lt;/b&gt;" in table.page("/history")
