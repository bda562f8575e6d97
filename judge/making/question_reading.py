"""From a stored question back to its form."""

from collections.abc import Iterator
from typing import Any

from judge.checker.declarations import Table, listed
from judge.checker.facts import spell
from judge.making import drafts
from judge.making.bench import Bench
from judge.making.drafts import Condition, FactDraft, Named, QuestionDraft, RowDraft
from judge.making.question_writing import UNCOVERED, WrittenQuestion
from judge.making.subjects import Subject, subjects_of


def blank_question() -> QuestionDraft:
    return QuestionDraft(facts=[FactDraft(1)], rows=[RowDraft()])


def stored_question(bench: Bench, name: str) -> QuestionDraft | None:
    """None for one that was written in files with more than the form can hold, which saving would lose."""
    table, said = bench.questions[name], bench.wording
    if not all(is_reusable(bench, fact) for fact in table["facts"]) or "fact" in table:
        return None
    facts = [stored_fact(bench, fact, slot) for slot, fact in enumerate(table["facts"], 1)]
    slots, derived = {f"${fact.name}": str(fact.slot) for fact in facts}, table.get("derived", {})
    for key in (key for key in derived if not key.startswith("roll-")):
        facts.append(_derived(derived, key, slots, len(facts) + 1))
    draft = QuestionDraft(name, bench.question_title(name), "", said.get(f"moment.{table.get('moment')}", ""), facts)
    subjects = {one.name: one for one in subjects_of(bench, draft).values()}
    if said.get(f"{name}.summary") != bench.source_voice.join(fact.label for fact in facts if fact.is_asked):
        draft.summary = said.get(f"{name}.summary", "")
    draft.rows = [_row(bench, name, row, subjects) for row in listed(table["row"]) if row["step"] != UNCOVERED]
    written = WrittenQuestion(bench, draft)
    has_own_facts = any(key.startswith(f"{name}.{fact}.") for key in said for fact in table["facts"])
    return draft if _rule_in(written.table) == _rule_in(table) and not has_own_facts else None


def _rule_in(table: Table) -> Table:
    """Without its citations, which may have to be picked again."""
    rows = [{key: value for key, value in row.items() if key != "cites"} for row in listed(table["row"])]
    return {**table, "passages": [], "row": rows}


def is_reusable(bench: Bench, name: str) -> bool:
    if name not in bench.facts:
        return False
    subjects = subjects_of(bench, QuestionDraft(facts=[stored_fact(bench, name, 1)]))
    return [one.declared for one in subjects.values()] == [bench.facts[name]]


def stored_fact(bench: Bench, name: str, slot: int) -> FactDraft:
    table, said = bench.facts[name], bench.wording
    label, prompt = said.get(f"fact.{name}.label", ""), said.get(f"fact.{name}.question", "")
    kept = "secret" if table.get("secret") else table.get("per", "")
    fact = FactDraft(slot, name, label, "" if prompt == label else prompt, kept=kept)
    if "values" in table:
        fact.kind = drafts.CHOICE
        fact.choices = [said.get(f"fact.{name}.is.{one}", "") for one in listed(table["values"])]
    elif "from" in table:
        fact.kind, fact.or_more = drafts.NUMBER, table.get("or_more", False)
        fact.first, fact.last = str(table["from"]), str(table["to"])
    elif "dice" in table:
        fact.kind, fact.dice = drafts.DICE, str(table["dice"])
    return fact


def _derived(derived: Table, key: str, slots: dict[str, str], slot: int) -> FactDraft:
    table = derived[key]
    kind = f"{table['chart']}/{table['column']}" if "chart" in table else drafts.SUM
    terms = listed(derived.get(table.get("roll", f"${key}")[1:], {}).get("sum", []))
    plus = sum(term for term in terms if isinstance(term, int))
    return FactDraft(slot, kind=kind, terms=[slots[term] for term in terms if term in slots], plus=str(plus or ""))


def _row(bench: Bench, name: str, row: Table, subjects: dict[str, Subject]) -> RowDraft:
    code, step, tones = row.get("outcome", ""), row["step"], bench.questions[name]["outcomes"]
    end = drafts.SILENT if code == drafts.SILENT else tones.get(code, drafts.GO_ON)
    return RowDraft(
        [one for fact, wanted in row.get("when", {}).items() for one in _conditions(fact, wanted, subjects)],
        end,
        Named(code, bench.wording.get(f"{name}.outcome.{code}", "")) if end in drafts.TONES else Named(),
        Named(step, bench.wording.get(f"{name}.step.{step}", "")),
        [bench.passages.name(cite) for cite in row["cites"]],
        row.get("reading", False),
    )


def _conditions(name: str, wanted: Any, subjects: dict[str, Subject]) -> Iterator[Condition]:
    for comparison, values in (wanted if isinstance(wanted, dict) else {"is": wanted}).items():
        for value in listed(values) if name in subjects else ():
            other = subjects.get(str(value)[1:]) if str(value).startswith("$") else None
            yield condition_on(subjects[name], comparison, other.label if other else value)


def condition_on(subject: Subject, comparison: str, value: Any) -> Condition:
    start = f"{subject.draft.slot}:{comparison}:"
    if subject.is_number:
        return Condition(start, str(value))
    return Condition(start + next((key for key, (one, _) in subject.values.items() if spell(one) == spell(value)), ""))


def question_on_chart(bench: Bench, name: str) -> QuestionDraft:
    """A start for one that asks for the roll, and gives what the chart's first column says."""
    chart, title, say = bench.charts[name], bench.chart_title(name), bench.source_voice.say
    roll = FactDraft(1, label=say("making.roll-on", chart=title), kind=drafts.DICE, dice=str(chart.dice))
    draft = QuestionDraft(title=title, facts=[roll])
    for column in chart.columns[:1]:
        draft.facts.append(FactDraft(2, kind=f"{name}/{column}", terms=["1"]))
        result, reason = subjects_of(bench, draft)["2"], Named(text=say("making.chart-says", chart=title))
        rolled = {chart.cell(total, column) for total in range(chart.dice, 6 * chart.dice + 1)}
        draft.rows = [
            RowDraft(
                [condition_on(result, "is", value)],
                "info",
                Named(text=text),
                reason,
                [bench.passages.name(chart.passage)],
            )
            for value, text in bench.results(chart, column).items()
            if value in rolled
        ]
    return draft
