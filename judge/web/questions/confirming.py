"""Confirming what was read from a sentence. It is posted, since the facts may be secrets."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from judge.checker.answers import Answers
from judge.web.questions.address import Address
from judge.web.questions.parameters import Pairs
from judge.web.visitor import games

blueprint = Blueprint("confirming", __name__)

DROPPED = "drop.chip"


@blueprint.post("/checks/<game>/<name>/confirm")
def confirm(game: str, name: str) -> ResponseReturnValue:
    answers = Answers.from_text(games().question(f"{game}/{name}"), confirmed_chips())
    return redirect(Address.of(answers).url(), 303)


def confirmed_chips() -> Pairs:
    dropped = {DROPPED, *request.form.getlist(DROPPED)}
    return [(name, text) for name, text in request.form.items(multi=True) if text.strip() and name not in dropped]
