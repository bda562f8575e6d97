"""Editing one text beside its source, and approving it."""

import hashlib
from dataclasses import replace

from flask import Blueprint, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.desk.editor_aids import aids, differences, plural_examples
from judge.desk.editor_form import EditorForm, Seen, needs_another_look
from judge.desk.fields import editable, fields_of
from judge.desk.queues import area_of
from judge.desk.revision_store import BlockedError
from judge.errors import ConflictError, DataError, UserError
from judge.library.units import ORIGINS, Unit
from judge.lint.cue_checks import failing_examples
from judge.lint.finding import Finding
from judge.lint.text_checks import findings, open_findings
from judge.web.desk.access import account
from judge.web.desk.club_rulings import form_instead_of
from judge.web.desk.dashboard import edit_url, queue_filters, ruling_url, standing
from judge.web.desk.resent_forms import intention, is_resent
from judge.web.desk.unsent import hand_back
from judge.web.visitor import directory, voice

blueprint = Blueprint("editor", __name__, url_prefix="/desk")
blueprint.register_error_handler(UserError, hand_back)
blueprint.add_app_template_global(fields_of)
blueprint.add_app_template_global(differences)
blueprint.add_app_template_global(plural_examples)


def current_text(lang: str, unit_id: str) -> Unit:
    library = voice().library
    is_own = library.require_source(unit_id).lang == lang
    return editable(library, unit_id, lang if is_own else library.require_language(lang))


def explain(error: UserError) -> str:
    cause = voice().say(error.finding.key, detail=error.finding.detail) if isinstance(error, BlockedError) else ""
    return voice().sentences(voice().explain(error), cause)


def _form(lang: str, unit_id: str) -> EditorForm:
    sent, unit = request.form, current_text(lang, unit_id)
    seen = Seen(sent.get("based_on", -1, type=int), sent.get("source_seen", ""), sent.get("fields_seen", ""))
    return EditorForm(voice().library, unit, seen, sent, sent.getlist("dismissed"), sent.getlist("read"))


def _keep_remark(unit: Unit) -> None:
    """The box under the translators' notes goes with every button, and is written once whichever of them send it."""
    remark = request.form.get("remark", "")
    occasion = hashlib.sha256(f"{request.form.get('once')} {unit.id} {remark}".encode()).hexdigest()[:32]
    directory().review.add_note(unit.id, account().name, remark, occasion)


def _keep_note(unit: Unit) -> None:
    """For a note on a change when there is no revision for it to go with."""
    directory().review.add_note(unit.id, account().name, request.form.get("note", ""), intention())


def _failing(unit: Unit | None) -> list[Finding]:
    return list(failing_examples(voice().library, directory().games, unit)) if unit else []


def _page(unit: Unit, draft: Unit | None, seen: Seen, problem: str = "", replaced: Seen | None = None) -> str:
    """Without a `draft`, the form holds what was posted. `replaced` is what a form in conflict had seen."""
    library = voice().library
    saved = library.source(request.args.get("saved", "").partition("/")[2])
    return render_template(
        "desk/edit.html",
        unit=unit,
        draft=draft,
        fields=fields_of(draft) if draft else fields_of(unit) | _form(unit.lang, unit.id).posted,
        problem=problem,
        seen=seen,
        replaced=replaced,
        findings=findings(library, draft) if draft and draft.whole_text else [],
        failing_examples=_failing(draft),
        saved=saved,
        warnings=open_findings(library, unit) if saved and saved.id == unit.id and unit.whole_text else [],
        notes=directory().review.notes(unit.id),
        origins=ORIGINS,
        **aids(standing(), directory().revisions, directory().games, unit, seen.source_seen),
    )


def _unsaved_page(form: EditorForm, message: str) -> str | None:
    """The form as it was sent, if it holds changes. Only Save publishes them."""
    try:
        return _page(form.unit, form.typed, form.seen, message) if form.has_changes else None
    except UserError as error:
        return _page(form.unit, None, form.seen, explain(error))


def _go_on(unit: Unit, outcome: str = "", *, following: str | None = None) -> ResponseReturnValue:
    """To the following text or this one again, whose page tells the outcome."""
    if outcome != "saved" and any(request.form.get(name, "").strip() for name in ("remark", "note")):
        outcome = "noted"
    told = {outcome: f"{unit.lang}/{unit.id}"} if outcome else {}
    return redirect(edit_url(following or unit.id, unit.lang, "edit", **told), 303)


