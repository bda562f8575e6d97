"""Questions, rulings and decision trees as JSON."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from judge.checker import NOT_COVERED, AnyFact, Derived, Verdict
from judge.checker.answers import Answers
from judge.checker.deciding import Ruling
from judge.checker.decision_tree import Branch, Fork, decision_tree
from judge.checker.rule_paths import contradictions, distinct
from judge.games.catalogue import Catalogue
from judge.library.voice import Voice
from judge.wording import Json
from judge.wording.caveats import joined, warnings_json
from judge.wording.citations import citations
from judge.wording.club_rulings import verdict_rulings_json
from judge.wording.credits import basis_label
from judge.wording.passages import basis_of
from judge.wording.questions import QuestionWording, unavailable


def checks_json(voice: Voice, games: Catalogue) -> Json:
    return {
        "checks": [_check_json(QuestionWording(voice, question)) for question in games.questions.values()],
        "unavailable": unavailable(voice, games),
    }


def _check_json(wording: QuestionWording) -> Json:
    reply: Json = {
        "id": wording.question.id,
        "title": wording.title,
        "outcomes": list(wording.question.outcomes),
        "facts": [
            {
                "name": fact.name,
                "values": list(fact.values),
                "question": wording.prompt(fact),
                "labels": [wording.value(fact, value) for value in fact.values],
                "secret": fact.secret,
                "default": wording.question.followed.get(fact.name, fact.default),
                "number": _number_json(fact) if fact.is_typed else None,
            }
            for fact in wording.question.facts
        ],
    }
    return reply | warnings_json(_texts(reply))


def _number_json(fact: AnyFact) -> Json:
    return {"min": fact.values[0], "max": None if fact.or_more else fact.values[-1], "common": list(fact.common)}


def ruling_json(voice: Voice, ruling: Ruling) -> Json:
    wording = QuestionWording(voice, ruling.answers.question)
    verdict = ruling.verdict
    reply: Json = {
        "status": "needs-facts" if verdict is None else "decided" if verdict.outcome else "not-covered",
        **_verdict_json(verdict or NOT_COVERED),
        "text": wording.voice.sentences(wording.headline(ruling), wording.consequence(verdict)),
        "needs": [ruling.ask.name] if ruling.ask else [],
        "private": ruling.answers.is_private(ruling.ask) if ruling.ask else ruling.answers.holds_secret,
        "steps": wording.steps(ruling),
        "club_rulings": verdict_rulings_json(voice, ruling),
        "alternatives": [
            {
                "fact": other.fact.name,
                "value": value,
                "outcome": other.verdict and other.verdict.outcome,
                "cases": [
                    {
                        "when": {fact.name: values for fact, values in case.when.items()},
                        "outcome": case.verdict.outcome,
                        "details": dict(case.verdict.details),
                    }
                    for case in other.cases
                ],
                "text": wording.variation(replace(other, values=[value]), reduce(wording.voice.sentences, sentences)),
            }
            for other, sentences in wording.alternatives(ruling)
            for value in other.values
        ],
        "changes": [
            {
                "fact": change.fact.name,
                "values": change.values,
                "outcome": change.verdict and change.verdict.outcome,
                "text": wording.variation(change, result),
            }
            for change, result in wording.changes(ruling)
        ],
        "possible": [
            {
                "outcome": possibility.verdict.outcome,
                "details": dict(possibility.verdict.details),
                "depends_on": {fact.name: values for fact, values in possibility.depends_on.items()},
                "text": wording.voice.sentences(wording.possible(possibility, ruling), wording.dependence(possibility)),
            }
            for possibility in ruling.possibilities
        ],
    }
    texts = [said["text"] for name in ("steps", "alternatives", "changes", "possible") for said in reply[name]]
    options = [wording.value(ruling.ask, value) for value in ruling.answers.options(ruling.ask)] if ruling.ask else []
    return reply | warnings_json([reply["text"], *texts, *options])


def tree_json(voice: Voice, games: Catalogue, answers: Answers) -> Json:
    """Each distinct fork once, numbered in reading order."""
    question, start = answers.question, decision_tree(answers)
    wording = QuestionWording(voice, question)
    forks = distinct(branch.then for branch in start.walk() if isinstance(branch.then, Fork))
    say, sentences = wording.voice.say, wording.voice.sentences

    def branch_json(branch: Branch) -> Json:
        steps, then = wording.steps(Ruling(answers, branch.steps)), branch.then
        if isinstance(then, Fork):
            return {"steps": steps, "fork": forks.index(then) + 1, "verdict": None}
        verdict: Json = _verdict_json(then) | {"text": sentences(wording.verdict(then), wording.consequence(then))}
        if then.follow_up:
            following = QuestionWording(voice, games.question(then.follow_up.question))
            named = say("tree.follow-up", title=following.title, id=then.follow_up.question)
            verdict["next"]["text"] = sentences(named, following.given(then.follow_up.facts))
        return {"steps": steps, "fork": None, "verdict": verdict}

    def fork_json(fork: Fork) -> Json:
        fact, text = fork.fact, wording.prompt(fork.fact)
        if fact.is_reading:
            text = say("tree.disputed", question=text, default=wording.value(fact, fact.default))
        elif isinstance(fact, Derived):
            text = say("tree.derived", question=text, facts=wording.voice.join(map(wording.label, fact.inputs)))
        branches = [
            {"values": one.values, "at_most": one.at_most and one.at_most.name, "above": one.above and one.above.name}
            | {"text": wording.branch(fact, one), **branch_json(one)}
            for one in fork.branches
        ]
        return {"fact": fact.name, "text": text, "default": fact.default, "cites": fact.cites, "branches": branches}

    cites = {cite for branch in start.walk() for step in branch.steps for cite in step.cites}
    cites.update(*(fork.fact.cites for fork in forks))
    impossible = distinct(filter(None, contradictions(question, answers.known)))
    reply = {
        "id": question.id,
        "title": wording.title,
        "given": wording.given(answers.given),
        "start": branch_json(start),
        "forks": [{"number": number} | fork_json(fork) for number, fork in enumerate(forks, 1)],
        "impossible": [say(question.message(f"impossible.{key}")) for key in impossible],
        "passages": {cite: _cited_json(wording, cite) for cite in sorted(cites)},
    }
    return reply | warnings_json(_texts(reply))


def _cited_json(wording: QuestionWording, passage: str) -> Json:
    """Its `citation` is short: the section's number, or else the first of its sources."""
    voice, unit = wording.voice, wording.voice.library.cited(passage, wording.voice.lang)
    if unit is None:
        return dict.fromkeys(("citation", "text"), voice.say("ruling.rule-unavailable"))
    heading = joined(" ", filter(None, [unit.number, wording.title_of(unit.id)]))
    sources = citations(voice, unit)
    basis = basis_label(voice, basis_of(voice, unit), passage)
    return {
        "citation": heading if unit.number else voice.join([heading, *sources[:1]]),
        "text": joined(" · ", filter(None, [heading, passage, basis, voice.join(sources)])),
    }


def _verdict_json(verdict: Verdict) -> Json:
    following = verdict.follow_up and {"question": verdict.follow_up.question, "facts": dict(verdict.follow_up.facts)}
    return {"outcome": verdict.outcome, "details": dict(verdict.details), "next": following}


def _texts(reply: object) -> Iterator[object]:
    if isinstance(reply, dict | list):
        for inner in reply.values() if isinstance(reply, dict) else reply:
            yield from _texts(inner)
    else:
        yield reply
