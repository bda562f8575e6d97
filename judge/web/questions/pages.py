"""Quick checks. All answers live in the address, so Back, reload and a shared link keep the place."""

from collections.abc import Callable

from flask import Blueprint, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.checker.answers import Answers
from judge.checker.deciding import decide
from judge.errors import NotFoundError
from judge.web import rule_pages
from judge.web.questions.address import Address
from judge.web.questions.keypad import read_typed
from judge.web.questions.parameters import CHANGE, is_sealed_elsewhere, open_parameters, read_sealed, sort_parameters
from judge.web.questions.sealing import seal, unseal
from judge.web.tonight import remember_game, tonights_game
from judge.web.visitor import games, voice
from judge.wording.passages import passage_url
from judge.wording.question_links import by_moment, check_url
from judge.wording.questions import unavailable

blueprint = Blueprint("questions", __name__)

ROOM_FOR_A_PASSAGE_ID = 120


@blueprint.app_template_global()
def sealing_citations(render: Callable[[], str]) -> str:
    """Renders what lies under a cover. The rules that it cites name the secret, so their addresses must not."""
    was_covered, g.is_covered = g.get("is_covered"), True
    try:
        return render()
    finally:
        g.is_covered = was_covered


@blueprint.app_template_global()
def citation_url(passage: str) -> str:
    return f"/cited/{seal(passage, ROOM_FOR_A_PASSAGE_ID)}" if g.get("is_covered") else passage_url(passage)


@blueprint.get("/cited/<token>")
def cited(token: str) -> ResponseReturnValue:
    passage = unseal(token)
    if passage is None:
        raise NotFoundError("check.sealed-elsewhere")
    return rule_pages.entry(passage)


@blueprint.get("/checks")
def checks() -> str:
    """It opens on tonight's game, unless the address names another or, with `game=`, none."""
    with_checks = sorted({question.game for question in games().questions.values()})
    game = request.args.get("game", tonights_game() if tonights_game() in with_checks else "")
    if game:
        games().require_loaded(game)
        voice().library.require_game(game)
    if "game" in request.args:
        remember_game(request.args["game"])
    questions = [question for question in games().questions.values() if question.game == (game or question.game)]
    problems = [] if request.args.get("game") else unavailable(voice(), games()).values()
    return render_template("checks.html", game=game, games=with_checks, groups=by_moment(questions), problems=problems)


@blueprint.route("/checks/<game>/<name>", methods=["GET", "POST"])
def check(game: str, name: str) -> ResponseReturnValue:
    """Only a secret number from the keypad is posted."""
    question, sealed = games().question(f"{game}/{name}"), read_sealed()
    stated, unused = sort_parameters(open_parameters(), question.facts)
    address = Address.of(Answers.from_text(question, stated))
    if sealed:
        question = games().question(sealed.follow_up) if sealed.follow_up else question
        answers = Answers.from_text(question, (pair for pair in sealed.parameters if pair[0] != CHANGE))
        address = Address(answers, address.shown, is_private=True, is_follow_up=bool(sealed.follow_up))
    change = dict(sealed.parameters if sealed else open_parameters()).get(CHANGE, "")
    typed = read_typed(address.answers, change)
    if typed and typed.number is not None:
        return redirect(address.answer_url(typed.fact, typed.number), 303)

    remember_game(game)
    ruling = decide(address.answers)
    follow_up = ruling.verdict.follow_up if ruling.verdict else None
    following = Answers(games().question(follow_up.question), follow_up.facts) if follow_up else None
    return render_template(
        "check.html",
        game=game,
        address=address,
        ruling=ruling,
        # The language switch would otherwise repeat a secret that was typed into the address.
        here=lambda **choices: address.url(change, **choices),
        changing=question.fact(change) if change else None,
        refused=typed,
        follow_up=(following.question, address.following_up(following).url()) if following else None,
        share_url=request.host_url.rstrip("/") + check_url(address.shown),
        is_sealed_elsewhere=is_sealed_elsewhere(),
        unused_parameters=unused,
    )
