"""Who is reading: what they may see, their languages, and the second one that they keep beside the first."""

from dataclasses import replace
from itertools import islice
from typing import Any, cast
from urllib.parse import urlencode

from flask import Blueprint, Response, current_app, g, request

from judge.data_directory import DataDirectory
from judge.errors import DataError
from judge.games.catalogue import Catalogue
from judge.hosting.site import Site
from judge.library.snapshot import Library
from judge.library.voice import Voice
from judge.search.engine import SearchEngine
from judge.web.sessions import signed_in

blueprint = Blueprint("visitor", __name__)

ONE_LANGUAGE = "none"
YEAR = 365 * 24 * 60 * 60
MOST_TAGS = 20


def directory() -> DataDirectory:
    return cast(DataDirectory, current_app.extensions["directory"])


def site() -> Site:
    return cast(Site, current_app.extensions["site"])


def games() -> Catalogue:
    """Under the readings that the club has chosen."""
    voice()
    return cast(Catalogue, g.games)


def voice() -> Voice:
    """One snapshot of the content for the whole request, in the first language of the reader's that we have."""
    # A page asks a hundred times, and each look through Flask's proxy counts.
    speaker: Voice | None = getattr(g, "voice", None)
    return speaker or speak(request.args.get("lang", ""))


def visible_library() -> Library:
    """The one place that decides what a request may read. Pages and the API get their texts from `voice` alone."""
    library, g.games = directory().as_played()
    public = library.for_readers(published_only=site().behind_proxy)
    g.sees_more = public is not library and is_signed_in()
    return library if g.sees_more else public


def lacks_private_books() -> bool:
    return site().behind_proxy and not is_signed_in()


@blueprint.app_template_global()
def is_signed_in() -> bool:
    try:
        return signed_in() is not None
    except DataError:
        # The rules stay readable while the database is not.
        return False


def speak(tag: str) -> Voice:
    """From here on, this language comes before the reader's usual ones."""
    library = g.voice.library if "voice" in g else visible_library()
    accepted = islice((tag for tag, quality in request.accept_languages if quality), MOST_TAGS)
    speaker = Voice.for_reader(library, [tag, request.cookies.get("lang", ""), *accepted])
    # Translators need to see what a language really has.
    g.voice = speaker = replace(speaker, library=library) if _is_at_desk() else speaker
    return speaker


def search_engine() -> SearchEngine:
    """Knows only what this reader may see."""
    return directory().index.engine().limited_to(voice().library)


def _is_at_desk() -> bool:
    return request.path.split("/")[1] == "desk"


@blueprint.app_template_global()
def second_language() -> str | None:
    choice = request.args.get("beside") or request.cookies.get("beside")
    languages = voice().library.languages
    if choice not in languages:
        return None
    # Switching to the second language swaps the two.
    return next((code for code in [choice, *languages] if code != voice().lang), None)


@blueprint.app_template_global()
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
    if g.get("sees_more"):
        response.cache_control.no_store = True
    if response.mimetype == "text/html":
        options: dict[str, Any] = {"max_age": YEAR, "samesite": "Lax", "httponly": True, "secure": request.is_secure}
        if lang := voice().library.language(request.args.get("lang", "")):
            response.set_cookie("lang", lang, **options)
        if "beside" in request.args:
            response.set_cookie("beside", second_language() or ONE_LANGUAGE, **options)
    return response
