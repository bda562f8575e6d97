import pytest

from tests.support.table import Table
from tests.support.tapping import Tab

BETWEEN = {"declarer": "p1", "rejecter": "p2"}


def nullifying(table):
    ruling = table.ask("rejection", BETWEEN, declarer_reveals=True)
    return ruling["outcome"] or ruling["needs"]


def asked_next(table):
    return table.read()["prompts"][0].rpartition(" ")[2].rstrip(".")


def test_a_table_is_useful_with_no_identities(locke):
    assert locke.ask("rejection", BETWEEN)["needs"] == ["declarer_reveals"]
    locke.add("saw", viewer="p3", player="p2")
    assert locke.ask("rejection", BETWEEN, declarer_reveals=False)["outcome"] == "stands"
    locke.add("saw", viewer="p1", player="p2")
    assert locke.ask("rejection", BETWEEN)["outcome"] == "cannot-reject"


def test_a_game_under_way_starts_with_nothing_known(client):
    table = Table(client, "locke", 5, under_way=True)
    assert table.read()["state"] == {} and table.ask("rejection", BETWEEN)["needs"] == ["rejecter_state"]


def test_a_what_if_stores_nothing(locke):
    assert locke.ask("rejection", BETWEEN, rejecter_seen=True)["outcome"] == "cannot-reject"
    assert locke.read()["version"] == 0


def test_a_transformation_gives_an_unseen_and_unknown_card_but_a_revival_does_not(locke):
    locke.add("identity", player="p2", character="nia")
    locke.add("saw", viewer="p1", player="p2")
    locke.add("died", player="p2")
    locke.add("revived", player="p2")
    assert locke.ask("rejection", BETWEEN)["outcome"] == "cannot-reject"
    locke.add("transformed", player="p2")
    assert "character" not in locke.state("p2") and locke.ask("rejection", BETWEEN)["needs"] == ["declarer_reveals"]


def test_only_those_dead_now_count(locke):
    locke.add("identity", player="p1", character="elmi")
    for player in ("p5", "p6", "p7"):
        locke.add("died", player=player)
    assert nullifying(locke) == "nullified"
    locke.add("revived", player="p7")
    assert nullifying(locke) == "stands"


def test_the_poll_goes_left_skips_and_ends_the_game(client):
    table = Table(client, "locke", 6)
    table.add("died", player="p5")
    table.add("saw", viewer="p4", player="p1")
    table.add("declared", player="p4")
    assert table.post("rejected", player="p1").json["objection"]["outcome"] == "cannot-reject"
    for player, name in [("p6", "Fumi"), ("p2", "Beto"), ("p3", "Chiyo")]:
        assert asked_next(table) == name
        table.add("approved", player=player)
    assert table.state("table")["ending"] == "declaration"
    assert "es tarde" in table.post("transformed", player="p2").json["error"]


def test_nullifying_takes_a_revealed_card_with_the_right_to(locke):
    locke.add("declared", player="p1")
    locke.add("rejected", player="p2")
    assert locke.post("nullified", player="p2").json["objection"]["outcome"] == "stands"
    locke.add("revealed", player="p1", character="nia")
    assert locke.post("nullified", player="p2").json["objection"]["outcome"] == "stands"


@pytest.mark.parametrize(
    ("events", "result"),
    [
        ([("died", "p3", "p1"), ("saw", "p3")], "nullified"),
        ([("saw", "p3"), ("died", "p3", "p1"), ("transformed", "p3")], "nullified"),
        ([("died", "p3", "p1"), ("transformed", "p3"), ("saw", "p3")], "stands"),
        ([("saw", "p3"), ("died", "p3", "p5")], "stands"),
        ([("died", "p3", "p1"), ("saw", "p4")], "stands"),
        ([("saw", "p3"), ("died", "p3", None)], ["killed_locke"]),
        ([("saw", "p5"), ("died", "p5", "p1")], ["killed_locke"]),
    ],
)
def test_stroheim_must_have_killed_and_seen_one_and_the_same_locke(locke, events, result):
    for player, character in [("p1", "stroheim-s"), ("p3", "locke-1"), ("p4", "liza")]:
        locke.add("identity", player=player, character=character)
    for kind, player, *by in events:
        locke.add(kind, player=player, **{"by": by[0]} if by else {"viewer": "p1"} if kind == "saw" else {})
    assert nullifying(locke) == result


def test_lord_leon_needs_every_living_rival_established(client):
    table = Table(client, "locke", 3)
    table.add("identity", player="p1", character="lord-leon")
    table.add("set", subject="p2", fact="proven_weak", value=True)
    assert nullifying(table) == ["others_proven_weak"]
    table.add("died", player="p3")
    assert nullifying(table) == "nullified"


def test_a_rest_counts_down_from_the_next_turn(client):
    table = Table(client, "locke", 2, track=["turns"])
    table.add("rests", player="p1", turns=2)
    states = []
    for _ in range(5):
        table.add("turn-passed")
        states.append(table.state("p1")["state"])
    assert states == ["incapacitated"] * 4 + ["normal"]


def test_where_turns_are_not_tracked_a_sleeper_is_asked_about(locke):
    locke.add("rests", player="p1", turns=1)
    assert locke.ask("declaration", {"declarer": "p1"})["needs"] == ["declarer_state"]


