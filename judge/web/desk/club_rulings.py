"""The club's rulings at the desk. Everyone who is signed in may look and translate, and reviewers decide."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from judge.desk.club_drafts import (
    LONGEST_RULING,
    ON_QUESTION,
    added_lines,
    draft_reading,
    draft_ruling,
    require_nature,
    subjects_of,
)
from judge.desk.club_rulings import every_ruling, require_ruling, steps_of
from judge.desk.revision_store import latest_revision
from judge.errors import ConflictError, DataError, ForbiddenError, UserError
from judge.library.units import NATURES, Unit
from judge.web.desk.access import account
from judge.web.desk.dashboard import ruling_url, standing
from judge.web.desk.resent_forms import intention, is_resent
from judge.web.desk.unsent import hand_back
from judge.web.visitor import directory, games, voice

blueprint = Blueprint("desk_rulings", __name__, url_prefix="/desk")
blueprint.register_error_handler(UserError, hand_back)

LIMITS = {"natures": NATURES, "longest": LONGEST_RULING}


def reviewer() -> str:
    if account().role != "reviewer":
        raise ForbiddenError("error.only-reviewers")
    return account().name


@blueprint.get("/rulings")
def overview() -> str:
    rulings = every_ruling(voice().library)
    return render_template(
        "desk/rulings.html",
        withdrawn=[last for last in rulings if last.follows_original],
        with_disputes=[game for game in voice().library.games if games().readings_of(game)],
        standing=standing(),
    )


def form_page(game: str, fields: dict[str, str], problem: str = "") -> str:
    """`fields` are the form's own, as they are to be shown."""
    reviewer()
    library = voice().library
    subjects = subjects_of(voice(), games(), library.require_game(game).id, fields.get("on", ""))
    fields = {"lang": voice().lang, "nature": NATURES[0]} | fields
    return render_template(
        "desk/ruling_form.html", game=game, subjects=subjects, fields=fields, problem=problem, **LIMITS
    )


def form_instead_of(edited: Unit) -> str:
    """With what an editor wrote into a shipped text."""
    library = voice().library
    shipped = library.original(edited.id, edited.lang)
    # A verdict's sentence has its question at the head of its key.
    on = ON_QUESTION + edited.id.partition(".")[0].replace(":", "/") if edited.kind == "message" else edited.id
    fields = {"on": on, "lang": edited.lang, "text": added_lines(shipped.text if shipped else "", edited.text)}
    if library.is_edited_here(edited.id):
        fields |= {
            "edited": edited.id,
            "restore": "yes",
            "based_on": str(latest_revision(library, edited.id, library.require_source(edited.id).lang)),
        }
    return form_page(edited.game, fields)


@blueprint.get("/rulings/new/<game>")
def new_form(game: str) -> str:
    fields = {"on": request.args.get("on", "")}
    if "proposal" in request.args:
        proposal = directory().proposals.require(request.args.get("proposal", 0, type=int))
        fields = {"on": proposal.question and ON_QUESTION + proposal.question, "proposal": str(proposal.id)}
        fields |= {"text": proposal.text, "lang": proposal.lang, "nature": "house-rule"}
    return form_page(game, fields)


@blueprint.post("/rulings/new/<game>")
def publish(game: str) -> ResponseReturnValue:
    by, form, library = reviewer(), request.form, voice().library
    number = form.get("proposal", type=int)
    try:
        proposal = None if number is None else directory().proposals.require(number).id
        draft = draft_ruling(library, games(), *(form.get(name, "") for name in ("on", "nature", "lang", "text")))
        if "restore" in form:
            # First, so that an edit made meanwhile stops all of it. Sent again, each half is written once.
            source, based_on = library.require_source(form.get("edited", "")), form.get("based_on", -1, type=int)
            directory().revisions.restore(library, source, 0, based_on, by, f"{intention()} restore")
        published = directory().club_rulings.publish(draft, by, intention(), proposal)
    except DataError:
        raise
    except UserError as error:
        is_conflict = isinstance(error, ConflictError)
        # Sending it once more publishes the ruling alone.
        dropped = ("proposal", "edited", "restore") if is_conflict else ()
        kept = {name: value for name, value in form.items() if name not in dropped}
        return form_page(game, kept, voice().explain(error)), 409 if is_conflict else 422
    return redirect(f"{ruling_url(published) if published else '/desk/rulings'}?saved", 303)


@blueprint.get("/rulings/readings/<game>")
def readings(game: str) -> str:
    library = voice().library
    games().require_loaded(library.require_game(game).id)
    chosen = {unit.decision.reading.fact: unit for unit in library.club.of_game(game) if unit.decision.reading}
    return render_template("desk/readings.html", game=game, disputes=games().readings_of(game), chosen=chosen)


@blueprint.post("/rulings/readings/<game>")
def follow(game: str) -> ResponseReturnValue:
    by, library, store = reviewer(), voice().library, directory().club_rulings
    name, value = request.form.get("fact", ""), request.form.get("value", "")
    if value:
        store.publish(draft_reading(library, games(), game, name, value), by, intention())
    else:
        for ruling in library.club.of_game(game):
            if ruling.decision.reading and ruling.decision.reading.fact == name:
                store.withdraw(ruling, by, intention())
    return redirect(url_for(".readings", game=game, saved=name, _anchor=name), 303)


@blueprint.get("/ruling/<path:ruling_id>")
def ruling_page(ruling_id: str, problem: str = "") -> str:
    last = require_ruling(voice().library, ruling_id)
    return render_template(
        "desk/ruling.html",
        ruling=last.unit,
        in_force=not last.follows_original,
        steps=steps_of(directory().revisions.history(ruling_id, last.unit.lang)),
        standing=standing(),
        problem=problem,
        **LIMITS,
    )


@blueprint.post("/ruling/<path:ruling_id>")
def change(ruling_id: str) -> ResponseReturnValue:
    by, form, library, store = reviewer(), request.form, voice().library, directory().club_rulings
    last = require_ruling(library, ruling_id)
    try:
        if not (is_resent() or ("withdraw" in form and last.follows_original)):
            if form.get("based_on", type=int) != last.unit.revision:
                raise ConflictError("error.ruling-changed")
            if "withdraw" in form:
                store.withdraw(last.unit, by, intention())
            else:
                text, nature = form.get("text", ""), require_nature(form.get("nature", ""))
                store.amend(library, last.unit, text, nature, by, minor="minor" in form, intention=intention())
    except DataError:
        raise
    except UserError as error:
        # The other change may be younger than this request's snapshot.
        g.pop("voice")
        return ruling_page(ruling_id, voice().explain(error)), 409 if isinstance(error, ConflictError) else 422
    return redirect(ruling_url(ruling_id) + ("" if "withdraw" in form else "?saved"), 303)
