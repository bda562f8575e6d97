"""A question in rows rules as the same rule in Python does, and a mistake in its file is refused with its place."""

import tomllib
from itertools import product

import pytest

from judge.checker import YES_NO, Fact, FollowUp, Question, Verdict, roll
from judge.checker.answers import Answers
from judge.checker.asking import screen_of
from judge.checker.charts import parse_chart
from judge.checker.data_questions import parse_question
from judge.checker.deciding import decide
from judge.checker.declarations import DeclarationError
from judge.checker.rule_paths import is_possible
from judge.games.data_files import DataFileError, read_charts, read_questions
from tests.support import in_english

CHART = """
passage = "faro/sea"
dice = 1
columns = ["result"]
[rows]
1-3 = ["calm"]
4 = { result = "waves", height = 2 }
"5+" = { result = "waves", height = 3 }
"""
QUESTION = """
passages = ["faro/sea"]
facts = ["foggy", "die", "wind", "hull"]
outcomes = { sails = "yes", waits = "no" }

[fact]
die = { dice = 1 }
wind = { from = 0, to = 2 }
hull = { from = 1, to = 3, secret = true }

[derived]
total = { sum = ["$die", "$wind"] }
sea = { chart = "sea", roll = "$total", column = "result" }
height = { chart = "sea", roll = "$total", column = "height" }

[[row]]
when = { foggy = true }
step = "fog"
cites = ["faro/lamp"]
outcome = "waits"

[[row]]
step = "rolled"
cites = ["faro/sea"]
numbers = ["total"]

[[row]]
when = { sea = { not = "calm" }, hull = { below = "$height" } }
step = "weak"
cites = ["faro/sea"]
reading = true
outcome = "waits"
details = { turns = "$height" }
next = "repair"
carry = { wind = "$wind", docked = true }

[[row]]
step = "fit"
cites = ["faro/sea"]
outcome = "sails"

[[impossible]]
when = { foggy = true, wind = [2] }
key = "blown-away"
"""
FOGGY, DIE, WIND = Fact("foggy", YES_NO), roll("die", 1), Fact("wind", (0, 1, 2))
HULL = Fact("hull", (1, 2, 3), secret=True)


def in_python(situation):
    if situation[FOGGY]:
        situation.note("fog", "faro/lamp")
        return Verdict("waits")
    total = situation[DIE] + situation[WIND]
    situation.note("rolled", "faro/sea", total=total)
    height = 2 if situation[DIE] + situation[WIND] == 4 else 3
    if total > 3 and situation[HULL] < height:
        situation.note("weak", "faro/sea", reading=True)
        return Verdict("waits", {"turns": height}, FollowUp("faro/repair", {"wind": situation[WIND], "docked": True}))
    situation.note("fit", "faro/sea")
    return Verdict("sails")


def parsed(question=QUESTION, chart=CHART):
    charts = {"sea": parse_chart("sea", tomllib.loads(chart))}
    return parse_question("faro/sail", tomllib.loads(question), {"foggy": FOGGY}, charts)


def test_rows_give_the_rulings_of_the_same_rule_in_python_for_every_partial_situation():
    def contradiction(situation):
        return "blown-away" if situation[FOGGY] and situation[WIND] == 2 else None

    facts = (FOGGY, DIE, WIND, HULL)
    written, rows = Question("faro/sail", facts, {}, in_python, (), contradiction), parsed()
    endings = set()
    for values in product(*((None, *fact.values) for fact in facts)):
        known = {fact.name: value for fact, value in zip(facts, values, strict=True) if value is not None}
        assert is_possible(rows, known) == is_possible(written, known)
        if is_possible(rows, known):
            one, other = (decide(Answers(question, known)) for question in (rows, written))
            assert (one.verdict, one.steps) == (other.verdict, other.steps)
            assert (one.ask and one.ask.name) == (other.ask and other.ask.name)
            endings.add(one.ask.name if one.ask else one.verdict.outcome)
    assert endings == {"sails", "waits", "foggy", "die", "wind", "hull"}


