"""The reasons for a verdict: the steps that hold whatever the unknown facts are. It never tells an assumption."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from judge.checker.answers import Answers
from judge.checker.facts import AnyFact, Value
from judge.checker.questions import OneOf, Step
from judge.checker.rule_paths import Path, distinct, paths


@dataclass(frozen=True)
class EitherWay:
    """Unknown facts that the rule reads but that cannot change the verdict, and the rules that they would bring in."""

    facts: list[AnyFact]
    cites: list[str]


@dataclass(frozen=True)
class PartlyKnown:
    """A fact that the rule reads, of which only these values remain. The verdict may well rest on that."""

    fact: AnyFact
    values: list[Value]
    cites: list[str]


def explain(answers: Answers) -> tuple[list[Step], list[PartlyKnown], EitherWay | None]:
    question = answers.question
    all_paths = list(paths(question, answers.known))
    assumed = {name for path in all_paths for name in path.facts} - answers.known.keys()
    narrowed = assumed & question.remaining.keys()

    shared, decisive, untold = [], [], []
    for told in _by_sentence(all_paths):
        versions = distinct(step for _, step in told)
        open_facts = {name for _, step in told for name in step.rests_on} & assumed
        on_every_path = len(told) == len(all_paths)
        # A player who was seen cannot reject, alive or dead. Only some paths say so, yet it is the reason to give.
        endings = [step for path, step in told if step is path.steps[-1]]
        if on_every_path and (len(versions) == 1 or (open_facts <= narrowed and open_facts)):
            shared.append(_merged(versions))
        elif certain := [step for step in endings if not step.rests_on & assumed]:
            decisive += certain
        elif excepted := [step for path, step in told if _ends_on_exception(answers, path, step)]:
            decisive += excepted
        elif len(open_facts) == 1 and open_facts <= narrowed:
            fact = question.fact(open_facts.pop())
            values = [value for value in fact.values if any(path.facts.get(fact.name) == value for path, _ in told)]
            if endings or len(told) == sum(path.facts.get(fact.name) in values for path in all_paths):
                when = None if values == answers.options(fact) else (fact, tuple(values))
                decisive.append(replace(_merged(versions), when=when))
            else:
                untold += versions
        else:
            untold += versions

    steps = distinct([*shared, *decisive])
    cites = distinct(cite for step in untold if step not in steps for cite in step.cites)
    unknown = [fact for fact in question.facts if fact.name in assumed - narrowed]
    partly_known = [
        PartlyKnown(fact, answers.options(fact), distinct(_cites_on(fact, all_paths)))
        for fact in question.facts
        if fact.name in narrowed
    ]
    return steps, partly_known, EitherWay(unknown, cites) if unknown and cites else None


def _ends_on_exception(answers: Answers, path: Path, step: Step) -> bool:
    """Whether the step ends the path because of a line tapped on a shared screen, whose other lines were left open.

    The rule read those on its way and found nothing, so the step's sentence is about the exception alone.
    """
    known = answers.known
    facts = [fact for fact in answers.question.facts if fact.name in step.rests_on and not fact.is_reading]
    return (
        step is path.steps[-1]
        and any(fact.screen and known[fact.name] not in fact.usual for fact in facts if fact.name in known)
        and all(path.facts[fact.name] in fact.usual for fact in facts if fact.name not in known)
    )


def _by_sentence(all_paths: list[Path]) -> list[list[tuple[Path, Step]]]:
    """The steps that differ at most in their arguments, each with its path."""
    groups: dict[object, list[tuple[Path, Step]]] = defaultdict(list)
    for path in all_paths:
        seen: Counter[object] = Counter()
        for step in path.steps:
            sentence = step.key, step.cites, step.is_reading
            groups[sentence, seen[sentence]].append((path, step))
            seen[sentence] += 1
    return list(groups.values())


def _merged(versions: list[Step]) -> Step:
    """One step for them all, as in "there are 2, 3 or 4 dead"."""
    values = {name: distinct(step.arguments[name] for step in versions) for name in versions[0].arguments}
    arguments = {name: some[0] if len(some) == 1 else OneOf(tuple(some)) for name, some in values.items()}
    return replace(versions[0], arguments=arguments)


def _cites_on(fact: AnyFact, all_paths: list[Path]) -> Iterator[str]:
    return (cite for path in all_paths for step in path.steps if fact.name in step.rests_on for cite in step.cites)
