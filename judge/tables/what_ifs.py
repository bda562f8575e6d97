"""Answers that differ from what everyone at the table knows. They are ruled on, and change nothing."""

from collections.abc import Mapping

from judge.checker import AnyFact, Facts, Value
from judge.checker.answers import Answers
from judge.checker.rule_paths import is_possible
from judge.tables.log import View
from judge.tabletop import About, Binding


def contradicted(view: View, binding: Binding, about: About, said: Facts) -> dict[AnyFact, tuple[Value, ...]]:
    """What the table has for each fact that was said to be otherwise."""
    known = binding.knowledge(view.public.state, about) if said else {}
    facts = (fact for fact in binding.question.facts if fact.name in said and fact.name in known)
    return {fact: known[fact.name] for fact in facts if fact.capped(said[fact.name]) not in known[fact.name]}


def ruled_out(view: View, binding: Binding, about: About, given: Mapping[str, Value | None]) -> tuple[str, ...]:
    """The table's other facts that cannot be true beside these answers, and so have to be asked."""
    kept = dict(Answers(binding.question, given).known)
    names = []
    for name, left in binding.knowledge(view.public.state, about, given).items() if kept else ():
        if name in kept:
            continue
        if not any(is_possible(binding.question, {**kept, name: value}) for value in left):
            names.append(name)
        elif len(left) == 1:
            kept[name] = left[0]
    return tuple(names)
