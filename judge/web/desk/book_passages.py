"""Correcting how a book was split into passages."""

from collections.abc import Callable

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from judge.desk.book_corrections import Correcting
from judge.errors import ConflictError, NotFoundError, UserError
from judge.importing.corrections import Place
from judge.web.desk.access import account
from judge.web.desk.resent_forms import intention
from judge.web.visitor import directory, voice

blueprint = Blueprint("book_passages", __name__, url_prefix="/desk/books")

PASSAGES_PER_PAGE = 200


@blueprint.get("/passages/<path:book_id>")
def passages(book_id: str) -> str:
    book = voice().library.books.get(book_id)
    if book is None:
        raise NotFoundError("error.book", id=book_id)
    start = max(request.args.get("start", 0, type=int), 0)
    return render_template("desk/book_passages.html", book=book, start=start, end=start + PASSAGES_PER_PAGE)


@blueprint.get("/correct/<path:passage_id>")
def passage(passage_id: str, problem: str = "") -> str:
    with directory().corrections.viewing(voice().library.absorbing(passage_id)) as correcting:
        return render_template("desk/book_passage.html", correcting=correcting, problem=problem)


@blueprint.post("/correct/<path:passage_id>")
def correct(passage_id: str) -> ResponseReturnValue:
    done, change = _change()
    try:
        directory().corrections.correct(passage_id, request.form.get("seen", ""), change, account().name, intention())
    except (ConflictError, NotFoundError):
        return passage(passage_id, voice().say("correct.changed-meanwhile")), 409
    except UserError as error:
        return passage(passage_id, voice().explain(error)), 422
    with directory().corrections.viewing(directory().library().absorbing(passage_id)) as after:
        shown = after.following if done == "split" and after.following else after.unit
    return redirect(f"/desk/books/correct/{shown.id}?done={done}", 303)


def _change() -> tuple[str, Callable[[Correcting], None]]:
    form = request.form
    if "split" in form:
        section, _, offset = form["split"].partition("-")
        if not all(part.isdecimal() and len(part) < 10 for part in (section, offset)):
            raise UserError("error.field-missing", field="split")
        return "split", lambda passage: passage.split(Place(int(section), int(offset)))
    if "join" in form:
        return "joined", Correcting.join
    return "saved", lambda passage: passage.rename(
        form["number"], form["title"], form.get("parent", passage.unit.parent)
    )
