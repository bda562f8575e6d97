"""A question that is made in its form."""

import random
from itertools import product

import pytest

from tests.support.desk import Desk, text_of
from tests.support.made_game import NEW_QUESTION, RULEBOOK, Form, add_crossing, crossing, import_book, row

pytestmark = pytest.mark.usefixtures("passages")
EDIT = "/desk/make/ferry/questions/can-i-cross?lang=en"


def ruling(desk, question="ferry/can-i-cross", **facts):
    return desk.client.post(f"/api/checks/{question}?lang=en", json={"facts": facts}).json


def refusal(form):
    refused = form.send()
    assert refused.status_code == 422
    return text_of(refused)


def test_it_gives_a_verdict_that_cites_the_book(desk):
    add_crossing(desk.client)
    page = desk.read("/checks/ferry/can-i-cross?fog=yes&lantern=no&lang=en")
    assert "You cannot cross" in page and "Imported book The Ferry: 2.3" in page and "2.3 Fog" in page
    assert ruling(desk, fog=False)["outcome"] == "you-can-cross"
    assert "Can I cross?" in desk.read("/rules/ferry/book-1/6?lang=en")
    assert "Can I cross?" in desk.read("/search?q=can+I+cross+in+fog&lang=en")


def test_what_no_row_covers_is_pointed_out_and_gets_no_verdict(desk):
    form = crossing(desk.client)
    assert "Fog: No Add a row" in text_of(form.page) and "Fog: Yes; Lantern: Yes Add a row" in text_of(form.page)
    assert form.send().status_code == 303
    assert ruling(desk, fog=False)["status"] == "not-covered"


def test_a_gap_becomes_a_row_until_none_is_left(desk):
    form = crossing(desk.client)
    for number in (2, 3):
        form.press("cover 1").fill({f"row-{number}.{key}": value for key, value in ALLOWED.items()}).press()
    assert "The rows cover every situation" in text_of(form.page)
    assert form.send().status_code == 303
    outcomes = [ruling(desk, fog=fog, lantern=lantern)["outcome"] for fog, lantern in product([True, False], repeat=2)]
    assert outcomes == ["you-can-cross", "you-cannot-cross", "you-can-cross", "you-can-cross"]


ALLOWED = {"end": "yes", "verdict": "You can cross", "reason": "You can see the bank.", "cite": "2.2"}


def test_it_is_tried_before_it_is_saved(desk):
    form = crossing(desk.client)
    assert "It would now ask: Lantern" in text_of(form.fill({"try-1": "yes"}).press().page)
    assert "You cannot cross Row 1 In fog" in text_of(form.fill({"try-2": "no"}).press().page)
    assert "no ruling for this case" in text_of(form.fill({"try-2": "yes"}).press().page)
    assert not desk.directory.games.questions_of("ferry")


def numbers_and_choices(desk):
    form = Form(desk.client, f"{NEW_QUESTION}?lang=en").press("add-fact").press("add-fact")
    form.fill({"title": "乗れる？", "fact-1.label": "Aboard", "fact-1.kind": "number", "fact-1.last": "４"})
    form.fill({"fact-2.label": "Seats", "fact-2.kind": "number", "fact-2.first": "1", "fact-2.last": "3"})
    return form.fill({"fact-3.label": "Sky", "fact-3.kind": "choice", "fact-3.choice": ["Sun", "雨", "Hail"]}).press()


