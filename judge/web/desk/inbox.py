"""Readers' reports, and the searches that found nothing."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.errors import UserError
from judge.replies.passages import passage_url
from judge.web.desk.intentions import intention
from judge.web.desk.unsent import hand_back
from judge.web.rates import require_rate
from judge.web.reader import service, voice

blueprint = Blueprint("inbox", __name__)
blueprint.register_error_handler(UserError, hand_back)


@blueprint.post("/report/<path:unit_id>")
def report(unit_id: str) -> ResponseReturnValue:
    unit = voice().library.entry(unit_id, voice().lang)
    require_rate("report")
    service().inbox.report(unit.id, unit.lang, request.form.get("text", ""), intention())
    return redirect(f"{passage_url(unit.id)}?reported", 303)


@blueprint.get("/desk/inbox")
def inbox() -> str:
    return render_template(
        "desk/inbox.html", reports=service().inbox.reports(), searches=service().inbox.missed_searches()
    )


@blueprint.post("/desk/inbox")
def clear() -> ResponseReturnValue:
    for field, close in (("report", service().inbox.close_report), ("search", service().inbox.forget_search)):
        if 0 < (row := request.form.get(field, 0, type=int)) < 2**63:
            close(row)
    return redirect("/desk/inbox", 303)
