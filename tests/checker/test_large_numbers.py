"""Facts with many values, and derived values, against the same rule without any such help."""

from itertools import product

import pytest

from judge.checker import Derived, Fact, Question, Verdict, roll
from judge.checker.answers import Answers
from judge.checker.data_questions import parse_question
from judge.checker.deciding import decide
from judge.checker.decision_tree import decision_tree
from judge.checker.declarations import DeclarationError
from judge.checker.rule_paths import every_path, paths, run
from judge.errors import FactError
from judge.offline.question_graphs import QuestionGraph

LOAD, AXLES, DIE = Fact("load", tuple(range(31)), or_more=True), Fact("axles", (1, 2, 3)), roll("die", 1)
ROUNDING = Fact("rounding", ("down", "up"), default="down")


def strain_of(load, axles, rounding):
    return min((load + (5 * axles - 1 if rounding == "up" else 0)) // (5 * axles), 2)


STRAIN = Derived("strain", (0, 1, 2), inputs=(LOAD, AXLES, ROUNDING), formula=strain_of)


def cart(situation):
    strain = situation[STRAIN]
    situation.note("strain", "toy/rule", strain=strain)
    if situation[DIE] > strain:
        return Verdict("holds")
    return Verdict("breaks", {"left": situation[AXLES] - 1})


def contradiction(situation):
    return "too-light" if situation[AXLES] == 3 and situation[DIE] == 6 else None


CART = Question("toy/cart", (LOAD, AXLES, DIE, ROUNDING), {}, cart, (), contradiction, derived=(STRAIN,))


@pytest.mark.parametrize(("text", "number"), [("17", 17), (" ０１７ ", 17), ("0", 0), ("31", 31), ("9999", 9999)])
def test_a_number_is_read_as_it_was_typed(text, number):
    assert Answers.from_text(CART, [("load", text)]).given == {"load": number}


@pytest.mark.parametrize("value", [-1, 1.5, 40.0, True, "40", "9" * 5000, [1]])
def test_anything_else_is_refused_with_the_range(value):
    with pytest.raises(FactError, match="number-or-more"):
        Answers.from_values(CART, {"load": value})


def test_a_bounded_number_is_refused_without_listing_every_value():
    with pytest.raises(FactError, match=r"error\.number$"):
        Fact("depth", tuple(range(1, 100))).require(100)


@pytest.mark.parametrize("known", [{}, {"load": 7}, {"load": 400}, {"axles": 2}, {"load": 12, "rounding": "up"}])
def test_an_outline_ends_in_exactly_the_ways_that_the_rule_does(known):
    def endings(question):
        return {repr((path.steps[0].arguments, path.facts["die"], path.verdict)) for path in paths(question, known)}

    assert endings(CART.outline) == endings(CART)


def test_paths_and_the_tree_branch_on_the_derived_value():
    assert len(list(every_path(CART))) < len(list(paths(CART, {}))) / 10
    (either_rounding,) = decision_tree(Answers(CART)).then.branches
    assert [branch.values for branch in either_rounding.then.branches] == [[0], [1], [2]]
    (given,) = decision_tree(Answers(CART, {"load": 10, "axles": 2})).then.branches
    assert [branch.values for branch in given.then.branches] == [[1]]


@pytest.mark.parametrize(("load", "axles", "die"), [(None, None, None), (None, 2, 2), (None, None, 1), (12, None, 2)])
def test_what_remains_possible_names_the_inputs(load, axles, die):
    answers = Answers(CART, {"load": load, "axles": axles, "die": die})
    worlds = [
        (world, run(CART, world)[1])
        for values in product(LOAD.values, AXLES.values, DIE.values)
        if (world := dict(zip(answers.given, values, strict=True))).items() >= answers.known.items()
        and values[1:] != (3, 6)
    ]
    possibilities = decide(answers).possibilities
    assert {repr(one.verdict) for one in possibilities} == {repr(verdict) for _, verdict in worlds}
    for one in possibilities:
        assert one.depends_on
        for fact, values in one.depends_on.items():
            assert set(values) == {world[fact.name] for world, verdict in worlds if verdict == one.verdict}


def test_the_offline_graph_rules_on_every_number_as_the_checker_does():
    graph = QuestionGraph(CART, [{}])
    for rounding, load, axles, die in product(ROUNDING.values, LOAD.values, AXLES.values, range(1, 6)):
        known = {"rounding": rounding, "load": load, "axles": axles, "die": die}
        start = next(start for start in graph.starts if start["facts"] == {"rounding": rounding})
        node = graph.nodes.items[start["node"]]
        asked = {"rounding": rounding}
        while "ask" in node:
            asked[node["ask"]] = known[node["ask"]]
            node = graph.nodes.items[node["next"][str(known[node["ask"]])]]
        assert graph.verdicts.items[node["verdict"]] == run(CART, known)[1]
        others = [graph.alternatives.items[number][0] for number in node["alternatives"]]
        assert others == decide(Answers(CART, asked)).alternatives


def as_data(**row):
    rows = [{"step": "weighed", "cites": ["toy/rule"], "outcome": outcome} for outcome in ("heavy", "light")]
    table = {"passages": [], "facts": ["load"], "outcomes": {"heavy": "no", "light": "yes"}}
    table["fact"] = {"load": {"from": 0, "to": 30, "or_more": True, "common": [10]}}
    table["row"] = [rows[0] | {"when": {"load": {"at_least": 30}}} | row, rows[1]]
    return parse_question("toy/scale", table, {}, {})


def test_a_question_in_data_may_be_open_ended():
    question = as_data()
    assert question.fact("load").common == (10,)
    assert decide(Answers.from_values(question, {"load": 500})).verdict.outcome == "heavy"


@pytest.mark.parametrize("row", [{"when": {"load": 30}}, {"numbers": ["load"]}, {"details": {"tons": "$load"}}])
def test_unless_it_tells_greater_numbers_apart(row):
    with pytest.raises(DeclarationError, match="or-more-told-apart"):
        as_data(**row)
