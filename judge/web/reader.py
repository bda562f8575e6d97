"""Who is reading: their language, and the second one that they keep beside it."""

from typing import Any, cast
from urllib.parse import urlencode

from flask import Blueprint, Response, current_app, g, request

from judge.library.units import INTERFACE_LANGUAGE
from judge.library.voice import Voice
from judge.service import Service

blueprint = Blueprint("reader", __name__)

ONE_LANGUAGE = "none"
YEAR = 365 * 24 * 60 * 60


def service() -> Service:
    return cast(Service, current_app.extensions["judge"])


def voice() -> Voice:
    """One snapshot of the content for the whole request, in the first language of the reader's that we have."""
    # A page asks a hundred times, and each look through Flask's proxy counts.
    speaker: Voice | None = getattr(g, "voice", None)
    if speaker is None:
        library = service().library()
        accepted = (tag for tag, quality in request.accept_languages if quality)
        tags = [request.args.get("lang", ""), request.cookies.get("lang", ""), *accepted]
        speaker = g.voice = Voice(library, next(filter(None, map(library.language, tags)), INTERFACE_LANGUAGE))
    return speaker


def second_language() -> str | None:
    choice = request.args.get("beside") or request.cookies.get("beside")
    languages = voice().library.languages
    if choice not in languages:
        return None
    # Switching to the second language swaps the two.
    return next((code for code in [choice, *languages] if code != voice().lang), None)


def here(**changes: str) -> str:
    """This page's address with some parameters changed."""
    kept = [(name, value) for name, value in request.args.items(multi=True) if name not in changes]
    # A page that answers a form has no address of its own.
    path = "" if request.method == "GET" else "/"
    return f"{path}?{urlencode([*kept, *changes.items()])}"


@blueprint.after_app_request
def remember_choices(response: Response) -> Response:
    if "voice" not in g:
        return response
    response.vary.update(["Accept-Language", "Cookie"])
    if response.mimetype == "text/html":
        options: dict[str, Any] = {"max_age": YEAR, "samesite": "Lax", "httponly": True, "secure": request.is_secure}
        if lang := voice().library.language(request.args.get("lang", "")):
            response.set_cookie("lang", lang, **options)
        if "beside" in request.args:
            response.set_cookie("beside", second_language() or ONE_LANGUAGE, **options)
    return response


@blueprint.record_once
def add_template_globals(state: Any) -> None:
    """Globals rather than context, so that imported macros see them too."""
    state.app.jinja_env.globals.update(
        voice=voice, here=here, t=lambda key, /, **arguments: voice().say(key, **arguments)
    )
