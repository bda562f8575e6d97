"""Asking in words with the shipped cues: the API, the command, the search page and a table."""

import html
import json
import re

import pytest

from tests.conftest import GAMES
from tests.support.desk import Desk, text_of
from tests.support.table import Table

ELMI = "7人で3人死んでてエルミが勝利宣言、拒否できる？"
WOUNDS = "tengo 2 graves y 2 leves y me hacen 2 leves, ¿muero?"


def ask(client, text, **more):
    return client.post("/api/ask", json={"q": text, **more}).json


def offered(page):
    return re.findall(r'data-offer="([^"]+)"', page.text)


def confirm(browser, page, **changes):
    """Sends the first offer's form as it stands."""
    action, form = re.search(r'<form method="post" action="([^"]*/confirm)"(.*?)</form>', page.text, re.DOTALL).groups()
    chosen = re.findall(r'<select name="([^"]+)".*?value="([^"]+)" selected', form, re.DOTALL)
    ticked = re.findall(r'name="([^"]+)" value="([^"]+)" (?:checked|min)', form)
    return browser.post(html.unescape(action), data=dict(chosen + ticked) | changes, follow_redirects=True)


def test_every_listed_question_has_cues_in_every_language(content):
    listed = [question for question in GAMES.questions.values() if question.moment]
    assert all((question.message("cues"), lang) in content.units for question in listed for lang in content.languages)


def test_the_api_gives_facts_with_their_words_and_no_verdict(client):
    reply = ask(client, ELMI, lang="en")
    best = reply["candidates"][0]
    assert reply["confident"] and len(reply["candidates"]) <= 3
    assert set(best) == {"question", "title", "facts", "because"} and best["question"] == "locke/rejection"
    assert best["facts"] == {"players": 7, "dead": 3, "declarer_character": "elmi"}
    assert best["because"].keys() == best["facts"].keys() and all(words in ELMI for words in best["because"].values())
    assert best["title"].startswith("Does this rejection")


def test_a_sentence_need_not_be_in_the_readers_language(client):
    best = ask(client, WOUNDS, lang="ja")["candidates"][0]
    ruling = client.post(f"/api/checks/{best['question']}", json={"facts": best["facts"]}).json
    assert best["facts"] == {"serious_wounds": 2, "light_wounds": 2, "wound": "2-light"}
    assert ruling["status"] == "decided"


def test_a_game_keeps_the_offers_to_its_questions(client):
    assert all(one["question"].startswith("locke/") for one in ask(client, WOUNDS, game="locke")["candidates"])


@pytest.mark.parametrize("text", ["receta de tortilla de patatas", "明日の天気は？", "?!", "noise roll in Aftermath"])
def test_nothing_is_offered_for_another_subject(client, text):
    assert ask(client, text) == {"candidates": [], "confident": False}


def test_a_card_that_is_named_like_an_expansion_is_ours(client):
    assert ask(client, "ライフルに拡張マガジンを付けたら弾は何発？")["confident"]
    assert not ask(client, "拡張でライフルの弾は何発？")["confident"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 400),
        ({"q": 7}, 400),
        ({"q": "x" * 501}, 400),
        ({"q": "x", "facts": {}}, 400),
        ({"q": "x", "game": "go"}, 404),
    ],
)
def test_a_bad_request_is_refused(client, body, status):
    response = client.post("/api/ask", json=body)
    assert response.status_code == status and response.json["error"]


def test_the_command_gives_what_the_api_does_and_a_command_that_rules(judge, client):
    assert json.loads(judge("ask", WOUNDS, "--json").out) == ask(client, WOUNDS, lang="es")
    command = re.search(r"judge (check nemesis/wound .*)", judge("ask", *WOUNDS.split()).out)[1]
    assert json.loads(judge(*command.split(), "--json").out)["status"] == "decided"


def test_there_is_no_verdict_before_the_chips_are_confirmed(client):
    page = client.get("/search", query_string={"q": WOUNDS})
    assert offered(page)[0] == "nemesis/wound" and 'class="verdict' not in page.text
    assert page.text.index("data-offer") < page.text.index('class="result"')
    assert 'class="verdict' in confirm(client, page).text


def test_a_chip_can_be_corrected_or_dropped(client):
    page = client.get("/search", query_string={"q": WOUNDS})
    answers = confirm(client, page, light_wounds="0", **{"drop.chip": "serious_wounds"}).request.args
    assert dict(answers) == {"light_wounds": "0", "wound": "2-light"}


def test_an_faq_entry_that_answers_outright_comes_first(client, directory):
    entries = directory.library().of_game("nemesis", "faq", "es")
    pages = [client.get("/search", query_string={"q": entry.title}, follow_redirects=True) for entry in entries[:20]]
    with_offers = [page.text for page in pages if offered(page)]
    assert with_offers and all(text.index('class="result"') < text.index("data-offer") for text in with_offers)


@pytest.mark.parametrize("sentence", [ELMI, "somos 7, creo que Elmi declara victoria, ¿puedo rechazar?"])
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_secret_stays_out_of_the_address_and_the_title(client, app, method, sentence):
    sent = {"query_string" if method == "GET" else "data": {"q": sentence}}
    page = client.open("/search", method=method, follow_redirects=True, **sent)
    assert set(page.request.args) == {"said"} and offered(page)[0] == "locke/rejection"
    addresses = " ".join(re.findall(r'(?:href|action|data-address)="(/search[^"]*|\?[^"]*)"', page.text))
    assert "q=" not in addresses and "<title>Judge</title>" in page.text
    assert "elmi" not in confirm(client, page).request.url
    elsewhere = app.test_client().get(page.request.full_path)
    assert not offered(elsewhere) and "secreto" in elsewhere.text and sentence not in elsewhere.text


