"""Runs the rulings that a game's author expects. The format is in docs/data-files.md."""

from collections.abc import Iterator, Mapping

from judge.checker import Question, Verdict
from judge.checker.answers import Answers
from judge.checker.data_questions import NOT_COVERED
from judge.checker.deciding import Ruling, decide
from judge.checker.declarations import DeclarationError, Table, require, require_keys
from judge.checker.facts import spell
from judge.errors import FactError

RESULTS = {"outcome": str, "asks": str, "possible": list, "impossible": bool}
BESIDES = {"details": dict, "alternatives": dict, "says": list, "cites": list, "reading": bool, "next": str}
OPEN = "open"


def run_case(question: Question, case: Table) -> None:
    """Raises a `DeclarationError` for the first thing that is not as expected, or a `FactError` for its facts."""
    require_keys(case, {"facts": str}, {"about": str, **RESULTS, **BESIDES})
    require(len(RESULTS.keys() & case.keys()) == 1, "lint.case-result", names=", ".join(RESULTS))
    try:
        answers = Answers.from_text(question, _pairs(case["facts"].split()))
    except FactError as error:
        if not error.key.startswith(question.message("impossible.")):
            raise
        require(case.get("impossible"), "lint.impossible-facts", name="facts")
        return
    require("impossible" not in case, "lint.case", name="impossible", expected="true", found="false")
    ruling = decide(answers)
    if ruling.ask and "asks" not in case:
        raise DeclarationError("lint.needs-fact", name="facts", fact=ruling.ask.name)
    for key, expected, found in _comparisons(case, ruling):
        require(expected == found, "lint.case", name=key, expected=_shown(expected), found=_shown(found))


def _pairs(written: list[str]) -> list[tuple[str, str]]:
    for pair in written:
        if "=" not in pair:
            raise FactError("error.fact-syntax", argument=pair)
    return [(name, value) for name, _, value in (pair.partition("=") for pair in written)]


def _outcome(verdict: Verdict | None) -> str:
    return OPEN if verdict is None else verdict.outcome or NOT_COVERED


def _comparisons(case: Table, ruling: Ruling) -> Iterator[tuple[str, object, object]]:
    verdict, steps = ruling.verdict, ruling.steps
    yield "asks", case.get("asks"), ruling.ask and ruling.ask.name
    yield "outcome", case.get("outcome", OPEN), _outcome(verdict)
    yield "possible", set(case.get("possible", ())), {_outcome(each.verdict) for each in ruling.possibilities}
    yield "details", case.get("details", {}), dict(verdict.details) if verdict else {}
    others = ((other, value) for other in ruling.alternatives for value in other.values)
    alternatives = {f"{other.fact.name}={spell(value)}": _outcome(other.verdict) for other, value in others}
    yield "alternatives", case.get("alternatives", {}), alternatives
    said, cited = [step.key for step in steps], {cite for step in steps for cite in step.cites}
    if [key for key in said if key in case.get("says", ())] != case.get("says", []):
        yield "says", case["says"], said
    if not cited.issuperset(case.get("cites", ())):
        yield "cites", set(case["cites"]), cited
    if "reading" in case:
        yield "reading", case["reading"], any(step.is_reading for step in steps)
    if "next" in case:
        follow_up = verdict and verdict.follow_up
        facts = [f"{name}={spell(value)}" for name, value in follow_up.facts.items()] if follow_up else []
        yield "next", set(case["next"].split()), {follow_up.question, *facts} if follow_up else set()


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        value = [f"{name}={one}" for name, one in value.items()]
    if isinstance(value, set | list):
        value = " ".join(sorted(value) if isinstance(value, set) else value)
    return str(value).lower() if isinstance(value, bool) else str(value or "∅")
