"""Comparing and restoring a text's revisions."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.desk.revision_store import latest_revision, restore_note
from judge.errors import NotFoundError
from judge.web.desk.access import account
from judge.web.desk.dashboard import edit_url, ruling_url
from judge.web.desk.editor import current_text
from judge.web.desk.resent_forms import intention
from judge.web.visitor import directory, voice

blueprint = Blueprint("desk_history", __name__, url_prefix="/desk/history")


@blueprint.get("/<lang>/<path:unit_id>")
def history(lang: str, unit_id: str) -> ResponseReturnValue:
    library, unit = voice().library, current_text(lang, unit_id)
    if unit.club and unit is library.source(unit_id):
        return redirect(ruling_url(unit_id), 303)
    revisions = directory().revisions.history(unit_id, unit.lang)
    versions = directory().revisions.versions(library, unit)
    numbers = list(versions)
    before = request.args.get("before", numbers[-2] if len(numbers) > 1 else None, type=int)
    after = request.args.get("after", numbers[-1] if numbers else None, type=int)
    if {before, after} - {None, *versions}:
        raise NotFoundError("error.page")
    return render_template(
        "desk/history.html",
        unit=unit,
        source=library.require_source(unit_id),
        revisions={revision.unit.revision: revision for revision in revisions},
        versions=versions,
        restored={restore_note(number): number for number in versions},
        before=before,
        after=after,
        based_on=latest_revision(library, unit_id, unit.lang),
    )


@blueprint.post("/<lang>/<path:unit_id>")
def restore(lang: str, unit_id: str) -> ResponseReturnValue:
    unit, form = current_text(lang, unit_id), request.form
    revision, based_on = form.get("revision", -1, type=int), form.get("based_on", -1, type=int)
    directory().revisions.restore(voice().library, unit, revision, based_on, account().name, intention())
    return redirect(edit_url(unit_id, unit.lang, restored=1), 303)
