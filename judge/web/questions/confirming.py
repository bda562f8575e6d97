"""Confirming what was read from a sentence. It is posted, since the facts may be secrets."""

from collections.abc import Sequence

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.checker import Question
from judge.checker.answers import Answers
from judge.errors import FactError
from judge.web.questions.address import Address
from judge.web.questions.parameters import Pairs
from judge.web.visitor import games, voice
from judge.wording.offers import Chip, OfferCard

blueprint = Blueprint("confirming", __name__)

DROPPED = "drop.chip"


@blueprint.post("/checks/<game>/<name>/confirm")
def confirm(game: str, name: str) -> ResponseReturnValue:
    question = games().question(f"{game}/{name}")
    try:
        answers = Answers.from_text(question, confirmed_chips())
    except FactError as error:
        return render_template("refused_chips.html", **refusal(question, error)), 422
    return redirect(Address.of(answers).url(), 303)


def refusal(question: Question, error: FactError, roles: Sequence[Chip] = ()) -> dict[str, object]:
    """For a page that shows the chips as they were sent, to be put right there."""
    sent = dict(confirmed_chips())
    values = ((fact, fact.parse(sent[fact.name])) for fact in question.facts if fact.name in sent)
    chips = [Chip(fact, value, "", fact.name) for fact, value in values if value is not None and fact.accepts(value)]
    return {"card": OfferCard(question, request.path, [*roles, *chips]), "message": voice().explain(error)}


def confirmed_chips() -> Pairs:
    dropped = {DROPPED, *request.form.getlist(DROPPED)}
    return [(name, text) for name, text in request.form.items(multi=True) if text.strip() and name not in dropped]
