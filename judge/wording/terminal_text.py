"""Rulings, menus and decision trees as lines of plain text."""

from collections.abc import Iterable, Iterator

from judge.checker import AnyFact, Value
from judge.checker.answers import Answers
from judge.checker.facts import spell
from judge.library.voice import Voice
from judge.wording import Json
from judge.wording.caveats import with_warning
from judge.wording.credits import reading_label
from judge.wording.questions import QuestionWording


def menu(wording: QuestionWording, answers: Answers, fact: AnyFact) -> tuple[list[str], dict[str, Value | None]]:
    """Its lines, and the answer that each thing that may be typed stands for."""
    options = answers.options(fact)
    # A count is typed as itself; a menu number beside it would be read as the count.
    is_count = type(options[0]) is int
    keys: dict[str, Value | None] = {} if is_count else {str(key): value for key, value in enumerate(options, 1)}
    keys["?"] = None
    numbers = wording.listed(fact, options) if fact.is_typed else " ".join(map(str, options))
    lines = [f"  {numbers}"] if is_count else []
    lines += (f"  {key:>2}  {with_warning(wording.voice, wording.value(fact, value))}" for key, value in keys.items())
    values = [*options, None]
    return lines, {spell(one): one for one in values} | {wording.value(fact, one): one for one in values} | keys


def argument_lines(wording: QuestionWording, answers: Answers, fact: AnyFact) -> Iterator[str]:
    """The arguments that would answer for a fact."""
    options = answers.options(fact)
    if fact.is_typed:
        yield f"  {fact.name}=N  ({wording.listed(fact, options)})"
    for value in [None] if fact.is_typed else [*options, None]:
        yield f"  {fact.name}={spell(value)}  ({with_warning(wording.voice, wording.value(fact, value))})"


def ruling_lines(voice: Voice, ruling: Json) -> Iterator[str]:
    """What goes under the verdict, from `ruling_json`."""
    yield from _section(voice, voice.say("ruling.possible"), [possible["text"] for possible in ruling["possible"]])
    yield from _section(voice, voice.say("ruling.alternatives"), [other["text"] for other in ruling["alternatives"]])
    reasons = [_step(voice, step, ", ".join(step["cites"])) for step in ruling["steps"]]
    yield from _section(voice, voice.say("ruling.reasons"), reasons)
    yield from _section(voice, voice.say("ruling.changes"), [change["text"] for change in ruling["changes"]])


def tree_lines(voice: Voice, tree: Json) -> Iterator[str]:
    """From `tree_json`. A fork is written out where it first comes, and after that referred to by its number."""
    unwritten = {fork["number"]: fork for fork in tree["forks"]}

    def cited(passages: Iterable[str]) -> str:
        return "; ".join(with_warning(voice, tree["passages"][passage]["citation"]) for passage in passages)

    def lines(branch: Json) -> Iterator[str]:
        yield from (f"• {_step(voice, step, cited(step['cites']))}" for step in branch["steps"])
        if verdict := branch["verdict"]:
            yield f"⇒ {with_warning(voice, verdict['text'])} ({verdict['outcome'] or 'not-covered'})"
            if verdict["next"]:
                yield f"  {with_warning(voice, verdict['next']['text'])}"
        elif fork := unwritten.pop(branch["fork"], None):
            dispute = f" [{cited(fork['cites'])}]" if fork["cites"] else ""
            yield f"#{fork['number']} {with_warning(voice, fork['text'])} ({fork['fact']}){dispute}"
            for below in fork["branches"]:
                corner, margin = ("└─ ", "   ") if below is fork["branches"][-1] else ("├─ ", "│  ")
                yield corner + with_warning(voice, below["text"])
                yield from (margin + line for line in lines(below))
        else:
            yield f"→ {voice.say('tree.as-above', number=branch['fork'])}"

    yield from (with_warning(voice, text) for text in (tree["title"], tree["given"]) if text)
    yield from ["", *lines(tree["start"])]
    yield from _section(voice, voice.say("tree.impossible"), tree["impossible"])
    yield from _section(voice, voice.say("tree.passages"), [passage["text"] for passage in tree["passages"].values()])


def _step(voice: Voice, step: Json, cites: str) -> str:
    mark = f"({reading_label(voice, next(iter(step['cites']), ''))}) " if step["reading"] else ""
    return f"{mark}{with_warning(voice, step['text'])} [{cites}]"


def _section(voice: Voice, heading: str, texts: list[str]) -> list[str]:
    return ["", heading, *(f"  - {with_warning(voice, text)}" for text in texts)] if texts else []
