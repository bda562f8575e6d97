"""The links of a quick check, which hold its answers and give no secret away."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from judge.checker import AnyFact, Value
from judge.checker.answers import Answers
from judge.checker.asking import public_part
from judge.web.questions.parameters import sealed_parameter, spelled


@dataclass(frozen=True)
class Address:
    """A point in a quick check, and what its address shows of it.

    From the first secret on, the address shows nothing new: whatever is asked next, or follows up, hints at the secret.
    """

    answers: Answers
    shown: Answers
    is_private: bool
    is_follow_up: bool = False
    """It is another question, or another round of it, than the address shows."""

    @classmethod
    def of(cls, answers: Answers) -> "Address":
        return cls(answers, public_part(answers), _reaches_a_secret(answers))

    def answer_url(self, fact: AnyFact, value: Value | None) -> str:
        return self._with(self.answers.correcting(fact, value)).url()

    def answer_all_url(self, answers: Mapping[str, Value | None]) -> str:
        return self._with(self.answers.adding_all(answers)).url()

    def without_url(self, facts: Iterable[AnyFact]) -> str:
        return self._with(self.answers.without(facts)).url()

    def change_url(self, fact: AnyFact) -> str:
        return self.url(fact.name)

    def language_url(self, beside: str) -> str:
        return self.url(beside=beside)

    def reopening_url(self) -> str | None:
        """For the phone's list of its latest rulings, which anyone may glance at."""
        return None if self.is_private else self.url()

    def _with(self, answers: Answers) -> "Address":
        if not (self.is_private or _reaches_a_secret(answers)):
            return Address.of(answers)
        shown = self.shown
        current = {name: answers.given[name] for name in shown.given if name in answers.given}
        if not self.is_follow_up and not current.items() <= shown.given.items():
            shown = public_part(Answers(answers.question, current))  # One of the public answers was corrected.
        return replace(self, answers=answers, shown=shown, is_private=True)

    def following_up(self, answers: Answers) -> "Address":
        return replace(self, answers=answers, is_follow_up=True) if self.is_private else Address.of(answers)

    def url(self, change: str = "", **more: str) -> str:
        parameters = spelled(self.answers, change)
        if self.is_private:
            question = self.answers.question
            follow_up = question.id if self.is_follow_up else ""
            parameters = spelled(self.shown) | sealed_parameter(question.game, parameters, follow_up)
        return f"/checks/{self.shown.question.id}?{urlencode(parameters | more)}".removesuffix("?")


def _reaches_a_secret(answers: Answers) -> bool:
    """Even by "I don't know", or that button's address would stand out."""
    known = answers.known
    return any(answers.question.fact(name).is_secret(known) for name in answers.given)
