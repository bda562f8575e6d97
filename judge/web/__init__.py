"""The pages and the JSON API, with one blueprint per area."""

from flask import Flask, Response

from judge import paths
from judge.service import Service
from judge.web import api, checks, errors, reader, reading, searching, typesetting

LARGEST_REQUEST = 64 * 1024

SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    # A check's address holds its answers, which a cited site has no business seeing.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(service: Service) -> Flask:
    app = Flask(__name__, template_folder=paths.TEMPLATES)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.extensions["judge"] = service
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for area in (reader, typesetting, errors, api, searching, reading, checks):
        app.register_blueprint(area.blueprint)

    @app.get("/healthz")
    def healthz() -> str:
        return "ok"

    @app.after_request
    def secure(response: Response) -> Response:
        response.headers.update(SECURITY_HEADERS)
        return response

    return app
