"""A draft's facts as its conditions see them, and as they are declared."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from judge.checker import Value
from judge.errors import UserError
from judge.making.bench import Bench
from judge.making.drafts import CHOICE, DICE, NUMBER, SUM, YES_NO, FactDraft, QuestionDraft
from judge.making.names import name_for, under, whole_number

SIGNS = {"is": "=", "not": "≠", "at_least": "≥", "at_most": "≤", "above": ">", "below": "<"}


@dataclass
class Subject:
    draft: FactDraft
    name: str
    label: str
    values: dict[str, tuple[Value, str]] = field(default_factory=dict)
    """Each with its label, by what the form calls it. Empty for a number."""
    declared: dict[str, Any] = field(default_factory=dict)
    """Of a fact that is asked."""
    derived: dict[str, Any] = field(default_factory=dict)
    messages: dict[str, str] = field(default_factory=dict)
    faults: list[UserError] = field(default_factory=list)

    @property
    def is_number(self) -> bool:
        return not self.values and self.draft.kind != CHOICE

    def tests(self) -> Iterator[tuple[str, str]]:
        """What a condition can say of it, each with its label."""
        slot = self.draft.slot
        if self.is_number:
            yield from ((f"{slot}:{one}:", f"{self.label} {sign} …") for one, sign in SIGNS.items())
        for comparison in ("is",) if self.draft.kind == YES_NO else ("is", "not"):
            for key, (_, label) in self.values.items():
                yield f"{slot}:{comparison}:{key}", f"{self.label} {SIGNS[comparison]} {label}"

    def labels_of(self, values: Iterable[Value]) -> str:
        labels = dict(self.values.values())
        return " / ".join(labels.get(value, str(value)) for value in values)


def subjects_of(bench: Bench, question: QuestionDraft) -> dict[str, Subject]:
    """By slot, in the form's order."""
    found: dict[str, Subject] = {}
    drafts = [fact for fact in question.facts if not fact.is_blank]
    for fact in (fact for fact in drafts if fact.is_asked):
        found[str(fact.slot)] = _asked(bench, question, fact, list(found.values()))
    numbers = {slot: one for slot, one in found.items() if one.is_number}
    for count, fact in enumerate((fact for fact in drafts if not fact.is_asked), 1):
        found[str(fact.slot)] = _derived(bench, fact, count, numbers)
    return {str(fact.slot): found[str(fact.slot)] for fact in drafts}


def _asked(bench: Bench, question: QuestionDraft, fact: FactDraft, earlier: list[Subject]) -> Subject:
    namesake = next((name for name in bench.facts if bench.wording.get(f"fact.{name}.label") == fact.label), "")
    taken = {*bench.facts, *(name for table in bench.questions.values() for name in table["facts"])}
    own = fact.name if fact.name in bench.facts else ""
    name = own or namesake or name_for(fact.label, taken | {one.name for one in earlier})
    subject = Subject(fact, name, fact.label or "?")
    subject.messages = {f"fact.{name}.label": fact.label, f"fact.{name}.question": fact.prompt or fact.label}
    _declare_values(bench, subject)
    if fact.kept:
        subject.declared["per"] = "table" if fact.kept == "table" else "player"
    if fact.kept == "secret":
        subject.declared["secret"] = True
    is_other = namesake and not own and bench.users(namesake, question.name) and not _is_as_stored(bench, subject)
    if not fact.label:
        subject.faults.append(UserError("making.fact-unnamed"))
    elif any(fact.label == one.label or name == one.name for one in earlier):
        subject.faults.append(UserError("making.fact-twice", fact=fact.label))
    elif is_other or (own and namesake not in ("", own)):
        subject.faults.append(UserError("making.fact-exists", fact=fact.label))
    return subject


def _is_as_stored(bench: Bench, subject: Subject) -> bool:
    return bench.facts[subject.name] == subject.declared and subject.messages.items() <= bench.wording.items()


def _declare_values(bench: Bench, subject: Subject) -> None:
    fact, start = subject.draft, f"fact.{subject.name}.is."
    if fact.kind == YES_NO:
        subject.values = {"yes": (True, bench.voice.say("answer.yes")), "no": (False, bench.voice.say("answer.no"))}
    elif fact.kind == CHOICE:
        # By their words and never by their place, or a choice that is put in between would take over another's rows.
        choices, stored = list(filter(None, fact.choices)), under(bench.wording, start)
        names = {text: name for name, text in stored.items() if text in choices}
        for text in (text for text in choices if text not in names):
            names[text] = name_for(text, names.values())
        subject.values = {text: (names[text], text) for text in choices}
        subject.declared = {"values": [names[text] for text in choices]}
        subject.messages |= {start + name: text for text, name in names.items()}
        if len(choices) < 2 or len(names) < len(choices):
            subject.faults.append(UserError("making.choices", fact=subject.label))
    elif fact.kind == NUMBER:
        first, last = whole_number(fact.first), whole_number(fact.last)
        subject.declared = {"from": first, "to": last} | ({"or_more": True} if fact.or_more else {})
        if first is None or last is None or first >= last:
            subject.faults.append(UserError("making.range", fact=subject.label))
    elif fact.kind == DICE:
        subject.declared = {"dice": whole_number(fact.dice) or 1}


def _derived(bench: Bench, fact: FactDraft, count: int, numbers: dict[str, Subject]) -> Subject:
    terms, plus = [numbers[slot] for slot in fact.terms if slot in numbers], whole_number(fact.plus or "0")
    added = [*(f"${one.name}" for one in terms), *([plus] if plus else [])]
    label = " + ".join([*(one.label for one in terms), *([str(plus)] if plus else [])]).replace("+ -", "− ")
    columns = dict(bench.chart_columns())
    if fact.kind == SUM or fact.kind not in columns:
        subject = Subject(fact, f"total-{count}", label or "?", derived={f"total-{count}": {"sum": added}})
    else:
        chart, _, column = fact.kind.partition("/")
        look_up = {"chart": chart, "roll": f"$roll-{count}", "column": column}
        subject = Subject(fact, f"result-{count}", columns[fact.kind])
        subject.derived = {f"roll-{count}": {"sum": added}, subject.name: look_up}
        results = bench.results(bench.charts[chart], column)
        if any(isinstance(value, str) for value in results):
            subject.values = {str(value): (value, text) for value, text in results.items()}
    is_whole = terms and len(terms) == len(list(filter(None, fact.terms))) and plus is not None
    if not (is_whole and fact.kind in (SUM, *columns)):
        subject.faults.append(UserError("making.terms", fact=subject.label))
    return subject
