"""From a question's form to its data and its messages."""

from typing import Any

from judge.checker.declarations import Table
from judge.errors import UserError
from judge.making.amendments import Amendment, Part
from judge.making.bench import Bench
from judge.making.drafts import ENDS, GO_ON, SILENT, TONES, Condition, QuestionDraft, RowDraft
from judge.making.names import as_message, name_for, shared_names, under, whole_number
from judge.making.subjects import Subject, subjects_of

UNCOVERED = "uncovered"
"""The step of the row that ends a question whose own last row has conditions."""


def question_part(name: str) -> Part:
    return Part((f"questions/{name}.toml", "facts.toml"), (f"{name}.", "fact."))


class WrittenQuestion:
    """It can be tried while it only `lacks` words or citations, and saved once it has no `faults` either."""

    def __init__(self, bench: Bench, draft: QuestionDraft) -> None:
        self._bench, self.draft = bench, draft
        namesake = next((name for name in bench.questions if bench.question_title(name) == draft.title), "")
        self.name = draft.name or namesake or name_for(draft.title, {key.partition(".")[0] for key in bench.wording})
        self.repeats_title = namesake not in ("", draft.name)
        self.subjects = subjects_of(bench, draft)
        self.faults = [fault for subject in self.subjects.values() for fault in subject.faults]
        self.lacks = [] if draft.title else [UserError("making.title-missing")]
        self.rows = {number: row for number, row in enumerate(draft.rows, 1) if not row.is_blank}
        self.steps: dict[str, int] = {}
        """The number of each step's row."""
        self.cited: dict[int, list[str]] = {}
        self._messages = {key: text for subject in self.subjects.values() for key, text in subject.messages.items()}
        self.table = self._table()

    @property
    def declared(self) -> dict[str, Table]:
        return {one.name: one.declared for one in self.subjects.values() if one.draft.is_asked}

    def amendment(self) -> Amendment:
        bench = self._bench
        data: dict[str, Table | None] = {f"questions/{self.name}.toml": self.table}
        dropped = _only_its_facts(bench, self.name) - self.declared.keys()
        data["facts.toml"] = {
            name: one for name, one in {**bench.facts, **self.declared}.items() if name not in dropped
        }
        settings = bench.table("game.toml")
        if settings.get("moments") and self.table["moment"] not in settings["moments"]:
            data["game.toml"] = {**settings, "moments": [*settings["moments"], self.table["moment"]]}
        outcomes = {f"{self.name}.outcome.{code}.then" for code in self.table["outcomes"]}
        starts = (f"{self.name}.step.", f"{self.name}.outcome.", *(f"fact.{name}.is." for name in self.declared))
        starts += tuple(f"fact.{name}." for name in dropped)
        gone = [key for key in bench.wording if key.startswith(starts) and key not in outcomes]
        messages = dict.fromkeys([*gone, *_only_its_moment(bench, self.name)])
        return Amendment(data, messages | {key: as_message(text) for key, text in self._messages.items()})

    def _table(self) -> dict[str, Any]:
        draft, bench = self.draft, self._bench
        moments, said = under(bench.wording, "moment."), draft.moment or bench.source_voice.say("making.any-moment")
        moment = next((name for name, text in moments.items() if text == said), "") or name_for(said, moments)
        labels = bench.source_voice.join(one.label for one in self.subjects.values() if one.draft.is_asked)
        self._messages |= {f"moment.{moment}": said, f"{self.name}.title": draft.title}
        self._messages[f"{self.name}.summary"] = draft.summary or labels or draft.title
        rows, outcomes = self._rows()
        cites = (cite for row in rows for cite in row["cites"])
        passages = list(dict.fromkeys(map(bench.voice.library.rule_behind, cites)))
        if not rows or "when" in rows[-1] or "outcome" not in rows[-1]:
            rows.append({"step": UNCOVERED, "cites": passages or [bench.game.slug], "outcome": SILENT})
            self._keep_or_say(f"step.{UNCOVERED}", bench.source_voice.say("making.uncovered-reason"))
        if any(row.get("outcome") == SILENT for row in rows):
            self._keep_or_say(f"outcome.{SILENT}", bench.source_voice.say("making.uncovered-verdict"))
        table = {"moment": moment, "passages": passages, "facts": list(self.declared), "outcomes": outcomes}
        derived = {name: one for subject in self.subjects.values() for name, one in subject.derived.items()}
        return table | ({"derived": derived} if derived else {}) | {"row": rows}

    def _keep_or_say(self, key: str, text: str) -> None:
        self._messages[f"{self.name}.{key}"] = self._bench.wording.get(f"{self.name}.{key}", text)

    def _rows(self) -> tuple[list[dict[str, Any]], dict[str, str]]:
        stored = under(self._bench.wording, f"{self.name}.outcome.")
        verdicts = (row.verdict for row in self.rows.values() if row.end not in (SILENT, GO_ON))
        codes = shared_names(verdicts, {code: text for code, text in stored.items() if code != SILENT})
        rows, tones = [], dict[str, str]()
        if not self.rows:
            self.lacks.append(UserError("making.rows-missing"))
        for number, draft in self.rows.items():
            when = self._when(number, draft)
            row = {"when": when} if when else dict[str, Any]()
            row |= {"step": self._step(number, draft), "cites": self._cites(number, draft)}
            row |= {"reading": True} if draft.is_reading else {}
            if draft.end == SILENT:
                row["outcome"] = SILENT
            elif draft.end != GO_ON:
                row["outcome"] = code = codes[draft.verdict.text]
                self._messages[f"{self.name}.outcome.{code}"] = draft.verdict.text
                tone = draft.end if draft.end in TONES else "info"
                if tones.setdefault(code, tone) != tone and draft.verdict.text:
                    self.lacks.append(UserError("making.two-tones", row=number))
                if draft.end not in ENDS or not draft.verdict.text:
                    self.lacks.append(UserError("making.verdict-missing", row=number))
            if "outcome" in row and not any(map(any, draft.conditions)) and number != max(self.rows):
                self.faults.append(UserError("making.ends-early", row=number))
            rows.append(row)
        return rows, tones

    def _step(self, number: int, row: RowDraft) -> str:
        stored, (name, text) = under(self._bench.wording, f"{self.name}.step."), row.reason
        if name not in stored or name in self.steps or name == UNCOVERED:
            others = {one for one, said in stored.items() if said != text}
            name = name_for(text, {*others, *self.steps, UNCOVERED})
        self.steps[name], self._messages[f"{self.name}.step.{name}"] = number, text
        if not text:
            self.lacks.append(UserError("making.reason-missing", row=number))
        return name

    def _cites(self, number: int, row: RowDraft) -> list[str]:
        try:
            self.cited[number] = list(dict.fromkeys(map(self._bench.passages.find, row.cites or [""])))
        except UserError as error:
            self.lacks.append(UserError("making.in-row", row=number, fault=self._bench.voice.explain(error)))
        return self.cited.get(number, [self._bench.game.slug])

    def _when(self, number: int, row: RowDraft) -> dict[str, Any]:
        tests: dict[str, dict[str, Any]] = {}
        for condition in filter(any, row.conditions):
            slot, comparison, key = [*condition.test.split(":", 2), "", ""][:3]
            subject = self.subjects.get(slot)
            if not (subject and condition.test in dict(subject.tests())):
                self.faults.append(UserError("making.condition-lost", row=number))
                continue
            value = self._operand(number, subject, condition) if subject.is_number else subject.values[key][0]
            said = tests.setdefault(subject.name, {})
            if said and (comparison == "is" or "is" in said or (comparison in said and comparison != "not")):
                self.faults.append(UserError("making.condition-twice", row=number, fact=subject.label))
            said[comparison] = [*said.get("not", []), value] if comparison == "not" else value
        return {name: said.get("is", said) for name, said in tests.items()}

    def _operand(self, number: int, subject: Subject, condition: Condition) -> int | str:
        value = whole_number(condition.operand)
        others = (one for one in self.subjects.values() if one.is_number and one is not subject)
        named = next((one for one in others if one.label.casefold() == condition.operand.casefold()), None)
        if value is None and named is None:
            self.faults.append(UserError("making.operand", row=number, fact=subject.label))
        return f"${named.name}" if named and value is None else value or 0


def without_question(bench: Bench, name: str) -> Amendment:
    facts = _only_its_facts(bench, name)
    starts = (f"{name}.", *(f"fact.{fact}." for fact in facts))
    data: dict[str, Table | None] = {f"questions/{name}.toml": None, f"cases/{name}.toml": None}
    data["facts.toml"] = {fact: table for fact, table in bench.facts.items() if fact not in facts}
    gone = [*(key for key in bench.wording if key.startswith(starts)), *_only_its_moment(bench, name)]
    return Amendment(data, dict.fromkeys(gone))


def _only_its_facts(bench: Bench, name: str) -> set[str]:
    return {fact for fact in bench.questions.get(name, {}).get("facts", ()) if not bench.users(fact, name)}


def _only_its_moment(bench: Bench, name: str) -> list[str]:
    moments = {other: table.get("moment") for other, table in bench.questions.items()}
    return [f"moment.{moments[name]}"] if moments.get(name) and [*moments.values()].count(moments[name]) == 1 else []
