"""The home page, which is also the search page."""

from functools import partial

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from judge.web.searching import Search, carry_out, respond, typed_query
from judge.wording.offers import OfferCard, chips_of

blueprint = Blueprint("search_page", __name__)


@blueprint.route("/search", methods=["GET", "POST"])
@blueprint.get("/")
def home() -> ResponseReturnValue:
    search = carry_out(Search(typed_query(), request.values.get("game", ""), request.values.get("faq") == "1"))
    cards = [
        OfferCard(offer.question, f"/checks/{offer.question.id}/confirm", chips_of(offer))
        for offer in search.offers.best
    ]
    address = f"/search?{parameters}" if (parameters := search.parameters()) else "/"
    render = partial(render_template, search=search, cards=cards, address=address)
    return respond(search, "/search", partial(render, "home.html"), partial(render, "results.html"))
