"""Where a club ruling is shown, and where it must not be."""

import re

from judge.checker.rule_paths import every_path
from tests.support import GAMES
from tests.support.desk import text_of
from tests.support.looking import without_tokens
from tests.support.table import Table

RULE = "nemesis/pods/unlock"
UNLOCKED = "/checks/nemesis/pod-unlock?by_hand=unlocked"
TIE = {"own_initiative": 7, "rival_initiative": 7}
TAPE = {"first_item": "chemicals", "second_item": "duct-tape", "ingenuity": False}
MARKUP = "<script>alert(1)</script> **zanahoria** [a](nemesis/pods) $name {{ 7*7 }} <#0>"


def check(client, question, **facts):
    return client.post(f"/api/checks/{question}", json={"facts": facts, "lang": "en"}).json


def ids(reply):
    return [ruling["id"] for ruling in reply["club_rulings"]]


def test_it_comes_before_the_rulebooks_words_as_plain_text_and_goes_when_withdrawn(client, desk, judge, publish):
    before = check(client, "nemesis/pod-unlock", by_hand="unlocked")
    ruling = publish(RULE, MARKUP)
    phone, home = Table(client, "nemesis", 4).phone()
    pages = {
        f"/rules/{RULE}": "data-entry",
        f"/rules/{RULE}?partial": "data-entry",
        "/search?q=zanahoria": f'href="/rules/{RULE}"',
        "/search?q=desbloqueo+de+cápsulas": f'class="result" href="/rules/{RULE}"',
        "/games/nemesis/print": f'data-entry="{RULE}"',
        "/games/nemesis/rulings": "</main>",
        UNLOCKED: 'class="verdict',
        f"{home}/checks/pod-unlock?about.pod=1&by_hand=unlocked": 'class="verdict',
    }
    for address, rulebook in pages.items():
        page = phone.get(address)
        assert MARKUP in text_of(page) and "<script>alert" not in page.text, address
        assert page.text.index("data-club-ruling") < page.text.rindex(rulebook), address
    for address in ("/desk/rulings", f"/desk/ruling/{ruling}", f"/desk/edit/ja/{ruling}"):
        assert MARKUP in desk.read(address), address
    [found] = client.get("/api/search?q=zanahoria").json["results"]
    assert (found["id"], ids(found)) == (RULE, [ruling])
    after = check(client, "nemesis/pod-unlock", by_hand="unlocked")
    assert ids(after) == [ruling] and after | {"club_rulings": []} == before
    assert ids(check(client, "nemesis/craft", **TAPE)) == []
    assert "zanahoria" in judge("check", "nemesis/pod-unlock", "by_hand=unlocked").out.split("\n")[1]

    judge("rulings", "withdraw", ruling)
    assert [address for address in pages if "data-club-ruling" in phone.get(address).text] == []
    assert RULE not in client.get("/api/search?q=zanahoria").text


def test_where_the_rules_are_silent_it_is_the_answer_and_the_status_stays(client, publish):
    ruling = publish("locke/initiative", "Ties are rolled again.", lang="en")
    silent = check(client, "locke/initiative", **TIE)
    assert (silent["status"], silent["outcome"], ids(silent)) == ("not-covered", None, [ruling])
    page = text_of(client.get("/checks/locke/initiative", query_string=TIE | {"lang": "en"}))
    assert re.search(f"The club has ruled: .* Ties are rolled again\\. .* {re.escape(silent['text'][:20])}", page)
    decided = text_of(client.get("/checks/locke/initiative?own_initiative=8&rival_initiative=7"))
    assert "Ties are rolled again." in decided and "The club has ruled" not in decided