@pytest.mark.parametrize("seed", range(6))
def test_random_rows_rule_as_they_read_and_reopen_unchanged(desk, seed):
    chance, form = random.Random(seed), numbers_and_choices(desk)
    signs = {"=": int.__eq__, "≠": int.__ne__, "≥": int.__ge__, "≤": int.__le__, ">": int.__gt__, "<": int.__lt__}
    sign, operand, sky = chance.choice(list(signs)), chance.choice(["2", "Seats"]), chance.choice(["Sun", "雨"])
    form.fill(row(1, f"Aboard {sign} …", "no", "No", "Full.", "2.1") | {"row-1.operand": operand})
    form.press("try row-1-and").fill({"row-1.test": [f"Aboard {sign} …", f"Sky ≠ {sky}"]}).press()
    while "no row covers" in text_of(form.page):
        form.press("cover 1")
        number = sum(name == "row" for name, _ in form.fields)
        form.fill({f"row-{number}.{key}": value for key, value in ALLOWED.items()}).press()
    assert form.send().status_code == 303
    (question,) = desk.directory.games.questions_of("ferry")
    skies = dict(zip(["Sun", "雨", "Hail"], question.fact("sky").values, strict=True))
    for aboard, seats, weather in product(range(5), range(1, 4), skies):
        is_full = signs[sign](aboard, seats if operand == "Seats" else 2) and weather != sky
        outcome = ruling(desk, question.id, aboard=aboard, seats=seats, sky=skies[weather])["outcome"]
        assert question.outcomes[outcome] == ("no" if is_full else "yes")
    files = desk.directory.workshop.game("ferry").files
    assert Form(desk.client, f"/desk/make/ferry/questions/{question.name}").send().status_code == 303
    assert desk.directory.workshop.game("ferry").files == files


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"row-1.cite": "9.9"}, 'Row 1: There is no rule "9.9"'),
        ({"row-1.reason": ""}, "Row 1: the reason is missing"),
        ({"row-1.end": ""}, "Row 1: choose what then happens"),
        ({"row-1.test": ["Fog = Yes", "Fog = No"]}, "repeat or contradict"),
        ({"fact-2.kind": "dice"}, "Choose it again"),
        ({"fact-2.label": "Fog"}, 'Two facts are called "Fog"'),
        ({"title": " "}, "The title is missing"),
        ({"title": "Can\x1b I"}, "cannot be saved"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_comes_back(desk, change, told):
    form = crossing(desk.client).fill(change)
    assert told in refusal(form)
    assert form.press("save").value("row-1.verdict") == "You cannot cross"
    assert not desk.directory.games.questions_of("ferry")


def test_removing_a_fact_never_widens_the_rows_that_used_it(desk):
    form = crossing(desk.client).press("remove-fact 2").press("add-fact").fill({"fact-3.label": "Goat"})
    assert "Choose it again" in refusal(form)


def test_a_row_that_is_never_reached_is_refused(desk):
    form = crossing(desk.client).press("add-row").fill(row(2, "Fog = Yes", "info", "Wait", "Fog.", "2.3"))
    assert "Row 2 is never reached" in refusal(form.press("raise-row 2"))


def test_words_stay_words(desk):
    reason = 'It costs $5, $$ or $coins <b>&amp;</b> "more" \\n'
    crossing(desk.client).fill({"row-1.reason": reason}).send()
    assert ruling(desk, fog=True, lantern=False)["steps"][0]["text"] == reason
    assert Form(desk.client, EDIT).value("row-1.reason") == reason


def test_a_double_tap_saves_once_and_a_namesake_replaces_nothing(desk):
    form = crossing(desk.client)
    assert [form.send().status_code for _ in range(2)] == [303, 303]
    other = crossing(desk.client).fill({"row-1.verdict": "Swim"})
    assert "already one with this title" in refusal(other) + refusal(other.press("save"))
    assert len(desk.directory.games.questions_of("ferry")) == 1
    assert Form(desk.client, EDIT).value("row-1.verdict") == "You cannot cross"


def test_the_second_of_two_editors_is_told_and_may_then_save(desk):
    add_crossing(desk.client)
    first, second = Form(desk.client, EDIT), Form(desk.client, EDIT)
    first.fill({"row-1.reason": "Too thick."}).send()
    assert "has changed since" in text_of(second.fill({"row-1.reason": "Too dark."}).press().press("save").page)
    assert second.send().status_code == 303
    assert ruling(desk, fog=True, lantern=False)["steps"][0]["text"] == "Too dark."


def test_rewording_keeps_names_and_marks_translations_stale(desk):
    add_crossing(desk.client)
    key = "ferry:can-i-cross.outcome.you-cannot-cross"
    desk.save("es", key, text="No puedes cruzar")
    desk.change("en", key, "cannot", "may not")
    assert Form(desk.client, EDIT).value("row-1.verdict") == "You may not cross"
    Form(desk.client, EDIT).fill({"row-1.verdict": "Stay ashore", "fact-1.label": "Mist"}).send()
    assert ruling(desk, fog=True, lantern=False)["outcome"] == "you-cannot-cross"
    assert (desk.unit("en", key).text, desk.status("es", key)) == ("Stay ashore", "stale")


def test_a_fact_is_shared_only_on_purpose(desk):
    add_crossing(desk.client)
    form = Form(desk.client, f"{NEW_QUESTION}?lang=en").fill({"title": "Do I pay?", "fact-1.label": "Fog"}).press()
    assert "already has a fact" in refusal(form)
    form.press("remove-fact 1").press("use-fact fog").fill(row(1, "Fog = No", "yes", "Pay", "It is clear.", "2.1"))
    assert form.send().status_code == 303
    assert Form(desk.client, EDIT).send("remove").status_code == 303
    assert [fact.name for fact in desk.directory.games.tables["ferry"].facts["table"]] == ["fog"]
    assert not desk.directory.games.tables["ferry"].facts["player"]
    assert not desk.directory.library().source("ferry:can-i-cross.title")


def test_a_change_that_would_break_another_question_names_it(desk):
    add_crossing(desk.client)
    form = Form(desk.client, f"{NEW_QUESTION}?lang=en").fill({"title": "Do I pay?"}).press("use-fact fog")
    form.fill({"fact-2.kind": "dice"}).press().fill(row(1, "", "yes", "Pay", "Always.", "2.1"))
    assert "Can I cross?: " in refusal(form)


def test_a_citation_follows_a_new_edition_and_says_when_its_rule_is_gone(desk):
    add_crossing(desk.client)
    import_book(desk.directory, RULEBOOK.replace("2.3", "2.4"), replacing="ferry/book-1")
    address = "/checks/ferry/can-i-cross?fog=yes&lantern=no&lang=en"
    assert "2.4 Fog" in desk.read(address)
    desk.directory.books.remove("ferry/book-1")
    assert "A rule in a book that is not available" in desk.read(address)
    assert "Can I cross?: it cites a rule that is gone" in desk.read("/desk/make/ferry")
    import_book(desk.directory)
    assert Form(desk.client, EDIT).fill({"row-1.cite": "2.3", "row-2.cite": "2.2"}).send().status_code == 303
    assert "gone" not in desk.read("/desk/make/ferry")


def test_one_that_the_form_cannot_hold_is_not_opened_in_it(desk, game, add):
    add(game.root)
    page = desk.client.get("/desk/make/torre/questions/light?lang=en")
    assert "written in files" in page.text and 'name="row"' not in page.text


def test_only_reviewers_make_and_only_added_games(desk):
    translator = Desk(desk.client.application, "beto", "translator")
    assert translator.client.get("/desk/make/ferry").status_code == 200
    for page in ("name", "questions/new", "charts/new"):
        assert translator.post(f"/desk/make/ferry/{page}", do="save").status_code == 403
        assert desk.client.get(f"/desk/make/faro/{page}").status_code == 400


def test_rows_stay_with_their_choice_wherever_it_moves(desk):
    form = numbers_and_choices(desk).fill(row(1, "Sky = Hail", "no", "Stay", "It hails.", "2.3") | {"title": "Go?"})
    assert form.send().status_code == 303
    form = Form(desk.client, "/desk/make/ferry/questions/go").press("try fact-3-choice")
    assert "Choose it again" in refusal(form.fill({"fact-3.choice": ["Sun", "雨", "Snow"]}))
    assert form.fill({"fact-3.choice": ["Sun", "雨", "Snow", "Hail"]}).send().status_code == 303
    assert [ruling(desk, "ferry/go", sky=sky).get("outcome") for sky in ("hail", "snow")] == ["stay", None]