def test_each_death_prompts_the_controlled_to_roll(locke):
    locke.add("controlled", player="p2", by="p3")
    locke.add("died", player="p4")
    locke.add("died", player="p5")
    assert locke.ask("rejection", BETWEEN)["needs"] == ["rejecter_control"]
    for _ in range(2):
        assert "Beto, bajo control, tira 1D6" in locke.read()["prompts"][0]
        locke.add("stays-controlled", player="p2")
    assert locke.read()["prompts"] == []


def test_a_one_time_attempt_comes_back_with_a_revival(locke):
    locke.add("nova-check", player="p1", succeeds=False)
    assert locke.post("nova-check", player="p1", succeeds=True).json["objection"]["outcome"] == "cannot-attempt"
    locke.add("died", player="p1")
    locke.add("revived", player="p1")
    locke.add("nova-check", player="p1", succeeds=True)
    assert locke.state("p7")["state"] == "dead" and locke.state("table")["ending"] == "nova"


def test_every_seat_gets_its_result(client):
    table = Table(client, "locke", 5, track=["base"])
    for number, character in enumerate(["marian", "locke-1", "rag", "stroheim-s", "riot"], 1):
        table.add("identity", player=f"p{number}", character=character)
    table.add("died", player="p2", by="p4")
    for _ in range(4):
        table.add("key-point-destroyed")
    results = [table.ask("winning", {"player": f"p{number}"})["outcome"] for number in range(1, 6)]
    assert results == ["loses", "wins", "wins", "wins", "loses"]
    assert table.ask("winning", {"player": "p1"}, "p1")["status"] == "needs-facts"


def test_a_death_that_is_set_directly_ends_control(locke):
    locke.add("controlled", player="p2", by="p3")
    locke.add("set", subject="p2", fact="state", value="dead")
    locke.add("revived", player="p2")
    assert locke.ask("rejection", BETWEEN, declarer_reveals=False)["outcome"] == "stands"


@pytest.mark.parametrize(("before", "after"), [("nia", "stroheim-s"), ("stroheim-s", "nia")])
def test_a_transformation_after_killing_locke_leaves_the_result_to_be_asked(locke, before, after):
    locke.add("identity", player="p1", character=before)
    locke.add("identity", player="p2", character="locke-1")
    locke.add("died", player="p2", by="p1")
    locke.add("transformed", player="p1")
    locke.add("identity", player="p1", character=after)
    assert locke.ask("winning", {"player": "p1"}, ending="declaration")["needs"] == [
        "defeated" if before == "nia" else "character"
    ]


def test_a_base_cards_result_is_applied_with_one_tap_and_the_hall_goes_round(locke):
    address = "/checks/base-card?about.player=p1&card=autograph-hall&silhouette_is=locke&rest_roll=4"
    browser, home = locke.phone()
    following = Tab(browser, home + address, "locke/base-card").follow_up("locke/base-card")
    assert "about.player=p2" in following.address and following.asks("silhouette_is")
    assert "about.player=p2" in locke.act(address)
    assert (locke.state("p1")["rest_turns"], locke.state("p1")["silhouette_is"]) == (8, "locke")


def test_a_rejection_is_about_whoever_has_declared(locke):
    browser, home = locke.phone()
    assert browser.get(f"{home}/checks/rejection").status_code == 200
    locke.add("declared", player="p3", override=True)
    assert browser.get(f"{home}/checks/rejection").location == f"{home}/checks/rejection?about.declarer=p3"
    assert browser.get(f"{home}/checks/rejection?about.declarer=p1").status_code == 200


def test_a_quick_check_offers_the_phones_own_table(locke, client):
    browser, home = locke.phone("p2")
    assert f'href="{home}/checks/rejection"' in browser.get("/checks/locke/rejection").text
    assert home not in browser.get("/checks/nemesis/noise").text
    stranger = client.get("/checks/locke/rejection")
    assert locke.id not in stranger.text and stranger.headers.getlist("Set-Cookie")[1:] == []
    assert stranger.headers["Set-Cookie"].startswith("tonight=locke;")


def test_a_what_if_that_contradicts_the_table_asks_again(locke):
    browser, home = locke.phone()
    address = f"{home}/checks/rejection?about.declarer=p1&about.rejecter=p2&change=rejecter_state"
    assert "no puede rechazar" in Tab(browser, address, "locke/rejection").answer(rejecter_state="dead").headline


def test_play_again_keeps_the_house_rules(client):
    table = Table(client, "locke", 3, referee=False, house_rules={"incapacitated_rejecter": "may-not"})
    table.add("house-ruling", "p2", text="Los cybers son policías", keep=True, question="transformation-check")
    table.add("died", "p2", player="p3")

    phones = {role: table.phone(role) for role in ("p1", "p2")}
    again = phones["p2"][0].post(f"{phones['p2'][1]}/again").location.removesuffix("p2")

    def page(role, address):
        return phones[role][0].get(again + role + address).text

    assert "muere" not in page("p2", "/history")
    kept = phones["p2"][0].get(again + "p2/export").json["events"]
    assert [event.get("value") for event in kept] == ["may-not", None]
    assert "Los cybers son policías" in page("p2", "/checks/transformation-check?about.player=p1&chart_roll=7")
