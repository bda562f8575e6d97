import pytest

from judge.errors import ConflictError, UserError
from judge.library.voice import Voice
from judge.making.amendments import Amendment
from judge.making.passage_choices import PassageChoices
from judge.making.workshop import FaultsError, Part
from tests.support.made_game import NAMING, crossing

CROSS = Part(data=("questions/cross.toml",), messages=("cross.",))


def revise(desk, amendment, part=CROSS, seen=None):
    workshop = desk.directory.workshop
    return workshop.revise("ferry", amendment, part, seen or workshop.mark("ferry", part), "ana")


def question(passages, **wording):
    data, messages = crossing(passages)
    return Amendment({"questions/cross.toml": data}, {"en": messages | wording})


def test_a_question_cites_an_imported_book(desk, passages):
    revise(desk, question(passages))
    page = desk.read("/check/ferry/cross?fog=yes&lang=en")
    assert "You cannot cross" in page
    assert "2.3" in page


def test_a_citation_of_nothing_is_refused_whole(desk, passages):
    with pytest.raises(FaultsError) as refusal:
        revise(desk, question(passages | {"2.3": "ferry/book-1/99"}))
    assert [problem.key for problem in refusal.value.problems] == ["lint.dangling"]
    assert not desk.directory.library().source("ferry:cross.title")


def test_only_a_change_to_the_same_part_is_a_conflict(desk, passages):
    seen = desk.directory.workshop.mark("ferry", CROSS)
    revise(desk, Amendment(messages={"en": {"game.title": 'The "Old" Ferry\\'}}), Part(messages=("game.",)))
    revise(desk, question(passages), seen=seen)
    revise(desk, question(passages), seen=seen)
    with pytest.raises(ConflictError):
        revise(desk, question(passages, **{"cross.title": "May I cross?"}), seen=seen)
    assert desk.unit("en", "ferry:game.title").text == 'The "Old" Ferry\\'


def test_an_edit_neither_hides_a_save_nor_outlives_a_deletion(desk, passages):
    revise(desk, question(passages))
    desk.change("en", "ferry:cross.title", "Can I", "May I")
    desk.change("en", "ferry:cross.summary", "Fog", "Mist")
    desk.save("es", "ferry:cross.summary", text="Niebla y faroles.")
    revise(desk, Amendment(messages={"en": {"cross.title": "Crossing in fog"}}))
    assert desk.unit("en", "ferry:cross.title").text == "Crossing in fog"
    revise(desk, Amendment({"questions/cross.toml": None}, {"en": dict.fromkeys(crossing(passages)[1])}))
    assert not desk.directory.library().source("ferry:cross.summary")
    revise(desk, question(passages))
    assert not desk.unit("es", "ferry:cross.summary")


def test_a_shipped_game_cannot_be_changed(desk):
    with pytest.raises(UserError, match="game-shipped"):
        desk.directory.workshop.adopt("faro", NAMING)
    with pytest.raises(UserError, match="game-shipped"):
        desk.directory.workshop.revise("faro", Amendment(), Part(), "", "ana")


def test_a_passage_is_picked_by_name_number_or_words(desk, passages):
    choices = PassageChoices(Voice(desk.directory.library(), "en"), "ferry")
    for typed in (choices.name(passages["2.3"]), "§２.３", "fog", "Fo"):
        assert choices.find(typed) == passages["2.3"]
    for typed, key in (("2.4", "unknown"), ("the", "ambiguous"), (" ", "missing")):
        with pytest.raises(UserError, match=key):
            choices.find(typed)
