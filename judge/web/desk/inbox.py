"""Tables' rulings that were sent in, readers' reports, and the searches that found nothing."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.errors import UserError
from judge.web.desk.club_rulings import reviewer
from judge.web.desk.resent_forms import intention
from judge.web.desk.unsent import hand_back
from judge.web.rates import require_rate
from judge.web.visitor import directory, voice
from judge.wording.passages import passage_url

blueprint = Blueprint("inbox", __name__)
blueprint.register_error_handler(UserError, hand_back)


@blueprint.post("/report/<path:unit_id>")
def report(unit_id: str) -> ResponseReturnValue:
    unit = voice().library.entry(unit_id, voice().lang)
    require_rate("report")
    directory().inbox.report(unit.id, unit.lang, request.form.get("text", ""), intention())
    return redirect(f"{passage_url(unit.id)}?reported", 303)


@blueprint.get("/desk/inbox")
def inbox() -> str:
    return render_template(
        "desk/inbox.html",
        proposals=directory().proposals.waiting(),
        reports=directory().inbox.reports(),
        searches=directory().inbox.missed_searches(),
    )


@blueprint.post("/desk/inbox")
def clear() -> ResponseReturnValue:
    for field, close in (("report", directory().inbox.close_report), ("search", directory().inbox.forget_search)):
        if 0 < (row := request.form.get(field, 0, type=int)) < 2**63:
            close(row)
    if 0 < (proposal := request.form.get("dismiss", 0, type=int)) < 2**63:
        reviewer()
        directory().proposals.dismiss(proposal)
    return redirect("/desk/inbox", 303)
