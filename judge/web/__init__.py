"""The pages and the JSON API, with one blueprint per area."""

from mimetypes import MimeTypes
from urllib.parse import urlsplit

from flask import Flask, Response, request
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from judge.data_directory import DataDirectory
from judge.errors import ForbiddenError
from judge.hosting.site import Site
from judge.offline.bundle_cache import BundleCache
from judge.web import (
    api,
    book_pages,
    desk,
    errors,
    host_names,
    offline_download,
    openapi,
    originals,
    rule_pages,
    search_page,
    tables,
    visitor,
)
from judge.web.questions import confirming, pages
from judge.web.sessions import DeskSessions
from judge.wording.templates import set_up_templates

LARGEST_REQUEST = 64 * 1024

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    # A check's address holds its answers, which a cited site has no business seeing.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Application(Flask):
    # Python's own table. The computer's may call a script `text/plain`, which browsers then refuse to run.
    _types = MimeTypes()

    def send_static_file(self, filename: str) -> Response:
        response = super().send_static_file(filename)
        response.mimetype = self._types.guess_type(filename)[0] or "application/octet-stream"
        return response


def create_app(directory: DataDirectory, site: Site | None = None) -> Flask:
    app = Application(__name__)
    app.extensions["site"] = site or Site()
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.config.update(SESSION_COOKIE_NAME="desk", SESSION_COOKIE_PATH="/desk", SESSION_COOKIE_SAMESITE="Lax")
    app.secret_key = directory.accounts.secret_key()
    app.session_interface = DeskSessions()
    # Read once now, so that there is always a language in which to say that the database cannot be.
    directory.library()
    app.extensions["limiter"] = MovingWindowRateLimiter(MemoryStorage())
    app.extensions["bundles"] = BundleCache(directory.shipped_games)
    set_up_templates(app.jinja_env, visitor.voice, lambda: directory.games)
    app.extensions["directory"] = directory
    # Before the areas' own guards, which act on what a request sends.
    app.before_request(host_names.refuse_other_names)
    app.before_request(refuse_forms_from_other_sites)
    areas = (host_names, visitor, errors, api, openapi, search_page, rule_pages, pages, confirming, offline_download)
    for area in (*areas, book_pages, originals, *tables.AREAS, *desk.AREAS):
        app.register_blueprint(area.blueprint)

    @app.get("/healthz")
    def healthz() -> str:
        return "ok"

    @app.after_request
    def secure(response: Response) -> Response:
        response.headers.update(SECURITY_HEADERS)
        return response

    return app


def refuse_forms_from_other_sites() -> None:
    """Forms act on cookies. The API takes none, so any site may call it."""
    if request.method in ("GET", "HEAD") or request.path.startswith("/api/"):
        return
    # Browsers send the first header only over HTTPS and on localhost.
    site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    if site not in ("same-origin", "none") if site else origin and urlsplit(origin).netloc != request.host:
        raise ForbiddenError("error.other-site")
