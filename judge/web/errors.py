"""Every failure becomes a sentence in the reader's language: JSON under /api, a page elsewhere."""

import re

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from judge.errors import (
    ConflictError,
    DataError,
    FactError,
    ForbiddenError,
    NotFoundError,
    TooFastError,
    UnauthorizedError,
    UserError,
)
from judge.web.visitor import lacks_private_books, voice

blueprint = Blueprint("errors", __name__)

STATUS = {
    UnauthorizedError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    FactError: 422,
    TooFastError: 429,
    DataError: 503,
}
RETRY_SECONDS = {429: "60", 503: "5"}
BOOK_ADDRESS = re.compile(r"/(books|rules|report|api/passages)/[^/]+/book-\d+(/\d+)?|/originals/[^/]+/book-\d+/[\w./]+")


@blueprint.app_errorhandler(UserError)
def explain(error: UserError) -> ResponseReturnValue:
    if isinstance(error, NotFoundError) and BOOK_ADDRESS.fullmatch(request.path) and lacks_private_books():
        return _ask_to_sign_in()
    return _reply(error, next((status for kind, status in STATUS.items() if isinstance(error, kind)), 400))


@blueprint.app_errorhandler(HTTPException)
def explain_status(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    causes = {
        404: UserError("error.page"),
        405: UserError("error.method", method=request.method),
        413: _too_large(),
        500: UserError("error.internal"),
    }
    headers = {name: value for name, value in error.get_headers() if name == "Allow"}
    return _reply(causes.get(status, UserError("error.request")), status, **headers)


def _ask_to_sign_in() -> ResponseReturnValue:
    """The same whether or not there is such a book."""
    message = voice().say("error.book-private")
    if request.path.startswith("/api/"):
        return {"error": message}, 401
    then = request.path if request.method == "GET" else "/"
    return render_template("error.html", message=message, after_sign_in=then), 401


def _too_large() -> UserError:
    most = request.max_content_length or 0
    if (request.content_length or 0) <= most:
        # One of its fields is, or it has too many.
        return UserError("error.request-large")
    return UserError("error.request-limit", size=f"{most // 2**20} MB" if most >= 2**20 else f"{most // 2**10} KB")


def _reply(error: UserError, status: int, **headers: str) -> ResponseReturnValue:
    message = voice().explain(error)
    body = {"error": message} if request.path.startswith("/api/") else render_template("error.html", message=message)
    return body, status, headers | ({"Retry-After": RETRY_SECONDS[status]} if status in RETRY_SECONDS else {})
