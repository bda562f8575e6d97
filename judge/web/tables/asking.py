"""A table's list of questions, and its search box, in which players' names pick who is meant."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from judge.checker import Question, Value
from judge.checker.answers import Answers
from judge.checker.facts import spell
from judge.errors import FactError
from judge.sentences.offers import Offer
from judge.sentences.people import Company
from judge.tables.interview import read_about
from judge.tables.log import View
from judge.tables.what_ifs import contradicted
from judge.tabletop import Check, Who
from judge.web.questions.confirming import confirmed_chips, refusal
from judge.web.searching import Search, carry_out, respond, typed_query
from judge.web.tables.access import AT_TABLE, open_table, render, table_url
from judge.web.tables.question_addresses import ABOUT, TableAddress
from judge.web.visitor import voice
from judge.wording.offers import Chip, OfferCard, chips_of
from judge.wording.question_links import by_moment
from judge.wording.tables import TableWording

blueprint = Blueprint("tables_asking", __name__, url_prefix=AT_TABLE)


@blueprint.route("/checks", methods=["GET", "POST"])
def checks(table_id: str, role: str) -> ResponseReturnValue:
    view = open_table(table_id, role)
    setup, path = view.setup, table_url(view, "/checks")
    company = Company(dict(zip(setup.seats, setup.players, strict=True)), role if role in setup.seats else "")
    search = carry_out(Search(typed_query(), setup.game, company=company))
    cards = [_card(view, offer) for offer in search.offers.best]
    shown = {"search": search, "cards": cards, "address": f"{path}?{search.parameters()}".removesuffix("?")}

    def url(question: Question) -> str:
        return TableAddress.of(view, Check(question.name)).url()

    page = partial(render, "checks.html", view, groups=by_moment(setup.rules.questions), url=url, **shown)
    return respond(search, path, page, partial(render_template, "results.html", **shown))


@blueprint.post("/checks/<name>/confirm")
def confirm(table_id: str, role: str, name: str) -> ResponseReturnValue:
    view = open_table(table_id, role)
    binding, address = view.setup.rules.binding(name), TableAddress(view, name, confirmed_chips())
    sent = dict(address.about)
    roles = [
        _role_chip(view, who, value)
        for who in binding.about
        for value in view.state.options(who)
        if sent.get(ABOUT + who.name) == spell(value)
    ]
    try:
        read_about(binding, view.state, {chip.fact.name: chip.value for chip in roles})
        Answers.from_text(binding.question, address.answers)
    except FactError as error:
        return render("refused_chips.html", view, **refusal(binding.question, error, roles)), 422
    return redirect(address.url(), 303)


def _role_chip(view: View, who: Who, value: Value, words: str = "") -> Chip:
    wording = TableWording(voice(), view.setup)
    names = {option: wording.value(who, option) for option in view.state.options(who)}
    return Chip(who, value, words, ABOUT + who.name, names)


def _card(view: View, offer: Offer) -> OfferCard:
    binding = view.setup.rules.binding(offer.question.name)
    stated = ((who, offer.about[who.name]) for who in binding.about if who.name in offer.about)
    roles = [_role_chip(view, who, one.value, one.words) for who, one in stated if one.value in view.state.options(who)]
    about = {chip.fact.name: chip.value for chip in roles}
    said = {name: statement.value for name, statement in offer.facts.items()}
    # Until it is known who is meant, the question's own page is the one to say so.
    differs = contradicted(view, binding, about, said) if len(about) == len(binding.about) else {}
    chips = [replace(chip, at_table=differs.get(chip.fact, ())) for chip in chips_of(offer)]
    return OfferCard(offer.question, table_url(view, f"/checks/{offer.question.name}/confirm"), [*roles, *chips])
