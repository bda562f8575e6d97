"""New FAQ entries and terms."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.desk.fields import new_entry
from judge.desk.revision_store import Edit
from judge.errors import UserError
from judge.library.units import BASES, Kind, Unit
from judge.lint.text_checks import namesake
from judge.making.passage_choices import PassageChoices
from judge.web.desk.access import account
from judge.web.desk.dashboard import edit_url
from judge.web.desk.editor import explain
from judge.web.desk.resent_forms import intention, is_resent
from judge.web.visitor import directory, voice

blueprint = Blueprint("desk_adding", __name__, url_prefix="/desk/add")


@blueprint.get("/<game>")
def add_form(game: str, problem: str = "", twin: Unit | None = None) -> ResponseReturnValue:
    library = voice().library
    found = library.require_game(game)
    if not found.place:
        return redirect(f"/desk/make/{game}", 303)
    page = render_template(
        "desk/add.html",
        game=game,
        rules=library.of_game(game, "passage", voice().lang),
        choices=_choices(game),
        language=library.languages.get(found.source_language),
        bases=BASES,
        problem=problem,
        twin=twin,
    )
    return page, 409 if twin else 422 if problem else 200


def _choices(game: str) -> PassageChoices | None:
    """Books are too long for a list to choose from."""
    library = voice().library
    has_books = library.addition(game) and bool(library.books_of(game))
    return PassageChoices(voice(), game, with_faq=False) if has_books else None


@blueprint.post("/<game>")
def add_entry(game: str) -> ResponseReturnValue:
    form, library = request.form, voice().library
    kind: Kind = "term" if form.get("kind") == "term" else "faq"
    rule, title, text, basis = (form.get(name, "") for name in ("rule", "title", "text", "basis"))
    try:
        rule = choices.find(rule) if (choices := _choices(game)) else rule
        # The same form gives the same id, so that sending it again leads to the entry that it made.
        entry = new_entry(library, kind, rule, title, text, basis, mark=intention()[:6])
        if not is_resent():
            if (twin := namesake(library, entry)) and form.get("despite") != twin.id:
                return add_form(game, twin=twin)
            directory().revisions.save(library, [Edit(entry, based_on=0)], account().name, intention=intention())
    except UserError as error:
        return add_form(game, explain(error))
    return redirect(edit_url(entry.id, entry.lang, saved=f"{entry.lang}/{entry.id}"), 303)