def test_the_inbox_lists_no_sentence_that_may_hold_a_secret(open_client, content):
    client = open_client(content.root)
    for text in ("zzyzx bocadillo soy Nagato", "zzyzx bocadillo de atún"):
        client.get("/search", query_string={"q": text})
    missed = client.application.extensions["directory"].inbox.missed_searches()
    assert [search["query"] for search in missed] == ["zzyzx bocadillo de atún"]


def test_typed_text_stays_text(client):
    page = client.post("/search?partial", data={"q": 'tengo <i>2</i> graves "><b>y tengo 2 <u>leves, ¿muero?'})
    assert offered(page) and not re.search("<[ibu]>", page.text)


def say(table, text, role="referee"):
    browser, home = table.phone(role)
    return browser, browser.post(f"{home}/checks?lang=es", data={"q": text}, follow_redirects=True)


def test_at_a_table_names_pick_who_is_meant(locke):
    browser, page = say(locke, "Chiyo declara victoria y Beto rechaza, ¿vale?")
    assert set(page.request.args) == {"said", "lang"}
    asked = confirm(browser, page).request.args
    assert (asked["about.declarer"], asked["about.rejecter"]) == ("p3", "p2")


def test_a_sentence_that_contradicts_the_table_is_a_what_if_and_records_nothing(nemesis):
    version = nemesis.read()["version"]
    browser, page = say(nemesis, "Beto tiene 3 graves y le hacen una leve, ¿muere?")
    assert "En la mesa consta: 0" in text_of(page)
    ruling = confirm(browser, page)
    assert "Es una suposición" in text_of(ruling) and 'class="verdict' in ruling.text
    assert nemesis.read()["version"] == version
    browser, page = say(nemesis, "a Beto le hacen una leve, ¿muere?")
    assert "Es una suposición" not in text_of(page) + text_of(confirm(browser, page))


def test_what_a_what_if_rules_out_of_the_table_is_asked_again(locke):
    for seat in ("p4", "p5", "p6"):
        locke.add("died", player=seat)
    browser, page = say(locke, "somos 3 jugadores, Ana declara victoria y Beto rechaza")
    ruling = confirm(browser, page)
    assert ruling.status_code == 200 and "Es una suposición" in text_of(ruling)


def test_a_sentence_tells_nothing_of_the_tables_secrets(client):
    pages = []
    for character in ("elmi", "nagato"):
        table = Table(client, "locke", 7)
        table.add("set", subject="p1", fact="character", value=character)
        pages.append(text_of(say(table, "Ana es Elmi, Ana declara victoria y Beto rechaza", role="p2")[1]))
    assert pages[0] == pages[1] and "Elmi" in pages[0]


def test_a_translator_teaches_a_new_word_and_is_told_of_an_example_that_fails(open_client, content):
    client = open_client(content.root)
    desk, message = Desk(client.application), "nemesis:wound.cues"
    sentence, cues = "llevo 2 trompazos y me hacen una leve, ¿muero?", desk.unit("es", message).text
    assert "serious_wounds" not in ask(client, sentence)["candidates"][0]["facts"]

    assert desk.save("es", message, text=f"{cues}\nserious_wounds: (trompazo").status_code == 422
    desk.save("es", message, text=f"{cues}\nserious_wounds=2: # trompazo → Llevo 3 trompazos")
    assert "serious_wounds=3 ≠ serious_wounds=2" in desk.read(f"/desk/edit/es/{message}")
    assert ask(client, sentence)["candidates"][0]["facts"]["serious_wounds"] == 2


@pytest.mark.parametrize(
    "sentence",
    ["I think Ana is Elmi", "Ana es Nagato", "soy Locke y no sé qué hacer", "俺エルミなんだけどどうすればいい"],
)
def test_a_secret_that_no_offer_reads_stays_out_of_the_address_and_the_inbox(client, directory, sentence):
    page = client.post("/search", data={"q": sentence}, follow_redirects=True)
    assert set(page.request.args) == {"said"} and "<title>Judge</title>" in page.text
    assert sentence.lower() not in [search["query"] for search in directory.inbox.missed_searches()]


@pytest.mark.parametrize("words", ["Elmi", "Lord Leon victory condition", "herida grave"])
def test_a_look_up_keeps_an_address_that_can_be_shared(client, words):
    assert client.post("/search", data={"q": words}, follow_redirects=True).request.args["q"] == words


def test_an_impossible_correction_keeps_the_chips_to_be_put_right(client):
    refused = confirm(client, client.post("/search?lang=en", data={"q": ELMI}, follow_redirects=True), players="2")
    assert refused.status_code == 422 and 'role="alert"' in refused.text
    assert re.findall(r'value="(\w+)" selected', refused.text) == ["elmi", "2", "3"]
    assert 'class="prompt"' in confirm(client, refused, players="8").text


def test_at_a_table_one_player_in_two_roles_is_put_right_in_the_chips(locke):
    browser, page = say(locke, "Chiyo declara victoria y Beto rechaza, ¿vale?")
    refused = confirm(browser, page, **{"about.rejecter": "p3"})
    assert refused.status_code == 422
    asked = confirm(browser, refused, **{"about.rejecter": "p1"}).request.args
    assert (asked["about.declarer"], asked["about.rejecter"]) == ("p3", "p1")


def test_the_end_of_a_players_name_ends_no_clause(client):
    created = client.post("/api/tables", json={"game": "locke", "players": ["ゆい", "けんた", "かおる"]}).json
    browser, page = say(Table(client, created=created), "ゆいが勝利宣言、けんたが拒否")
    asked = confirm(browser, page).request.args
    assert (asked["about.declarer"], asked["about.rejecter"]) == ("p1", "p2")
