"""A club's games at the desk. Everyone who is signed in may look and export, and reviewers add and remove."""

import secrets
import threading
from contextlib import suppress
from typing import cast

from cachetools import TTLCache
from flask import Blueprint, Response, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.club_games.checking import FaultsError
from judge.club_games.collection import Proposal
from judge.club_games.files import LARGEST_UNPACKED, LARGEST_ZIP, MEGABYTE, MOST_FILES, read_zip
from judge.club_games.reading import read_game
from judge.club_games.summary import checked, consequences
from judge.errors import ConflictError, DataError, ForbiddenError, NotFoundError, UserError
from judge.web.desk.access import account
from judge.web.visitor import directory, voice
from judge.wording.faults import fault_text

blueprint = Blueprint("desk_games", __name__, url_prefix="/desk/games")
blueprint.add_app_template_global(fault_text)

MOST_SHOWN = 200
MOST_PREVIEWS = 4
PREVIEW_SECONDS = 3600
LIMITS = {"zipped": LARGEST_ZIP // MEGABYTE, "unpacked": LARGEST_UNPACKED // MEGABYTE, "files": MOST_FILES}

_previews_lock = threading.Lock()


def require_reviewer() -> None:
    if account().role != "reviewer":
        raise ForbiddenError("games.only-reviewers")


def _previews() -> TTLCache[str, Proposal]:
    fresh: TTLCache[str, Proposal] = TTLCache(MOST_PREVIEWS, PREVIEW_SECONDS)
    return cast("TTLCache[str, Proposal]", current_app.extensions.setdefault("game_previews", fresh))


@blueprint.get("")
def listing(**context: object) -> str:
    games = directory().club_games
    return render_template("desk/games.html", club_games=games, limits=LIMITS, most=MOST_SHOWN, **context)


@blueprint.post("")
def upload() -> ResponseReturnValue:
    require_reviewer()
    file, games = request.files.get("file"), directory().club_games
    try:
        if not file:
            raise UserError("error.field-missing", field="file")
        report = games.check(read_game(read_zip(file.read(LARGEST_ZIP + 1), file.filename or "")))
    except DataError:
        raise
    except UserError as error:
        return listing(problem=voice().explain(error)), 422
    if report.errors:
        return listing(problem=voice().say("error.game-faults"), faults=report.problems), 422
    key, proposal = secrets.token_urlsafe(12), games.propose(report)
    with _previews_lock:
        _previews()[key] = proposal
    return redirect(f"/desk/games/uploads/{key}", 303)


@blueprint.route("/uploads/<key>", methods=["GET", "POST"])
def preview(key: str) -> ResponseReturnValue:
    require_reviewer()
    with _previews_lock:
        proposal = _previews().get(key)
    if proposal is None:
        return listing(problem=voice().say("games.upload-again")), 404
    if request.method == "POST":
        try:
            directory().club_games.add(proposal)
        except ConflictError as error:
            return listing(problem=voice().explain(error)), 409
        return redirect(f"/games/{proposal.game.slug}", 303)
    return render_template(
        "desk/game_preview.html",
        proposal=proposal,
        summary=[checked(voice(), proposal.report), *consequences(voice(), proposal)],
        most=MOST_SHOWN,
    )


@blueprint.get("/<slug>.zip")
def export(slug: str) -> ResponseReturnValue:
    with_edits, may_share = "as-added" not in request.args, request.args.get("with-imported-text") == "yes"
    try:
        archive = directory().club_games.export(slug, with_edits=with_edits, with_imported=may_share)
    except FaultsError as error:
        return listing(problem=voice().explain(error), faults=error.problems), 422
    response = Response(archive, mimetype="application/zip")
    response.headers.set("Content-Disposition", "attachment", filename=f"{slug}.zip")
    return response


@blueprint.post("/remove")
def remove() -> ResponseReturnValue:
    require_reviewer()
    # A form that is sent twice finds its work done.
    with suppress(NotFoundError):
        directory().club_games.remove(request.form.get("game", ""))
    return redirect("/desk/games", 303)
