"""A club ruling from its first version to its last, at the desk and on the command line."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from judge.desk.content_export import changed_files
from tests.support.desk import Desk, hidden_fields, text_of

RULE = "nemesis/pods/unlock"
NEW = "/desk/rulings/new/nemesis"
FORM = {"on": RULE, "nature": "house-rule", "lang": "es", "text": "Las cápsulas se abren con 2 zanahorias."}


def on_rule(client, lang="es"):
    return client.get(f"/api/passages/{RULE}?lang={lang}").json["club_rulings"]


def test_the_host_publishes_amends_and_withdraws_and_the_history_keeps_it_all(client, judge, rulings, publish):
    ruling = publish(RULE, "Primera versión.")
    [listed] = rulings("list", "--game", "nemesis")["rulings"]
    signed = {"id": ruling, "text": "Primera versión.", "lang": "es", "by": "Rosa", "date": str(date.today())}
    assert signed.items() <= listed.items() and on_rule(client) == [listed]
    assert rulings("list", "--game", "locke") == {"rulings": []}
    assert "│ Primera versión." in judge("show", RULE).out

    assert rulings("amend", ruling, "Segunda versión.", "--by", "Luis")["by"] == "Luis"
    assert judge("rulings", "withdraw", ruling, "--by", "Ana").status == 0
    assert on_rule(client) == [] and rulings("list") == {"rulings": []}
    assert [(step["step"], step["by"], step["text"]) for step in rulings("history", ruling)["history"]] == [
        ("published", "Rosa", "Primera versión."),
        ("amended", "Luis", "Segunda versión."),
        ("withdrawn", "Ana", "Segunda versión."),
    ]
    assert publish(RULE, "Segunda versión.") != ruling


def test_a_refusal_names_its_cause_and_changes_nothing(client, judge, publish):
    ruling, signed = publish(RULE, "En vigor."), ("--by", "Rosa", "--lang", "es")
    library = client.application.extensions["directory"].library
    before = library()
    for arguments, cause in [
        (("add", "nemesis/nada", "Texto", *signed), "nemesis/nada"),
        (("add", "nav.search", "Texto", *signed), "nav.search"),
        (("add", ruling, "Texto", *signed), ruling),
        (("add", RULE, " \n\u200b\u3000", *signed), "vacío"),
        (("add", RULE, "a" * 2001, *signed), "2001"),
        (("add", RULE, "a\x1b[2J", *signed), "control"),
        (("add", RULE, "a\ud800", *signed), "control"),
        (("add", RULE, "Texto", "--by", " ", "--lang", "es"), "«by»"),
        (("add", RULE, "Texto", "--by", "Rosa"), "--lang"),
        (("add", RULE, "Texto", "--by", "Rosa", "--lang", "tlh"), "tlh"),
        (("amend", ruling, "", "--by", "Rosa"), "vacío"),
        (("amend", ruling, "En vigor 3 días.", "--by", "Rosa", "--minor"), "número"),
        (("withdraw", "nemesis/club-9"), "nemesis/club-9"),
        (("withdraw", RULE), RULE),
        (("list", "--game", "ajedrez"), "ajedrez"),
        (("follow", "nemesis", "edition=pirata", "--by", "Rosa"), "publisher, summary"),
        (("follow", "nemesis", "edition=unknown", "--by", "Rosa"), "publisher, summary"),
        (("follow", "nemesis", "by_hand=locked", "--by", "Rosa"), "edition"),
        (("follow", "nemesis", "edition", "--by", "Rosa"), "edition"),
        (("follow", "ajedrez", "edition=summary", "--by", "Rosa"), "ajedrez"),
    ]:
        refused = judge("rulings", *arguments)
        assert refused.status != 0 and cause in refused.err and not refused.out, arguments
    assert library() is before


def test_a_refused_form_comes_back_with_what_was_typed(desk):
    refused = desk.submit(NEW, **FORM | {"text": "zanahoria " * 300})
    assert refused.status_code == 422 and refused.text.count("zanahoria") == 300
    assert not desk.directory.library().club


def test_a_double_tap_and_two_reviewers_at_once_publish_once(client, desk):
    other = Desk(client.application, "luis")
    forms = [(each.client, hidden_fields(each.client.get(NEW)) | FORM) for each in (desk, other)]
    with ThreadPoolExecutor(2) as pool:
        replies = list(pool.map(lambda sent: sent[0].post(NEW, data=sent[1]), forms))
    assert {reply.status_code for reply in replies} == {303}
    [ruling] = on_rule(client)
    desk.submit(f"/desk/ruling/{ruling['id']}", withdraw="yes")
    assert desk.client.post(NEW, data=forms[0][1]).status_code == 303 and on_rule(client) == []


def test_the_second_of_two_amendments_sees_the_first_and_loses_nothing(client, desk, publish):
    page = f"/desk/ruling/{publish(RULE, 'Una.')}"
    late = hidden_fields(desk.client.get(page)) | {"nature": "erratum", "text": "La mía."}
    assert Desk(client.application, "luis").submit(page, nature="erratum", text="La de Luis.").status_code == 303
    stopped = desk.client.post(page, data=late)
    assert stopped.status_code == 409 and "La de Luis." in stopped.text and "La mía.</textarea>" in stopped.text
    assert desk.client.post(page, data=late | hidden_fields(stopped)).status_code == 303
    assert [(ruling["text"], ruling["by"]) for ruling in on_rule(client)] == [("La mía.", "ana")]


def test_a_translator_translates_it_and_can_change_its_original_by_no_route(
    client, translator, judge, publish, tmp_path
):
    ruling = publish(RULE, "カプセルは開きません。", lang="ja")
    assert translator.post(NEW, **FORM).status_code == 403
    assert translator.post(f"/desk/ruling/{ruling}", withdraw="yes").status_code == 403
    assert translator.post("/desk/rulings/readings/nemesis", fact="edition", value="summary").status_code == 403
    revision = translator.unit("ja", ruling).revision
    translator.post(f"/desk/edit/ja/{ruling}", text="開きます。", based_on=revision)
    translator.post(f"/desk/withdraw/ja/{ruling}", based_on=revision)
    (tmp_path / "ja.csv").write_text(f"id,target\n{ruling},開きます。\n", encoding="utf-8")
    assert judge("translations", "import", tmp_path / "ja.csv", "--lang", "ja").status != 0
    assert [(each["text"], each["lang"]) for each in on_rule(client)] == [("カプセルは開きません。", "ja")]
    assert "sin traducir" in text_of(client.get(f"/rules/{RULE}?lang=es"))

    assert ruling in translator.read("/desk/queue/es/club-rulings?status=untranslated")
    assert translator.save("es", ruling, text="No se abren.").status_code == 303
    assert [(each["text"], each["lang"], each["warning"]) for each in on_rule(client)] == [("No se abren.", "es", None)]
    # Its translation into the game's own language must not outlive it as a text of its own.
    judge("rulings", "withdraw", ruling)
    assert client.get(f"/api/passages/{ruling}").status_code == 404


def test_after_an_amendment_readers_get_the_original_until_it_is_translated_again(client, desk, rulings, publish):
    ruling = publish(RULE, "Sí se pude.")
    desk.save("ja", ruling, text="できます。")
    rulings("amend", ruling, "Sí se puede.", "--by", "Luis", "--minor")
    assert [(each["text"], each["by"]) for each in on_rule(client, "ja")] == [("できます。", "Rosa")]

    rulings("amend", ruling, "No se puede.", "--by", "Luis")
    [shown] = on_rule(client, "ja")
    assert (shown["text"], shown["lang"], shown["warning"]) == ("No se puede.", "es", "改定後は未翻訳")
    assert client.get(f"/api/passages/{ruling}?lang=ja").json["text"] == "No se puede."
    assert ">できます。<" not in client.get("/games/nemesis/rulings?lang=es&beside=ja").text
    assert desk.status("ja", ruling) == "stale"
    desk.save("ja", ruling, read="source", text="できません。")
    assert on_rule(client, "ja")[0]["text"] == "できません。"


def test_it_is_translated_by_file_and_is_never_offered_as_shipped_content(
    client, desk, content, judge, publish, tmp_path
):
    ruling, file = publish(RULE, "=1+1 zanahorias"), tmp_path / "en.csv"
    file.write_bytes(desk.client.get("/desk/files/export?to=en&area=club-rulings&format=csv").data)
    [row] = csv.DictReader(io.StringIO(file.read_text(encoding="utf-8-sig")))
    assert (row["id"], row["source"]) == (ruling, "'=1+1 zanahorias")
    file.write_text(f"id,target,version\n{ruling},# carrots,{row['version']}\n", encoding="utf-8")
    assert json.loads(judge("translations", "import", file, "--lang", "en", "--json").out)["changed"] == 1
    assert on_rule(client, "en")[0]["text"] == "# carrots"
    assert changed_files(content, desk.directory.library()) == {}


def test_a_withdrawn_ruling_comes_back_with_its_translations(client, desk, publish):
    ruling = publish(RULE, "Sí.")
    desk.save("en", ruling, text="Yes.")
    desk.submit(f"/desk/ruling/{ruling}", withdraw="yes")
    assert desk.submit(f"/desk/ruling/{ruling}", text="Sí.", nature="clarification").status_code == 303
    assert on_rule(client, "en")[0]["text"] == "Yes."


def test_a_backup_holds_them(client, judge, rulings, publish, tmp_path):
    ruling = publish(RULE, "Guardada.")
    before = rulings("list")
    assert judge("backup", tmp_path / "club.judge").status == 0
    judge("rulings", "withdraw", ruling)
    assert judge("restore", tmp_path / "club.judge").status == 0
    assert rulings("list") == before and on_rule(client) == before["rulings"]


@pytest.mark.parametrize("edited", ["nemesis/faq/dead-with-objective", "nemesis/winning"])
def test_a_shipped_text_that_was_rewritten_loses_its_badge_until_it_becomes_a_ruling(client, desk, edited):
    shipped = desk.unit("es", edited).text
    desk.save("es", edited, text=shipped + " ", minor="on")
    desk.change("es", edited, "objetivo", "Objetivo", minor="on")
    assert client.get(f"/api/passages/{edited}").json["basis"] == "rulebook"

    assert desk.save("es", edited, text="Sí, los muertos ganan.").status_code == 303
    for lang, badge in (("es", "Editado aquí"), ("ja", "このサーバーで編集")):
        passage = client.get(f"/api/passages/{edited}?lang={lang}").json
        assert (passage["basis"], passage["authority"]) == ("edited", []) and passage["warning"]
        own_section = (
            client.get(f"/rules/{edited}?lang={lang}").text.partition("<section>")[2].partition("</section>")[0]
        )
        assert badge in own_section and "tag rulebook" not in own_section

    offered = desk.submit(f"/desk/edit/es/{edited}", f"/desk/instead/es/{edited}")
    assert "Sí, los muertos ganan.</textarea>" in offered.text and f'value="{edited}" selected' in offered.text
    form = hidden_fields(offered) | FORM | {"on": edited, "text": "Sí, los muertos ganan.", "restore": "on"}
    assert [desk.client.post(NEW, data=form).status_code for _ in range(2)] == [303, 303]
    passage = client.get(f"/api/passages/{edited}?lang=es").json
    assert (passage["text"], passage["basis"]) == (shipped, "rulebook")
    assert [ruling["text"] for ruling in passage["club_rulings"]] == ["Sí, los muertos ganan."]


def test_a_verdict_that_was_reworded_says_so_and_can_become_a_ruling_on_its_question(client, desk):
    sentence, facts = "nemesis:pod-unlock.outcome.unlocked", {"by_hand": "unlocked"}
    desk.save("es", RULE, text="Nunca se abren.")
    desk.save("es", sentence, text="Sigue cerrada.")
    assert "Sigue cerrada. Editado aquí" in text_of(client.get("/checks/nemesis/pod-unlock", query_string=facts))
    assert client.post("/api/checks/nemesis/pod-unlock", json={"facts": facts}).json["edited"][0].startswith("Sigue")
    assert 'value="question:nemesis/pod-unlock" selected' in desk.client.get(f"/desk/instead/es/{sentence}").text


def test_an_unsaved_edit_can_become_a_ruling_and_leaves_the_text_alone(desk):
    shipped = desk.unit("es", RULE)
    offered = desk.submit(f"/desk/edit/es/{RULE}", f"/desk/instead/es/{RULE}", text=f"{shipped.text}\n\nAquí, siempre.")
    assert ">\nAquí, siempre.</textarea>" in offered.text and desk.unit("es", RULE) is shipped
