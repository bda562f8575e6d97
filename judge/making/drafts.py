"""A question or a chart as its form holds it: as typed, and perhaps unfinished."""

from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from judge.checker.data_questions import NOT_COVERED
from judge.checker.questions import Tone

YES_NO, CHOICE, NUMBER, DICE, SUM = "yes-no", "choice", "number", "dice", "sum"
ASKED = (YES_NO, CHOICE, NUMBER, DICE)
"""The kinds of fact that people answer. Any other is a sum, or `CHART/COLUMN` for what a chart says."""
KEPT = ("player", "secret", "table")
TONES: tuple[str, ...] = get_args(Tone)
SILENT, GO_ON = NOT_COVERED, "go-on"
ENDS = (*TONES, SILENT, GO_ON)


class Named(NamedTuple):
    name: str = ""
    """Empty until it is saved."""
    text: str = ""


@dataclass
class FactDraft:
    slot: int
    """What the form's conditions call it, whatever is added, removed or reworded."""
    name: str = ""
    label: str = ""
    prompt: str = ""
    kind: str = YES_NO
    kept: str = ""
    choices: list[str] = field(default_factory=list)
    first: str = "0"
    last: str = ""
    or_more: bool = False
    dice: str = "1"
    terms: list[str] = field(default_factory=list)
    """The slots of the facts that are added up."""
    plus: str = ""

    @property
    def is_asked(self) -> bool:
        return self.kind in ASKED

    @property
    def is_blank(self) -> bool:
        return self.is_asked and not any([self.label, self.prompt, self.last, *self.choices])


class Condition(NamedTuple):
    test: str = ""
    """`SLOT:COMPARISON:VALUE`. A comparison of numbers has no value."""
    operand: str = ""
    """For that: a number, or the label of a fact."""


@dataclass
class RowDraft:
    conditions: list[Condition] = field(default_factory=list)
    end: str = ""
    verdict: Named = field(default_factory=Named)
    reason: Named = field(default_factory=Named)
    cites: list[str] = field(default_factory=list)
    is_reading: bool = False

    @property
    def is_blank(self) -> bool:
        return not any([self.end, self.verdict.text, self.reason.text, *self.cites, *map(any, self.conditions)])


@dataclass
class QuestionDraft:
    name: str = ""
    title: str = ""
    summary: str = ""
    moment: str = ""
    facts: list[FactDraft] = field(default_factory=list)
    rows: list[RowDraft] = field(default_factory=list)

    def next_slot(self) -> int:
        """Not that of a removed fact which a condition or a sum still names."""
        named = [one.test.partition(":")[0] for row in self.rows for one in row.conditions]
        named += [term for fact in self.facts for term in fact.terms]
        used = [
            *(fact.slot for fact in self.facts),
            *(int(slot) for slot in named if slot.isascii() and slot.isdigit()),
        ]
        return max(used, default=0) + 1


@dataclass
class ChartLine:
    rolls: str = ""
    cells: list[Named] = field(default_factory=list)


@dataclass
class ChartDraft:
    name: str = ""
    title: str = ""
    passage: str = ""
    dice: str = "1"
    columns: list[Named] = field(default_factory=lambda: [Named()])
    lines: list[ChartLine] = field(default_factory=list)
