"""What a question's address gives away, and what it accepts."""

import html
import random
import re

import pytest

from judge.checker.answers import Answers
from judge.checker.deciding import decide
from judge.web.questions.address import Address
from tests.support import GAMES
from tests.support.table import Table
from tests.support.tapping import Tab, plain, query

REJECTION = "locke/rejection"
ELIGIBLE = {"rejecter_state": "normal", "rejecter_seen": False, "rejecter_control": "free"}
UNREVEALED = f"/checks/{REJECTION}?{query(ELIGIBLE)}&declarer_reveals=unknown"
AT_TABLE = "/checks/rejection?about.declarer=p1&about.rejecter=p2"
MADONNA = "card=madonna-of-khan&silhouette_side=good"
WITH_SECRETS = [question for question in GAMES.questions.values() if any(fact.secret for fact in question.facts)]


def shape(address):
    """All that someone without the browser's key can tell."""
    return re.sub(r"(sealed=|/cited/)([\w-]+)", lambda found: f"{found[1]}{len(found[2])}", address)


def naming(tab, *words):
    return [address for address in map(shape, [*tab.history, *tab.addresses()]) if any(w in address for w in words)]


@pytest.fixture
def elmi(client):
    return Tab(client, UNREVEALED, REJECTION).answer(declarer_character="elmi", players=7)


@pytest.mark.parametrize("question", WITH_SECRETS, ids=lambda question: question.id)
def test_from_the_first_secret_on_every_address_looks_the_same(client, question):
    chance, private_interviews = random.Random(question.id), 0
    for _ in range(200):
        answers = Answers(question)
        while (fact := decide(answers).ask) and not answers.is_private(fact):
            answers = answers.adding(fact, chance.choice([*answers.options(fact), None]))
        if fact is None:
            continue
        public = f"/checks/{question.id}?{query(answers.given)}"
        tab, offered = Tab(client, public, question.id), set()
        # The page before the secret offers this to everyone.
        new_game = Address.of(answers).without_url(fact for fact in question.facts if fact.lasts == "game")
        while fact := decide(answers).ask:
            offered |= {href for _, href in tab.links("button") if "?" in href}
            answers = answers.adding(fact, chance.choice(answers.options(fact)))
            tab.answer(**{fact.name: answers.given[fact.name]})
            offered |= {href for kind in ("chip", "call") for _, href in tab.links(kind)}
        assert tab.headline == tab.words.headline(decide(answers))
        [only] = {shape(address) for address in offered - {new_game}}
        assert re.fullmatch(rf"{re.escape(public)}&?sealed=\d+", only)
        if (private_interviews := private_interviews + 1) == 3:
            return
    pytest.fail("no interview reached a secret")


def test_the_same_secret_never_has_the_same_address(client):
    first, second = (Tab(client, UNREVEALED, REJECTION).answer(declarer_character="nia") for _ in range(2))
    assert first.address != second.address and first.headline == second.headline


def test_back_reload_and_the_language_switch_keep_the_place(elmi):
    assert elmi.open(elmi.history[1]).asks("players")
    assert elmi.open(elmi.history[2]).asks("dead")
    switch = html.unescape(re.search(r'href="([^"]*)" lang="ja"', elmi.page)[1])
    assert "エルミ" in elmi.open(switch).page and naming(elmi, "elmi", "players", "dead") == []


def test_a_copied_address_opens_before_the_secret_and_says_so(elmi, app):
    other = Tab(app.test_client(), elmi.address, REJECTION)
    assert other.asks("declarer_character") and "solo se abre en el navegador" in other.page


@pytest.mark.parametrize("token", ["", "x", "é", "A" * 3000, "%00"])
@pytest.mark.parametrize("key", ["", "short", "é" * 44])
def test_a_damaged_seal_or_key_only_asks_again(client, token, key):
    client.set_cookie("seal", key)
    assert Tab(client, f"{UNREVEALED}&sealed={token}", REJECTION).answer(declarer_character="elmi").asks("players")


