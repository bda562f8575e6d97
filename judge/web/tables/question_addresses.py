"""The address of a question at a table. It shows what is asked and about whom, and has every answer under seal.

Any of them may be a secret here, or hint at one: a what-if can take a hidden card for revealed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from judge.checker import AnyFact, Value
from judge.checker.answers import Answers
from judge.checker.facts import spell
from judge.tables.interview import Interview
from judge.tables.log import View
from judge.tabletop import Check
from judge.tabletop.bindings import settled
from judge.web.questions.parameters import CHANGE, Pairs, open_parameters, read_sealed, sealed_parameter
from judge.web.tables.access import SINCE, begun_at, table_url
from judge.wording.question_links import check_url

ABOUT = "about."


@dataclass(frozen=True)
class TableAddress:
    view: View
    name: str
    """The question's."""
    parameters: Pairs
    """Whom it is about, and what differs from the table's facts. An empty one is to be asked again."""
    origin: "TableAddress | None" = None
    """For the follow-up of a private ruling, which would give that away: the question that its address shows."""

    @classmethod
    def of(cls, view: View, check: Check) -> "TableAddress":
        about = [(f"{ABOUT}{role}", str(value)) for role, value in check.about.items()]
        return cls(view, check.question, [*about, *((name, spell(value)) for name, value in check.facts.items())])

    @classmethod
    def requested(cls, view: View, name: str) -> "TableAddress":
        typed = cls(view, name, [pair for pair in open_parameters() if pair[0] != SINCE])
        if (sealed := read_sealed()) is None:
            return typed
        if sealed.follow_up:
            return cls(view, sealed.follow_up, sealed.parameters, origin=typed)
        return replace(typed, parameters=[*typed.about, *sealed.parameters])

    @property
    def about(self) -> Pairs:
        return [pair for pair in self.parameters if pair[0].startswith(ABOUT)]

    @property
    def answers(self) -> Pairs:
        return [pair for pair in self.parameters if not pair[0].startswith(ABOUT)]

    def url(self, adding: Mapping[str, object] | None = None, /, **choices: str) -> str:
        """`choices` are the reader's, such as a language."""
        added = [(name, str(value)) for name, value in (adding or {}).items()]
        address = replace(self, parameters=[*self.parameters, *added])
        shown, hidden = (self.origin, address.parameters) if self.origin else (address, address.answers)
        follow_up = self.name if self.origin else ""
        sealed = sealed_parameter(self.view.setup.game, dict(hidden), follow_up) if hidden or follow_up else {}
        parameters = {**dict(shown.about), SINCE: begun_at(self.view), **sealed, **choices}
        return table_url(self.view, f"/checks/{shown.name}", **parameters)


@dataclass(frozen=True)
class AnswerLinks:
    """Where an interview's buttons and chips lead."""

    address: TableAddress
    interview: Interview

    def url(self) -> str:
        return self._at(self.interview.answers).url()

    def change_url(self, fact: AnyFact) -> str:
        return self._at(self.interview.answers).url({CHANGE: fact.name})

    def answer_url(self, fact: AnyFact, value: Value | None) -> str:
        answers, lasting = self.interview.answers, set(self.interview.from_table)
        if fact.named_under and fact.name in lasting:
            # What the table knows of one hidden card says nothing of another that a what-if puts in its place.
            lasting -= {other.name for other in answers.question.facts if other.secret} | self.interview.private
        return self._at(answers.correcting(fact, value, lasting)).url()

    def answer_all_url(self, answers: Mapping[str, Value | None]) -> str:
        return self._at(self.interview.answers.adding_all(answers)).url()

    def language_url(self, beside: str) -> str:
        return self._at(self.interview.answers).url(beside=beside)

    def reopening_url(self) -> str | None:
        """For the phone's list of its latest rulings: a quick check with the facts as they are now, if it rules alike.

        The table's own address would rule on whatever has happened since, and holds the key to a seat.
        """
        answers = self.interview.answers
        apart = Answers(self.interview.binding.question, answers.given)
        has_secret = any(fact.secret and fact.name in answers.given for fact in answers.question.facts)
        if has_secret or self.interview.uses_secrets or self.address.origin:
            return None
        return check_url(apart) if settled(apart) is not None else None

    def _at(self, answers: Answers) -> TableAddress:
        from_table, current = self.interview.from_table, dict(self.address.answers)
        given = [
            (name, spell(value)) for name, value in answers.given.items() if (name, value) not in from_table.items()
        ]
        # A fact of the table's that a what-if contradicts is left empty, to be asked again.
        emptied = [*(name for name, text in current.items() if not text), *from_table]
        again = [(name, "") for name in emptied if name not in answers.given]
        return replace(self.address, parameters=[*self.address.about, *given, *again])
