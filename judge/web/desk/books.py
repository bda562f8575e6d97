"""Uploading, previewing and removing rulebooks."""

import secrets
import threading
from contextlib import suppress
from typing import cast

from cachetools import TTLCache
from flask import Blueprint, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.errors import NotFoundError, UserError
from judge.library.importing.splitting import Section
from judge.library.markup import to_plain
from judge.web.desk.uploads import Upload
from judge.web.reader import service, voice

blueprint = Blueprint("desk_books", __name__, url_prefix="/desk/books")
blueprint.add_app_template_filter(to_plain, "plain")

UPLOADS_KEPT = 8
SECONDS_KEPT = 3600
PASSAGES_PER_PAGE = 100

_lock = threading.Lock()


def _uploads() -> dict[str, Upload]:
    return cast(dict[str, Upload], current_app.extensions.setdefault("uploads", TTLCache(UPLOADS_KEPT, SECONDS_KEPT)))


def _find(key: str) -> Upload:
    with _lock:
        if upload := _uploads().get(key):
            return upload
    raise NotFoundError("error.upload-expired")


@blueprint.app_template_global()
def wording_of(section: Section | None) -> str:
    return f"{section.number} {section.title}\n{to_plain(section.text)}".strip() if section else ""


@blueprint.get("")
def books() -> str:
    return render_template("desk/books.html")


@blueprint.post("")
def upload() -> ResponseReturnValue:
    form, file = request.form, request.files.get("file")
    if not file:
        raise UserError("error.field-missing", field="file")
    replaced = voice().library.books.get(form.get("replace", ""))
    game = replaced.game if replaced else form.get("new_game", "").strip().lower() or form.get("game", "")
    key, started = secrets.token_hex(8), Upload(service(), file.filename or "", game, form.get("replace") or None)
    with _lock:
        _uploads()[key] = started
    started.read(file.read(), form.get("book_lang", "").strip() or None)
    return redirect(f"/desk/books/uploads/{key}", 303)


@blueprint.get("/uploads/<key>")
def preview(key: str) -> ResponseReturnValue:
    found = _find(key)
    if found.is_busy:
        return render_template("desk/upload.html", upload=found), {"Refresh": "1"}
    if found.stage == "stored" and found.comparison:
        return redirect(f"/books/{found.comparison.book}", 303)
    if found.error:
        return render_template("desk/books.html", problem=voice().explain(found.error)), 422
    start = max(request.args.get("start", 0, type=int), 0)
    return render_template("desk/book_preview.html", upload=found, start=start, end=start + PASSAGES_PER_PAGE)


@blueprint.post("/uploads/<key>")
def store(key: str) -> ResponseReturnValue:
    found = _find(key)
    if found.stage == "read":
        found.store()
    return redirect(request.path, 303)


@blueprint.post("/publish")
def publish() -> ResponseReturnValue:
    service().publish_book(request.form.get("book", ""), request.form.get("published") == "yes")
    return redirect("/desk/books", 303)


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    # A form that is sent twice finds its work done.
    with suppress(NotFoundError):
        service().remove_book(request.form.get("book", ""))
    return redirect("/desk/books", 303)