def test_a_typed_secret_is_used_and_never_repeated(client):
    typed = f"{UNREVEALED}&declarer_character=dr-wong&players=7&dead=3"
    tab = Tab(client, typed, REJECTION)
    assert "Wong" in tab.page and "Wong" not in re.sub(r'(?s)<details class="secret">.*?</details>', "", tab.page)
    assert naming(tab, "wong", "players", "dead") == [typed]


def test_taking_back_a_reveal_takes_the_character_out_of_the_address(client):
    tab = Tab(client, f"/checks/{REJECTION}?{query(ELIGIBLE)}", REJECTION)
    tab.answer(declarer_reveals=True, declarer_character="elmi", players=7)
    assert "declarer_character=elmi" in tab.address
    tab.change("declarer_reveals", None)
    tab.history = [tab.address]
    assert tab.asks("dead") and naming(tab, "elmi", "players") == []


def test_a_public_answer_that_is_corrected_after_a_secret_is_shared_as_corrected(elmi):
    elmi.change("rejecter_seen", True)
    assert "rejecter_seen=yes" in re.search(r'readonly value="(.*?)"', elmi.page)[1]
    assert naming(elmi, "elmi", "players") == []


def test_the_follow_up_of_a_private_ruling_stays_out_of_the_address_and_the_title(client):
    tab = Tab(client, f"/checks/locke/base-card?{MADONNA}", "locke/base-card").answer(sex="male")
    title = re.search("<title>.*</title>", tab.page)[0]
    tab.follow_up("locke/card-check").answer(announced_willpower=4, check_roll=12)
    assert 'class="verdict' in tab.page and title in tab.page and naming(tab, "card-check", "sex", "roll") == []


def test_a_rule_that_is_cited_under_a_cover_opens_without_being_named(client, app):
    tab = Tab(client, UNREVEALED, REJECTION).answer(declarer_character="stroheim-s", killed_locke=False)
    assert naming(tab, "stroheim") == []
    [cited, *_] = [href for text, href in tab.links("cite") if "Stroheim" in text]
    assert client.get(f"{cited}?partial").text == client.get("/rules/locke/winning/stroheim-s?partial").text
    assert app.test_client().get(cited).status_code == 404


@pytest.mark.parametrize("added", ["igshid=MzRlODBiNWFlZA==", "si=a1B2", "s=20&t=Xy", "mc_cid=9f&ref=share", "_gl=1*x"])
def test_what_an_app_adds_to_a_shared_link_is_ignored(client, added):
    address = f"/checks/{REJECTION}?rejecter_state=dead"
    assert client.get(f"{address}&{added}").text == client.get(address).text


@pytest.mark.parametrize("slip", ["rejecter_sen=yes", "Players=7", "player=7", "declarer-reveals=maybe"])
def test_a_misspelt_fact_is_refused(client, slip):
    response = client.get(f"/checks/{REJECTION}?{slip}")
    assert response.status_code == 422 and slip.partition("=")[0] in response.text


def test_an_answer_under_an_unknown_name_is_said_to_be_unused(client):
    assert "no se ha usado: muertos." in plain(client.get(f"/checks/{REJECTION}?muertos=3").text)


@pytest.fixture
def table(client):
    return Table(client, "locke", 7)


def at(table, address, question=REJECTION, role="referee"):
    browser, home = table.phone(role)
    return Tab(browser, home + address, question)


def form_action(tab):
    return html.unescape(re.search(r'<form method="post" action="([^"]*/checks/[^"]*)"', tab.page)[1])


def test_a_what_if_at_a_table_puts_no_answer_in_any_address(table):
    tab = at(table, AT_TABLE, role="p1").answer(declarer_reveals=True, declarer_character="stroheim-s")
    tab.change("declarer_character", "elmi")
    assert 'class="verdict' in tab.page and naming(tab, "elmi", "stroheim", "declarer_", "change") == []
    assert len({shape(address) for address in tab.history[1:]}) == 1


