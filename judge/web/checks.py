"""Quick checks. All answers live in the address, so Back, reload and a shared link keep the place."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

from flask import Blueprint, render_template, request

from judge.checker import Question, Value
from judge.checker.answers import Answers
from judge.checker.asking import public_part
from judge.checker.deciding import decide
from judge.checker.facts import spell
from judge.games import all_questions, find_question
from judge.replies.rulings import Wording
from judge.web.reader import voice

blueprint = Blueprint("checks", __name__)
blueprint.add_app_template_global(public_part)
blueprint.add_app_template_global(spell)

# Our own parameters, and those that messaging apps add to a shared link.
NOT_A_FACT = re.compile(r"lang|beside|change|utm_\w+|\w+clid")


@blueprint.app_template_global()
def wording(question: Question) -> Wording:
    return Wording(voice(), question)


@blueprint.app_template_global()
def check_url(answers: Answers, change: str = "") -> str:
    parameters = {name: spell(value) for name, value in answers.given.items()} | ({"change": change} if change else {})
    return f"/checks/{answers.question.id}?{urlencode(parameters)}".removesuffix("?")


@blueprint.app_template_global()
def layout(values: Sequence[Value]) -> str:
    """How to arrange a fact's buttons: numbers on a pad, yes and no or a long list in pairs, the rest one per row."""
    if type(values[0]) is int and len(values) > 2:
        return "pad"
    return "pairs" if isinstance(values[0], int) or len(values) > 9 else ""


@blueprint.app_template_global()
def question_url(question: Question) -> str:
    return check_url(Answers(question))


@blueprint.get("/checks")
def checks() -> str:
    game = request.args.get("game")
    if game:
        voice().library.require_game(game)
    questions = [question for question in all_questions().values() if question.game == (game or question.game)]
    games = sorted({question.game for question in all_questions().values()})
    return render_template("checks.html", game=game, games=games, groups=by_moment(questions))


def facts_in_address() -> list[tuple[str, str]]:
    return [(fact, text) for fact, text in request.args.items(multi=True) if not NOT_A_FACT.fullmatch(fact)]


def by_moment(questions: Iterable[Question]) -> dict[tuple[str, str], list[Question]]:
    groups: dict[tuple[str, str], list[Question]] = {}
    for question in questions:
        if question.moment:
            groups.setdefault((question.game, question.moment), []).append(question)
    return groups


@blueprint.get("/checks/<game>/<name>")
def check(game: str, name: str) -> str:
    question = find_question(f"{game}/{name}")
    answers = Answers.from_text(question, facts_in_address())
    ruling = decide(answers)
    follow_up = ruling.verdict.follow_up if ruling.verdict else None
    following = Answers(find_question(follow_up.question), follow_up.facts) if follow_up else None
    return render_template(
        "check.html",
        game=game,
        ruling=ruling,
        changing=question.fact(request.args["change"]) if "change" in request.args else None,
        follow_up=(following.question, check_url(following)) if following else None,
        share_url=request.host_url.rstrip("/") + check_url(public_part(answers)),
    )
