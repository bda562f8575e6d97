import pytest

from tests.tables.table import Table


def locks(table):
    return [table.ask("pod-unlock", {"pod": pod})["outcome"] for pod in (1, 2, 3)]


def rounds(table, count):
    for _ in range(count):
        table.add("round-ended")


def test_only_the_first_death_unlocks(nemesis):
    nemesis.add("pod-lock", pod=1, locked=True)
    nemesis.add("pod-lock", pod=2, locked=False)
    assert locks(nemesis) == ["locked", "unlocked", "locked"]
    nemesis.add("died", player="p1")
    assert locks(nemesis) == ["unlocked"] * 3
    nemesis.add("pod-lock", pod=1, locked=True)
    nemesis.add("died", player="p2")
    assert locks(nemesis) == ["locked", "unlocked", "unlocked"]


def test_only_the_first_yellow_space_unlocks_and_the_skull_destroys(nemesis):
    nemesis.add("self-destruct", action="start", means="generator")
    rounds(nemesis, 2)
    assert locks(nemesis) == ["locked"] * 3
    rounds(nemesis, 1)
    assert nemesis.post("self-destruct", action="stop", means="generator").status_code == 422
    nemesis.add("pod-lock", pod=3, locked=True)
    rounds(nemesis, 2)
    assert locks(nemesis) == ["unlocked", "unlocked", "locked"] and nemesis.state("table")["ending"] == "none"
    rounds(nemesis, 1)
    assert nemesis.state("table")["ending"] == "skull" and nemesis.state("p4")["whereabouts"] == "dead"


def test_what_is_not_tracked_is_asked_for(client):
    table = Table(client, "nemesis", 4)
    assert table.ask("wound", {"player": "p1"}, wound="light")["needs"] == ["serious_wounds"]
    assert table.ask("hibernation", {"player": "p1"})["needs"] == ["time_blue"]
    table.add("self-destruct", action="start", means="generator")
    assert table.ask("pod-unlock", {"pod": 1})["needs"] == ["self_destruct"]


def test_under_way_a_death_may_have_been_the_first(client):
    table = Table(client, "nemesis", 4, under_way=True)
    table.add("pod-lock", pod=1, locked=True)
    assert locks(table) == ["locked", None, None]
    table.add("died", player="p1")
    assert locks(table) == [None] * 3


def test_wounds_add_up_and_the_fourth_serious_one_kills(nemesis):
    for _ in range(9):
        nemesis.add("wound", player="p1", wound="light")
    assert [nemesis.state("p1")[name] for name in ("light_wounds", "serious_wounds", "whereabouts")] == [0, 3, "awake"]
    nemesis.add("wound", player="p1", wound="light")
    assert nemesis.state("p1")["whereabouts"] == "dead"


@pytest.mark.parametrize(
    ("edition", "fate", "other"), [("publisher", "awake", "dies-creeper"), ("summary", "dead", "light-wound")]
)
def test_a_table_chooses_its_edition_and_sees_both_verdicts(client, edition, fate, other):
    table = Table(client, "nemesis", 2, track=["wounds"], house_rules={"edition": edition})
    table.add("set", subject="p1", fact="larva", value=True)
    assert table.ask("wound", {"player": "p1"}, wound="light")["alternatives"][0]["outcome"] == other
    table.add("wound", player="p1", wound="light")
    assert table.state("p1")["whereabouts"] == fate


def test_a_pod_seats_two_and_launches_both(nemesis):
    nemesis.add("pod-lock", pod=1, locked=False)
    nemesis.add("boarded", player="p1", pod=1)
    nemesis.add("boarded", player="p2", pod=1)
    assert nemesis.post("boarded", player="p3", pod=1).json["objection"]["outcome"] == "cannot-board"
    nemesis.add("launched", pod=1)
    assert [nemesis.state(player)["whereabouts"] for player in ("p1", "p2", "p3")] == ["launched", "launched", "awake"]


@pytest.mark.parametrize(("running", "fate"), [(False, "hibernating"), (True, "dead")])
def test_the_game_ends_when_the_last_one_sleeps(client, running, fate):
    table = Table(client, "nemesis", 1, track=["rounds"])
    rounds(table, 6)
    assert table.post("hibernated", player="p1").json["objection"]["outcome"] == "cannot-hibernate"
    rounds(table, 1)
    if running:
        table.add("self-destruct", action="start", means="generator")
    table.add("hibernated", player="p1")
    assert (table.state("table")["ship_destroyed"], table.state("p1")["whereabouts"]) == (running, fate)


def test_a_self_destruct_started_by_an_event_does_not_move_in_that_round(nemesis):
    nemesis.add("self-destruct", action="start", means="event")
    rounds(nemesis, 3)
    assert locks(nemesis) == ["locked"] * 3
    rounds(nemesis, 1)
    assert locks(nemesis) == ["unlocked"] * 3


@pytest.mark.parametrize(("fact", "value"), [("anyone_died", True), ("self_destruct", "yellow")])
def test_an_unlock_that_is_set_directly_puts_a_closed_lock_in_doubt(nemesis, fact, value):
    nemesis.add("pod-lock", pod=1, locked=True)
    nemesis.add("set", subject="table", fact=fact, value=value)
    assert locks(nemesis) == [None, "unlocked", "unlocked"]