def test_no_link_repeats_a_secret_of_the_tables(table):
    table.add("identity", player="p1", character="stroheim-s")
    tab = at(table, AT_TABLE).answer(declarer_reveals=None)
    assert "Stroheim" in tab.page and naming(tab, "stroheim", "declarer_character", "killed_locke") == []
    table.add(
        "announced", question="rejection", about={"declarer": "p1", "rejecter": "p2"}, facts={"declarer_reveals": None}
    )
    history = at(table, "/history")
    assert "Stroheim" in history.page and naming(history, "stroheim") == []


def test_a_conflict_offers_the_same_ruling_again_without_naming_its_secret(table):
    tab = at(table, f"{AT_TABLE}&declarer_reveals=yes&declarer_character=nia")
    action = form_action(tab)
    table.add("died", player="p7")
    conflict = tab.browser.post(action, data={"version": 0, "do": "save"})
    tab.page, tab.history = conflict.text, [action]
    assert conflict.status_code == 409 and naming(tab, "nia") == []
    assert tab.browser.post(form_action(tab), data={"version": 1, "do": "save"}).status_code == 303
    assert table.state("p1")["character"] == "nia"


def test_a_form_whose_seal_cannot_be_opened_records_nothing(table):
    table.add("saw", viewer="p1", player="p2")
    tab = at(table, AT_TABLE).change("rejecter_seen", False).answer(declarer_reveals=False)
    other, _ = table.phone()
    assert other.post(form_action(tab), data={"version": 1, "do": "announce"}).status_code == 422
    assert table.read()["version"] == 1


def test_the_follow_up_of_a_private_ruling_at_a_table_stays_out_of_the_address(table):
    tab = at(table, f"/checks/base-card?about.player=p1&{MADONNA}", "locke/base-card").answer(sex="male")
    tab.follow_up("locke/card-check").answer(announced_willpower=4, check_roll=12)
    assert naming(tab, "card-check", "sex", "roll") == []
    assert tab.browser.post(form_action(tab), data={"version": 0, "do": "announce"}).status_code == 303
    assert tab.headline in plain(table.page("/history"))


def test_a_tracker_is_ignored_at_a_table_too(table):
    assert at(table, f"{AT_TABLE}&igshid=abc").asks("declarer_reveals")


def reopening(tab):
    found = re.search(r'data-reopen="([^"]*)"', tab.page)
    return found and html.unescape(found[1])


def test_none_of_these_at_a_table_saves_only_what_was_affirmed(client):
    table = Table(client, "locke", 7)
    for fact in ("state", "controller"):
        table.add("set", subject="p2", fact=fact, value=None)
    tab = at(table, AT_TABLE)
    assert "options exceptions" in tab.page
    tab.answer(rejecter_state="normal", rejecter_control="free", declarer_reveals=False)
    assert tab.browser.post(form_action(tab), data={"version": 2, "do": "announce"}).status_code == 303
    assert tab.headline in plain(table.page("/history"))
    tab.browser.post(form_action(tab), data={"version": 3, "do": "save"})
    assert "state" not in table.state("p2")


def test_a_tables_ruling_reopens_as_it_was_and_without_the_tables_address(table):
    tab = at(table, AT_TABLE).answer(declarer_reveals=False)
    table.add("died", player="p2")
    assert table.id not in reopening(tab)
    assert Tab(tab.browser, reopening(tab), REJECTION).headline == tab.headline


def test_a_tables_ruling_on_a_secret_is_not_for_the_home_page(table):
    table.add("identity", player="p1", character="nia")
    tab = at(table, AT_TABLE).answer(declarer_reveals=True)
    assert 'class="verdict' in tab.page and reopening(tab) is None


def test_a_second_language_at_a_table_keeps_the_answers(table):
    tab = at(table, AT_TABLE).answer(declarer_reveals=False)
    tab.open(dict(tab.links("small"))["English"])
    assert "The rejection stands." in tab.page and naming(tab, "declarer_reveals") == []


def test_a_cookie_that_names_no_game_is_ignored(client):
    client.set_cookie("tonight", "chess")
    assert {"locke", "nemesis"} == set(re.findall(r'data-question="(\w+)/', client.get("/checks").text))
