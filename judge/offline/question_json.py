"""A question as the bundle's script reads it: its graph once, and its sentences as HTML in each language."""

from judge.checker import Step, Verdict
from judge.checker.answers import Answers
from judge.checker.deciding import Ruling
from judge.checker.explaining import EitherWay
from judge.checker.facts import AnyFact, spell
from judge.checker.varying import Variation
from judge.games.catalogue import Catalogue
from judge.offline.question_graphs import QuestionGraph
from judge.offline.rendering import Renderer
from judge.wording import Json
from judge.wording.question_links import check_url, layout
from judge.wording.questions import QuestionWording
from judge.wording.typesetting import in_language


def structure(graph: QuestionGraph) -> Json:
    return {
        "facts": [
            {
                "name": fact.name,
                "values": [spell(value) for value in fact.values],
                "default": spell(graph.question.followed.get(fact.name, fact.default)) if fact.is_reading else None,
                "layout": "common" if fact.is_typed else layout(fact.values),
                "common": [spell(value) for value in fact.common] if fact.is_typed else None,
                "orMore": fact.or_more,
                "usual": [spell(value) for value in fact.usual],
                "usualAnswer": spell(fact.usual_answer) if fact.usual else None,
                "dice": fact.dice,
                "lasts": fact.lasts,
                "narrows": fact.narrows,
                "isSubject": fact.is_subject,
                "isSecret": fact.secret,
                "revealedBy": fact.revealed_by and fact.revealed_by.name,
            }
            for fact in graph.question.facts
        ],
        "starts": graph.starts,
        "nodes": graph.nodes.items,
    }


def sentences(render: Renderer, graph: QuestionGraph) -> Json:
    words = QuestionWording(render.voice, graph.question)
    reasons = [_reason(words, reason) for reason in graph.reasons.items]
    # Thousands of reasons cite the same few rules.
    cited = {tuple(reason["cites"]) for reason in reasons}
    citations = {passages: render("macros/ruling", "cites", passages=passages) for passages in cited}
    return {
        "title": in_language(words.voice, words.title),
        "tonight": render("macros/ruling", "tonight", words=words),
        "facts": {fact.name: _fact(render, words, fact) for fact in graph.question.facts},
        "reasons": [
            reason | {"text": in_language(words.voice, reason["text"]), "cites": citations[tuple(reason["cites"])]}
            for reason in reasons
        ],
        "sources": [render("macros/ruling", "sources", passages=passages) for passages in graph.sources.items],
        "verdicts": [_verdict(render.games, words, verdict) for verdict in graph.verdicts.items],
        "alternatives": [_alternative(render, words, *pair) for pair in graph.alternatives.items],
    }


def _alternative(render: Renderer, words: QuestionWording, other: Variation, verdict: Verdict) -> Json | None:
    said = words.alternative(other, verdict)
    if not said:
        return None
    return {
        "fact": other.fact.name,
        "value": spell(other.values[0]),
        "text": render("macros/ruling", "alternative", words=words, other=other, sentences=said),
        "cites": render("macros/ruling", "cites", passages=other.fact.cites),
    }


def _fact(render: Renderer, words: QuestionWording, fact: AnyFact) -> Json:
    answers = [*fact.values, fact.usual_answer] if fact.usual else fact.values
    names = {spell(value): in_language(words.voice, words.value(fact, value)) for value in answers}
    return {
        "label": in_language(words.voice, words.label(fact)),
        "prompt": in_language(words.voice, words.prompt(fact)),
        "screen": _screen(render, words, fact) if fact.screen else None,
        "help": in_language(words.voice, words.help(fact)),
        "values": {value: name for value, name in names.items() if name != value},
        "buttons": {
            spell(value): render("macros/ruling", "option", words=words, fact=fact, value=value)
            for value in fact.values
            if words.picture(fact, value) or words.other_name(fact, value)
        },
        "keypad": render("macros/ruling", "keypad", words=words, fact=fact) if fact.is_typed else "",
        "roll": in_language(words.voice, words.voice.say("answer.roll", dice=fact.dice)) if fact.dice else "",
    }


def _screen(render: Renderer, words: QuestionWording, fact: AnyFact) -> Json:
    exceptions = (value for value in fact.values if value not in fact.usual)
    return {
        "heading": in_language(words.voice, words.screen(fact)),
        "lines": {spell(value): in_language(words.voice, words.line(fact, value)) for value in exceptions},
        "help": render("macros/ruling", "screen_help", words=words, fact=fact).strip(),
    }


def _reason(words: QuestionWording, reason: Step | EitherWay) -> Json:
    answers = Answers(words.question)
    ruling = Ruling(answers, [reason]) if isinstance(reason, Step) else Ruling(answers, [], either_way=reason)
    return words.steps(ruling)[0]


def _verdict(games: Catalogue, words: QuestionWording, verdict: Verdict) -> Json:
    worded: Json = {
        "tone": words.question.outcomes[verdict.outcome] if verdict.outcome else "open",
        "text": in_language(words.voice, words.verdict(verdict)),
        "then": in_language(words.voice, words.consequence(verdict)),
    }
    if verdict.follow_up:
        question = games.question(verdict.follow_up.question)
        worded["followUp"] = {
            "address": check_url(Answers(question, verdict.follow_up.facts)),
            "title": in_language(words.voice, QuestionWording(words.voice, question).title),
        }
    return worded
