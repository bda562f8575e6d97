"""A table's list of questions, and its search box, in which players' names pick who is meant."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from judge.checker import Question
from judge.checker.answers import Answers
from judge.sentences.offers import Offer
from judge.sentences.people import Company
from judge.tables.log import View
from judge.tables.what_ifs import contradicted
from judge.tabletop import Check
from judge.web.questions.confirming import confirmed_chips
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
    address = TableAddress(open_table(table_id, role), name, confirmed_chips())
    Answers.from_text(address.view.setup.rules.binding(name).question, address.answers)
    return redirect(address.url(), 303)


def _card(view: View, offer: Offer) -> OfferCard:
    binding, words = view.setup.rules.binding(offer.question.name), TableWording(voice(), view.setup)
    roles = []
    for who in binding.about:
        stated, options = offer.about.get(who.name), view.state.options(who)
        if stated and stated.value in options:
            names = {value: words.value(who, value) for value in options}
            roles.append(Chip(who, stated.value, stated.words, ABOUT + who.name, names))
    about = {chip.fact.name: chip.value for chip in roles}
    said = {name: statement.value for name, statement in offer.facts.items()}
    # Until it is known who is meant, the question's own page is the one to say so.
    differs = contradicted(view, binding, about, said) if len(about) == len(binding.about) else {}
    chips = [replace(chip, at_table=differs.get(chip.fact, ())) for chip in chips_of(offer)]
    return OfferCard(offer.question, table_url(view, f"/checks/{offer.question.name}/confirm"), [*roles, *chips])
