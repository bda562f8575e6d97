"""Editing one text beside its source, approving it, and its history."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.desk import context
from judge.desk.editing import Edit, editable, fields_of, latest_revision, require_source, with_fields
from judge.desk.review import approval_digest, area_of
from judge.errors import ConflictError, ForbiddenError, NotFoundError, UserError
from judge.library.terms import terms_in
from judge.library.units import ORIGINS, Unit
from judge.translate.quality import findings, open_findings
from judge.web.desk.dashboard import edit_url, explain, in_queue, standing
from judge.web.desk.signing_in import account
from judge.web.reader import service, voice

blueprint = Blueprint("editor", __name__, url_prefix="/desk")
blueprint.add_app_template_global(fields_of)
blueprint.add_app_template_global(context.differences)


def _current(lang: str, unit_id: str) -> Unit:
    library = voice().library
    is_own = require_source(library, unit_id).lang == lang
    return editable(library, unit_id, lang if is_own else library.require_language(lang))


def _typed(unit: Unit) -> Unit:
    library = voice().library
    typed = with_fields(library, unit, {name: request.form[name] for name in fields_of(unit) if name in request.form})
    names = [finding.name for finding in findings(library, typed)]
    return replace(typed, dismissed=tuple(name for name in names if name in request.form.getlist("dismissed")))


@blueprint.get("/edit/<lang>/<path:unit_id>")
def edit(lang: str, unit_id: str, typed: Unit | None = None, problem: str = "", is_conflict: bool = False) -> str:
    library, review = voice().library, standing()
    unit, source = _current(lang, unit_id), require_source(library, unit_id)
    status = review.status(unit_id, unit.lang)
    history = service().editor.history(unit_id, source.lang)
    saved, warnings = library.source(request.args.get("saved", "").partition("/")[2]), review.findings(unit)
    return render_template(
        "desk/edit.html",
        unit=unit,
        draft=typed or unit,
        source=source,
        status=status,
        reviewer=review.reviewer(unit),
        problem=problem,
        is_conflict=is_conflict,
        based_on=latest_revision(library, unit_id, unit.lang),
        source_seen=source.fingerprint,
        digest=approval_digest(unit),
        findings=findings(library, typed or unit) if (typed or unit).whole_text else [],
        saved=saved,
        warnings=[finding for finding in warnings if saved is source or finding.key == "lint.term-changed"],
        to_recheck=sum(unit_id in terms for (_, its_lang), terms in review.rechecks.items() if its_lang == unit.lang),
        is_added=library.original(unit_id, source.lang) is None,
        last_translated=context.source_last_translated(library, unit, history) if status == "stale" else None,
        shipped=library.original(unit_id, unit.lang) if review.is_upgraded(unit) else None,
        terms=[term for term in terms_in(library, source) if term != unit_id] if source.game else [],
        similar=context.similar(library, source, unit.lang) if source.lang != unit.lang else [],
        questions=context.questions_resting_on(source) if source.kind == "passage" else [],
        notes=service().review.notes(unit_id),
        origins=ORIGINS,
        area=area_of(source),
    )


@blueprint.post("/preview/<lang>/<path:unit_id>")
def preview(lang: str, unit_id: str) -> str:
    typed = _typed(_current(lang, unit_id))
    return render_template("desk/preview.html", draft=typed, findings=findings(voice().library, typed))


@blueprint.post("/edit/<lang>/<path:unit_id>")
def save(lang: str, unit_id: str) -> ResponseReturnValue:
    form, library = request.form, voice().library
    unit, source = _current(lang, unit_id), require_source(library, unit_id)
    typed = _typed(unit)
    if source.lang != unit.lang:
        typed = replace(
            typed, made_from=form.get("source_seen", "")[:8] if form.get("source_seen", "").isalnum() else ""
        )
    is_new = (typed.digest, typed.dismissed, typed.made_from) != (unit.digest, unit.dismissed, unit.made_from)
    # Readers get the text at once, so a warning is not left behind unseen.
    goes_on = form.get("do") == "next" and not (is_new and open_findings(library, typed))
    following = _next_in_queue(source, unit.lang) if goes_on else None
    try:
        if is_new or standing().status(unit_id, unit.lang) in ("upgraded", "failing"):
            change = Edit(typed, form.get("based_on", -1, type=int), minor="minor" in form)
            service().editor.save(library, [change], account().name, form.get("note", ""))
    except ConflictError:
        return edit(lang, unit_id, typed, is_conflict=True), 409
    except UserError as error:
        return edit(lang, unit_id, typed, explain(error)), 422
    return redirect(edit_url(following or unit_id, unit.lang, saved=f"{unit.lang}/{unit_id}"), 303)


def _next_in_queue(source: Unit, lang: str) -> str | None:
    review = standing()
    texts = list(review.texts(area_of(source), lang))
    position = next(index for index, (other, _) in enumerate(texts) if other.id == source.id)
    rest = [*texts[position + 1 :], *texts[:position]]
    return next((other.id for other, status in rest if in_queue(review, other, status, lang)), None)


@blueprint.post("/approve/<lang>/<path:unit_id>")
def approve(lang: str, unit_id: str) -> ResponseReturnValue:
    if account().role != "reviewer":
        raise ForbiddenError("error.not-reviewer")
    library, unit = voice().library, _current(lang, unit_id)
    following = _next_in_queue(require_source(library, unit_id), unit.lang) if request.args.get("status") else None
    service().review.approve(library, unit, request.form.get("digest", ""), account().name)
    return redirect(edit_url(following or unit_id, unit.lang), 303)


@blueprint.post("/withdraw/<lang>/<path:unit_id>")
def withdraw(lang: str, unit_id: str) -> ResponseReturnValue:
    unit = _current(lang, unit_id)
    service().editor.withdraw(voice().library, unit, request.form.get("based_on", -1, type=int), account().name)
    return redirect("/desk", 303)


@blueprint.post("/note/<lang>/<path:unit_id>")
def add_note(lang: str, unit_id: str) -> ResponseReturnValue:
    service().review.add_note(_current(lang, unit_id).id, account().name, request.form.get("note", ""))
    return redirect(edit_url(unit_id, lang), 303)


@blueprint.get("/history/<lang>/<path:unit_id>")
def history(lang: str, unit_id: str) -> str:
    library, unit = voice().library, _current(lang, unit_id)
    revisions = service().editor.history(unit_id, unit.lang)
    original = library.original(unit_id, unit.lang)
    versions = ({0: original} if original else {}) | {revision.unit.revision: revision.unit for revision in revisions}
    numbers = list(versions)
    before = request.args.get("before", numbers[-2] if len(numbers) > 1 else None, type=int)
    after = request.args.get("after", numbers[-1] if numbers else None, type=int)
    if {before, after} - {None, *versions}:
        raise NotFoundError("error.page")
    return render_template(
        "desk/history.html",
        unit=unit,
        source=require_source(library, unit_id),
        revisions={revision.unit.revision: revision for revision in revisions},
        versions=versions,
        before=before,
        after=after,
        based_on=latest_revision(library, unit_id, unit.lang),
    )


@blueprint.post("/history/<lang>/<path:unit_id>")
def restore(lang: str, unit_id: str) -> ResponseReturnValue:
    unit, form = _current(lang, unit_id), request.form
    revision, based_on = form.get("revision", -1, type=int), form.get("based_on", -1, type=int)
    service().editor.restore(voice().library, unit_id, unit.lang, revision, based_on, account().name)
    return redirect(edit_url(unit_id, unit.lang, saved=f"{unit.lang}/{unit_id}"), 303)
