"""The checker's questions, asked at a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from judge.checker import Facts, Value
from judge.checker.answers import Answers
from judge.checker.asking import next_fact
from judge.checker.deciding import Ruling, decide
from judge.checker.facts import require_value
from judge.checker.paths import settled_verdict
from judge.errors import FactError, NotFoundError
from judge.play import CHART_ROLL, About, Binding, Draft, Memory, State, setting
from judge.tables.log import REMEMBERED, View
from judge.tables.setup import Setup, bindings


def find_binding(setup: Setup, name: object) -> Binding:
    known = bindings(setup.rules)
    if not isinstance(name, str) or name not in known:
        raise NotFoundError("error.question", question=name, questions=", ".join(known))
    return known[name]


def read_about(binding: Binding, state: State, about: Mapping[str, Any]) -> About:
    roles = {role.name: role for role in binding.about}
    for name, value in about.items():
        if name not in roles:
            raise FactError("error.json-field", field=name, fields=", ".join(roles) or "-")
        require_value(name, value, state.options(roles[name]))
    if len({roles[name].subject(value) for name, value in about.items()}) < len(about):
        raise FactError("error.same-player")
    return dict(about)


def ask(view: View, name: str, about: Mapping[str, object], given: Mapping[str, Any]) -> Ruling:
    """A ruling from all that this link knows, with the given facts laid over it."""
    binding = find_binding(view.setup, name)
    given, roll = split_roll(given)
    known = binding.facts(view.state, read_about(binding, view.state, about))
    recalled = _recalled(view, binding, {**known, **Answers.from_values(binding.question, given).known, **roll})
    return decide(Answers.from_values(binding.question, {**recalled, **known, **given}))


def split_roll(given: Mapping[str, Any]) -> tuple[dict[str, Any], Facts]:
    """A chart's roll is given like a fact, but it is the table's and no question's."""
    facts = dict(given)
    roll = facts.pop(CHART_ROLL.name, None)
    if roll is not None:
        require_value(CHART_ROLL.name, roll, CHART_ROLL.values)
    return facts, {} if roll is None else {CHART_ROLL.name: roll}


def remembering(memory: Memory, keys: Facts, value: object) -> Draft:
    return Draft(REMEMBERED, {"memory": memory.name, "key": keys[memory.key.name], "value": value})


def _recalled(view: View, binding: Binding, facts: Facts) -> dict[str, Value]:
    return {
        memory.fact.name: value
        for memory in view.setup.rules.memories
        if memory.fact and any(fact.name == memory.fact.name for fact in binding.question.facts)
        if (value := memory.recall(view.state, facts)) is not None
    }


@dataclass(frozen=True)
class Interview:
    """A question asked aloud.

    The table's secrets are used only once the interview reaches them. Otherwise a referee who asked "do you reveal?"
    of Elmi alone would tell the whole table who she is.
    """

    binding: Binding
    about: About
    answers: Answers
    from_table: Facts
    """The answers that the table supplied."""
    private: frozenset[str]
    """Those of them that not everyone knows, even if the question takes them for revealed."""
    roll: Facts

    @classmethod
    def conduct(
        cls, view: View, binding: Binding, about: About, given: Mapping[str, Any], ask_again: tuple[str, ...] = ()
    ) -> "Interview":
        question = binding.question
        given, roll = split_roll(given)
        said = Answers.from_values(question, given).known
        public = binding.facts(view.public.state, about)
        known = binding.facts(view.state, about)
        known = _recalled(view, binding, {**known, **said, **roll}) | known
        public = _recalled(view.public, binding, {**public, **said, **roll}) | public
        known = {name: value for name, value in known.items() if name not in (*given, *ask_again)}
        private = {
            name: value
            for name, value in known.items()
            if public.get(name) != value or question.fact(name).is_secret({**public, **said})
        }

        answers = Answers.from_values(question, {name: known[name] for name in known if name not in private} | given)
        while private and settled_verdict(question, answers.known) is None:
            fact = next_fact(answers)
            if fact is None or fact.name not in private:
                break
            answers = Answers.from_values(question, answers.adding(fact, private[fact.name]).given)
        from_table = {name: value for name, value in known.items() if name in answers.given}
        return cls(binding, about, answers, from_table, frozenset(private.keys() & from_table.keys()), roll)

    @property
    def uses_secrets(self) -> bool:
        return self.answers.holds_secret or bool(self.private)

    @property
    def keys(self) -> Facts:
        """What memories are looked up by."""
        return {**self.answers.known, **self.roll}

    @property
    def given(self) -> dict[str, Value | None]:
        return {name: value for name, value in self.answers.given.items() if name not in self.from_table}

    def recalled(self, view: View) -> Facts:
        remembered = _recalled(view, self.binding, self.keys)
        return {name: value for name, value in self.from_table.items() if name in remembered}

    def savable(self, view: View) -> list[Draft]:
        """The events that would store the answers given, as far as the table keeps them and this link may."""
        state, drafts = view.state, []
        known = self.binding.facts(state, self.about)
        for name, value in self.given.items():
            slot = self.binding.slot(state, self.about, self.binding.question.fact(name))
            if slot and value is not None and state.facts[slot[0]].get(slot[1]) != value:
                subject, kept = slot[0], state.fact(*slot)
                # A card that the question was kept from reading is another card than the one that it asked about.
                is_other_card = kept.secret and kept.name in state.facts[subject] and name not in known
                if value in kept.values and not is_other_card and view.may_write(subject if kept.secret else None):
                    drafts.append(setting(subject, kept, value))
        for memory in view.setup.rules.memories:
            value = self.given.get(memory.fact.name) if memory.fact else None
            is_new = value not in (None, memory.recall(state, self.keys))
            may_store = view.may_write(view.role if memory.key.secret else None)
            if is_new and may_store and memory.key.name in self.keys and memory.applies(self.keys):
                drafts.append(remembering(memory, self.keys, value))
        return drafts

    def chart(self, view: View, ruling: Ruling) -> Memory | None:
        """The chart that this ruling has reached, which the sources lack."""
        is_not_covered = ruling.verdict is not None and ruling.verdict.outcome is None
        for memory in view.setup.rules.memories:
            if (
                memory.key.dice
                and memory.applies(self.keys)
                and (memory.fact is ruling.ask if memory.fact else is_not_covered)
            ):
                return memory
        return None

    def consequences(self, view: View) -> list[Draft]:
        """The events that would put the verdict into effect."""
        verdict = settled_verdict(self.binding.question, self.answers.known)
        return self.binding.record(self.about, self.answers.known, verdict) if verdict and view.may_write() else []
