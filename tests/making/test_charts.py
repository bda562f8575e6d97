import pytest

from tests.support.desk import text_of
from tests.support.made_game import Form

pytestmark = pytest.mark.usefixtures("passages")
EDIT = "/desk/make/ferry/charts/current?lang=en"


def current(desk):
    form = Form(desk.client, "/desk/make/ferry/charts/new?lang=en").fill({"title": "Current", "passage": "3"})
    return form.fill(
        {"line-1.rolls": "１〜２", "line-1.cell": "Drift | far", "line-2.rolls": "3+", "line-2.cell": "Land"}
    )


def test_it_is_drawn_on_its_rule_and_a_question_looks_rolls_up_in_it(desk):
    form = current(desk).press("add-column").fill({"column": ["", "Coins"]})
    assert form.fill({"line-1.cell": ["Drift | far", "-1"], "line-2.cell": ["Land", "2"]}).send().status_code == 303
    assert "1D6 Result Coins 1–2 Drift | far -1 3+ Land 2" in desk.read("/rules/ferry/book-1/7?lang=en")
    assert Form(desk.client, "/desk/make/ferry/questions/new?chart=current").send().status_code == 303

    def outcome(roll):
        return desk.client.post("/api/checks/ferry/current", json={"facts": {"roll-current": roll}}).json["outcome"]

    assert [outcome(2), outcome(3)] == ["drift-far", "land"]
    assert Form(desk.client, EDIT).fill({"line-1.rolls": "1-3", "line-2.rolls": "4-6"}).send().status_code == 303
    assert outcome(3) == "drift-far"
    Form(desk.client, EDIT).fill({"line-2.cell": "Sink"}).send()
    page = desk.read("/checks/ferry/current?roll-current=6")
    assert "Sink" in page and "Land" not in page
    assert 'name="row"' in desk.client.get("/desk/make/ferry/questions/current").text
    assert Form(desk.client, EDIT).send("remove").status_code == 422


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"line-2.rolls": "4+"}, "a roll of 3 is in 0 rows"),
        ({"line-2.rolls": "2+"}, "a roll of 2 is in 2 rows"),
        ({"line-3.rolls": "3+", "line-3.cell": "Sink"}, "is repeated"),
        ({"line-2.cell": ""}, "empty cell"),
        ({"dice": "2", "line-2.rolls": "3-6"}, "a roll of 7 is in 0 rows"),
    ],
)
def test_a_roll_without_its_one_row_is_pointed_out(desk, change, told):
    form = current(desk).fill(change)
    assert told in text_of(form.press().page)
    assert form.send().status_code == 422


def test_an_unused_one_is_removed_with_its_words(desk):
    current(desk).send()
    assert Form(desk.client, EDIT).send("remove").status_code == 303
    assert not desk.directory.library().source("ferry:chart.current.land")
    assert "Land" not in desk.read("/rules/ferry/book-1/7")