def test_it_is_not_declared_the_answer_to_a_point_that_it_may_not_be_about(client, publish):
    def page(question, facts):
        assert check(client, question, **facts)["status"] == "not-covered"
        return text_of(client.get(f"/checks/{question}", query_string=facts | {"lang": "en"}))

    publish("locke/party", "With two leaders, the older one leads.", lang="en")
    publish("locke/combat/initiative", "Initiative is said aloud.", lang="en")
    escaping = next(
        path.facts for path in every_path(GAMES.question("locke/party")) if path.steps[-1].key == "leader-escapes"
    )
    for text, ruling in ((page("locke/party", escaping), "With two leaders"), (page("locke/initiative", TIE), "aloud")):
        assert re.search(f"if it covers your case.*{ruling}", text) and "The club has ruled:" not in text

    publish("locke/initiative", "Ties are rolled again.", lang="en")
    tied = client.get("/checks/locke/initiative", query_string=TIE).text
    answer = tied.partition('class="club-answer sure"')[2].partition("</section>")[0]
    assert "Ties are rolled again." in answer and "aloud" not in answer and "aloud" in tied


def test_an_answer_to_one_faq_entry_always_comes_with_its_question(client, publish):
    asked, other = "nemesis/faq/dead-with-objective", "nemesis/faq/how-to-win"
    ruling = publish(asked, "Sí, con zanahoria.")
    title = client.get(f"/api/passages/{asked}").json["title"]
    assert [ids(client.get(f"/api/passages/{entry}").json) for entry in (asked, other)] == [[ruling], []]
    for address in ("/rules/nemesis/winning", "/games/nemesis/rulings", "/checks/nemesis/winning"):
        assert f"{title} Sí, con zanahoria." in text_of(client.get(address)), address
    for address in ("/games/nemesis/faq", "/games/nemesis/print"):
        page = text_of(client.get(address))
        assert page.count("zanahoria") == 1 and re.search(f"{re.escape(title)} [^?]*Sí, con zanahoria", page), address
    assert client.get("/api/search?q=zanahoria").json["results"][0]["id"] == asked


def test_an_id_that_a_rule_and_a_question_share_means_the_rule_unless_told(rulings, publish):
    publish("nemesis/combat", "Regla.")
    publish("nemesis/combat", "Pregunta.", "--question")
    on = [(ruling["rules"], ruling["question"]) for ruling in rulings("list")["rulings"]]
    assert on == [([], "nemesis/combat"), (["nemesis/combat"], None)]


def test_a_ruling_on_a_card_bears_only_on_the_verdicts_about_that_card(client, publish):
    ruling = publish("nemesis/cards/duct-tape", "La cinta no pega.")
    other = TAPE | {"second_item": "tools"}
    assert (
        ids(check(client, "nemesis/craft", **TAPE)) == [ruling] and ids(check(client, "nemesis/craft", **other)) == []
    )
    for facts, is_folded in ((TAPE, False), (other, True)):
        page = client.get("/checks/nemesis/craft", query_string=facts).text
        assert "La cinta no pega." in page and ("club-more" in page) == is_folded


def uncovered(page):
    """Above the verdict, as the others at the table see the phone."""
    above = page.partition("<h1")[2].partition('<section class="verdict')[0]
    return without_tokens(
        re.sub(r'(<details class="secret"><summary>.*?</summary>).*</details>', r"\1", above, flags=re.S)
    )


def test_the_rulings_above_a_verdict_do_not_name_a_secret_character(client, publish):
    publish("locke/characters/liza", "Liza cambia gratis.")
    publish("locke/abilities/transformation", "Se anuncia en voz alta.")
    pages = {}
    for character in ("liza", "riot"):
        facts = {"changed_by": "ability", "same_alignment": "yes", "character": character}
        pages[character] = client.get("/checks/locke/silhouette-change", query_string=facts).text
        assert 'class="verdict' in pages[character] and "/rules/locke/characters/liza" not in pages[character]
    assert uncovered(pages["liza"]) == uncovered(pages["riot"])
    assert "voz alta" in uncovered(pages["liza"]) and "Liza" not in uncovered(pages["liza"])
    assert "Liza cambia gratis." in pages["liza"] and "club-more" not in pages["liza"] and "club-more" in pages["riot"]