def test_usual_values_put_shared_and_own_facts_on_one_screen():
    question = parsed(QUESTION.replace("[derived]", "[usual]\nfoggy = false\nwind = 0\n[derived]"))
    screen = screen_of(Answers(question), question.fact("foggy"))
    assert [(fact.name, value) for fact, value in screen.lines] == [("foggy", True), ("wind", 1), ("wind", 2)]
    assert screen.none == {"foggy": False, "wind": 0}


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("when = { foggy = true }", "wehn = { foggy = true }", "row 1: `wehn` is not one of"),
        ("when = { foggy = true }", "when = {}", "row 1: it has no `when`, so the later rows are never reached"),
        ("when = { foggy = true }", "when = { fogy = true }", "row 1: `fogy` is not one of"),
        ("when = { foggy = true }", 'when = { foggy = "yes" }', "row 1: `foggy` is never 'yes'"),
        ("when = { foggy = true }", "when = { foggy = 1 }", "row 1: `foggy` is never 1"),
        ("when = { foggy = true }", "when = { foggy = [] }", "row 1: the condition on `foggy` is empty"),
        ("when = { foggy = true }", "when = { foggy = { above = 0 } }", "row 1: `$foggy` is not a number"),
        ('not = "calm"', 'not = "clam"', "row 3: `sea` is never 'clam'"),
        ('below = "$height"', 'under = "$height"', "row 3: `under` is not one of"),
        ('below = "$height"', 'below = "height"', "row 3: `height` is not a number"),
        ('outcome = "sails"', 'outcome = "sinks"', "row 4: its outcome is not in `outcomes`"),
        ('outcome = "sails"', "", "row 4: the last row needs an outcome"),
        ('cites = ["faro/lamp"]', "cites = []", "row 1: it cites no passage"),
        ('cites = ["faro/lamp"]', 'cites = "faro/lamp"', "row 1: `cites` must be a list"),
        ('next = "repair"', "", "row 3: `carry` needs `next`"),
        ('sails = "yes"', 'sails = "good"', "the outcome `sails` must be one of yes, no, info"),
        ('"foggy", "die"', '"foggy", "mast", "die"', "the fact `mast` is not declared"),
        ('"foggy", "die", ', '"foggy", ', "`facts` must list `die` once"),
        ("[derived]", "[usual]\nwind = [0, 1]\n[derived]", "a row tells the `usual` values of `wind` apart"),
        ("[derived]", "[usual]\nwind = 7\n[derived]", "fact wind: `usual` must be some of its values"),
        ("[derived]", "[usual]\nfoggy = [true, false]\n[derived]", "fact foggy: `usual` must leave an exception"),
        ("[derived]", "[usual]\nhull = 3\n[derived]", "fact hull: only a public choice can share a screen"),
        ("[derived]", "[usual]\nmast = true\n[derived]", "`usual` has `mast`, which `facts` does not list"),
        ('next = "repair"', 'next = "repair"\npasses_on = ["mast"]', "row 3: `passes_on` must be some of `facts`"),
        ("from = 0, to = 2", "from = 0", "fact wind: give `values`, `dice`, or `from` and `to`"),
        ("from = 0, to = 2", "from = 0, to = 9000000000", "fact wind: it must have 2 to 1000 values"),
        ("from = 0, to = 2", 'values = [0, "gale"]', "fact wind: its values must be all names or numbers"),
        ("from = 0, to = 2", "from = 0, to = 2, default = 0", "fact wind: a disputed reading needs"),
        ("from = 0, to = 2", "from = -1, to = 2", "derived sea: the chart sea has no row for 0"),
        ('column = "height"', 'column = "hieght"', "derived height: the chart sea has no column `hieght`"),
        ('sum = ["$die", "$wind"]', 'sum = ["$die", "$total"]', "derived total: `total` is not one of"),
    ],
)
def test_a_mistake_in_a_question_is_refused_with_its_place(right, wrong, cause):
    assert right in QUESTION
    with pytest.raises(DeclarationError) as refusal:
        parsed(QUESTION.replace(right, wrong))
    assert in_english(refusal.value).startswith(cause)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("1-3", "1-2", "a roll of 3 is in 0 rows"),
        ("1-3", "1-4", "a roll of 4 is in 2 rows"),
        ("1-3", "3-1", "row 3-1: its rolls must be written as"),
        ('["calm"]', '["calm", 0]', "row 1-3: it has 2 cells for 1 columns"),
        ('["calm"]', "{ height = 0 }", "row 1-3: it needs a cell for each of result"),
        ('["calm"]', "[1.5]", "row 1-3: it must be a list or a table of numbers and names"),
    ],
)
def test_a_chart_has_one_row_for_each_roll(right, wrong, cause):
    with pytest.raises(DeclarationError) as refusal:
        parsed(chart=CHART.replace(right, wrong))
    assert in_english(refusal.value).startswith(cause)


@pytest.fixture
def folder(tmp_path):
    files = {"charts/sea.toml": CHART, "questions/sail.toml": QUESTION, "facts.toml": "foggy = {}"}
    for name, text in files.items():
        (tmp_path / "faro" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "faro" / name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return tmp_path / "faro"


def test_files_saved_on_windows_are_read(folder):
    question = read_questions(folder, [], read_charts(folder))["sail"]
    assert question.id == "faro/sail"
    assert decide(Answers(question, {"foggy": False, "die": 6, "wind": 2, "hull": 1})).verdict.details == {"turns": 3}


@pytest.mark.parametrize("data", [b"facts = [", "# señal".encode("cp1252"), b""])
def test_an_unreadable_file_is_named(folder, data):
    (folder / "questions" / "sail.toml").write_bytes(data)
    with pytest.raises(DataFileError, match=r"^questions/sail\.toml: "):
        read_questions(folder, [], read_charts(folder))
