"""Every failure becomes a sentence in the reader's language: JSON under /api, a page elsewhere."""

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from judge.errors import DataError, FactError, NotFoundError, UserError
from judge.library.units import INTERFACE_LANGUAGE
from judge.library.voice import Voice
from judge.web.reader import service, voice

blueprint = Blueprint("errors", __name__)

STATUS = {NotFoundError: 404, FactError: 422, DataError: 503}


@blueprint.app_errorhandler(UserError)
def explain(error: UserError) -> ResponseReturnValue:
    return _reply(error, STATUS.get(type(error), 400))


@blueprint.app_errorhandler(HTTPException)
def explain_status(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    causes = {
        404: UserError("error.page"),
        405: UserError("error.method", method=request.method),
        413: UserError("error.request-large"),
        500: UserError("error.internal"),
    }
    headers = [(name, value) for name, value in error.get_headers() if name == "Allow"]
    body, _ = _reply(causes.get(status, UserError("error.request")), status)
    return body, status, headers


def _reply(error: UserError, status: int) -> tuple[str | dict[str, str], int]:
    try:
        speaker = voice()
    except DataError:
        speaker = g.voice = Voice(service().shipped, INTERFACE_LANGUAGE)
    if request.path.startswith("/api/"):
        return {"error": speaker.explain(error)}, status
    return render_template("error.html", message=speaker.explain(error)), status
