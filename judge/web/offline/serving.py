"""The edition's download, and the service worker that keeps a copy of it."""

import hashlib
import threading
from dataclasses import dataclass
from datetime import date
from typing import cast

from flask import Blueprint, Response, current_app, make_response, render_template, request
from flask.blueprints import BlueprintSetupState

from judge.library.library import Library
from judge.web.offline.apart import build_apart
from judge.web.reader import service

blueprint = Blueprint("offline", __name__)

RETRY_SECONDS = "3"


@dataclass(frozen=True)
class Edition:
    library: Library
    day: date
    html: bytes
    etag: str


class Editions:
    """Builds the edition once for each version of the content."""

    def __init__(self) -> None:
        self._building = threading.Lock()
        self._latest: Edition | None = None

    def of(self, library: Library) -> Edition | None:
        """None while another request builds it: a few phones that waited would take all the server's threads."""
        if (latest := self._latest) and latest.library is library:
            return latest
        if not self._building.acquire(blocking=False):
            return None
        try:
            if self._latest is None or self._latest.library is not library:
                day = date.today()
                html = build_apart(service().content, library, day)
                self._latest = Edition(library, day, html, hashlib.sha256(html).hexdigest())
            return self._latest
        finally:
            self._building.release()


@blueprint.record_once
def keep_editions(state: BlueprintSetupState) -> None:
    state.app.extensions["editions"] = Editions()


@blueprint.get("/offline")
def about() -> str:
    return render_template("offline/about.html")


@blueprint.get("/offline/judge.html")
def download() -> Response:
    edition = cast(Editions, current_app.extensions["editions"]).of(service().library())
    if edition is None:
        waiting = render_template("offline/about.html", is_building=True)
        return make_response(waiting, 503, {"Retry-After": RETRY_SECONDS, "Refresh": RETRY_SECONDS})
    # Only ever a download: opened as one of the app's pages, it would fall under their ban on inline scripts.
    response = Response(edition.html, mimetype="application/octet-stream")
    response.headers.set("Content-Disposition", "attachment", filename=f"judge-{edition.day}.html")
    response.cache_control.no_cache = True
    response.set_etag(edition.etag)
    response.make_conditional(request)
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, since a worker answers only for the addresses under its own."""
    return current_app.send_static_file("offline/worker.js")