def _next_in_queue(unit: Unit) -> str | None:
    rest = standing().queue(area_of(unit), unit.lang, after=unit.id, **queue_filters())
    return next((source.id for source in rest), None)


@blueprint.get("/edit/<lang>/<path:unit_id>")
def edit(lang: str, unit_id: str) -> ResponseReturnValue:
    unit = current_text(lang, unit_id)
    if unit.club and unit is voice().library.source(unit_id):
        return redirect(ruling_url(unit_id), 303)
    return _page(unit, unit, Seen.now(voice().library, unit))


@blueprint.route("/instead/<lang>/<path:unit_id>", methods=["GET", "POST"])
def rule_instead(lang: str, unit_id: str) -> str:
    """From an edit of a shipped text, saved or not, to the form of a club ruling."""
    form = _form(lang, unit_id)
    _keep_remark(form.unit)
    return form_instead_of(form.typed)


@blueprint.post("/preview/<lang>/<path:unit_id>")
def preview(lang: str, unit_id: str) -> str:
    typed = _form(lang, unit_id).typed
    found = findings(voice().library, typed)
    return render_template("desk/preview.html", draft=typed, findings=found, failing_examples=_failing(typed))


@blueprint.post("/edit/<lang>/<path:unit_id>")
def save(lang: str, unit_id: str) -> ResponseReturnValue:
    form, typed = _form(lang, unit_id), None
    _keep_remark(form.unit)
    if is_resent():
        return _after_saving(form.unit, has_changed=True)
    try:
        typed = form.typed
        if edit := form.to_save():
            directory().revisions.save(form.library, [edit], account().name, form.values.get("note", ""), intention())
        else:
            _keep_note(form.unit)
        directory().review.confirm_terms(form.library, form.unit, form.has_read("term"))
    except ConflictError:
        # The other save may be younger than this request's snapshot.
        g.pop("voice")
        form = _form(lang, unit_id)
        seen = replace(Seen.now(form.library, form.unit), source_seen=form.seen.source_seen)
        return _page(form.unit, form.typed, seen, replaced=form.seen), 409
    except DataError:
        raise
    except UserError as error:
        return _page(form.unit, typed, form.seen, explain(error)), 422
    return _after_saving(typed, has_changed=bool(edit))


def _after_saving(unit: Unit, *, has_changed: bool) -> ResponseReturnValue:
    is_doubtful = has_changed and (needs_another_look(voice().library, unit) or _failing(unit))
    stays = request.form.get("do") != "next" or is_doubtful
    following = None if stays else _next_in_queue(unit)
    outcome = "saved" if has_changed or following or "read" in request.form else "unchanged"
    return _go_on(unit, outcome, following=following)


@blueprint.post("/approve/<lang>/<path:unit_id>")
def approve(lang: str, unit_id: str) -> ResponseReturnValue:
    reviewer, form = account().as_reviewer(), _form(lang, unit_id)
    _keep_remark(form.unit)
    if page := _unsaved_page(form, voice().say("desk.save-before-approving")):
        return page, 422
    directory().review.approve(form.library, form.unit, request.form.get("digest", ""), reviewer)
    _keep_note(form.unit)
    return _go_on(form.unit, following=_next_in_queue(form.unit) if request.args.get("status") else None)


@blueprint.post("/withdraw/<lang>/<path:unit_id>")
def withdraw(lang: str, unit_id: str) -> ResponseReturnValue:
    if not is_resent():
        form = _form(lang, unit_id)
        directory().revisions.withdraw(form.library, form.unit, form.seen.based_on, account().name, intention())
    return redirect("/desk", 303)


@blueprint.post("/note/<lang>/<path:unit_id>")
def add_note(lang: str, unit_id: str) -> ResponseReturnValue:
    form = _form(lang, unit_id)
    _keep_remark(form.unit)
    if page := _unsaved_page(form, voice().say("desk.still-unsaved")):
        return page
    _keep_note(form.unit)
    return _go_on(form.unit)


@blueprint.get("/approve/<lang>/<path:unit_id>")
@blueprint.get("/note/<lang>/<path:unit_id>")
def reopen(lang: str, unit_id: str) -> ResponseReturnValue:
    """A form that came back unsaved leaves its tab at one of these addresses."""
    return redirect(edit_url(unit_id, lang), 303)
