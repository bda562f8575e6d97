"""The club's rulings above a question's verdicts, as `static/club.js` reads them."""

from collections.abc import Iterable

from judge.checker import Step
from judge.checker.facts import spell
from judge.library.snapshot import Library
from judge.library.units import Unit
from judge.offline.question_graphs import QuestionGraph
from judge.offline.rendering import Renderer
from judge.wording import Json
from judge.wording.club_bearing import leaves_no_doubt, on_every_verdict, on_some_verdicts


def club_rulings(render: Renderer, graph: QuestionGraph) -> list[Json]:
    """Each with what makes it bear on a verdict, as in `wording/club_bearing.py`."""
    library, question = render.voice.library, graph.question
    always = on_every_verdict(library, question)
    return [
        {"card": render("macros/club", "card", ruling=ruling), "isGeneral": ruling in always}
        | _bearing(library, graph, ruling)
        for ruling in [*always, *on_some_verdicts(library, question)]
    ]


def _bearing(library: Library, graph: QuestionGraph, ruling: Unit) -> Json:
    decision, disputes = ruling.decision, [other.fact for other, _ in graph.alternatives.items]
    if reading := decision.reading:
        steps = ((number, reason) for number, reason in enumerate(graph.reasons.items) if isinstance(reason, Step))
        return {
            "reading": [reading.fact, spell(reading.value)],
            "reasons": [number for number, step in steps if reading.fact in step.rests_on],
            "alternatives": [number for number, fact in enumerate(disputes) if fact.name == reading.fact],
            "about": [],
        }
    passages = set(decision.passages)

    def bears(cites: Iterable[str]) -> bool:
        return not passages.isdisjoint(map(library.rule_behind, cites))

    return {
        "isOnQuestion": bool(decision.question),
        "isSure": leaves_no_doubt(graph.question, ruling),
        "reasons": [number for number, reason in enumerate(graph.reasons.items) if bears(reason.cites)],
        "alternatives": [number for number, fact in enumerate(disputes) if bears(fact.cites)],
        "about": [
            [fact.name, spell(value)]
            for fact in graph.question.facts
            for value in (fact.values if fact.named_under else ())
            if f"{fact.named_under}/{value}" in passages
        ],
    }


def club_labels(render: Renderer) -> Json:
    say = render.voice.say
    return {
        "title": say("club.title"),
        "answer": say("club.answer"),
        "mayAnswer": say("club.may-answer"),
        "covered": say("club.covered"),
        "noneOnThisCase": say("club.none-on-this-case"),
        "otherCases": say("club.on-other-cases"),
        "follows": say("club.verdict-follows"),
        "differs": say("club.verdict-differs"),
        "hasOne": say("club.has-one"),
        "byTheRules": say("club.by-the-rules"),
    }
