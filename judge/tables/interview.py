"""The checker's questions, asked at a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from judge.checker import Facts, Value
from judge.checker.answers import Answers
from judge.checker.asking import next_fact
from judge.checker.deciding import Ruling, decide
from judge.checker.facts import require_value
from judge.errors import FactError
from judge.tables.log import View
from judge.tabletop import About, Binding, Check, Draft, State, setting
from judge.tabletop.bindings import SET, Knowledge, exactly, settled


def read_about(binding: Binding, state: State, about: Mapping[str, Any]) -> About:
    roles = {role.name: role for role in binding.about}
    for name, value in about.items():
        if name not in roles:
            raise FactError("error.json-field", field=name, fields=", ".join(roles) or "-")
        require_value(name, value, state.options(roles[name]))
    if len({roles[name].subject(value) for name, value in about.items()}) < len(about):
        raise FactError("error.same-player")
    return dict(about)


def _knowledge(view: View, binding: Binding, about: About, said: Facts) -> Knowledge:
    known = binding.knowledge(view.state, about, said)
    if view.has_unsettled_doubts:
        # An entry that today's rules cannot follow may have changed any fact of the game.
        known = {name: left for name, left in known.items() if binding.question.fact(name).is_reading}
    return known


def _is_needless(view: View, draft: Draft) -> bool:
    state, fields = view.public.state, draft.fields
    if draft.kind == SET:
        return bool(state.facts[fields["subject"]].get(fields["fact"]) == fields["value"])
    kind = view.setup.rules.event_kinds.get(draft.kind)
    return kind is not None and kind.is_needless(state, **fields)


@dataclass(frozen=True)
class Interview:
    """A question at a table. Pages and the API get every ruling from here, and `is_private` decides who may see it.

    The table's secrets are used only once the interview reaches them. Otherwise a referee who asked "do you reveal?"
    of Elmi alone would tell the whole table who she is.
    """

    binding: Binding
    about: About
    answers: Answers
    from_table: Facts
    """The answers that the table supplied."""
    private: frozenset[str]
    """The facts of which it supplied more than everyone knows, even if the question takes them for revealed."""

    @classmethod
    def conduct(
        cls,
        view: View,
        binding: Binding,
        about: About,
        given: Mapping[str, Any],
        ask_again: tuple[str, ...] = (),
        *,
        aloud: bool = True,
    ) -> "Interview":
        """Unless it is `aloud`, it asks nothing that the link's secrets make needless, and is private for that."""
        view.setup.require_open()
        question = binding.question
        said = Answers.from_values(question, given).exact
        public = _knowledge(view.public, binding, about, said)
        known = _knowledge(view, binding, about, said)
        for name in {*said, *ask_again, *(name for name in given if len(known.get(name, ())) == 1)}:
            known.pop(name, None)
            public.pop(name, None)
        # What everyone takes for a fact is no use where this link's secrets say otherwise.
        shared = {
            name: left
            for name, left in public.items()
            if name in known and set(known[name]) <= set(left)
            if len(left) > 1 or not question.fact(name).is_secret({**exactly(public), **said})
        }
        held_back = {name for name in known if known[name] != shared.get(name)}

        def using(private: set[str]) -> Answers:
            answers = binding.knowing(shared | {name: known[name] for name in private}, given)
            return Answers.from_values(answers.question.following(view.setup.club_readings), answers.given)

        private: set[str] = set()
        answers = using(private)
        while held_back - private and settled(answers) is None:
            fact = next_fact(answers)
            if fact and fact.name in held_back - private:
                private.add(fact.name)
            elif aloud:
                break
            else:
                private = held_back
            answers = using(private)
        from_table = {name: value for name, value in answers.known.items() if name not in given}
        return cls(binding, about, answers, from_table, frozenset(private))

    @property
    def uses_secrets(self) -> bool:
        return self.answers.holds_secret or bool(self.private)

    @property
    def said(self) -> Facts:
        """The answers that the table did not supply."""
        return {name: value for name, value in self.answers.exact.items() if name not in self.from_table}

    def is_private(self, ruling: Ruling) -> bool:
        """Whether to show this step to one player only: it rests on a secret, or asks for one."""
        return self.uses_secrets or bool(ruling.ask and self.answers.is_private(ruling.ask))

    @property
    def given(self) -> dict[str, Value | None]:
        return {name: value for name, value in self.answers.given.items() if name not in self.from_table}

    def savable(self, view: View) -> list[Draft]:
        """The events that would store the answers given, as far as the table keeps them and this link may."""
        state, drafts = view.state, []
        known = exactly(self.binding.knowledge(state, self.about))
        for name, value in self.given.items():
            slot = self.binding.slot(state, self.about, self.binding.question.fact(name))
            if slot and value is not None and state.facts[slot[0]].get(slot[1]) != value:
                subject, kept = slot[0], state.fact(*slot)
                # A card that the question was kept from reading is another card than the one that it asked about.
                is_other_card = kept.secret and kept.name in state.facts[subject] and name not in known
                if value in kept.values and not is_other_card and view.may_write(subject if kept.secret else None):
                    drafts.append(setting(subject, kept, value))
        return drafts

    def consequences(self, view: View) -> list[Draft]:
        """The events that would put the verdict into effect."""
        verdict = settled(self.answers)
        drafts = self.binding.record(self.about, self.answers.exact, verdict) if verdict and view.may_write() else []
        return [draft for draft in drafts if not _is_needless(view, draft)]

    def unused(self, ruling: Ruling) -> set[str]:
        """The facts that the table supplied and the ruling makes no use of."""
        used = {name for step in ruling.steps for name in step.rests_on}
        used |= {variation.fact.name for variation in [*ruling.changes, *ruling.alternatives]}
        used |= {known.fact.name for known in ruling.partly_known}
        return {*self.from_table, *self.answers.question.remaining} - used

    def follow_up(self, view: View, ruling: Ruling) -> Check | None:
        if ruling.verdict is None or (follow_up := ruling.verdict.follow_up) is None:
            return None
        binding = view.setup.rules.binding(follow_up.question.partition("/")[2])
        about = self.binding.hands_on(self.about, ruling.verdict)
        carried = {who.name: about[who.name] for who in binding.about if about.get(who.name) in who.values}
        if binding is self.binding and binding.goes_round:
            carried["player"] = view.state.after(str(carried["player"]))[0]
        return Check(binding.question.name, carried, follow_up.facts)


def ruling_of(view: View, check: Check) -> tuple[Ruling, bool] | None:
    """With whether it rests on a secret. None if the table's facts contradict each other."""
    try:
        interview = Interview.conduct(view, view.setup.rules.binding(check.question), check.about, check.facts)
    except FactError:
        return None
    ruling = decide(interview.answers)
    return ruling, interview.is_private(ruling)
